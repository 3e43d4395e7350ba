"""Fits and measures the parser on tests/cases/phrases/."""
