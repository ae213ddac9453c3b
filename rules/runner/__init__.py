"""A match being played: its lock, its commits and its replay."""
