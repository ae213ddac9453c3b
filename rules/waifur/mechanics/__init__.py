"""Zones, the board, stats and triggers."""
