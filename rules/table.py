"""The async face of one match: presses take turns, and nothing is answered before it is committed."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from rules.ai.seat import random_picks
from rules.core.drafts import Path, rehearse
from rules.core.events import Event
from rules.core.machine import EndlessLoopError
from rules.core.match import AnyMatch, state_in
from rules.core.questions import PASS, Answer, IllegalChoiceError, Kind
from rules.core.state import DoneByHand, Habits, Result, StepKey, with_item
from rules.core.views import View
from rules.replays import Still, still_of

TRIES_TO_AVOID_A_LOOP = 5

_FOR_THE_TURN = {Kind.RESPONSE: "pass_this_turn", Kind.REVIEW: "accept_this_turn"}


class StaleChoiceError(IllegalChoiceError):
    """The press was meant for a decision that has since been made."""


class SealedStepError(IllegalChoiceError):
    """Something hidden has been seen since the step, so one player alone cannot undo it."""


@dataclass(frozen=True, slots=True)
class Change:
    """All that one step of a match leaves to be stored."""

    snapshot: bytes
    events: tuple[Event, ...]
    turn: int
    waiting: Mapping[int, Kind]
    result: Result | None
    still: Still
    sealed: bool
    """A player has seen something hidden, or play has moved on."""
    seat: int | None = None
    """Whose play brought it about. None if it came from outside the game."""
    sequence: int = 0
    answers: tuple[Answer, ...] = ()
    """Empty unless a decision was made."""
    kind: Kind | None = None
    """Of that decision."""

    @classmethod
    def of(
        cls,
        match: AnyMatch,
        seat: int | None = None,
        sequence: int = 0,
        answers: tuple[Answer, ...] = (),
        kind: Kind | None = None,
    ) -> "Change":
        waiting = {asked: question.kind for asked, question in match.questions.items()}
        return cls(
            match.snapshot(),
            tuple(match.events),
            match.state.turn,
            waiting,
            match.result,
            still_of(match),
            match.sealed,
            seat,
            sequence,
            answers,
            kind,
        )


Commit = Callable[[Change], Awaitable[None]]
"""Stores a change, or refuses it by raising."""
Computer = Callable[[AnyMatch, int], Awaitable[Sequence[int]]]
"""Answers a seat's question, from no more than that seat may know."""


@dataclass(frozen=True, slots=True)
class Hint:
    path: Path
    labels: tuple[str, ...]
    """Of the picks that it adds."""


def drawn_by(loop: EndlessLoopError) -> Result:
    cards = f" ({', '.join(loop.titles)})" if loop.titles else ""
    return Result(None, f"The match cannot get past an endless loop{cards}, so it is a draw.")


class Table:
    """A method that takes `via` stores its change that way, so that more can share the transaction."""

    def __init__(self, match: AnyMatch, commit: Commit, computers: Mapping[int, Computer]) -> None:
        self._match = match
        self._commit = commit
        self._computers = computers
        self._pressing = asyncio.Lock()
        self._thinking = asyncio.Lock()

    def view(self, seat: int | None) -> View:
        return self._match.view(seat)

    def sequence(self, seat: int) -> int:
        sequence: int = self._match.state.sequences[seat]
        return sequence

    def draft(self, seat: int, sequence: int, path: Path) -> View:
        """The seat's view partway through an action that it has not committed."""
        self._require_current(seat, sequence)
        rehearsal = rehearse(self._match, seat, path)
        if rehearsal.complete:
            raise IllegalChoiceError("That action is not under way.")
        return rehearsal.match.view(seat)

    async def choose(self, seat: int, sequence: int, path: Path) -> bool:
        """Commit the action if these picks complete it. If they do not, nothing changes: see `draft`."""
        async with self._pressing:
            self._require_current(seat, sequence)
            rehearsal = rehearse(self._match, seat, path)
            if rehearsal.complete:
                await self._apply(seat, path[0], rehearsal.answers[1:])
            return rehearsal.complete

    async def hint(self, seat: int, sequence: int, path: Path, think: Computer) -> Hint:
        """How a computer would finish the action. Like a draft, it stops short of anything hidden."""
        self._require_current(seat, sequence)
        match, labels = self._match, list[str]()
        while not (rehearsal := rehearse(match, seat, path)).complete:
            picks, decision = tuple(await think(rehearsal.match, seat)), rehearsal.match.view(seat).decision
            assert decision is not None
            labels.append(" + ".join(decision.choices[pick].label for pick in picks) or "None")
            path = (*path, picks)
        if not labels:
            raise IllegalChoiceError("That action is not under way.")
        return Hint(path, tuple(labels))

    async def rewind(self, snapshot: bytes, why: str, *, via: Commit | None = None) -> None:
        async with self._pressing:
            self._require_live()
            after = self._match.rewound(state_in(self._match.game, snapshot), why)
            await self._adopt(after, Change.of(after), via)

    async def pass_for_the_turn(self, seat: int, sequence: int) -> None:
        """Pass on this response window or accept this review, and likewise the rest of the turn's."""
        async with self._pressing:
            self._require_current(seat, sequence)
            question = self._match.question(seat)
            if question.kind not in _FOR_THE_TURN:
                raise IllegalChoiceError("There is nothing to pass on.")
            habits = self._match.state.habits[seat]._replace(**{_FOR_THE_TURN[question.kind]: True})
            await self._apply(seat, [question.options.index(PASS)], habits=habits)

    async def change_habits(self, seat: int, **changes: bool) -> None:
        async with self._pressing:
            self._require_live()
            after = self._match.clone()
            after.set_habits(seat, after.state.habits[seat]._replace(**changes))
            await self._adopt(after, Change.of(after, seat))

    async def finish(
        self, result: Result, *, unless_moved: tuple[int, int] | None = None, via: Commit | None = None
    ) -> None:
        """End the match from outside. `unless_moved` is a seat, and the sequence it must still be at."""
        async with self._pressing:
            self._require_live()
            if unless_moved:
                self._require_current(*unless_moved)
            after = self._match.clone()
            after.end(result)
            await self._adopt(after, Change.of(after), via)

    async def announce(self, text: str, *, about: StepKey | None = None, via: Commit | None = None) -> None:
        """Add a line to the public log. `about` is a step that must still be open."""
        async with self._pressing:
            self._require_live()
            if about:
                self._place_of(about)
            after = self._match.clone()
            after.announce(text)
            await self._adopt(after, Change.of(after), via)

    async def undo_step(
        self, step: StepKey, why: str, *, even_if_sealed: bool = False, via: Commit | None = None
    ) -> None:
        """Undo a step that was done by hand, and all that came after it."""
        async with self._pressing:
            self._require_live()
            index = self._place_of(step)
            if self._match.state.open_steps[index].done.sealed and not even_if_sealed:
                raise SealedStepError("A hidden card has been seen since that step.")
            after = self._match.without_open_step(index, why)
            await self._adopt(after, Change.of(after), via)

    async def let_steps_stand(self, why: str, *, via: Commit | None = None) -> None:
        async with self._pressing:
            self._require_live()
            after = self._match.clone()
            after.close_open_steps(why)
            await self._adopt(after, Change.of(after), via)

    def open_step(self, step: StepKey) -> DoneByHand:
        done: DoneByHand = self._match.state.open_steps[self._place_of(step)].done
        return done

    def _place_of(self, step: StepKey) -> int:
        keys = [each.done.key for each in self._match.state.open_steps]
        if step not in keys:
            raise StaleChoiceError("That step is no longer open, so the press changed nothing.")
        return keys.index(step)

    @property
    def computer_to_move(self) -> int | None:
        return next((seat for seat in self._computers if seat in self._match.questions), None)

    async def play_computers(self) -> None:
        """Play until a person is needed. The thinking is done off the event loop, and blocks no press."""
        async with self._thinking:
            while (seat := self.computer_to_move) is not None:
                match = self._match
                tries = [random_picks(match.questions[seat], Random(n)) for n in range(TRIES_TO_AVOID_A_LOOP)]
                if PASS in (options := match.questions[seat].options):
                    tries.insert(0, (options.index(PASS),))
                with suppress(EndlessLoopError):  # it may meet one in a move that it only imagines
                    tries.insert(0, await self._computers[seat](match, seat))
                async with self._pressing:
                    if self._match is match:
                        await self._apply_first_that_ends(seat, tries)

    async def _apply_first_that_ends(self, seat: int, tries: Sequence[Sequence[int]]) -> None:
        for picks in dict.fromkeys(map(tuple, tries)):
            try:
                return await self._apply(seat, picks)
            except EndlessLoopError as loop:
                result = drawn_by(loop)
        after = self._match.clone()
        after.end(result)
        return await self._adopt(after, Change.of(after))

    async def _apply(
        self, seat: int, picks: Sequence[int], plan: Sequence[Answer] = (), habits: Habits | None = None
    ) -> None:
        after = self._match.clone()
        answers = (after.question(seat).answer(picks), *plan)
        if habits:
            after.state.habits = with_item(after.state.habits, seat, habits)
        after.choose(seat, picks, plan)
        await self._adopt(
            after, Change.of(after, seat, self.sequence(seat), answers, self._match.question(seat).kind)
        )

    async def _adopt(self, after: AnyMatch, change: Change, via: Commit | None = None) -> None:
        # Work is done on a copy, so an error in the rules or the store leaves the last good state.
        await (via or self._commit)(change)
        self._match = after

    def _require_live(self) -> None:
        if self._match.result:
            raise StaleChoiceError("This match is over.")

    def _require_current(self, seat: int, sequence: int) -> None:
        self._require_live()
        if sequence != self.sequence(seat) or seat not in self._match.questions:
            raise StaleChoiceError("That decision was already made, so the press changed nothing.")
