"""Engines run stages 4 and 5 on a claim and its passages."""
