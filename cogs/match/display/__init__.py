"""Keeps a match's messages in line with what is stored."""
