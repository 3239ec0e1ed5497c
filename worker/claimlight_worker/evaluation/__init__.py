"""Measures the product on labelled data, through the code that users run."""
