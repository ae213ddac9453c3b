"""What is stored about a match, apart from the game itself."""

from dataclasses import replace
from typing import Any, NamedTuple, Self

from bot.clock import Clock
from bot.records.base import Record
from bot.records.challenges import Entrant, Terms
from rules.core.state import SEATS, DoneByHand, with_item
from rules.undoing import Span, with_span


class Mention(Record):
    message_id: int
    reason: str


class Call(Record):
    """A call for a judge."""

    number: int
    seat: int
    reason: str
    disputed: DoneByHand | None = None
    """The step that was objected to, if that is how the call came about."""
    steps: tuple[DoneByHand, ...] = ()
    """Those that were open."""
    lapses_at: float
    """Or, for one that waits for a ruling, when the judges are next reminded."""
    reminders: int = 0
    pings: int = 0
    """How many have been sent: one, and one for each reminder."""
    outcome: str = ""
    """In the words of the log. Empty while the call is open."""
    upheld: bool = False
    message_id: int | None = None
    outcome_shown: bool = False


class SeatRecord(Record):
    player: Entrant
    clock: Clock
    read_to: int = 0
    """How many events there were when the player last acted."""
    mention: Mention | None = None
    moved_at: float | None = None
    shows_hand: bool = False
    """Others may see it in the replay, if the opponent agrees too."""
    undos: int = 0
    """How often the player's objections have undone a step this turn."""
    note: str = ""
    """Why the player is back at an earlier decision. It lasts until they move."""


class Undoable(NamedTuple):
    """A move that can be taken back."""

    seat: int
    number: int
    """Which of the match's changes it was."""
    words: str = ""
    """Its line in the public log, if it has one."""


class Litter(NamedTuple):
    """A message that has been replaced and is yet to be deleted."""

    channel_id: int
    message_id: int
    refusals: int = 0
    not_before: float = 0


class LeagueLink(Record):
    id: int
    pairing: int
    words: str


class MatchRecord(Record):
    id: int = 0
    terms: Terms
    sets: tuple[str, ...]
    """The digests of the card sets that the match began with."""
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel of its thread, if it has one."""
    board_id: int | None = None
    pictures: bool = True
    """Whether the bot may attach files where the board is."""
    seats: tuple[SeatRecord, ...]
    turn: int = 0
    events: int = 0
    changes: int = 0
    finished: bool = False
    ended_at: int | None = None
    """A Unix time."""
    winner: int | None = None
    played_out: bool = False
    """It was ended by a move, and not by a concession, a clock or a ruling."""
    void: bool = False
    """It was ended with no result."""
    league: LeagueLink | None = None
    untimed: bool = False
    """The clocks wait until both players are there."""
    draw_offer: int | None = None
    undoable: tuple[Undoable, ...] = ()
    """Oldest first."""
    undone: tuple[Span, ...] = ()
    """The events that were taken back."""
    takeback: int | None = None
    """Who is asking to take the latest back."""
    takeback_refused: int | None = None
    holds: tuple[str, ...] = ()
    """Why nobody may move, in words for the players. The clocks stand still while there is any."""
    held_since: float | None = None
    calls: tuple[Call, ...] = ()
    incident: str | None = None
    """The reference of the fault that has stopped it. Its snapshot is not used until it is resumed."""
    litter: tuple[Litter, ...] = ()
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
        alarms = [] if self.holds else [self.next_alarm(seat) for seat in SEATS]
        lapse = self.open_call.lapses_at if self.open_call and not self.incident else None
        return min((at for at in (*alarms, lapse, self.redraw_at) if at is not None), default=None)

    @property
    def open_call(self) -> Call | None:
        return self.calls[-1] if self.calls and not self.calls[-1].outcome else None

    def deadline(self, seat: int) -> float | None:
        return None if self.holds or self.untimed else self.seats[seat].clock.deadline(self.terms.pace)

    def next_alarm(self, seat: int) -> float | None:
        alarms = (self.deadline(seat), self.seats[seat].clock.nudge_at(self.terms.pace))
        return min((at for at in alarms if at is not None), default=None)

    def discarding(self, message_id: int | None) -> Self:
        return self.but(litter=(*self.litter, Litter(self.channel_id, message_id))) if message_id else self

    def out_of_its_thread(self) -> Self:
        """What was posted there is left behind, and is posted afresh."""
        seats = tuple(seat.but(mention=None) for seat in self.seats)
        calls = tuple(call.but(message_id=None) for call in self.calls)
        return self.discarding(self.board_id).but(
            channel_id=self.parent_id, parent_id=None, board_id=None, seats=seats, calls=calls
        )

    def timed(self, now: float) -> Self:
        """With the clocks running, from full."""
        bank = self.terms.pace.limits.bank
        clocks = (
            replace(seat.clock, bank=bank, since=None if seat.clock.since is None else now)
            for seat in self.seats
        )
        seats = tuple(seat.but(clock=clock) for seat, clock in zip(self.seats, clocks, strict=True))
        return self.but(untimed=False, seats=seats)

    def held(self, why: str, now: float) -> Self:
        if why in self.holds:
            return self
        return self.but(holds=(*self.holds, why), held_since=self.held_since if self.holds else now)

    def released(self, why: str, now: float) -> Self:
        holds = tuple(each for each in self.holds if each != why)
        if holds or self.held_since is None:
            return self.but(holds=holds)
        seats = tuple(seat.but(clock=seat.clock.resumed(self.held_since, now)) for seat in self.seats)
        return self.but(holds=(), held_since=None, seats=seats)

    def with_call(self, number: int, **changes: Any) -> Self:
        return self.but(calls=with_item(self.calls, number, self.calls[number].but(**changes)))

    def seat_of(self, user_id: int) -> int | None:
        return next(
            (number for number, seat in enumerate(self.seats) if seat.player.user_id == user_id), None
        )

    def undone_from(self, event: int) -> Self:
        return self.but(undone=with_span(self.undone, event, self.events))

    def with_seat(self, number: int, **changes: Any) -> Self:
        return self.but(seats=with_item(self.seats, number, self.seats[number].but(**changes)))
