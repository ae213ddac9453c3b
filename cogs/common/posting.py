"""Sending and editing public messages. Only a `Ping` notifies anyone."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import TypeVar

import discord

from bot.client import Duelhall
from bot.records.leagues import GivenRole
from bot.runtime.network import FAILURES, is_temporary, with_retries
from bot.runtime.rate_limits import TOO_OLD_TO_EDIT
from cogs.common.direct_messages import DirectMessages
from cogs.ui.layout import Screen
from cogs.ui.ping import Ping, checksum_of

THREAD_SECONDS = 4.0
CLOCK_SKEW = 5
"""Seconds by which the host's clock may be ahead of Discord's."""
MISSING_PERMISSIONS = 50013
NEEDS_REPOSTING = {
    10008: "deleted",
    50005: "posted by another application",
    TOO_OLD_TO_EDIT: "too old to edit again",
    50083: "in an archived thread",
}

T = TypeVar("T")


class Poster:
    def __init__(self, bot: Duelhall) -> None:
        self._bot = bot
        self.direct_messages = DirectMessages(bot)

    async def _throttled(self, call: Callable[[], Awaitable[T]]) -> T:
        async def throttled() -> T:
            await self._bot.throttle.turn()
            return await call()

        return await with_retries(throttled)

    async def post(self, channel_id: int, screen: Screen, *, once: object) -> int:
        """`once` identifies the message. If an earlier post of it landed, that one's id is returned."""
        return await self._send(channel_id, screen, once)

    async def ping(self, guild_id: int, channel_id: int, ping: Ping, *, once: object) -> int:
        """As `post`."""
        message_id = await self._send(channel_id, ping, once)
        if ping.by_dm:
            await self.direct_messages.copy(ping, guild_id, channel_id, message_id)
        return message_id

    async def _send(self, channel_id: int, what: Screen | Ping, once: object) -> int:
        digest = hashlib.sha256(repr((channel_id, once)).encode()).hexdigest()[:24]
        channel = self._bot.get_partial_messageable(channel_id)
        if isinstance(what, Screen):
            what.mark(digest)
        if found := await self._earlier_try(channel, digest, what):
            return found
        checksum = what.checksum if isinstance(what, Ping) else 0
        await self._bot.posts.note_try(digest, discord.utils.utcnow().timestamp(), checksum)

        async def send() -> discord.Message:
            if isinstance(what, Screen):
                return await channel.send(view=what.view, files=what.files(), nonce=digest)
            return await channel.send(
                what.content, view=what.view, allowed_mentions=what.mentions, nonce=digest
            )

        return (await self._throttled(send)).id

    async def _earlier_try(
        self, channel: discord.PartialMessageable, digest: str, what: Screen | Ping
    ) -> int | None:
        """Discord remembers a nonce for only a few minutes, and a crash or an outage can last longer."""
        if (tried := await self._bot.posts.last_try(digest)) is None:
            return None

        async def nearby() -> list[discord.Message]:
            around = datetime.fromtimestamp(tried.at, UTC)
            return [message async for message in channel.history(around=around, limit=100)]

        def is_it(message: discord.Message) -> bool:
            if isinstance(what, Screen):
                return what.has_mark_of(message)
            in_time = message.created_at.timestamp() >= tried.at - CLOCK_SKEW
            return in_time and checksum_of(message) == tried.checksum

        own = (message for message in await self._throttled(nearby) if message.author == self._bot.user)
        return next((message.id for message in own if is_it(message)), None)

    async def could_edit(self, channel_id: int, message_id: int | None, screen: Screen) -> bool:
        """False if there is no such message, or it can only be posted again."""
        if message_id is None:
            return False
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        nobody = discord.AllowedMentions.none()
        try:
            # The content goes, in case the message was a ping.
            await self._throttled(
                lambda: message.edit(
                    content=None, view=screen.view, attachments=screen.files(), allowed_mentions=nobody
                )
            )
        except discord.HTTPException as error:
            if error.code not in NEEDS_REPOSTING:
                raise
            return False
        return True

    async def edit_if_there(self, channel_id: int, message_id: int | None, screen: Screen) -> None:
        with suppress(*FAILURES):
            await self.could_edit(channel_id, message_id, screen)

    async def edit_ping(self, channel_id: int, message_id: int, ping: Ping) -> None:
        """It notifies nobody. With no text, only the buttons change."""
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        content, nobody = ping.text or discord.utils.MISSING, discord.AllowedMentions.none()
        await self.unless_refused(
            lambda: message.edit(content=content, view=ping.view, allowed_mentions=nobody)
        )

    async def unless_refused(self, call: Callable[[], Awaitable[object]]) -> bool:
        """False if Discord refuses a call that is safe to repeat. A temporary failure is raised."""
        try:
            await self._throttled(call)
        except discord.HTTPException as error:
            if is_temporary(error) and error.code != TOO_OLD_TO_EDIT:
                raise
            return False
        return True

    async def take_role(self, given: GivenRole) -> None:
        await self.unless_refused(
            lambda: self._bot.http.remove_role(given.guild_id, given.user_id, given.role_id)
        )

    async def delete(self, channel_id: int, message_id: int) -> bool:
        """False if Discord refuses, as it does in an archived thread. A temporary failure is raised."""
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await self._throttled(message.delete)
        except discord.HTTPException as error:
            if is_temporary(error):
                raise
            return isinstance(error, discord.NotFound)
        return True

    def has_left(self, guild_id: int) -> bool:
        """Whether the server has removed the bot, which is unknown until every shard has listed its own."""
        return self._bot.is_ready() and self._bot.get_guild(guild_id) is None

    def is_in_an_outage(self, guild_id: int) -> bool:
        guild = self._bot.get_guild(guild_id)
        return guild is not None and guild.unavailable

    async def add_to_thread(self, thread_id: int, user_ids: Iterable[int]) -> None:
        """It puts the thread in their channel lists. Failing that, their first mention does."""
        for user_id in user_ids:
            with suppress(*FAILURES):
                await self._bot.throttle.turn()
                await self._bot.http.add_user_to_thread(thread_id, user_id)

    def may_post_in(self, channel_id: int) -> bool:
        channel = self._bot.get_channel(channel_id)
        return (
            isinstance(channel, discord.TextChannel)
            and channel.permissions_for(channel.guild.me).send_messages
        )

    async def open_thread(self, channel_id: int, name: str) -> int | None:
        """None if the host or the server does not allow one, or Discord fails or is slow."""
        channel = self._bot.get_channel(channel_id)
        if not (self._bot.settings.threads and isinstance(channel, discord.TextChannel)):
            return None
        allowed = channel.permissions_for(channel.guild.me)
        if allowed.create_public_threads and allowed.send_messages_in_threads:
            kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
            with suppress(*FAILURES):
                await self._bot.throttle.turn()
                # Cancelled while it waits out a global limit, discord.py would never make another call.
                opening = asyncio.shield(channel.create_thread(name=name, type=kind))
                return (await asyncio.wait_for(opening, THREAD_SECONDS)).id
        return None

    def parent_of_own_thread(self, channel_id: int) -> int | None:
        """None unless it is a thread that the bot opened."""
        thread = self._bot.get_channel(channel_id)
        if isinstance(thread, discord.Thread) and self._bot.user and thread.owner_id == self._bot.user.id:
            return thread.parent_id
        return None

    def is_locked(self, thread_id: int) -> bool:
        thread = self._bot.get_channel(thread_id)
        return isinstance(thread, discord.Thread) and thread.locked

    async def archive(self, thread_id: int) -> None:
        """A temporary failure is raised. If Discord refuses, the thread is deleted or archived already."""
        await self.unless_refused(lambda: self._bot.http.edit_channel(thread_id, archived=True))
