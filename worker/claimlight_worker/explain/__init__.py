"""Stage 5: where a verdict's uncertainty comes from (CLUE)."""
