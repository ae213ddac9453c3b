"""What happens when a match's clocks run down."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import UserError
from bot.records.clock import DAY, Alert, Clock
from bot.services.matches.live_match import LiveMatch
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import Kind
from rules.core.engine.state import SEATS, Result
from rules.runner.match_runner import StaleChoiceError, drawn_by

UNREACHABLE_FOR = 7 * DAY
"""After so long with no move and no way to ping the players, a match is void."""


async def enforce_timeouts(match: LiveMatch) -> None:
    """Nudge, warn, pass or forfeit, as each clock calls for."""
    if match.record.incident:
        try:
            match.runner.view(None)
        except UserError:  # it cannot be shown, so the scheduler would come back to it for ever
            await match.update_delivery(lambda delivery: delivery.but(redraw_at=None))
        return
    # A press that lands meanwhile wins: each step below checks that nothing has moved.
    with suppress(StaleChoiceError):
        if match.record.unreachable_since is not None:
            await _void_if_abandoned(match, match.record.unreachable_since)
            return
        if all(_forfeits(match, seat) for seat in SEATS):
            await match.runner.finish(Result(None, "Both players ran out of time, so nobody wins."))
        for seat in SEATS:
            if not match.record.holds:
                await _enforce_clock(match, seat)


async def _void_if_abandoned(match: LiveMatch, unreachable_since: float) -> None:
    last = max(unreachable_since, *(seat.moved_at or 0 for seat in match.record.seats))
    if not match.record.holds and match.now() - last >= UNREACHABLE_FOR:
        await match.void("The players could not be reached for a week, so the match is void.")


def _is_late(match: LiveMatch, seat: int) -> bool:
    deadline = match.record.deadline(seat)
    return deadline is not None and deadline <= match.now() and not match.record.is_owed_a_mention(seat)


def _forfeits(match: LiveMatch, seat: int) -> bool:
    return _is_late(match, seat) and match.record.seats[seat].clock.alert is Alert.WARNED


async def _enforce_clock(match: LiveMatch, seat: int) -> None:
    clock, sequence = match.record.seats[seat].clock, match.sequence(seat)
    if _forfeits(match, seat):
        result = Result(1 - seat, f"{PLAYER[seat]} ran out of time, and {PLAYER[1 - seat]} wins.")
        await match.runner.finish(result, unless_moved=(seat, sequence))
    elif _is_late(match, seat) and clock.responding:
        await _close_window(match, seat, sequence, clock)
    elif _is_late(match, seat):
        await _replace_clock(match, seat, clock, clock.warned(match.now()))
    elif (alarm := match.record.next_alarm(seat)) is not None and alarm <= match.now():
        await match.set_alert(seat, Alert.NUDGED, after=(Alert.NOT_YET,))


async def _replace_clock(match: LiveMatch, seat: int, old: Clock, new: Clock) -> None:
    await match.update_record(
        lambda record: record.with_seat(seat, clock=new) if record.seats[seat].clock == old else record
    )


async def _close_window(match: LiveMatch, seat: int, sequence: int, clock: Clock) -> None:
    reviewing = (seat, Kind.REVIEW) in match.runner.view(None).waiting
    if reviewing and match.record.counts:
        # Time alone accepts nothing here: the review is charged like any other decision.
        await _replace_clock(match, seat, clock, replace(clock, responding=False))
        return
    try:
        if reviewing:
            await match.runner.choose(seat, sequence, ((0,),), via=match.timing_out)
        else:
            # Someone who misses one window is away, so the rest of the turn does not wait for them.
            await match.runner.pass_for_the_turn(seat, sequence, via=match.timing_out)
    except EndlessLoopError as loop:
        await match.runner.finish(drawn_by(loop), unless_moved=(seat, sequence))
