"""What a finished match takes in the database, with its replay: `python -m tests.benchmarks.storage`."""

import asyncio
import tempfile
from itertools import cycle, islice, permutations
from pathlib import Path
from random import Random

import pytest

from bot.records import Entrant, MatchSettings
from bot.records.clock import Pace
from bot.services.matches.registry import MatchLocation
from rules.ai import PLAYERS, Seat
from rules.games import GAMES
from tests.cogs.harness import close_hall, directly, open_hall

MATCHES = 20


async def _unclaimed(sql, match_id):
    pass


async def _used_bytes(store):
    """Whole pages, indexes included. Free pages are left out, as the next matches reuse them."""
    pages, free, size = [
        (await store.run(f"PRAGMA {name}"))[0][0] for name in ("page_count", "freelist_count", "page_size")
    ]
    return (pages - free) * size


async def _play(hall, game, decks, rng):
    players = [Entrant(user_id=10**18 + seat, name=f"Player {seat}") for seat in (0, 1)]
    terms, location = MatchSettings(game=game.key, pace=Pace.LIVE), MatchLocation(10**18, 10**18, True)
    live = await hall.env.bot.matches.begin(game, terms, location, players, decks, _unclaimed)
    for seat in (0, 1):
        await live.runner.change_habits(seat, always_ask=True)

    async def think(match, seat):
        return PLAYERS["normal"](Seat(match, seat), rng)

    await hall.play_out(live.record.id, move=directly(think))
    return live.record.changes


async def main():
    for game in GAMES.values():
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            hall, rng = await open_hall(Path(folder), patch), Random(1)
            bot = hall.env.bot
            await _play(hall, game, game.starters[:2], rng)  # the first stores the sets too
            before = await _used_bytes(bot.store)
            pairs = islice(cycle(permutations(game.starters, 2)), MATCHES)
            moves = sum([await _play(hall, game, decks, rng) for decks in pairs])
            size = (await _used_bytes(bot.store) - before) / MATCHES
            print(f"{game.name}: {size / 1000:.1f} KB a match, of {moves / MATCHES:.0f} moves (target 50)")
            await close_hall(hall)


if __name__ == "__main__":
    asyncio.run(main())
