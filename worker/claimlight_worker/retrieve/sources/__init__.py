"""Evidence sources, a file each."""
