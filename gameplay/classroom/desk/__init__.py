"""The pages that gather the rest: the desk, New session, and the page of a session."""
