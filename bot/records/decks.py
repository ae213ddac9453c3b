"""A player's decks."""

from bot.records.base import Record
from rules.core.engine.cards import Deck


class SourceServer(Record):
    """The server whose custom cards a deck uses."""

    guild_id: int
    name: str
    titles: dict[str, str]
    """The titles of those cards, by id."""


class SavedDeck(Record):
    id: int = 0
    """0 for a starter deck."""
    game: str
    deck: Deck
    home: SourceServer | None = None


class DeckImport(Record):
    id: int = 0
    game: str
    """Empty if the player named no game, so that it is guessed again when the list is corrected."""
    name: str
    """Empty if the player gave none."""
    text: str
