"""Players that play each promising move out, in several sampled matches."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from rules.ai.greedy import rank_answers
from rules.ai.lookahead import LOOP_WORTH, Lookahead, OutOfStepsError, default_answer, is_obvious
from rules.ai.playouts import ContestedPlayout, Move, Playout
from rules.ai.seat import CannotSampleError, Seat

USUAL = 0.3
"""What another batch must gain over the usual one, which also provides for the turns to come."""
CLEAR = 2.5
"""In standard errors."""


class _Breadth(NamedTuple):
    actions: int
    batches: int
    """They are not ranked beforehand, so more of them are tried in the first sample."""
    contenders: tuple[int, ...]
    """How many moves are tried in each further sample. The worst so far drop out."""
    steady: float
    """A margin that varies less than this between samples depends on nothing hidden that matters."""
    is_wide: bool = False
    """It asks the game for more kinds of batch."""


_HARD = _Breadth(6, 14, (4, 3, 3, 2, 2, 2, 2), 0.1)
_EXPERT = _Breadth(6, 20, (3, 3, 2, 2), 0.4, is_wide=True)


def planning_player(seat: Seat, rng: Random) -> Sequence[int]:
    ahead = Lookahead(seat, rng)
    return _search(seat, ahead, _HARD, repeat(partial(Playout, ahead, seat.number)))


def expert_player(seat: Seat, rng: Random) -> Sequence[int]:
    """The first sample only weeds out moves, so it is spared the opponent's reply."""
    ahead = Lookahead(seat, rng, seat.game.forecast.evaluate)
    playout = partial(ContestedPlayout, ahead, seat.number)
    return _search(seat, ahead, _EXPERT, chain([partial(playout, replies=False)], repeat(playout)))


def _search(
    seat: Seat, ahead: Lookahead, breadth: _Breadth, samples: Iterable[Callable[[], Playout]]
) -> Sequence[int]:
    ranked = [Move(default_answer(seat.question))]
    if is_obvious(seat.question):
        return ranked[0].picks
    with suppress(OutOfStepsError, CannotSampleError):
        ranked = (_batches if seat.question.bundled else _actions)(seat, ahead, breadth) or ranked
        worths: dict[Move, list[float]] = {move: [] for move in ranked}
        for count, sample in zip((len(ranked), *breadth.contenders), samples, strict=False):
            if len(ranked) == 1:
                break
            playout, tried = sample(), ranked[:count]
            for move in tried:
                worths[move].append(playout.worth(move).total + move.head_start)
            best, *others = sorted(tried, key=lambda move: sum(worths[move]), reverse=True)
            ranked = [best, *(move for move in others if not _is_beaten(worths[move], worths[best], breadth))]
    return ranked[0].picks


def _is_beaten(worths: list[float], best: list[float], breadth: _Breadth) -> bool:
    margins = [ahead - behind for ahead, behind in zip(best, worths, strict=True)]
    if len(margins) < 2:
        return False
    is_clear = len(margins) > 2 and fmean(margins) > CLEAR * stdev(margins) / sqrt(len(margins))
    return is_clear or max(margins) - min(margins) < breadth.steady


def _actions(seat: Seat, ahead: Lookahead, breadth: _Breadth) -> list[Move]:
    trials = rank_answers(seat, ahead, ahead.answers(seat.question))
    return [Move(trial.picks) for trial in trials[: breadth.actions] if trial.worth > LOOP_WORTH]


def _batches(seat: Seat, ahead: Lookahead, breadth: _Breadth) -> list[Move]:
    world = ahead.sample_world()
    batches = list(dict.fromkeys(world.game.batches(world, seat.number, breadth.is_wide)))
    return [
        Move(seat.question.picks(first), tuple(rest), 0.0 if place else USUAL)
        for place, (first, *rest) in enumerate(batches[: breadth.batches])
    ]
