"""A computer's decision as plain data, so that another process can make it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from cachetools import LRUCache

from rules.ai import PLAYERS, Seat
from rules.core.drafts import Picks
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.games import GAMES

LEAST_SECONDS = 0.1
POOLS_KEPT = 3
"""How many servers' card pools stay compiled. The least recently used goes first."""

PoolKey = tuple[str, tuple[str, ...]]
"""A game, and the digests of its sets."""

_games = LRUCache[PoolKey, AnyGame](POOLS_KEPT)


@dataclass(frozen=True, slots=True)
class Position:
    """It holds nothing that the seat cannot know."""

    pool: PoolKey
    snapshot: bytes
    seat: int
    seed: str

    @classmethod
    def of(cls, match: AnyMatch, seat: int) -> "Position":
        """Raises `CannotSampleError`."""
        seed = seed_for(match, seat)
        world = Seat(match, seat).sample_world(Random(seed))
        return cls((match.game.key, match.pool.digests), world.snapshot(), seat, seed)


class Allowance(NamedTuple):
    steps: int
    until: float
    """The deadline on `clock`. Starting a worker counts against it, but a search gets `LEAST_SECONDS`."""
    clock: Callable[[], float]


def seed_for(match: AnyMatch, seat: int) -> str:
    """A seed for the search. It is never the match's own seed, which would reveal the shuffles."""
    return f"{match.state.turn}/{match.state.sequences[seat]}/{match.questions[seat].options}"


def own_sources(match: AnyMatch) -> dict[str, str]:
    """The sets that are not built in, by digest."""
    built_in = GAMES[match.game.key].pool.digests
    return {each.digest: each.source for each in match.pool.sets if each.digest not in built_in}


def decide(level: str, position: Position, allowance: Allowance, sources: Mapping[str, str]) -> Picks | None:
    """Returns None if it needs the `sources` of the server's own sets. The caller then tries again."""
    game = _game(position.pool, sources)
    if game is None:
        return None
    match = Match.restore(game, game.pool, position.snapshot)
    steps, until, clock = allowance
    deadline = max(until, clock() + LEAST_SECONDS)
    seat = Seat(match, position.seat, steps, out_of_time=lambda: clock() > deadline)
    return tuple(PLAYERS[level](seat, Random(position.seed)))


def _game(pool: PoolKey, sources: Mapping[str, str]) -> AnyGame | None:
    key, digests = pool
    game = GAMES[key]
    if digests == game.pool.digests:
        return game
    if pool not in _games:
        built_in = {each.digest: each for each in game.pool.sets}
        if not all(digest in built_in or digest in sources for digest in digests):
            return None
        _games[pool] = game.with_sets(
            built_in.get(digest) or game.open_set(sources[digest]) for digest in digests
        )
    return _games[pool]
