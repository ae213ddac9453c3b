"""Glicko-2, with the letters of Glickman's description of it."""

from collections.abc import Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

_SCALE = 173.7178
_TAU = 0.5
_TOLERANCE = 1e-6


class Rating(NamedTuple):
    rating: float = 1500
    deviation: float = 350
    volatility: float = 0.06


def rated(player: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """After one period. A result is the opponent's rating before it, and a score of 1, 0.5 or 0."""
    phi = player.deviation / _SCALE
    if not results:
        return player._replace(deviation=hypot(phi, player.volatility) * _SCALE)
    information = surprise = 0.0
    for opponent, score in results:
        g = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        odds = exp(g * (player.rating - opponent.rating) / _SCALE)
        information += g**2 * odds / (1 + odds) ** 2
        surprise += g * (score - odds / (1 + odds))
    sigma = _volatility(player.volatility, phi**2 + 1 / information, surprise / information)
    phi = 1 / sqrt(1 / (phi**2 + sigma**2) + information)
    return Rating(player.rating + phi**2 * surprise * _SCALE, phi * _SCALE, sigma)


def _volatility(sigma: float, variance: float, delta: float) -> float:
    """The root of `f`, by the Illinois method. `variance` is the paper's phi squared plus v."""
    start = log(sigma**2)

    def f(x: float) -> float:
        return (
            exp(x) * (delta**2 - variance - exp(x)) / (2 * (variance + exp(x)) ** 2) - (x - start) / _TAU**2
        )

    a = start
    if delta**2 > variance:
        b = log(delta**2 - variance)
    else:
        b = start - _TAU
        while f(b) < 0:
            b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
