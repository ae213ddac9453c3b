"""What the computer needs to know about this game."""
