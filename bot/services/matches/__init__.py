"""Matches, from the challenge to the result."""
