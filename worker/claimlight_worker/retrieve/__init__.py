"""Stage 3: find passages that may bear on a claim."""
