"""What a teacher can do about one student in a session."""
