"""A master's Telegram bot as a private channel."""
