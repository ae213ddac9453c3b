"""Deck lists as text: read as people write them, and written one way."""

from rules.decklists.files import MOST_BYTES, DeckFileError, decode
from rules.decklists.problems import Problem
from rules.decklists.reader import ParsedDeck, likeliest, read
from rules.decklists.writer import write

__all__ = ["MOST_BYTES", "DeckFileError", "ParsedDeck", "Problem", "decode", "likeliest", "read", "write"]
