"""What happens when nobody presses anything: clocks, expiry, and catching up after downtime."""

import asyncio
import logging

from discord.ext import commands, tasks

from bot.clock import Pace
from bot.services.judging import lapse_if_due
from cogs.base import Cog
from cogs.ui.challenge import closed_screen

log = logging.getLogger(__name__)

SWEEP_EVERY = 5
MATCHES_A_SWEEP = 40
LEAGUES_A_SWEEP = 10
RETRY_BROKEN_AFTER = 600
NOTICEABLE_DOWNTIME = 10


class Upkeep(Cog):
    async def cog_load(self) -> None:
        self.ticker.start()

    async def cog_unload(self) -> None:
        self.ticker.cancel()

    @commands.Cog.listener()
    async def on_disconnect(self) -> None:
        self.bot.uptime.stop()

    @commands.Cog.listener("on_connect")
    @commands.Cog.listener("on_resumed")
    async def start_the_clocks(self) -> None:
        if abs(self.bot.uptime.start()) >= NOTICEABLE_DOWNTIME:
            # Their deadlines have moved. A slow board is only a little early, and can wait for a move.
            await self.bot.store.matches.make_due(Pace.LIVE, self.bot.uptime.now())
            await self.bot.store.leagues.make_due(self.bot.uptime.now())

    @tasks.loop(seconds=SWEEP_EVERY)
    async def ticker(self) -> None:
        try:
            await self.sweep()
        except Exception:
            log.exception("A sweep failed")

    async def sweep(self) -> None:
        store, uptime = self.bot.store, self.bot.uptime
        if not uptime.running:
            return
        await uptime.save_now_and_then()
        self.stage.panels.forget_dead()
        now = uptime.now()
        if now < store.next_due:
            return
        for challenge in await store.challenges.remove_expired(now):
            await self.stage.edit_if_there(
                challenge.channel_id, challenge.message_id, closed_screen(challenge, "expired")
            )
        await asyncio.gather(*map(self._attend, await store.matches.due(now, MATCHES_A_SWEEP)))
        for league_id in await store.leagues.due(now, LEAGUES_A_SWEEP):
            await self._attend_league(league_id)
        await store.find_next_due()

    async def _attend_league(self, league_id: int) -> None:
        try:
            await self.stage.carry_on_league(league_id)
        except Exception:
            log.exception("League %d could not be attended to", league_id)
            await self.bot.store.leagues.postpone(league_id, self.bot.uptime.now() + RETRY_BROKEN_AFTER)

    async def _attend(self, match_id: int) -> None:
        try:
            room = await self.bot.matches.room(match_id)
            await lapse_if_due(room)
            await room.keep_time()
            await self.stage.carry_on(room)
        except Exception:
            log.exception("Match %d could not be attended to", match_id)
            await self.bot.store.matches.postpone(match_id, self.bot.uptime.now() + RETRY_BROKEN_AFTER)
