"""What each long job of the staff costs, and what it does to a class that is playing."""
