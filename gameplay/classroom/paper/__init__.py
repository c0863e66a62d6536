"""What a teacher prints: a test's forms and the lesson plan, and the marks that come back."""
