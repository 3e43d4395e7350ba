"""A forum's private messages as a private channel."""
