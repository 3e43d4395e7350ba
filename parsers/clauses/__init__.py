"""Stage 2. Mentions to clauses, each with its verb, its arguments and its mood."""
