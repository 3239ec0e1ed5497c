"""The claimlight command: the one place that wires the server and the workers."""
