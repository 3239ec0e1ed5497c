"""Stage 2: look for earlier fact-checks of a claim."""
