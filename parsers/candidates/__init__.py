"""Stage 3. Every order that the clauses could be giving, with what its words are bound by."""
