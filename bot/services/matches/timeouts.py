"""What a match's clocks do when they run down."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.errors import UserError
from bot.records.clock import DAY, Alert
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import Kind
from rules.core.engine.state import SEATS, Result
from rules.runner.match_runner import StaleChoiceError, drawn_by

if TYPE_CHECKING:
    from bot.services.matches.live_match import LiveMatch

UNREACHABLE_FOR = 7 * DAY
"""After so long with no move and no way to ping the players, a match is void."""


class Timekeeper:
    def __init__(self, match: LiveMatch) -> None:
        self._match = match

    async def keep_time(self) -> None:
        """Nudge, warn, pass or forfeit, as each clock calls for."""
        if self._match.record.incident:
            await self._rest_if_unshowable()
            return
        # A press that lands meanwhile wins: each step below checks that nothing has moved.
        with suppress(StaleChoiceError):
            if self._match.record.unreachable_since is not None:
                await self._void_if_abandoned(self._match.record.unreachable_since)
                return
            if all(self._forfeits(seat) for seat in SEATS):
                await self._match.runner.finish(Result(None, "Both players ran out of time, so nobody wins."))
            for seat in SEATS:
                if not self._match.record.holds:
                    await self._keep_time(seat)

    async def _void_if_abandoned(self, unreachable_since: float) -> None:
        record = self._match.record
        last = max(unreachable_since, *(seat.moved_at or 0 for seat in record.seats))
        if not record.holds and self._match.now() - last >= UNREACHABLE_FOR:
            await self._match.void("The players could not be reached for a week, so the match is void.")

    async def _rest_if_unshowable(self) -> None:
        """Or the sweep would come back to it for ever."""
        try:
            self._match.runner.view(None)
        except UserError:
            await self._match.update_record(lambda record: record.but(redraw_at=None))

    def _is_late(self, seat: int) -> bool:
        record = self._match.record
        deadline = record.deadline(seat)
        return deadline is not None and deadline <= self._match.now() and not record.is_owed_a_mention(seat)

    def _forfeits(self, seat: int) -> bool:
        return self._is_late(seat) and self._match.record.seats[seat].clock.alert is Alert.WARNED

    async def _keep_time(self, seat: int) -> None:
        clock, sequence, now = (
            self._match.record.seats[seat].clock,
            self._match.runner.sequence(seat),
            self._match.now(),
        )
        if self._forfeits(seat):
            result = Result(1 - seat, f"{PLAYER[seat]} ran out of time, and {PLAYER[1 - seat]} wins.")
            await self._match.runner.finish(result, unless_moved=(seat, sequence))
        elif self._is_late(seat) and clock.responding:
            await self._close_window(seat, sequence)
        elif self._is_late(seat):
            await self._match.update_record(
                lambda record: (
                    record.with_seat(seat, clock=clock.warned(now))
                    if record.seats[seat].clock == clock
                    else record
                )
            )
        elif (alarm := self._match.record.next_alarm(seat)) is not None and alarm <= now:
            await self._match.set_alert(seat, Alert.NUDGED, after=(Alert.NOT_YET,))

    async def _close_window(self, seat: int, sequence: int) -> None:
        record = self._match.record
        if record.counts and (seat, Kind.REVIEW) in self._match.runner.view(None).waiting:
            # Time alone accepts nothing here: the review is charged like any other decision.
            clock = record.seats[seat].clock
            charged = replace(clock, responding=False)
            await self._match.update_record(
                lambda now: now.with_seat(seat, clock=charged) if now.seats[seat].clock == clock else now
            )
            return
        try:
            if (seat, Kind.REVIEW) in self._match.runner.view(None).waiting:
                await self._match.runner.choose(seat, sequence, ((0,),), via=self._match.timing_out)
            else:
                # Someone who misses one window is away, so the rest of the turn does not wait for them.
                await self._match.runner.pass_for_the_turn(seat, sequence, via=self._match.timing_out)
        except EndlessLoopError as loop:
            await self._match.runner.finish(drawn_by(loop), unless_moved=(seat, sequence))
