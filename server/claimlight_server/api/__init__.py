"""The JSON API. Views validate and delegate; the rules are in `services`."""
