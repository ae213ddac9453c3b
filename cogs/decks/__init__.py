"""/deck."""
