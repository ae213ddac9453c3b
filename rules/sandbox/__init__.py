"""A private table on which one person lays out a position and plays both seats."""
