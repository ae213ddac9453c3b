"""Challenges: an offer to play, with its settings and players."""

from pydantic import Field

from bot.records.base import Record
from bot.records.clock import Pace
from rules.core.engine.cards import Deck


class MatchSettings(Record):
    game: str
    pace: Pace
    house_rules: str = ""
    by_hand: bool = False
    """Decks may hold cards with text-only abilities."""
    rated: bool = False
    first: int | None = None
    """The seat that goes first, if a player chose that against the computer, which sits in seat 1."""


class Entrant(Record):
    user_id: int
    name: str
    username: str = ""
    """Unlike `name`, which is the display name, nobody else has it."""
    computer: str | None = None
    """The computer player in this seat, by its name in `rules.ai`."""


class Challenge(Record):
    id: int = 0
    terms: MatchSettings
    guild_id: int
    channel_id: int
    message_id: int | None = None
    host: Entrant
    host_deck: Deck | None = None
    """None while the host is still picking, and nothing is public yet."""
    guest: Entrant | None = None
    """None for an open seat."""
    guest_deck: Deck | None = None
    game_open: bool = False
    """The host named no game, and may still change it."""
    rematch_of: int | None = None
    in_answer_to: int | None = None
    """For a counter-offer, the original challenge, whose settings did not allow this host's deck."""
    expires_at: float = 0
    read_under: tuple[int, ...] | None = Field(default=None, exclude=True)
    """The ids of the server's sets when the decks were read. If the sets change, card ids may too."""

    def agreed(self, *, rated: bool) -> "Challenge":
        """The challenge with the guest's choice applied: it is rated only if both players want that."""
        return self.but(terms=self.terms.but(rated=self.terms.rated and rated))
