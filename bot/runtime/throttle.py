"""Keeps the bot's own requests under Discord's global limit. Answers to interactions are exempt from it."""

import asyncio

A_SECOND = 32
"""Discord allows 50. The margin covers the burst below, retries, and calls bunched by a busy loop."""
BURST = 5


class Throttle:
    def __init__(self, burst: int = BURST) -> None:
        self._queue = asyncio.Lock()
        self._burst = self._allowance = float(burst)
        self._counted_at = 0.0

    async def turn(self) -> None:
        """Waits for the next free slot, first come first served."""
        async with self._queue:
            now = asyncio.get_running_loop().time()
            earned = max(0.0, now - self._counted_at) * A_SECOND
            self._allowance = min(self._burst, self._allowance + earned) - 1
            self._counted_at = now
            if self._allowance < 0:
                await asyncio.sleep(-self._allowance / A_SECOND)
