"""What is stored about challenges, matches, decks and servers, apart from the games themselves.

Records are kept as JSON, so a new field needs a default and no migration.
"""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from bot.clock import Clock, Pace
from rules.core.cards import Deck
from rules.core.state import with_item


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Terms(Record):
    game: str
    pace: Pace
    house_rules: str = ""


class Entrant(Record):
    user_id: int
    name: str
    computer: str | None = None
    """The computer player in this seat, by its name in `rules.ai`."""


class Challenge(Record):
    id: int = 0
    terms: Terms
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
    expires_at: float = 0


class Mention(Record):
    message_id: int
    reason: str


class SeatRecord(Record):
    player: Entrant
    clock: Clock
    read_to: int = 0
    """How many events there were when the player last acted."""
    mention: Mention | None = None


class MatchRecord(Record):
    id: int = 0
    terms: Terms
    sets: tuple[str, ...]
    """The digests of the card sets that the match began with."""
    guild_id: int
    channel_id: int
    board_id: int | None = None
    pictures: bool = True
    """Whether the bot may attach files where the board is."""
    seats: tuple[SeatRecord, ...]
    turn: int = 0
    events: int = 0
    finished: bool = False
    draw_offer: int | None = None
    redraw_at: float | None = None
    """Set while Discord may be showing something older than what is stored."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.player.name for seat in self.seats)

    @property
    def against_computer(self) -> bool:
        return any(seat.player.computer for seat in self.seats)

    @property
    def due_at(self) -> float | None:
        alarms = [seat.clock.next_alarm(self.terms.pace) for seat in self.seats]
        return min((at for at in (*alarms, self.redraw_at) if at is not None), default=None)

    def seat_of(self, user_id: int) -> int | None:
        return next(
            (number for number, seat in enumerate(self.seats) if seat.player.user_id == user_id), None
        )

    def with_seat(self, number: int, **changes: Any) -> Self:
        return self.but(seats=with_item(self.seats, number, self.seats[number].but(**changes)))


class Server(Record):
    organiser_role: int | None = None
    judge_role: int | None = None
    play_channel: int | None = None
    default_game: str | None = None
    house_rules: dict[str, str] = {}
    """By game, as people write them."""


class Ruling(Record):
    """A judge's word on one card or one rule, for one server."""

    id: int = 0
    game: str
    on: Literal["card", "rule"]
    subject: str
    """The id of the card or of the rule."""
    text: str
    author_id: int
    author_name: str
    written_at: int
    """A Unix time."""


class SavedDeck(Record):
    id: int = 0
    """0 for a starter deck."""
    game: str
    deck: Deck


class DeckImport(Record):
    id: int = 0
    game: str
    """Empty if the player named none, so that a mended list is guessed afresh."""
    name: str
    """Empty if the player gave none."""
    text: str
