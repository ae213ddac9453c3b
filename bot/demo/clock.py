"""The demo's time, which runs with the real clock and can be moved on."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta

import simcord
from simcord.env import _run_due_virtual_callbacks  # type: ignore[attr-defined]

from bot.client import Duelhall
from bot.services.scheduler import TICK_EVERY

TICK_SECONDS = 0.03


class DemoClock:
    def __init__(self, env: simcord.Env, bot: Duelhall) -> None:
        self._env, self._bot = env, bot
        env.backend.clock._epoch = datetime.now(UTC)

    async def run(self) -> None:
        """Keeps simcord's clock in step with the real one.

        Its public `advance_time` cannot: that refuses to overlap a press, and waits for a bot that may
        itself be waiting for the clock.
        """
        env, loop = self._env, asyncio.get_running_loop()
        began = loop.time()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if env._started:
                env._move_clock(loop.time() - began)
                _run_due_virtual_callbacks(env._settlement_state(), loop.time() + TICK_SECONDS)

    async def move_to(self, moment: float, after_each_step: Callable[[], Awaitable[None]]) -> None:
        """Stops at every game time that is due on the way, as a bot that was up would."""
        store, scheduler, now = self._bot.store, self._bot.scheduler, self._bot.game_time.now
        # Left running, a timer would make up for every tick that it had missed.
        timers = (scheduler.timer, scheduler.hourly_timer)
        for timer in timers:
            timer.cancel()
        await asyncio.wait([task for timer in timers if (task := timer.get_task())])
        try:
            while (left := moment - now()) > 0:
                await store.find_next_due()
                step = min(left, max(store.next_due - now(), TICK_EVERY))
                # Only the date moves, so that no call in progress times out. It is kept in microseconds.
                self._env.backend.clock._epoch += timedelta(seconds=step, milliseconds=1)
                await scheduler.tick()
                await after_each_step()
        finally:
            for timer in timers:
                timer.start()
