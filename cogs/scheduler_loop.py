"""The scheduler's timer."""

import asyncio

from discord.ext import commands, tasks

from cogs.common.base import Cog

SWEEP_EVERY = 5


class SchedulerLoop(Cog):
    async def cog_load(self) -> None:
        self._ticks: set[asyncio.Task[None]] = set()
        self.ticker.start()

    async def cog_unload(self) -> None:
        self.ticker.cancel()
        for tick in self._ticks:
            tick.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.ticker()

    @tasks.loop(seconds=SWEEP_EVERY)
    async def ticker(self) -> None:
        """Each tick runs as its own task, so a slow match does not delay the others."""
        task = asyncio.create_task(self.sweep())
        self._ticks.add(task)
        task.add_done_callback(self._ticks.discard)

    async def sweep(self) -> None:
        await self.bot.scheduler.tick()
