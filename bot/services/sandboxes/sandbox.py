"""One sandbox, loaded for one press. It runs on a match's own runner, and gives a match's summary."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from bot.errors import UserError
from bot.records import Entrant, MatchRecord, MatchSettings, SeatRecord
from bot.records.base import FieldOf
from bot.records.clock import Clock, Pace
from bot.records.delivery import Delivery
from bot.records.sandboxes import NAMES, SandboxRecord
from bot.services.matches.computers import Computers
from bot.services.matches.live_match import HINT_LEVEL
from bot.services.matches.summary import MatchSummary
from bot.store.sandboxes import Logged
from rules.core.drafts import Path
from rules.core.engine.events import Event, story
from rules.core.engine.state import SEATS
from rules.core.engine.views import View, Working
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.runner.match_runner import Change, MatchRunner, StaleChoiceError
from rules.sandbox import tables
from rules.sandbox.card_lists import Adder, title_of
from rules.sandbox.tables import Step

MOST_STEPS = 300

Save = Callable[[SandboxRecord, int, Sequence[Step]], Awaitable[None]]
"""Takes the record, how many steps stay, and those that follow."""


class NewCards(NamedTuple):
    """As they were typed. Each pair is for the seat in view and for the other."""

    in_play: tuple[str, str]
    hands: tuple[str, str]
    piles: str


class Sandbox:
    def __init__(
        self,
        record: SandboxRecord,
        game: AnyGame,
        log: Sequence[Logged],
        snapshots: Sequence[bytes],
        computers: Computers,
        save: Save,
        players: Sequence[str] = (),
    ) -> None:
        """`game` is without the sandbox's blanks, and `snapshots` are those of the last two steps."""
        self.record, self.game, self.log = record, game, log
        self.players = players
        """Of the match that it came from."""
        self._computers, self._save = computers, save
        self._changes: list[Change] = []
        """Those of this press, which make one step."""
        self._earlier_snapshot, self._match = snapshots[0], self.restored(snapshots[-1])

    @cached_property
    def _earlier(self) -> AnyMatch:
        return self.restored(self._earlier_snapshot)

    def restored(self, snapshot: bytes) -> AnyMatch:
        game = tables.with_blanks(self.game)
        return Match.restore(game, game.pool, snapshot)

    @property
    def can_edit(self) -> bool:
        return tables.is_at_rest(self._match)

    @property
    def can_be_shown(self) -> bool:
        """An action under way may be about the cards of a deck list."""
        return self.can_edit or bool(self._match.result) or not self.record.holds_decks

    @property
    def is_editing(self) -> bool:
        return self.record.editing and self.can_edit

    @property
    def waits_for_the_other_seat(self) -> bool:
        return bool(self._match.questions) and self.seat not in self._match.questions

    @property
    def seat(self) -> int:
        """The view follows whoever has to decide."""
        record, asked = self.record, self._match.questions
        return (
            record.seat
            if self.is_editing or record.flipped or record.seat in asked or not asked
            else 1 - record.seat
        )

    @property
    def picks_details(self) -> bool:
        return bool(self._match.state.habits[0].pick_details)

    def _runner(self, match: AnyMatch | None = None, computer: int | None = None) -> MatchRunner:
        async def keep(change: Change) -> None:
            self._changes.append(change)

        match = match or (tables.with_tools_open(self._match, self.seat) if self.is_editing else self._match)
        thinkers = {} if computer is None else {computer: partial(self._computers.think, HINT_LEVEL)}
        return MatchRunner(match, keep, thinkers)

    def events(self) -> list[Event]:
        """One person holds both seats, so nothing is secret."""
        return [each.told_as(each.secret or each.public) for step in self.log for each in step.events]

    def workings(self) -> list[Working]:
        return self._runner().workings()

    def view(self, seat: int | None) -> View:
        """Of the position itself, even while it is being edited."""
        return self._match.view(seat)

    def summary(self, *, previews: bool = False) -> MatchSummary:
        record, seat, events = self.record, self.seat, self.events()
        view = self._runner().view(seat, previews=previews and not record.editing)
        as_a_match = MatchRecord(
            id=record.id,
            terms=MatchSettings(game=record.game, pace=Pace.SLOW, house_rules=record.house_rules),
            sets=record.sets,
            guild_id=record.guild_id or 0,
            delivery=Delivery(channel_id=0),
            seats=tuple(SeatRecord(player=Entrant(user_id=0, name=name), clock=Clock(0)) for name in NAMES),
            turn=self._match.state.turn,
            winner=view.result and view.result.winner,
        )
        return MatchSummary(
            self._match.game,
            as_a_match,
            replace(view, refusals=self.view(seat).refusals) if self.is_editing else view,
            record.revision,
            tuple(story(events[len(events) - len(self.log[-1].events) :], seat)),
            now=0,
            deadlines=(None, None),
            calls_lapse_at=(),
            final_log=tuple(story(events, seat)) if view.result else (),
            earlier_board=self._earlier.view(None).visible.board,
        )

    def require_revision(self, revision: int) -> None:
        if revision != self.record.revision:
            raise StaleChoiceError("The sandbox has changed since, so the press changed nothing.")

    def draft(self, revision: int, path: Path, *, previews: bool = False) -> View:
        self.require_revision(revision)
        runner = self._runner()
        return runner.draft(
            self.seat, runner.sequence(self.seat), path, previews=previews and not self.record.editing
        )

    async def choose(self, revision: int, path: Path) -> bool:
        """False if the action is still a draft."""
        self.require_revision(revision)
        runner = self._runner()
        if is_complete := await runner.choose(self.seat, runner.sequence(self.seat), path):
            await self._add_step()
        return is_complete

    async def pass_for_the_turn(self, revision: int) -> None:
        self.require_revision(revision)
        runner = self._runner()
        await runner.pass_for_the_turn(self.seat, runner.sequence(self.seat))
        await self._add_step()

    async def _add_step(self, **edits: FieldOf[SandboxRecord]) -> None:
        """With the computer's answer, so that one Undo takes both back."""
        record, changes = self.record.but(seat=self.seat, flipped=False).but(**edits), self._changes
        if record.editing:
            record = record.but(seat=edits.get("seat", self.record.seat))
        elif record.computer is not None:
            latest = self.restored(changes[-1].snapshot or b"") if changes else self._match
            await self._runner(latest, record.computer).play_computers()
        if changes and len(self.log) >= MOST_STEPS:
            raise UserError(f"A sandbox holds {MOST_STEPS} steps. Undo some, or open another with /sandbox.")
        events = tuple(event for each in changes for event in each.events)
        steps = [Step(each.snapshot or b"", events, record.editing) for each in changes[-1:]]
        await self._store(record, len(self.log), steps)

    async def _store(self, record: SandboxRecord, kept: int, steps: Sequence[Step] = ()) -> None:
        if steps or kept < len(self.log):
            record = record.but(summary=(), verdict="")
        await self._save(record.but(revision=record.revision + 1), kept, steps)

    async def undo(self, revision: int, *, to_the_start: bool = False) -> None:
        self.require_revision(revision)
        kept = 1 if to_the_start else max(1, len(self.log) - 1)
        record = self.record.but(flipped=False)
        if record.named_for is not None:
            record = self._renamed(record.named_for if kept > 1 else (), self._earlier).but(flipped=False)
        await self._store(record, kept)

    def _renamed(self, added: Sequence[tuple[int, str]], match: AnyMatch) -> SandboxRecord:
        owned = [set(match.game.owned(match.state, seat)) for seat in SEATS]
        kept = tuple((seat, card) for seat, card in dict.fromkeys(added) if card in owned[seat])
        sides = [[match.cards[card] for at, card in kept if at == seat] for seat in SEATS]
        return self.record.but(named_for=kept, title=title_of(sides))

    async def flip(self) -> None:
        await self._store(self.record.but(seat=1 - self.seat, flipped=True), len(self.log))

    async def set_editing(self, editing: bool) -> None:
        if editing:
            tables.require_at_rest(self._match)
        await self._add_step(editing=editing, seat=self.seat)

    async def seat_the_computer(self, seat: int | None) -> None:
        mine = self.seat if seat is None else 1 - seat
        await self._add_step(computer=seat, editing=False, seat=mine)

    async def _edit(self, edit: Callable[[AnyMatch], object]) -> None:
        self._changes.append(Change.of(tables.edited(self._match, edit)))
        await self._add_step(editing=True, seat=self.seat)

    async def add_cards(self, cards: NewCards) -> str:
        """Returns why any were left out."""
        adder, seats = Adder(self.game), (self.seat, 1 - self.seat)

        def add(table: AnyMatch) -> None:
            for seat, in_play, hand in zip(seats, cards.in_play, cards.hands, strict=True):
                adder.in_play(table, seat, in_play)
                adder.to_place(table, seat, "hand", hand)
            adder.to_piles(table, seats[0], cards.piles)
            if not adder.added:
                raise UserError(adder.report() or "Type a card's name in one of the boxes.")
            adder.announce(table)
            if (earlier := self.record.named_for) is not None:
                self.record = self._renamed([*earlier, *((at, card.id) for at, card in adder.added)], table)

        await self._edit(add)
        return adder.report()

    async def deal_over_blanks(self) -> None:
        await self._edit(partial(tables.deal_over_blanks, game=self.game))

    async def pick_details(self, on: bool) -> None:
        match = self._match.clone()
        for seat in SEATS:
            match.set_habits(seat, match.state.habits[seat]._replace(pick_details=on))
        self._changes.append(Change.of(match))
        await self._add_step()
