"""Each server's own cards."""
