"""What is stored about a match, apart from the game itself."""

from typing import Any, Self

from bot.clock import Clock
from bot.records.base import Record
from bot.records.challenges import Entrant, Terms
from rules.core.state import with_item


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
