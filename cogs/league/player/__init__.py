"""/league, and the buttons that players press."""
