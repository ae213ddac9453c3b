"""A computer's decision as plain data, so that another process can make it."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rules.ai import PLAYERS, Seat
from rules.core.drafts import Picks
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match

LEAST_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Position:
    """It holds nothing that the seat cannot know."""

    snapshot: bytes
    seat: int
    seed: str

    @classmethod
    def of(cls, match: AnyMatch, seat: int) -> "Position":
        """Raises `CannotSampleError`."""
        seed = seed_for(match, seat)
        world = Seat(match, seat).sample_world(Random(seed))
        return cls(world.snapshot(), seat, seed)


class Allowance(NamedTuple):
    steps: int
    until: float
    """The deadline on `clock`. Starting a worker counts against it, but a search gets `LEAST_SECONDS`."""
    clock: Callable[[], float]


def seed_for(match: AnyMatch, seat: int) -> str:
    """A seed for the search. It is never the match's own seed, which would reveal the shuffles."""
    return f"{match.state.turn}/{match.state.sequences[seat]}/{match.questions[seat].options}"


def decide(game: AnyGame, level: str, position: Position, allowance: Allowance) -> Picks:
    match = Match.restore(game, game.pool, position.snapshot)
    steps, until, clock = allowance
    deadline = max(until, clock() + LEAST_SECONDS)
    seat = Seat(match, position.seat, steps, out_of_time=lambda: clock() > deadline)
    return tuple(PLAYERS[level](seat, Random(position.seed)))
