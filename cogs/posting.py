"""Sending and editing public messages, which ping only whom they are told to."""

import hashlib
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import TypeVar

import discord

from bot.client import Duelhall
from bot.network import FAILURES, insisting, is_passing
from cogs.ui.layout import Screen

RETRY_AFTER = 30
MISSING_PERMISSIONS = 50013
NEEDS_REPOSTING = {10008: "deleted", 30046: "too old to edit again", 50083: "in an archived thread"}

T = TypeVar("T")


class Poster:
    def __init__(self, bot: Duelhall) -> None:
        self._bot = bot

    async def _in_turn(self, call: Callable[[], Awaitable[T]]) -> T:
        async def throttled() -> T:
            await self._bot.throttle.turn()
            return await call()

        return await insisting(throttled)

    async def post(self, channel_id: int, screen: Screen, ping: Iterable[int] = (), *, once: object) -> int:
        """`once` says which message this is. A repeat returns the first, if that landed."""
        digest = hashlib.sha256(repr((channel_id, once)).encode()).hexdigest()[:24]
        channel = self._bot.get_partial_messageable(channel_id)
        screen.mark(digest)
        if found := await self._earlier_try(channel, digest, screen):
            return found
        await self._bot.store.posts.note_try(
            digest, discord.utils.utcnow().timestamp(), self._bot.uptime.now()
        )
        users = [discord.Object(user_id) for user_id in dict.fromkeys(ping)]
        mentions = discord.AllowedMentions(everyone=False, roles=[], users=users, replied_user=False)
        message = await self._in_turn(
            lambda: channel.send(
                view=screen.view, files=screen.files(), allowed_mentions=mentions, nonce=digest
            )
        )
        return message.id

    async def _earlier_try(
        self, channel: discord.PartialMessageable, digest: str, screen: Screen
    ) -> int | None:
        """Discord remembers a nonce for only a few minutes, and a crash or an outage can last longer."""
        if (tried_at := await self._bot.store.posts.last_tried(digest)) is None:
            return None

        async def nearby() -> list[discord.Message]:
            around = datetime.fromtimestamp(tried_at, UTC)
            return [message async for message in channel.history(around=around, limit=100)]

        own = (message for message in await self._in_turn(nearby) if message.author == self._bot.user)
        return next((message.id for message in own if screen.has_mark_of(message)), None)

    async def could_edit(self, channel_id: int, message_id: int | None, screen: Screen) -> bool:
        """False if there is no such message, or it can only be posted again."""
        if message_id is None:
            return False
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        nobody = discord.AllowedMentions.none()
        try:
            await self._in_turn(
                lambda: message.edit(view=screen.view, attachments=screen.files(), allowed_mentions=nobody)
            )
        except discord.HTTPException as error:
            if error.code not in NEEDS_REPOSTING:
                raise
            return False
        return True

    async def edit_if_there(self, channel_id: int, message_id: int | None, screen: Screen) -> None:
        with suppress(*FAILURES):
            await self.could_edit(channel_id, message_id, screen)

    async def delete(self, channel_id: int, message_id: int) -> bool:
        """False if Discord refuses, as it does in an archived thread. A passing failure is raised."""
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await self._in_turn(message.delete)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            return isinstance(error, discord.NotFound)
        return True

    def has_left(self, guild_id: int) -> bool:
        """Whether the server has removed the bot, which is unknown until every shard has listed its own."""
        return self._bot.is_ready() and self._bot.get_guild(guild_id) is None

    def may_post_in(self, channel_id: int) -> bool:
        channel = self._bot.get_channel(channel_id)
        return (
            isinstance(channel, discord.TextChannel)
            and channel.permissions_for(channel.guild.me).send_messages
        )

    async def open_thread(self, channel_id: int, name: str) -> int | None:
        """None if the host or the server does not allow one, or Discord fails."""
        channel = self._bot.get_channel(channel_id)
        if not (self._bot.settings.threads and isinstance(channel, discord.TextChannel)):
            return None
        allowed = channel.permissions_for(channel.guild.me)
        if allowed.create_public_threads and allowed.send_messages_in_threads:
            with suppress(*FAILURES):
                await self._bot.throttle.turn()
                return (await channel.create_thread(name=name, type=discord.ChannelType.public_thread)).id
        return None
