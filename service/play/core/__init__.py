"""What every use case stands on: the world, a game in a transaction, its calendar and its options."""
