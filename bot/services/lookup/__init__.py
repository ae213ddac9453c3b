"""Answers about cards and rules."""
