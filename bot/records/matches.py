"""What is stored about a match, apart from the game itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import model_validator

from bot.records.base import FieldOf, Record
from bot.records.challenges import Entrant, MatchSettings
from bot.records.clock import Alert, Clock
from bot.records.delivery import Delivery, Topic
from rules.core.engine.state import SEATS, DoneByHand, with_item
from rules.runner.undoing import Span, with_span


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
    outcome: str = ""
    """In the words of the log. Empty while the call is open."""
    upheld: bool = False


class SeatRecord(Record):
    player: Entrant
    clock: Clock
    read_to: int = 0
    """How many events there were when the player last acted."""
    moved_at: float | None = None
    prompt: bool = False
    """Their last move came soon after one of the opponent's."""
    away: bool = False
    """A window of theirs has timed out, and they have done nothing since."""
    offered_in: int | None = None
    """The turn in which they last offered a draw."""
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


class LeagueLink(Record):
    id: int
    pairing: int
    words: str


class MatchRecord(Record):
    id: int = 0
    terms: MatchSettings
    sets: tuple[str, ...]
    """The digests of the card sets that the match began with."""
    guild_id: int
    delivery: Delivery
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
    unreachable_since: float | None = None
    """Set while the bot cannot ping the players. They may move, and the clocks stand still."""
    held_since: float | None = None
    """When the clocks stopped, for either cause."""
    calls: tuple[Call, ...] = ()
    incident: str | None = None
    """The reference of the error that has stopped it. Its snapshot is not used until it is resumed."""

    @model_validator(mode="before")
    @classmethod
    def _gather_delivery(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "delivery" not in fields:
            return fields | {"delivery": Delivery.from_flat(fields)}
        return fields

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.player.name for seat in self.seats)

    @property
    def counts(self) -> bool:
        """Towards a rating or a league."""
        return self.terms.rated or self.league is not None

    @property
    def against_computer(self) -> bool:
        return any(seat.player.computer for seat in self.seats)

    @property
    def due_at(self) -> float | None:
        if self.unreachable_since is not None:
            return self.delivery.redraw_at
        alarms = [] if self.holds else [self.next_alarm(seat) for seat in SEATS]
        lapse = self.open_call.lapses_at if self.open_call and not self.incident else None
        return min((at for at in (*alarms, lapse, self.delivery.redraw_at) if at is not None), default=None)

    @property
    def open_call(self) -> Call | None:
        return self.calls[-1] if self.calls and not self.calls[-1].outcome else None

    def deadline(self, seat: int) -> float | None:
        stopped = self.holds or self.untimed or self.unreachable_since is not None
        return None if stopped else self.seats[seat].clock.deadline(self.terms.pace)

    def is_owed_a_mention(self, seat: int) -> bool:
        reason, posted = self.seats[seat].clock.reason, self.delivery.seats[seat].mention
        return reason is not None and reason != (posted and posted.reason)

    def next_alarm(self, seat: int) -> float | None:
        alarms = (self.deadline(seat), self.seats[seat].clock.nudge_at(self.terms.pace))
        return min((at for at in alarms if at is not None), default=None)

    def with_delivery(self, **changes: FieldOf[Delivery]) -> "MatchRecord":
        return self.but(delivery=self.delivery.but(**changes))

    def telling(self, seat: int, topic: Topic) -> "MatchRecord":
        if self.seats[seat].player.computer:
            return self
        return self.but(delivery=self.delivery.with_update(seat, topic))

    def without_update(self, seat: int) -> "MatchRecord":
        return self.but(delivery=self.delivery.without_update(seat))

    def without_outdated_update(self, seat: int) -> "MatchRecord":
        askers = {Topic.DRAW_OFFERED: self.draw_offer, Topic.TAKEBACK_ASKED: self.takeback}
        update = self.delivery.seats[seat].update
        answered = update and update.topic in askers and askers[update.topic] != 1 - seat
        return self.without_update(seat) if answered else self

    def with_clocks(self, change: Callable[[Clock], Clock]) -> "MatchRecord":
        return self.but(seats=tuple(seat.but(clock=change(seat.clock)) for seat in self.seats))

    def timed(self, now: float) -> "MatchRecord":
        """With the clocks running, from full."""
        bank = self.terms.pace.limits.bank
        return self.but(untimed=False).with_clocks(
            lambda clock: replace(clock, bank=bank, since=None if clock.since is None else now, excused=0)
        )

    def _stopped(self, now: float) -> "MatchRecord":
        return self.but(held_since=now) if self.held_since is None else self

    def held(self, why: str, now: float) -> "MatchRecord":
        return self if why in self.holds else self._stopped(now).but(holds=(*self.holds, why))

    def released(self, why: str, now: float) -> "MatchRecord":
        record, since = self.but(holds=tuple(each for each in self.holds if each != why)), self.held_since
        if record.holds or since is None:
            return record
        still_stopped = None if self.unreachable_since is None else now
        return record.but(held_since=still_stopped).with_clocks(lambda clock: clock.resumed(since, now))

    def out_of_reach(self, now: float, *, mention_again: bool = False) -> "MatchRecord":
        if self.finished or self.unreachable_since is not None:
            return self
        record = self._stopped(now).but(unreachable_since=now)
        if mention_again and not self.holds:
            return record.with_clocks(lambda clock: clock.resumed(now, now))
        return record

    def within_reach(self, now: float) -> "MatchRecord":
        """A bank goes on from where it stopped. A window or a grace begins afresh."""
        if self.unreachable_since is None:
            return self
        record, since = self.but(unreachable_since=None), self.held_since
        if call := self.open_call:
            record = record.with_call(call.number, lapses_at=call.lapses_at + now - self.unreachable_since)
        if self.holds or since is None:
            return record
        return record.but(held_since=None).with_clocks(
            lambda clock: clock.reached(since, now, afresh=clock.responding or clock.alert is Alert.WARNED)
        )

    def with_call(self, number: int, **changes: FieldOf[Call]) -> "MatchRecord":
        return self.but(calls=with_item(self.calls, number, self.calls[number].but(**changes)))

    def seat_of(self, user_id: int) -> int | None:
        return next(
            (number for number, seat in enumerate(self.seats) if seat.player.user_id == user_id), None
        )

    def undone_from(self, event: int) -> "MatchRecord":
        return self.but(undone=with_span(self.undone, event, self.events))

    def with_seat(self, number: int, **changes: FieldOf[SeatRecord]) -> "MatchRecord":
        return self.but(seats=with_item(self.seats, number, self.seats[number].but(**changes)))
