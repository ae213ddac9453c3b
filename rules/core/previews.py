"""Says what each choice would do, by trying it on a copy of the match.

The copy has made-up hidden cards, and a try stops at the first thing that is hidden or left to chance. So a
preview holds only what the player could work out, assuming that nobody responds.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rules.core.engine.questions import PASS, Choice, Kind, Option, Question
from rules.core.engine.state import with_item
from rules.core.engine.views import Figure, View
from rules.core.match import AnyMatch, Match

_KINDS = (Kind.TURN, Kind.CHOICE, Kind.RESPONSE)
_MOST_TRIED = 40
_MOST_NAMED = 2


class _Unknown(Exception):  # noqa: N818
    """What happens next is not the player's to know."""


class _Trial(Match[Any, Any]):
    __slots__ = ()

    def mark_irreversible(self) -> None:
        raise _Unknown


class _Outcome(NamedTuple):
    figures: Mapping[int, Figure]
    match: AnyMatch | None
    """None unless the action ran to its end."""


def _tried(world: AnyMatch, seat: int, picks: list[int]) -> _Outcome | None:
    trial = _Trial(world.game, world.pool, world.state.copy())
    trial.questions, trial.previewing, trial.stop_before_turn = world.questions.copy(), seat, True
    try:
        with suppress(_Unknown):
            trial.choose(seat, picks)
            return _Outcome(world.game.figures(trial), None if trial.questions else trial)
    except Exception:  # noqa: BLE001 - a faulty move must not stop the others; its own press reports it
        return None
    return _Outcome(world.game.figures(trial), None)


def _changes(before: Mapping[int, Figure], after: Mapping[int, Figure], seat: int, target: int) -> str:
    """The target's comes first, and needs no name."""
    names = [figure.name for figure in before.values()]
    changes = []
    for uid, (owner, name, value) in sorted(before.items(), key=lambda each: each[0] != target):
        now = after[uid].value if uid in after else "gone"
        if now != value:
            whose = "enemy " if owner != seat and names.count(name) > 1 else ""
            change = f"{value} → {now}".replace("-", "−")
            changes.append(change if uid == target else f"{whose}{name} {change}")
    more = len(changes) - _MOST_NAMED
    return ", ".join(changes[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


class _Previewer:
    def __init__(self, match: AnyMatch, seat: int) -> None:
        self._seat, self._world = seat, match.resample_hidden(seat, "preview")
        state = self._world.state
        state.habits = with_item(state.habits, seat, state.habits[seat]._replace(pass_this_turn=True))
        self._now = self._declined = _Outcome(match.game.figures(self._world), self._world)
        self._question: Question | None = self._world.questions.get(seat)
        if self._question and self._question.kind is Kind.RESPONSE:
            passed = _tried(self._world, seat, [self._question.options.index(PASS)])
            self._declined = passed or _Outcome(self._now.figures, None)

    def explained(self, option: Option, choice: Choice) -> Choice:
        question, seat = self._question, self._seat
        if question is None or option not in question.options:
            return choice
        if option == PASS:
            return replace(choice, result=_changes(self._now.figures, self._declined.figures, seat, 0))
        at, target = question.options.index(option), option.ref if choice.is_target else 0
        rest, more = [each for each in range(len(question.options)) if each != at], question.fewest - 1
        if more > 0:
            return self._among_others(choice, target, [at, *rest[:more]], [at, *rest[-more:]])
        if (taken := _tried(self._world, seat, [at])) is None:
            return choice
        result = "" if choice.says_result else _changes(self._now.figures, taken.figures, seat, target)
        warning = self._world.game.warning(self._world, seat, option, taken.match, self._declined.match)
        return replace(choice, result=result or choice.result, warning=warning or choice.warning)

    def _among_others(self, choice: Choice, target: int, *guesses: list[int]) -> Choice:
        """One of several picks has a result only if the other picks make no difference to it."""
        before = {uid: figure for uid, figure in self._now.figures.items() if uid == target}
        tries = (_tried(self._world, self._seat, picks) for picks in guesses if before)
        results = {_changes(before, each.figures, self._seat, target) if each else "" for each in tries}
        return replace(choice, result=(results.pop() if len(results) == 1 else "") or choice.result)


def with_previews(match: AnyMatch, view: View) -> View:
    """The view of this match, with a result and any warning on each choice."""
    decision, seat = view.decision, view.seat
    if decision is None or seat is None or decision.kind not in _KINDS or match.state.open_steps:
        return view
    previewer, options = _Previewer(match, seat), match.questions[seat].options
    choices = (
        previewer.explained(option, choice) if at < _MOST_TRIED or choice.passes else choice
        for at, (option, choice) in enumerate(zip(options, decision.choices, strict=True))
    )
    return replace(view, decision=replace(decision, choices=tuple(choices)))
