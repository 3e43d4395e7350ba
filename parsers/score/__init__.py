"""Stage 4. One log-linear score: the chance that each candidate, or none of them, is what was meant."""
