"""Cards, state and views, as plain data."""
