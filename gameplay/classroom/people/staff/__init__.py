"""Teachers', editors' and admins' accounts."""
