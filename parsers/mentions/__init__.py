"""Stage 1. What each word or set phrase of a text is: a player, a word of an action, a cue, or none."""
