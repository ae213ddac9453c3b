"""A player's decks."""

from bot.records.base import Record
from rules.core.engine.cards import Deck


class Home(Record):
    """The server whose own cards a deck holds."""

    guild_id: int
    name: str
    titles: dict[str, str]
    """Of those cards, by id."""


class SavedDeck(Record):
    id: int = 0
    """0 for a starter deck."""
    game: str
    deck: Deck
    home: Home | None = None


class DeckImport(Record):
    id: int = 0
    game: str
    """Empty if the player named none, so that a mended list is guessed afresh."""
    name: str
    """Empty if the player gave none."""
    text: str
