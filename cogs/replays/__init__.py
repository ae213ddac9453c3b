"""/replay."""
