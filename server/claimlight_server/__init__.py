"""The Flask API and the console."""
