"""Which orders stand, which are late or in doubt, and what a player is told of his own."""
