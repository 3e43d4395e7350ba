"""The interpreter that plays any rulebook. docs/rulebooks.md is the reference of the format."""
