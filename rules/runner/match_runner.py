"""Runs one match: one change at a time, and none takes effect before it is stored."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from random import Random
from typing import Any

from rules.ai.seat import random_picks
from rules.core.drafts import Hint, Path, label_of, preview
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import PASS, Answer, IllegalChoiceError, Kind
from rules.core.engine.state import DoneByHand, PromptSettings, Result, StepKey, with_item
from rules.core.engine.views import View, Working
from rules.core.match import AnyMatch, state_in
from rules.core.previews import with_previews
from rules.runner.changes import Action, Attempt, Change, EngineError, ErrorHandler, trying

__all__ = ["Change", "Commit", "MatchRunner", "SealedStepError", "StaleChoiceError", "drawn_by"]

TRIES_TO_AVOID_A_LOOP = 5

_FOR_THE_TURN = {Kind.RESPONSE: "pass_this_turn", Kind.REVIEW: "accept_this_turn", Kind.TURN: "pass_ahead"}


class StaleChoiceError(IllegalChoiceError):
    """The press was meant for a decision that has since been made."""


class SealedStepError(IllegalChoiceError):
    """Something hidden has been seen since the step, so one player alone cannot undo it."""


Commit = Callable[[Change], Awaitable[None]]
"""Stores a change, or refuses it by raising."""
Computer = Callable[[AnyMatch, int], Awaitable[Sequence[int]]]
"""Answers a seat's question, from no more than that seat may know."""


def drawn_by(loop: EndlessLoopError) -> Result:
    cards = f" ({', '.join(loop.titles)})" if loop.titles else ""
    return Result(None, f"The match cannot get past an endless loop{cards}, so it is a draw.")


class MatchRunner:
    """A method that takes `via` stores its change that way, so that more can share the transaction."""

    def __init__(
        self,
        match: AnyMatch,
        commit: Commit,
        computers: Mapping[int, Computer],
        on_error: ErrorHandler | None = None,
    ) -> None:
        self._match = match
        self._commit = commit
        self._computers = computers
        self._on_error = on_error
        self._pressing = asyncio.Lock()
        self._thinking = asyncio.Lock()
        self._attempt = Attempt("open", {})
        """What the holder of `_pressing` is doing."""

    @contextmanager
    def _looking(self, action: Action, **arguments: Any) -> Iterator[None]:
        try:
            with trying(self._match, Attempt(action, arguments)):
                yield
        except EngineError as failure:
            if self._on_error is None:
                raise
            raise self._on_error.stop_soon(failure) from None

    @asynccontextmanager
    async def _press(self, action: Action, **arguments: Any) -> AsyncIterator[None]:
        async with self._pressing:
            self._require_live()
            self._attempt = Attempt(action, arguments)
            try:
                yield
            except EngineError as failure:
                if self._on_error is None:
                    raise
                raise await self._on_error.stop(failure) from None

    def view(self, seat: int | None, *, previews: bool = False) -> View:
        with self._looking("view", seat=seat):
            view = self._match.view(seat)
            return with_previews(self._match, view) if previews else view

    def workings(self) -> list[Working]:
        with self._looking("view", seat=None):
            return list(self._match.game.workings(self._match))

    def sequence(self, seat: int) -> int:
        sequence: int = self._match.state.sequences[seat]
        return sequence

    def draft(self, seat: int, sequence: int, path: Path, *, previews: bool = False) -> View:
        """The seat's view partway through an action that it has not committed."""
        self._require_current(seat, sequence)
        with self._looking("draft", seat=seat, sequence=sequence, path=path):
            previewed = preview(self._match, seat, path)
            if previewed.complete:
                raise IllegalChoiceError("That action is not under way.")
            view = previewed.match.view(seat)
            return with_previews(previewed.match, view) if previews else view

    async def choose(self, seat: int, sequence: int, path: Path, *, via: Commit | None = None) -> bool:
        """Commit the action if these picks complete it. If they do not, nothing changes: see `draft`."""
        async with self._press("choose", seat=seat, sequence=sequence, path=path):
            self._require_current(seat, sequence)
            with trying(self._match, self._attempt):
                previewed = preview(self._match, seat, path)
            if previewed.complete:
                await self._apply(seat, path[0], previewed.answers[1:], via=via)
            return previewed.complete

    async def hint(self, seat: int, sequence: int, path: Path, think: Computer) -> Hint:
        """How a computer would finish the action. Like a draft, it stops short of anything hidden."""
        self._require_current(seat, sequence)
        match, labels = self._match, list[str]()
        while not (previewed := preview(match, seat, path)).complete:
            picks = tuple(await think(previewed.match, seat))
            labels.append(label_of(previewed.match, seat, picks))
            path = (*path, picks)
        if not labels:
            raise IllegalChoiceError("That action is not under way.")
        return Hint(path, tuple(labels))

    async def save(self) -> None:
        """Store the match as it stands, as when it was opened from an older format."""
        async with self._press("save"):
            await self._commit(Change.of(self._match))

    async def rewind(self, snapshot: bytes, why: str, *, via: Commit | None = None) -> None:
        async with self._press("rewind", snapshot=snapshot, why=why):
            await self._replace(
                lambda match: match.rewound(state_in(match.game, match.pool, snapshot), why), via
            )

    async def pass_for_the_turn(self, seat: int, sequence: int, *, via: Commit | None = None) -> None:
        """Pass on this window or accept this review, and likewise the rest of the turn's. Or end one's own
        turn, and pass on the next."""
        async with self._press("pass_for_the_turn", seat=seat, sequence=sequence):
            self._require_current(seat, sequence)
            question = self._match.question(seat)
            if question.kind not in (Kind.RESPONSE, Kind.REVIEW) and not self._match.may_pass_ahead(question):
                raise IllegalChoiceError("There is nothing to pass on.")
            habits = self._match.state.habits[seat]._replace(**{_FOR_THE_TURN[question.kind]: True})
            await self._apply(seat, [question.options.index(PASS)], habits=habits, via=via)

    async def change_habits(self, seat: int, **changes: bool) -> None:
        async with self._press("change_habits", seat=seat, **changes):
            habits = self._match.state.habits[seat]._replace(**changes)
            await self._edit(lambda match: match.set_habits(seat, habits), None, seat)

    async def finish(
        self, result: Result, *, unless_moved: tuple[int, int] | None = None, via: Commit | None = None
    ) -> None:
        """End the match from outside. `unless_moved` is a seat, and the sequence it must still be at."""
        async with self._press("finish", result=result):
            if unless_moved:
                self._require_current(*unless_moved)
            await self._edit(lambda match: match.end(result), via)

    async def announce(self, text: str, *, about: StepKey | None = None, via: Commit | None = None) -> None:
        """Add a line to the public log. `about` is a step that must still be open."""
        async with self._press("announce", text=text):
            if about:
                self._place_of(about)
            await self._edit(lambda match: match.announce(text), via)

    async def undo_step(
        self, step: StepKey, why: str, *, even_if_sealed: bool = False, via: Commit | None = None
    ) -> None:
        """Undo a step that was done by hand, and all that came after it."""
        async with self._press("undo_step", step=step, why=why, even_if_sealed=even_if_sealed):
            index = self._place_of(step)
            if self._match.state.open_steps[index].done.sealed and not even_if_sealed:
                raise SealedStepError("A hidden card has been seen since that step.")
            await self._replace(lambda match: match.without_open_step(index, why), via)

    async def let_steps_stand(self, why: str, *, via: Commit | None = None) -> None:
        async with self._press("let_steps_stand", why=why):
            await self._edit(lambda match: match.close_open_steps(why), via)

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

    def dismiss_computers(self) -> None:
        """Even one that is thinking makes no move."""
        self._computers = {}

    async def play_computers(self) -> None:
        """Play until a person is needed. The thinking is done off the event loop, and blocks no press."""
        async with self._thinking:
            try:
                while (seat := self.computer_to_move) is not None:
                    await self._play_computer(self._match, seat)
            except EngineError as failure:
                if self._on_error is None:
                    raise
                await self._on_error.stop(failure)

    async def _play_computer(self, match: AnyMatch, seat: int) -> None:
        with trying(match, Attempt("play_computers", {"seat": seat}), EndlessLoopError):
            tries = [random_picks(match.questions[seat], Random(n)) for n in range(TRIES_TO_AVOID_A_LOOP)]
            if PASS in (options := match.questions[seat].options):
                tries.insert(0, (options.index(PASS),))
            with suppress(EndlessLoopError):  # it may meet one in a move that it only imagines
                tries.insert(0, await self._computers[seat](match, seat))
        async with self._pressing:
            if self._match is not match or seat not in self._computers:
                return
            for picks in dict.fromkeys(map(tuple, tries)):
                self._attempt = Attempt("play_computers", {"seat": seat, "picks": picks})
                with trying(match, self._attempt, EndlessLoopError):  # nobody is there to be refused
                    match.question(seat).answer(picks)
                try:
                    await self._apply(seat, picks)
                    return
                except EndlessLoopError as loop:
                    result = drawn_by(loop)
            await self._edit(lambda match: match.end(result), None)

    async def _apply(
        self,
        seat: int,
        picks: Sequence[int],
        plan: Sequence[Answer] = (),
        habits: PromptSettings | None = None,
        via: Commit | None = None,
    ) -> None:
        def move(match: AnyMatch) -> None:
            if habits:
                match.state.habits = with_item(match.state.habits, seat, habits)
            match.choose(seat, picks, plan)

        question = self._match.question(seat)
        await self._edit(move, via, seat, self.sequence(seat), (question.answer(picks), *plan), question.kind)

    async def _edit(self, edit: Callable[[AnyMatch], None], via: Commit | None, *move: Any) -> None:
        def edited(match: AnyMatch) -> AnyMatch:
            edit(copy := match.clone())
            return copy

        await self._replace(edited, via, *move)

    async def _replace(self, make: Callable[[AnyMatch], AnyMatch], via: Commit | None, *move: Any) -> None:
        # Work is done on a copy, so an error in the rules or the store leaves the last good state.
        with trying(self._match, self._attempt):
            after = make(self._match)
            for seat in after.questions:
                after.view(seat)  # a state is not good unless its decisions can be shown
            change = Change.of(after, *move)
        await (via or self._commit)(change)
        self._match = after

    def _require_live(self) -> None:
        if self._match.result:
            raise StaleChoiceError("This match is over.")

    def _require_current(self, seat: int, sequence: int) -> None:
        self._require_live()
        if sequence != self.sequence(seat) or seat not in self._match.questions:
            raise StaleChoiceError("That decision was already made, so the press changed nothing.")
