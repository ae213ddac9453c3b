"""Locks, worker processes and limits on calls."""
