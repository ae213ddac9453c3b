"""The computer's thinking, away from the event loop."""

import asyncio
from collections.abc import Sequence
from random import Random

from rules.ai import PLAYERS, Seat
from rules.core.match import AnyMatch

LEVELS = ("easy", "normal", "hard")


class Computers:
    async def think(self, level: str, match: AnyMatch, seat: int) -> Sequence[int]:
        """Picks that answer the seat's question. The match is not changed."""
        rng = Random(f"{match.state.seed}/{seat}/{match.state.sequences[seat]}")
        return await asyncio.to_thread(PLAYERS.get(level, PLAYERS["normal"]), Seat(match, seat), rng)

    async def close(self) -> None:
        pass
