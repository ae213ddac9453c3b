"""Previews an unfinished action (a draft) on a copy of the match. This is how Back works.

A draft is only its path: the choices made so far. It is replayed each time, so it needs no storage and
survives a restart.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.engine.questions import PASS, Answer, IllegalChoiceError, Kind, Question
from rules.core.match import AnyMatch

Picks = tuple[int, ...]
Path = tuple[Picks, ...]

LONGEST_PATH = 18
"""Counts steps and picks. A longer draft is committed as it is, so that a path fits in a button's id."""

_BATCHES = {Kind.SETUP, Kind.BATCH}


@dataclass(frozen=True, slots=True)
class Preview:
    match: AnyMatch
    """A copy with the path applied. Only an incomplete one may be shown."""
    answers: tuple[Answer, ...]
    complete: bool


def _opens(question: Question) -> bool:
    return question.kind in (Kind.TURN, Kind.BATCH) and len(question.options) > 1


def preview(match: AnyMatch, seat: int, path: Sequence[Picks]) -> Preview:
    copy = match.clone()
    copy.previewing = seat
    answers: list[Answer] = []
    complete, skips, begun_with = False, 0, match.question(seat).kind
    for picks in path:
        if complete:
            raise IllegalChoiceError("That action was already complete.")
        answers.append(copy.question(seat).answer(picks))
        copy.choose(seat, picks)
        following = copy.questions.get(seat)
        length = sum(len(answer) + 1 for answer in answers[skips:])
        if copy.sealed or following is None or length > LONGEST_PATH:
            complete = True
        elif begun_with is Kind.TURN and answers[-1] == (PASS,) and not copy.events and _opens(following):
            # A skipped phase stays private, so that it looks like one with nothing to do in it.
            skips, begun_with = len(answers), following.kind
        else:
            complete = following.kind not in (Kind.CHOICE, *_BATCHES & {begun_with})
    return Preview(copy, tuple(answers), complete)


def label_of(match: AnyMatch, seat: int, picks: Picks) -> str:
    """An answer to the seat's question, in the words of its buttons."""
    decision = match.view(seat).decision
    assert decision is not None
    chosen = [decision.choices[pick] for pick in picks]
    label = " + ".join(choice.label for choice in chosen) or "None"
    # Every menu of a batch lists the same cards, so the pick means nothing without its menu.
    menu = chosen[0].group if chosen and decision.kind is Kind.BATCH else ""
    return f"{menu}: {label}" if menu else label


class Hint(NamedTuple):
    """How a computer would finish a draft."""

    path: Path
    labels: tuple[str, ...]
    """Of the picks that it adds."""
