"""Keeps the bot's own requests under Discord's global limit. Answers to interactions are exempt from it."""

import asyncio

A_SECOND = 32
"""Discord allows 50. The rest is for the burst below, retries, and calls that a busy loop sends bunched."""
BURST = 5


class Throttle:
    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._allowance = float(BURST)
        self._counted_at = 0.0

    async def turn(self) -> None:
        """Callers go in the order that they came."""
        async with self._queue:
            now = asyncio.get_running_loop().time()
            self._allowance = min(BURST, self._allowance + max(0.0, now - self._counted_at) * A_SECOND) - 1
            self._counted_at = now
            if self._allowance < 0:
                await asyncio.sleep(-self._allowance / A_SECOND)
