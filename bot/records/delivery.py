"""Where a match is shown, and which of its messages are posted or owed. None of it affects play."""

from enum import StrEnum
from typing import Any, NamedTuple

from pydantic import Field

from bot.records.base import FieldOf, Record
from rules.core.engine.state import with_item


class Mention(Record):
    """A ping about a player's decision."""

    message_id: int
    reason: str


class Topic(StrEnum):
    DRAW_OFFERED = "draw_offered"
    DRAW_REFUSED = "draw_refused"
    TAKEBACK_ASKED = "takeback_asked"
    TAKEBACK_ALLOWED = "takeback_allowed"
    TAKEBACK_REFUSED = "takeback_refused"
    CLOCKS_STARTED = "clocks_started"
    RESULT = "result"


class Update(Record):
    """A ping about anything else. It lasts while it is true, and at most until the player moves."""

    topic: Topic
    number: int
    message_id: int | None = None


class SeatPings(Record):
    mention: Mention | None = None
    update: Update | None = None


class CallPost(Record):
    """The public message of a call for a judge."""

    message_id: int | None = None
    pings: int = 0
    """How many the judges have been sent: one, and one for each reminder."""
    outcome_shown: bool = False


class PendingDelete(NamedTuple):
    """A message that has been replaced and is yet to be deleted."""

    channel_id: int
    message_id: int
    refusals: int = 0
    not_before: float = 0


class Delivery(Record):
    channel_id: int
    parent_id: int | None = None
    """If the match is in a thread, the thread's channel."""
    archive_at: float | None = None
    """When the thread of a finished match is to be archived."""
    board_id: int | None = None
    pictures: bool = True
    """Whether the bot may attach files where the board is."""
    seats: tuple[SeatPings, ...] = (SeatPings(), SeatPings())
    updates: int = 0
    """How many there have been, to number the next."""
    calls: dict[int, CallPost] = Field(default_factory=dict)
    """By the call's number."""
    pending_deletes: tuple[PendingDelete, ...] = ()
    redraw_at: float | None = None
    """Set while Discord may be showing something older than what is stored."""

    @classmethod
    def from_flat(cls, record: dict[str, Any]) -> "Delivery":
        """Older records hold these fields in the match, its seats and its calls."""
        calls = record.get("calls", [])
        calls = dict(enumerate(calls)) if isinstance(calls, list) else calls  # if damaged, it fails below
        return cls.model_validate(record | {"calls": calls, "pending_deletes": record.get("litter", ())})

    @property
    def home_id(self) -> int:
        """The channel that the match or its thread is in."""
        return self.parent_id or self.channel_id

    def with_seat(self, seat: int, **changes: FieldOf[SeatPings]) -> "Delivery":
        return self.but(seats=with_item(self.seats, seat, self.seats[seat].but(**changes)))

    def call(self, number: int) -> CallPost:
        return self.calls.get(number, CallPost())

    def with_call(self, number: int, **changes: FieldOf[CallPost]) -> "Delivery":
        return self.but(calls=self.calls | {number: self.call(number).but(**changes)})

    def discarding(self, message_id: int | None) -> "Delivery":
        if not message_id:
            return self
        return self.but(pending_deletes=(*self.pending_deletes, PendingDelete(self.channel_id, message_id)))

    def with_update(self, seat: int, topic: Topic) -> "Delivery":
        update = Update(topic=topic, number=self.updates + 1)
        return self.without_update(seat).with_seat(seat, update=update).but(updates=update.number)

    def without_update(self, seat: int) -> "Delivery":
        update = self.seats[seat].update
        return self.discarding(update.message_id).with_seat(seat, update=None) if update else self

    def out_of_its_thread(self) -> "Delivery":
        """What was posted there is left behind, and is posted afresh."""
        return self.discarding(self.board_id).but(
            channel_id=self.home_id,
            parent_id=None,
            board_id=None,
            seats=tuple(
                SeatPings(update=each.update and each.update.but(message_id=None)) for each in self.seats
            ),
            calls={number: post.but(message_id=None) for number, post in self.calls.items()},
        )
