"""Stage 4: a correlation per passage, then a verdict (CorXFact)."""
