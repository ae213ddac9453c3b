"""Notices that a server has removed the bot, or added it again."""

import logging

import discord
from discord.ext import commands, tasks

from cogs.common.base import Cog

log = logging.getLogger(__name__)


class ServerDepartures(Cog):
    async def cog_load(self) -> None:
        self.ticker.start()

    async def cog_unload(self) -> None:
        self.ticker.cancel()

    @tasks.loop(hours=6)
    async def ticker(self) -> None:
        try:
            await self.check_servers()
        except Exception:
            log.exception("Could not check for servers that removed the bot")

    @commands.Cog.listener("on_ready")
    async def check_servers(self) -> None:
        if self._knows_its_servers:
            for guild_id in await self.bot.departures.unsettled(self._has_gone):
                await self._settle(guild_id)

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def came_or_went(self, guild: discord.Guild) -> None:
        await self._settle(guild.id)

    @property
    def _knows_its_servers(self) -> bool:
        """False until every shard has listed its servers."""
        return self.bot.is_ready() and self.bot.departures.can_run

    def _has_gone(self, guild_id: int) -> bool:
        """A server in an outage is still listed, as unavailable."""
        return self.bot.get_guild(guild_id) is None

    async def _settle(self, guild_id: int) -> None:
        if not self._knows_its_servers:
            return
        try:
            await self.bot.departures.settle(guild_id, self._has_gone)
        except Exception:
            log.exception("Could not pause, resume or delete the data of server %d", guild_id)
