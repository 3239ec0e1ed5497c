"""The pages that people use: signing in, pairing, pasting a post and reading its report."""
