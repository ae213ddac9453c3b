"""How long to wait before trying again."""

RETRY_AFTER = 30
"""Seconds, after a failure that is likely to pass by itself."""
