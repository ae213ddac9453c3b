"""Stops a server's clocks as soon as Discord says that its players are out of reach, before a post fails."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.errors import StorageError
from bot.records import MatchRecord
from cogs.match.base import MatchCog

log = logging.getLogger(__name__)


class Reach(MatchCog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        log.info("Server %d is in an outage. Its matches and leagues wait", guild.id)
        with suppress(StorageError):
            await self.bot.scheduler.wait_out_outage(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if after.guild.me and before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            await self._permissions_changed(after.guild)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._permissions_changed(after.guild)

    @commands.Cog.listener()
    async def on_member_update(self, _before: discord.Member, after: discord.Member) -> None:
        if after == after.guild.me:
            await self._permissions_changed(after.guild)

    @commands.Cog.listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if after.locked and not before.locked:
            await self._advance_matches(after.guild, lambda record: record.delivery.channel_id == after.id)

    async def _permissions_changed(self, guild: discord.Guild) -> None:
        await self._advance_matches(
            guild, lambda record: self.display.may_ping_in(record) != (record.unreachable_since is None)
        )

    async def _advance_matches(self, guild: discord.Guild, affected: Callable[[MatchRecord], bool]) -> None:
        with suppress(StorageError):
            await self.bot.scheduler.advance_matches(guild.id, affected)
