"""Thin wrappers round the pretrained models."""
