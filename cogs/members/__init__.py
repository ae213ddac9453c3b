"""Profiles, settings and privacy."""
