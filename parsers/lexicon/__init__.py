"""What words mean in one game, and to one sender. The words themselves are in `parsers/words/`."""
