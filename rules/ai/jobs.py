"""Runs a function of a game in another process, which compiles a server's sets only once."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from cachetools import LRUCache

from rules.core.game import AnyGame
from rules.games import GAMES

POOLS_KEPT = 3
"""How many servers' card pools stay compiled. The least recently used goes first."""

PoolKey = tuple[str, tuple[str, ...]]
"""A game, and the digests of its sets."""
T = TypeVar("T")

_games = LRUCache[PoolKey, AnyGame](POOLS_KEPT)


def own_sources(game: AnyGame) -> dict[str, str]:
    """The sets that are not built in, by digest."""
    built_in = GAMES[game.key].pool.digests
    return {each.digest: each.source for each in game.pool.sets if each.digest not in built_in}


def run_job(job: Callable[..., T], pool: PoolKey, sources: Mapping[str, str], *arguments: Any) -> list[T]:
    """Returns the job's result, or nothing if it needs the `sources`. The caller then tries again."""
    key, digests = pool
    game = GAMES[key]
    if digests != game.pool.digests:
        if pool not in _games:
            built_in = {each.digest: each for each in game.pool.sets}
            if not all(digest in built_in or digest in sources for digest in digests):
                return []
            _games[pool] = game.with_sets(
                built_in.get(each) or game.open_set(sources[each]) for each in digests
            )
        game = _games[pool]
    return [job(game, *arguments)]
