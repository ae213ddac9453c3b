"""A guided game: a prepared position and a script for both players, played out on the real engine.

The learner never leaves the script, so the number of a step is all there is to know of their progress.
"""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

from rules.core.drafts import Picks, preview
from rules.core.engine.events import Line, story
from rules.core.engine.questions import PASS, Kind
from rules.core.engine.state import QUICK, State
from rules.core.engine.views import View, VisibleState
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.core.text.models import Frozen

LEARNER, OPPONENT = 0, 1

Move = tuple[str, ...]
"""How the label of each choice to pick begins."""


class Step(Frozen):
    """One press."""

    topic: str
    idea: str = ""
    task: str
    move: Move
    replies: tuple[Move, ...] = ()
    """What the opponent does next, each as soon as it can. Otherwise it passes."""
    outcome: str = ""
    """What came of the move and the replies, and why."""


class Script(Frozen):
    opening: str
    summary: tuple[str, ...]
    steps: tuple[Step, ...]


class ScriptError(Exception):
    """The rules or the cards no longer allow what a script says."""


@dataclass(frozen=True, slots=True)
class LessonScene:
    """What the learner is shown at one step, or at the end."""

    view: View
    news: list[Line]
    recap: str
    step: Step | None
    wanted: Picks
    mid_batch: bool


def _find(match: AnyMatch, seat: int, move: Move) -> Picks | None:
    decision = match.view(seat).decision
    labels = dict(enumerate(choice.label for choice in decision.choices)) if decision else {}
    picks: list[int] = []
    for words in move:
        found = [at for at, label in labels.items() if label.startswith(words) and at not in picks]
        if not found:
            return None
        picks.append(found[0])
    return tuple(picks)


def _outlook(match: AnyMatch) -> tuple[VisibleState, str]:
    view = match.view(LEARNER)
    return view.visible, view.decision.prompt if view.decision else ""


def _reply(match: AnyMatch, replies: Sequence[Move]) -> None:
    left = list(replies)
    while question := match.questions.get(OPPONENT):
        if left and (picks := _find(match, OPPONENT, left[0])):
            del left[0]
        elif PASS in question.options:
            picks = (question.options.index(PASS),)
        else:
            raise ScriptError(f"the opponent has no answer to {match.view(OPPONENT).decision}")
        match.choose(OPPONENT, picks)
    if left:
        raise ScriptError(f"the opponent never got to play {left[0]}")


@dataclass(frozen=True, eq=False)
class Lesson:
    game: AnyGame
    position: Callable[[], State]

    @cached_property
    def script(self) -> Script:
        written = (files(self.game.package) / "lesson.toml").read_text(encoding="utf-8")
        return Script.model_validate(tomllib.loads(written))

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(step.topic for step in self.script.steps))

    @cached_property
    def _matches(self) -> list[tuple[AnyMatch, Picks]]:
        """The match before each step with the picks that the step wants, and last the finished match."""
        position = self.position()
        position.habits = (QUICK, QUICK)
        match: AnyMatch = Match.resume(self.game, self.game.pool, position)
        matches = []
        for step in self.script.steps:
            if (picks := _find(match, LEARNER, step.move)) is None:
                raise ScriptError(f"{step.move} does not answer {match.view(LEARNER).decision}")
            matches.append((match, picks))
            match = match.clone()
            match.choose(LEARNER, picks)
            _reply(match, step.replies)
        return [*matches, (match, ())]

    def scene(self, number: int) -> LessonScene:
        """`number` counts the steps that are done."""
        (match, wanted), steps = self._matches[number], self.script.steps
        view, before = match.view(LEARNER), self._matches[number - 1][0].questions.get(LEARNER)
        return LessonScene(
            view=view,
            news=story(match.events, LEARNER),
            recap=steps[number - 1].outcome if number else self.script.opening,
            step=steps[number] if number < len(steps) else None,
            wanted=wanted,
            mid_batch=bool(before and view.decision and before.kind is view.decision.kind is Kind.BATCH),
        )

    def reached_by(self, number: int, picks: Picks) -> int | None:
        """The step that these picks lead to, if any. Raises `IllegalChoiceError` if they are no move."""
        match, wanted = self._matches[number]
        question = match.question(LEARNER)
        if sorted(question.answer(picks)) == sorted(question.answer(wanted)):
            return number + 1
        # A shortcut, such as a suggested batch, may do the work of several steps.
        tried = match.clone()
        tried.choose(LEARNER, picks)
        seen = _outlook(tried)
        later = range(number + 1, len(self._matches))
        return next((at for at in later if _outlook(self._matches[at][0]) == seen), None)

    def what_if(self, number: int, picks: Picks) -> list[Line]:
        """What another move would do before it needs another choice, if nobody responded."""
        return story(preview(self._matches[number][0], LEARNER, [picks]).match.events, LEARNER)
