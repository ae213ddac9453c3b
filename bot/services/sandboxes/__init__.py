"""Private tables on which one person plays both seats."""
