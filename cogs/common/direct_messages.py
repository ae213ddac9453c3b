"""Sends copies of pings to members who asked for reminders by DM. They go in the background."""

import asyncio
import logging

import discord

from bot.client import Duelhall
from bot.records.clock import HOUR
from bot.runtime.network import FAILURES
from cogs.ui.layout import jump_url, link
from cogs.ui.ping import Ping
from cogs.ui.text import unmarked

log = logging.getLogger(__name__)

CLOSED_FOR = HOUR
"""How long to stop DMing a member after a refusal, as Discord bans a bot that is refused too often."""


class DirectMessages:
    def __init__(self, bot: Duelhall) -> None:
        self._bot = bot
        self._closed_until: dict[int, float] = {}
        self._sending: set[asyncio.Task[bool]] = set()

    async def copy(self, ping: Ping, guild_id: int, channel_id: int, message_id: int) -> None:
        guild, now = self._bot.get_guild(guild_id), self._bot.game_time.now()
        self._closed_until = {user: until for user, until in self._closed_until.items() if until > now}
        text = f"{ping.text}\nOn {unmarked(guild.name)}." if guild and guild.name else ping.text
        for user_id in await self._bot.preferences.wanting_dms(ping.users):
            if user_id not in self._closed_until:
                copy = Ping(text, [link("Go there", jump_url(guild_id, channel_id, message_id))])
                task = asyncio.create_task(self.send(user_id, copy, nonce=message_id))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)

    async def send(self, user_id: int, ping: Ping, *, nonce: int) -> bool:
        """Whether it arrived."""
        try:
            await self._bot.throttle.turn()
            channel = await self._bot.create_dm(discord.Object(user_id))
            await self._bot.throttle.turn()
            await channel.send(ping.content, view=ping.view, nonce=nonce)
        except FAILURES as error:
            log.debug("A DM was not delivered: %r", error)
            if isinstance(error, discord.Forbidden):
                self._closed_until[user_id] = self._bot.game_time.now() + CLOSED_FOR
            return False
        self._closed_until.pop(user_id, None)
        return True
