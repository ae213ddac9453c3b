"""One match as the bot runs it: the rules' runner, with the players, clocks and offers around it."""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from bot.errors import UserError
from bot.records import MatchRecord
from bot.records.clock import Alert, Pace
from bot.records.delivery import Delivery, Topic
from bot.records.incidents import Incident
from bot.records.ratings import RatedMatch
from bot.services.game_time import GameTime
from bot.services.matches.apply_change import REDRAW_WITHIN, advanced
from bot.services.matches.computers import Computers
from bot.services.matches.crashed import CrashedError, CrashedRunner, LastKnownView, hold_for
from bot.services.matches.incidents import IncidentReporter
from bot.services.matches.summary import MatchSummary
from bot.store import Store
from rules.core.drafts import Hint, Path
from rules.core.engine.events import PLAYER, Event, Line, LogKind, story
from rules.core.engine.state import SEATS, Result, StepKey, codec_of
from rules.core.engine.views import View, Working
from rules.core.match import AnyMatch
from rules.runner.deltas import delta
from rules.runner.match_runner import Change, Commit, MatchRunner, StaleChoiceError
from rules.runner.replays import ReplayFrame
from rules.runner.undoing import standing, start_of_step

RECENT_EVENTS = 120
HINT_LEVEL = "expert"
SPECTATOR_HEADINGS = 3
"""A spectator's news reaches back so many headings, which is as long as a score stays on the board."""
A_JUDGE = "⚖️ A judge"
"""The audit log says who. A match's log names nobody, so deleting a member's data need not rewrite it."""

Edit = Callable[[MatchRecord], MatchRecord]
"""Is given the latest record, and may refuse by raising."""


class HeldError(StaleChoiceError):
    def __init__(self) -> None:
        super().__init__("The match is on hold, so the press changed nothing.")


def _offered(seat: int, record: MatchRecord) -> MatchRecord:
    """Only the first offer of a turn pings, so that offers cannot be used to pester."""
    if record.seats[seat].offered_in != record.turn:
        record = record.telling(1 - seat, Topic.DRAW_OFFERED).with_seat(seat, offered_in=record.turn)
    return record.but(draw_offer=seat)


def _refused(seat: int, record: MatchRecord) -> MatchRecord:
    if record.draw_offer == 1 - seat:
        record = record.telling(1 - seat, Topic.DRAW_REFUSED)
    return record.but(draw_offer=None)


class LiveMatch:
    def __init__(
        self,
        store: Store,
        game_time: GameTime,
        computers: Computers,
        record: MatchRecord,
        match: AnyMatch | LastKnownView,
        recent: Iterable[Event],
    ) -> None:
        self._store = store
        self._game_time = game_time
        self._computers = computers
        self._recent = deque(recent, RECENT_EVENTS)
        self._writing = asyncio.Lock()
        self.record = record
        self._frame: ReplayFrame | None = None
        """The last one stored, if it was stored since the match was loaded."""
        self._boards_read: dict[int, Any] = {}
        """For each seat, the board of the last frame before it last moved."""
        levels = {seat: record.seats[seat].player.computer for seat in SEATS}
        self._thinkers = {seat: partial(computers.think, level) for seat, level in levels.items() if level}
        self._set_runner(match)

    def _set_runner(self, match: AnyMatch | LastKnownView) -> None:
        self.game = match.game
        self.runner: MatchRunner = (
            CrashedRunner(match, self._commit)
            if isinstance(match, LastKnownView)
            else MatchRunner(
                match, self._commit, self._thinkers, IncidentReporter(lambda: self.record, self.stop)
            )
        )

    def now(self) -> float:
        return self._game_time.now()

    def along_with(self, edit: Edit) -> Commit:
        """For a runner's `via`: the edit and the runner's change are stored together, or neither is."""
        return partial(self._commit, edit=edit)

    @property
    def timing_out(self) -> Commit:
        """For a runner's `via`: the clock makes this move, and not the player."""
        return partial(self._commit, timed_out=True)

    async def _commit(
        self,
        change: Change,
        edit: Edit = lambda record: record,
        *,
        timed_out: bool = False,
        ended_by: int | None = None,
    ) -> None:
        async with self._writing:
            if self.record.incident and change.snapshot:  # it was queued on the runner that failed
                raise CrashedError(self.record.incident)
            if not (self.record.incident or change.snapshot) or self.record.finished:
                raise StaleChoiceError("The match has moved on, so the press changed nothing.")
            if self.record.holds and change.seat is not None:
                raise HeldError
            record = advanced(edit(self.record), change, self.now(), timed_out=timed_out, ended_by=ended_by)
            await self._adopt(record, change)

    async def _adopt(self, record: MatchRecord, change: Change, incident: Incident | None = None) -> None:
        if record.finished:
            record = record.but(ended_at=self.timestamp(self.now()))
        seen = delta(self._frame, change.frame) if change.frame else {}
        await self._store.matches.commit(record, change, seen, self._rated(record), incident)
        for seat in SEATS:
            if self._frame and (seat == change.seat or seat not in self._boards_read):
                self._boards_read[seat] = self._frame["board"]
        self.record, self._frame = record, change.frame
        self._recent += change.events

    async def stop(self, incident: Incident) -> bool:
        """Stop the match as it was last stored. False if it already is."""
        async with self._writing:
            record, reference = self.record, incident.reference
            if record.incident:
                return False
            last_known = await LastKnownView.of(self._store, self.game, record.but(incident=reference))
            if record.finished:
                await self._store.incidents.add(incident)
                await self._store.matches.save(record.but(incident=reference))
                self.record = record.but(incident=reference)
            else:
                held = record.but(incident=reference).held(hold_for(reference), self.now())
                change = last_known.notice()
                await self._adopt(advanced(held, change, self.now()), change, incident)
            self.runner.dismiss_computers()
            self._set_runner(last_known)
            return True

    async def resume(self, match: AnyMatch, seat: int) -> None:
        """Resume a stopped match from its snapshot."""
        async with self._writing:
            record = self.record
            if record.finished or not record.incident:
                raise StaleChoiceError("This match is no longer stopped.")
            match = match.clone()
            match.announce(f"▶️ {PLAYER[seat]} resumes the match.")
            released = record.released(hold_for(record.incident), self.now()).but(incident=None)
            change = Change.of(match)
            await self._adopt(advanced(released, change, self.now()), change)
            self._set_runner(match)

    def _rated(self, record: MatchRecord) -> RatedMatch | None:
        """A league rates its own matches, which may be of several games."""
        if not (record.finished and record.terms.rated) or record.void or record.league:
            return None
        return RatedMatch(
            source=f"match:{record.id}",
            guild_id=record.guild_id,
            game=record.terms.game,
            players=(record.seats[0].player, record.seats[1].player),
            score=0.5 if record.winner is None else 1 - record.winner,
            at=record.ended_at or 0,
        )

    async def update_record(self, change: Edit, *, always: bool = False, durable: bool = True) -> None:
        """Change the record outside of play. If it need not be `durable`, the disk is not waited for."""
        async with self._writing:
            record = change(self.record)
            if always or record != self.record:
                old, new = self.record.delivery, record.delivery
                moved = (new.channel_id, new.board_id) != (old.channel_id, old.board_id)
                await self._store.matches.save(record, durable=durable, moved=moved)
                self.record = record

    async def update_delivery(self, change: Callable[[Delivery], Delivery], *, durable: bool = True) -> None:
        await self.update_record(lambda record: record.but(delivery=change(record.delivery)), durable=durable)

    def seat(self, user_id: int) -> int:
        seat = self.record.seat_of(user_id)
        if seat is None:
            raise UserError("You have no seat in this match, but you can watch. Start your own with /play.")
        return seat

    async def summary(self, seat: int | None, *, previews: bool = False) -> MatchSummary:
        summary = MatchSummary(
            self.game,
            self.record,
            self.runner.view(seat, previews=previews),
            0 if seat is None else self.sequence(seat),
            tuple(self.news(seat)),
            self.now(),
            tuple(map(self.deadline, SEATS)),
            tuple(self.timestamp(call.lapses_at) for call in self.record.calls),
            earlier_board=self._earlier_board(seat),
        )
        return replace(summary, final_log=tuple(await self.log(None))) if summary.view.result else summary

    def _earlier_board(self, seat: int | None) -> Hashable:
        """The public board takes the first seat's, so that one picture serves both."""
        if (stored := self._boards_read.get(seat or 0)) is None:
            return None
        board: Hashable = codec_of(self.game.board_type).validate_python(stored, context=self.game.pool.cards)
        return board

    def workings(self) -> list[Working]:
        return self.runner.workings()

    def sequence(self, seat: int) -> int:
        return self.runner.sequence(seat)

    def draft(self, seat: int, sequence: int, path: Path, *, previews: bool = False) -> View:
        return self.runner.draft(seat, sequence, path, previews=previews)

    async def choose(self, seat: int, sequence: int, path: Path) -> bool:
        """False if the action is still a draft."""
        return await self.runner.choose(seat, sequence, path)

    async def pass_for_the_turn(self, seat: int, sequence: int) -> None:
        await self.runner.pass_for_the_turn(seat, sequence)

    async def change_habits(self, seat: int, **changes: bool) -> None:
        await self.runner.change_habits(seat, **changes)

    async def hint(self, seat: int, sequence: int, path: Path) -> Hint:
        if not self.record.against_computer:
            raise UserError("Hints are for matches against the computer.")
        return await self.runner.hint(seat, sequence, path, partial(self._computers.think, HINT_LEVEL))

    def news(self, seat: int | None) -> list[Line]:
        """What happened since the seat last acted, or for a spectator lately."""
        record = self.record
        first = record.events - len(self._recent)
        unread = 0 if seat is None else max(0, record.seats[seat].read_to - first)
        events = standing(list(self._recent)[unread:], record.undone, first + unread)
        headings = [index for index, event in enumerate(events) if event.kind is LogKind.HEADING]
        if seat is None and len(headings) >= SPECTATOR_HEADINGS:
            del events[: headings[-SPECTATOR_HEADINGS]]
        return story(events, seat)

    async def events(self) -> list[Event]:
        return standing(await self._store.histories.events(self.record.id), self.record.undone)

    async def log(self, seat: int | None) -> list[Line]:
        return story(await self.events(), seat)

    async def first_event_of_change(self, number: int) -> int:
        return await self._store.histories.events_before(self.record.id, number)

    async def first_event_of_step(self, key: StepKey) -> int:
        """Of a step done by hand that is still open."""
        step, undone = self.runner.open_step(key), self.record.undone
        steps, count = self.runner.view(None).open_steps, self.record.events
        events = await self._store.histories.events(self.record.id)
        return start_of_step(steps[steps.index(step) :], events[:count], undone)

    async def checkpoint(self, number: int) -> bytes:
        if (snapshot := await self._store.matches.checkpoint(self.record.id, number)) is None:
            raise StaleChoiceError("That move can no longer be taken back.")
        return snapshot

    def deadline(self, seat: int) -> int | None:
        """As a Unix time."""
        deadline = self.record.deadline(seat)
        return None if deadline is None else self.timestamp(deadline)

    def timestamp(self, moment: float) -> int:
        return self._game_time.as_timestamp(moment)

    async def hold(
        self, why: str, news: str, edit: Edit = lambda record: record, *, about: StepKey | None = None
    ) -> None:
        """Stop all moves and clocks until `release` is given the same `why`. `news` goes in the log."""
        if self.record.against_computer:
            raise UserError("A match against the computer cannot be put on hold.")
        via = self.along_with(lambda record: edit(record).held(why, self.now()))
        await self.runner.announce(news, about=about, via=via)

    async def release(self, why: str, news: str, edit: Edit = lambda record: record) -> None:
        await self.runner.announce(news, via=self.releasing(why, edit))

    def releasing(self, why: str, edit: Edit) -> Commit:
        return self.along_with(lambda record: edit(record).released(why, self.now()))

    async def end_by_ruling(self, winner: int | None, edit: Edit = lambda record: record) -> None:
        ruling = "calls the match a draw" if winner is None else f"awards the match to {PLAYER[winner]}"
        await self.runner.finish(Result(winner, f"{A_JUDGE} {ruling}."), via=self.along_with(edit))

    async def void(self, news: str) -> None:
        await self.runner.finish(
            Result(None, news), via=self.along_with(lambda record: record.but(void=True))
        )

    async def start_clocks(self, pace: Pace, news: str) -> None:
        def started(record: MatchRecord) -> MatchRecord:
            record = record.but(terms=record.terms.but(pace=pace)).timed(self.now())
            for seat in SEATS:
                record = record.telling(seat, Topic.CLOCKS_STARTED)
            return record

        await self.runner.announce(news, via=self.along_with(started))

    async def add_time(self, seconds: float, news: str) -> None:
        via = self.along_with(lambda record: record.with_clocks(lambda clock: clock.extended(seconds)))
        await self.runner.announce(news, via=via)

    async def concede(self, seat: int) -> None:
        result = Result(1 - seat, f"{PLAYER[seat]} concedes, and {PLAYER[1 - seat]} wins.")
        await self.runner.finish(result, via=partial(self._commit, ended_by=seat))

    async def void_by_player(self, seat: int) -> None:
        """Only after an error, and not where the result counts: a loser could set one off to escape."""

        def void(record: MatchRecord) -> MatchRecord:
            if record.counts or not record.incident:
                raise UserError("Only staff can void this match.")
            return record.but(void=True)

        await self.runner.finish(Result(None, f"{PLAYER[seat]} voids the match."), via=self.along_with(void))

    async def offer_draw(self, seat: int) -> None:
        """Offer one, or accept the one that stands."""
        if self.record.finished:
            raise UserError("This match is over.")
        if self.record.against_computer:
            raise UserError("The computer plays on. You can concede instead.")
        if self.record.draw_offer == 1 - seat:
            await self.accept_draw(seat)
        else:
            await self._change_offer(partial(_offered, seat))

    async def accept_draw(self, seat: int) -> None:
        if self.record.draw_offer != 1 - seat:
            raise UserError("Your opponent is not offering a draw.")
        await self.runner.finish(
            Result(None, "The players agree to a draw."), via=partial(self._commit, ended_by=seat)
        )

    async def refuse_draw(self, seat: int) -> None:
        """Decline the offer, or take it back."""
        await self._change_offer(partial(_refused, seat))

    async def _change_offer(self, edit: Edit) -> None:
        def change(record: MatchRecord) -> MatchRecord:
            if record.finished:
                raise UserError("This match is over.")
            return edit(record).with_delivery(redraw_at=self._game_time.now() + REDRAW_WITHIN)

        await self.update_record(change)

    async def set_alert(self, seat: int, alert: Alert, *, after: tuple[Alert, ...]) -> None:
        """Move the seat's alert on, if it has a decision and the alert is one of `after`."""

        def change(record: MatchRecord) -> MatchRecord:
            clock = record.seats[seat].clock
            fits = clock.since is not None and clock.alert in after
            return record.with_seat(seat, clock=replace(clock, alert=alert)) if fits else record

        await self.update_record(change, durable=False)
