"""An action is tried out in private until it is complete, which is what makes Back possible.

A draft is only its path, the picks made so far. It is replayed on a copy each time, so it needs no
storage and outlives a restart.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.match import AnyMatch
from rules.core.questions import Answer, IllegalChoiceError, Kind

Picks = tuple[int, ...]
Path = tuple[Picks, ...]

LONGEST_PATH = 18
"""Steps and picks together. A longer draft is committed as it stands, so that a path fits in a button."""

_BATCHES = (Kind.SETUP, Kind.BATCH)


@dataclass(frozen=True, slots=True)
class Rehearsal:
    match: AnyMatch
    """A copy with the path applied. Only an incomplete one may be shown."""
    answers: tuple[Answer, ...]
    complete: bool


def rehearse(match: AnyMatch, seat: int, path: Sequence[Picks]) -> Rehearsal:
    copy = match.clone()
    copy.rehearsing = seat
    answers: list[Answer] = []
    complete, begun_with = False, match.question(seat).kind
    same_action = (Kind.CHOICE, begun_with) if begun_with in _BATCHES else (Kind.CHOICE,)
    for picks in path:
        if complete:
            raise IllegalChoiceError("That action was already complete.")
        answers.append(copy.question(seat).answer(picks))
        copy.choose(seat, picks)
        following = copy.questions.get(seat)
        complete = (
            copy.sealed
            or following is None
            or following.kind not in same_action
            or sum(len(answer) + 1 for answer in answers) > LONGEST_PATH
        )
    return Rehearsal(copy, tuple(answers), complete)
