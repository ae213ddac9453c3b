"""Leagues. `desk` stores and times them; the other modules only edit a `Book`."""
