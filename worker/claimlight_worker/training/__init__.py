"""Rebuilds the trained weights that ship with Claimlight."""
