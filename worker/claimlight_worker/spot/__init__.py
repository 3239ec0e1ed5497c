"""Stage 1: find the claims in a post and score how worth checking they are."""
