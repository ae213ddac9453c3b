"""A seat's chance of winning, from weights that were fitted by self-play."""

import tomllib
from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from math import exp
from operator import mul
from typing import Any

from rules.core.effects.lasting import AnyMachine

WEIGHTS_FILE = "weights.toml"
CERTAIN = 10.0
"""The log-odds of a match that has been won. No forecast is quite as sure."""

_LOG_ODDS = [CERTAIN * step / 1000 for step in range(-1000, 1001)]

Weights = Mapping[str, Mapping[str, float]]
"""By the name of a contest, and then of a feature."""


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds)) if log_odds > -30 else 0.0


def stored_weights(package: str) -> Weights:
    return tomllib.loads((files(package) / WEIGHTS_FILE).read_text(encoding="utf-8"))


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """A match is one contest or several, such as combats. Each that is ahead has a logistic model."""

    features: Callable[[Any, int], Sequence[float]]
    """Of what the seat can know, if the turn ended now."""
    weights: Sequence[Sequence[float]]
    """For the contest under way, and for each of those that follow."""
    combine: Callable[[Any, int, list[float]], float] = lambda state, seat, contests: contests[0]
    """The match's log-odds from the contests'."""
    turns_ahead: Callable[[Any], int] = lambda state: 1
    """How many turns after this one are worth a search's time."""

    def log_odds(self, match: AnyMachine, seat: int) -> float:
        if result := match.state.result:
            return 0.0 if result.winner is None else CERTAIN if result.winner == seat else -CERTAIN
        features = self.features(match, seat)
        contests = [sum(map(mul, weights, features)) for weights in self.weights]
        return max(1 - CERTAIN, min(CERTAIN - 1, self.combine(match.state, seat, contests)))

    def chance(self, match: AnyMachine, seat: int) -> float:
        return logistic(self.log_odds(match, seat))

    def evaluate(self, match: AnyMachine, seat: int) -> float:
        return _worth(self.log_odds(match, seat))


def _worth(log_odds: float) -> float:
    """About the chance in percent. The log-odds keep a player trying when the match is all but decided."""
    return 100 * logistic(log_odds) + 2 * log_odds


def chance_in(worth: float) -> float:
    """The reverse of `Forecast.evaluate`."""
    return logistic(_LOG_ODDS[bisect(_LOG_ODDS, worth, hi=len(_LOG_ODDS) - 1, key=_worth)])


def in_order(weights: Weights, names: Sequence[str]) -> list[list[float]]:
    return [[contest.get(name, 0.0) for name in names] for contest in weights.values()]
