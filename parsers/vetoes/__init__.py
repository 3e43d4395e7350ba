"""Stage 5. The reasons not to take the best candidate at once. `table.py` lists them all."""
