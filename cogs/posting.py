"""Sending and editing public messages, which ping only whom they are told to."""

from collections.abc import Iterable
from contextlib import suppress

import aiohttp
import discord

from bot.client import Duelhall
from cogs.ui.layout import Screen

RETRY_AFTER = 30
MISSING_PERMISSIONS = 50013
NEEDS_REPOSTING = {10008: "deleted", 30046: "too old to edit again", 50083: "in an archived thread"}
FAILURES = (discord.HTTPException, aiohttp.ClientError, TimeoutError)


def worth_retrying(error: Exception) -> bool:
    """Asking again after a refusal would only count towards Discord's ban on bad requests."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429


class Poster:
    def __init__(self, bot: Duelhall) -> None:
        self._bot = bot

    async def post(
        self,
        channel_id: int,
        screen: Screen,
        ping: Iterable[int] = (),
        *,
        role: int | None = None,
        nonce: str | None = None,
    ) -> int:
        """Discord answers a `nonce` that it has lately seen with the message that it already has."""
        users = [discord.Object(user_id) for user_id in dict.fromkeys(ping)]
        roles = [discord.Object(role)] if role else []
        message = await self._bot.get_partial_messageable(channel_id).send(
            view=screen.view,
            files=screen.files(),
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=roles, users=users, replied_user=False
            ),
            nonce=nonce,  # type: ignore[arg-type]
        )
        return message.id

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        await message.edit(
            view=screen.view, attachments=screen.files(), allowed_mentions=discord.AllowedMentions.none()
        )

    async def could_edit(self, channel_id: int, message_id: int | None, screen: Screen) -> bool:
        """False if there is no such message, or it can only be posted again."""
        if message_id is None:
            return False
        try:
            await self.edit(channel_id, message_id, screen)
        except discord.HTTPException as error:
            if error.code not in NEEDS_REPOSTING:
                raise
            return False
        return True

    async def edit_if_there(self, channel_id: int, message_id: int | None, screen: Screen) -> None:
        with suppress(discord.HTTPException):
            await self.could_edit(channel_id, message_id, screen)

    async def delete_if_there(self, channel_id: int, message_id: int) -> None:
        with suppress(discord.HTTPException):
            await self._bot.get_partial_messageable(channel_id).get_partial_message(message_id).delete()
