"""What happens when nobody presses anything: clocks, expiry, and catching up after downtime."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from discord.ext import commands, tasks

from bot.errors import StorageError
from bot.services.game_time import SAVE_EVERY, Outage
from bot.services.matches.apply_change import REDRAW_WITHIN
from bot.services.matches.judging import lapse_if_due
from cogs.common.base import Cog
from cogs.play.screens import closed_screen

log = logging.getLogger(__name__)

SWEEP_EVERY = 5
MATCHES_AT_ONCE = 100
LEAGUES_AT_ONCE = 10
RETRY_BROKEN_AFTER = 600


class SchedulerLoop(Cog):
    async def cog_load(self) -> None:
        self._sweeps: set[asyncio.Task[None]] = set()
        self._attending: set[tuple[str, int]] = set()
        # The first sweep shows at once whatever the last process had stored but not yet shown.
        self._look_ahead = REDRAW_WITHIN + 2 * SAVE_EVERY
        self.ticker.start()

    async def cog_unload(self) -> None:
        self.ticker.cancel()
        for sweep in self._sweeps:
            sweep.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._sweep_soon()

    @tasks.loop(seconds=SWEEP_EVERY)
    async def ticker(self) -> None:
        self._sweep_soon()

    def _sweep_soon(self) -> None:
        """Sweeps overlap, so that one slow match or league holds no other up."""
        task = asyncio.create_task(self.sweep())
        self._sweeps.add(task)
        task.add_done_callback(self._sweeps.discard)

    async def sweep(self) -> None:
        try:
            with suppress(StorageError):  # the store has told the host
                if Outage.DATABASE in self.bot.game_time.outages:
                    await self.bot.game_time.save()
                    await self.bot.start_clocks(Outage.DATABASE)
                if self.bot.game_time.running and self.bot.is_ready():
                    await self._sweep()
                    await self.display.outbox.send_due()
                    await self.bot.store.ratings.catch_up()
        except Exception:
            log.exception("A sweep failed")

    async def _sweep(self) -> None:
        store, now = self.bot.store, self.bot.game_time.now()
        await self.bot.game_time.save_now_and_then()
        self.display.panels.forget_dead()
        horizon, self._look_ahead = now + self._look_ahead, 0
        if horizon < store.next_due:
            return
        for challenge in await store.challenges.remove_expired(now):
            await self.display.edit_if_there(
                challenge.channel_id, challenge.message_id, closed_screen(challenge, "expired")
            )
        matches = await store.matches.due(horizon, MATCHES_AT_ONCE)
        leagues = await store.leagues.due(horizon, LEAGUES_AT_ONCE)
        await asyncio.gather(
            *(self._attend("Match", each, self._keep_match, store.matches.postpone) for each in matches),
            *(
                self._attend("League", each, self.display.carry_on_league, store.leagues.postpone)
                for each in leagues
            ),
        )
        await store.find_next_due()

    async def _attend(
        self,
        kind: str,
        number: int,
        work: Callable[[int], Awaitable[None]],
        postpone: Callable[[int, float], Awaitable[None]],
    ) -> None:
        if (kind, number) in self._attending:
            return
        self._attending.add((kind, number))
        try:
            with suppress(StorageError):
                await work(number)
        except Exception:
            log.exception("%s %d could not be attended to", kind, number)
            await postpone(number, self.bot.game_time.now() + RETRY_BROKEN_AFTER)
        finally:
            self._attending.discard((kind, number))

    async def _keep_match(self, match_id: int) -> None:
        match = await self.bot.matches.get(match_id)
        if await self.display.stop_clocks_if_in_an_outage(match):
            return
        if match.record.unreachable_since is None:
            await lapse_if_due(match)
        await match.keep_time()
        await self.display.carry_on(match)
