"""Rulebooks that come with the program, and the rules of any game by their key."""
