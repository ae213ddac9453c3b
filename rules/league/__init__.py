"""Pairings, standings, brackets and ratings, derived from results alone."""
