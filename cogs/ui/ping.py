"""A message that notifies. It is plain content, since Components V2 gives a blank push notification."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import discord
from discord import ui

from cogs.ui.layout import Button
from cogs.ui.text import clipped

LONGEST_CONTENT = 2000


@dataclass(frozen=True, slots=True)
class Ping:
    text: str
    """With no markdown, which a lock screen may show raw. People's words have been through `unmarked`."""
    buttons: Sequence[Button]
    users: Sequence[int] = ()
    roles: Sequence[int] = ()
    by_dm: bool = True
    """Whether it is copied to those of `users` who have asked for that."""

    @property
    def content(self) -> str:
        roles, users = (dict.fromkeys(ids) for ids in (self.roles, self.users))
        names = " ".join([*(f"<@&{role}>" for role in roles), *(f"<@{user}>" for user in users)])
        return f"{clipped(self.text, LONGEST_CONTENT - len(names) - 1)}\n{names}".strip()

    @property
    def mentions(self) -> discord.AllowedMentions:
        roles, users = (list(map(discord.Object, dict.fromkeys(ids))) for ids in (self.roles, self.users))
        return discord.AllowedMentions(everyone=False, roles=roles, users=users, replied_user=False)

    @property
    def view(self) -> ui.View:
        view = ui.View(timeout=None)
        for each in self.buttons:
            view.add_item(each)
        view.stop()  # so that discord.py does not keep it: see `cogs.common.routing`
        return view

    @property
    def checksum(self) -> int:
        return _checksum(self.content, self.buttons)


def _checksum(
    content: str, controls: Iterable[Button | discord.Button | discord.SelectMenu | discord.TextInput]
) -> int:
    return zlib.crc32(repr((content, [each.custom_id for each in controls])).encode())


def checksum_of(message: discord.Message) -> int:
    """Identifies a posted ping by its text, as Discord keeps no component ids on a plain message."""
    rows = (part for part in message.components if isinstance(part, discord.ActionRow))
    return _checksum(message.content, (each for row in rows for each in row.children))


def can_notify(role: discord.Role, allowed: discord.Permissions) -> bool:
    """`allowed` is what the bot may do in the channel. It never pings @everyone."""
    return (role.mentionable or allowed.mention_everyone) and not role.is_default()
