"""What a change to the game does to its match's record."""

from bot.records import MatchRecord
from bot.records.clock import MINUTE, Clock
from bot.records.delivery import Topic
from bot.records.matches import Undoable
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import PASS, Kind
from rules.core.engine.state import SEATS
from rules.runner.match_runner import Change

REDRAW_WITHIN = 15
"""Seconds after a change at which the scheduler shows it, if whoever made it has not."""
MOST_UNDOS = 30
TOGETHER = 10 * MINUTE
"""Two players who have each answered the other's move within this long are both there."""


def advanced(
    record: MatchRecord, change: Change, now: float, *, timed_out: bool = False, ended_by: int | None = None
) -> MatchRecord:
    """The record after a change: clocks stopped and started, and an offer lapsed if it was played past.

    A pass that `timed_out` is no move of the player's. `ended_by` has conceded or accepted a draw.
    """
    mover = change.seat if change.answers and not timed_out else None
    if change.seat is not None:
        record = record.with_seat(change.seat, away=timed_out)
    for seat in SEATS:
        clock = _clock_after(record, change, seat, now if record.held_since is None else record.held_since)
        undos = record.seats[seat].undos if change.turn == record.turn else 0
        record = record.with_seat(seat, clock=clock, undos=undos)
    if mover is not None:
        record = _after_a_move(record, mover, now)
    if change.result:
        record = record.but(
            holds=(),
            held_since=None,
            unreachable_since=None,
            winner=change.result.winner,
            played_out=change.seat is not None and bool(change.answers),
        )
        for seat in SEATS:
            knows = seat == ended_by or _is_watching(record, change, seat)
            record = record.without_update(seat) if knows else record.telling(seat, Topic.RESULT)
        if call := record.open_call:
            record = record.with_call(call.number, outcome=change.result.reason)
    offer_stands = change.result is None and mover in (None, record.draw_offer)
    undoable = _undoable_after(record, change)
    return record.but(
        changes=record.changes + 1,
        undoable=undoable,
        takeback=record.takeback if undoable == record.undoable else None,
        turn=change.turn,
        events=record.events + len(change.events),
        finished=change.result is not None,
        draw_offer=record.draw_offer if offer_stands else None,
        delivery=record.delivery.but(redraw_at=now + REDRAW_WITHIN),
    )


def _after_a_move(record: MatchRecord, seat: int, now: float) -> MatchRecord:
    other = record.seats[1 - seat]
    prompt = other.moved_at is not None and now - other.moved_at <= TOGETHER
    record = record.without_update(seat).with_seat(
        seat, read_to=record.events, note="", moved_at=now, prompt=prompt
    )
    return record.timed(now) if record.untimed and prompt and other.prompt else record


def _is_watching(record: MatchRecord, change: Change, seat: int) -> bool:
    """The computer answers at once, so its opponent is still looking."""
    just_acted = seat == change.seat or (record.against_computer and change.seat is not None)
    return just_acted and not record.seats[seat].away


def _undoable_after(record: MatchRecord, change: Change) -> tuple[Undoable, ...]:
    """Against the computer, any move. Between people only the last, while nothing hidden has been seen."""
    if change.result or record.terms.rated:
        return ()
    seat, this = change.seat, tuple[Undoable, ...]()
    if seat is not None and change.answers and not record.seats[seat].player.computer:
        this = (Undoable(seat, record.changes + 1, _words_for(change, seat)),)
    if record.against_computer:
        return (*record.undoable, *this)[-MOST_UNDOS:]
    if change.sealed or change.turn != record.turn:
        return ()
    declined = change.kind in (Kind.RESPONSE, Kind.REVIEW) and change.answers == ((PASS,),)
    opponent_let_it_by = declined and record.undoable and record.undoable[-1].seat != seat
    return record.undoable if opponent_let_it_by or not this else this


def _words_for(change: Change, seat: int) -> str:
    """A pass or a later choice has no line of its own: what follows it is some other move's doing."""
    if change.kind not in (Kind.TURN, Kind.BATCH, Kind.RESPONSE) or set(change.answers) == {(PASS,)}:
        return ""
    first = next((event.public for event in change.events if event.public), "")
    return first if first.startswith(PLAYER[seat]) else ""


def _clock_after(record: MatchRecord, change: Change, seat: int, now: float) -> Clock:
    pace, clock, kind = record.terms.pace, record.seats[seat].clock, change.waiting.get(seat)
    moved = seat == change.seat and bool(change.answers)
    responding = kind in (Kind.RESPONSE, Kind.REVIEW)
    # A missed review may have been put on the player's own time, and stays there.
    same_wait = responding == clock.responding or kind is Kind.REVIEW
    if kind and clock.since is not None and not moved and same_wait:
        return clock
    clock = clock.stopped(now, pace, moved=moved)
    if pace.limits.refills_each_turn and change.turn != record.turn:
        clock = Clock(pace.limits.bank)
    if kind is None or record.seats[seat].player.computer:
        return clock
    return clock.started(now, responding=responding, watching=_is_watching(record, change, seat))
