"""Notices that a server has removed the bot, or added it again."""

import discord
from discord.ext import commands

from cogs.common.base import Cog


class ServerDepartures(Cog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.bot.scheduler.settle_servers()

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def came_or_went(self, guild: discord.Guild) -> None:
        await self.bot.scheduler.settle_server(guild.id)
