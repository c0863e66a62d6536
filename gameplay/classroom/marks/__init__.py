"""What each student did and answered in a session, and the marks that it earns."""
