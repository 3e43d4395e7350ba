"""From an account, a thread or a page to Messages, Readings and Orders."""
