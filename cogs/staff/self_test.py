"""/staff check: tries each kind of call that a match needs in one channel, and then cleans up."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord

from bot.runtime.network import FAILURES
from cogs.common.interactions import Interaction, show
from cogs.common.permissions import PERMISSIONS
from cogs.staff.screens import Finding
from cogs.ui.layout import Screen, button, notice
from cogs.ui.ping import Ping
from cogs.ui.text import clipped, plain
from renderer.painters import PAINTERS
from rules.core.text.wording import listed
from rules.games import GAMES

CALL_SECONDS = 8.0
"""discord.py's retries could take half a minute."""
TESTING = "Testing this channel for /staff check. This goes away in a moment."
_NOBODY = discord.AllowedMentions.none()

T = TypeVar("T")


def _with_picture() -> Screen:
    key, game = next(iter(GAMES.items()))
    screen = notice(TESTING)
    screen.picture("card", PAINTERS[key].card(next(iter(game.pool.cards.values()))))
    return screen


class SelfTest:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction, self._bot = interaction, interaction.client
        self._channel = self._bot.get_partial_messageable(interaction.channel_id or 0)
        in_thread = isinstance(interaction.channel, discord.Thread)
        self._to_post = "view_channel", "send_messages_in_threads" if in_thread else "send_messages"
        self._findings: list[Finding] = []
        self._posted: list[discord.Message] = []
        self._thread: discord.Thread | None = None

    async def run(self) -> list[Finding]:
        illustrated = await asyncio.to_thread(_with_picture)
        await self._try(
            "Show a private picture", partial(show, self._interaction, illustrated), "attach_files"
        )
        try:
            if message := await self._post("Post a message", self._channel, notice(TESTING), *self._to_post):
                edit = partial(message.edit, view=notice(f"{TESTING} ✓").view, allowed_mentions=_NOBODY)
                await self._try("Edit it", edit)
                await self._try("Read it back", partial(self._read, message), "read_message_history")
                await self._post("Post a picture", self._channel, illustrated, "attach_files")
                await self._ping()
            await self._open_thread()
        finally:
            await self._clean_up()
        return self._findings

    async def _call(self, call: Callable[[], Awaitable[T]]) -> T:
        await self._bot.throttle.turn()
        async with asyncio.timeout(CALL_SECONDS):
            # If cancelled during a global rate limit, discord.py would never make another call.
            return await asyncio.shield(call())

    async def _try(self, what: str, call: Callable[[], Awaitable[T]], *needs: str) -> T | None:
        try:
            result = await self._call(call)
        except FAILURES as error:
            self._findings.append(Finding(what, self._why(error, needs)))
            return None
        self._findings.append(Finding(what))
        return result

    def _why(self, error: Exception, needs: tuple[str, ...]) -> str:
        if not isinstance(error, discord.HTTPException) or error.status == 429:
            return "Discord did not answer in time, or is making me wait. Try again in a few minutes."
        allowed = self._interaction.app_permissions
        missing = [PERMISSIONS[need][0] for need in needs if not getattr(allowed, need)]
        if missing and isinstance(error, discord.Forbidden):
            return f"I need {listed(missing)} here."
        return f"Discord said “{plain(clipped(error.text, 120))}” (error {error.code or error.status})."

    async def _post(
        self, what: str, where: discord.abc.Messageable, screen: Screen, *needs: str
    ) -> discord.Message | None:
        message = await self._try(what, lambda: where.send(view=screen.view, files=screen.files()), *needs)
        self._posted += filter(None, [message])
        return message

    async def _read(self, message: discord.Message) -> None:
        await self._channel.fetch_message(message.id)

    async def _ping(self) -> None:
        ping = Ping(TESTING, [button("Help", "help")], [self._interaction.user.id])
        send = partial(self._channel.send, ping.content, view=ping.view, allowed_mentions=ping.mentions)
        self._posted += filter(None, [await self._try("Ping you", send)])

    async def _open_thread(self) -> None:
        channel = self._interaction.channel
        if not (self._bot.settings.threads and isinstance(channel, discord.TextChannel)):
            return  # a match here would have no thread either
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        if kept := await self._kept_thread(channel):
            what, call = "Reopen my test thread", partial(kept.edit, archived=False)
        else:
            what, call = "Open a thread", partial(channel.create_thread, name="Duelhall test", type=kind)
        self._thread = await self._try(what, call, "view_channel", "create_public_threads")
        if self._thread:
            await self._post("Post in it", self._thread, notice(TESTING), "send_messages_in_threads")
            await self._bot.servers.keep_test_thread(channel.guild.id, channel.id, self._thread.id)

    async def _kept_thread(self, channel: discord.TextChannel) -> discord.Thread | None:
        """The thread that the last check left. Without the permission, it would hide that new ones fail."""
        thread_id = (await self._bot.servers.get(channel.guild.id)).test_threads.get(channel.id)
        if thread_id and self._interaction.app_permissions.create_public_threads:
            with suppress(*FAILURES):
                thread = await self._call(partial(self._bot.fetch_channel, thread_id))
                if isinstance(thread, discord.Thread) and not thread.locked:
                    return thread
        return None

    async def _delete_announcement(self, thread: discord.Thread) -> None:
        """Discord's own “started a thread” line."""
        async for message in self._channel.history(around=thread, limit=20):
            ours = message.author == self._bot.user and message.content == thread.name
            if ours and message.type is discord.MessageType.thread_created:
                await message.delete()

    async def _clean_up(self) -> None:
        removals: list[Callable[[], Awaitable[object]]] = [message.delete for message in self._posted]
        what = "Clean up"
        if thread := self._thread:
            if self._interaction.app_permissions.read_message_history:
                removals.append(partial(self._delete_announcement, thread))
            if self._interaction.app_permissions.manage_threads:
                removals.append(thread.delete)
            else:  # without Manage Threads, a creator can only archive
                removals.append(partial(thread.edit, archived=True))
                what = "Clean up, and archive the thread"
        fault = ""
        for remove in removals:
            try:
                await self._call(remove)
            except discord.NotFound:
                continue
            except FAILURES as error:
                fault = f"{self._why(error, ())} Delete what I left by hand."
        if removals:
            self._findings.append(Finding(what, fault))
