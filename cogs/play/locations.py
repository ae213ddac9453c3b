"""Where a match is played, and under which house rules."""

import discord

from bot.errors import UserError
from bot.records import Server
from cogs.common.interactions import Interaction
from cogs.common.permissions import PERMISSIONS
from rules.core import house_rules
from rules.core.game import AnyGame


def location(interaction: Interaction, *preferred: int | None) -> int:
    """The first of these channels that exists, or else the interaction's own, if the bot can post there."""
    guild, here, host = interaction.guild, interaction.channel, interaction.user
    channel = next(
        (found for each in preferred if guild and each and (found := guild.get_channel(each))), None
    )
    allowed = channel.permissions_for(channel.guild.me) if channel else interaction.app_permissions
    in_thread = channel is None and isinstance(here, discord.Thread)
    needs = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
    if missing := [PERMISSIONS[need][0] for need in needs if not getattr(allowed, need)]:
        where = f"in #{channel.name}" if channel else "here"
        raise UserError(f"I cannot post a match {where}. I need the permission: {', '.join(missing)}.")
    if channel is None and isinstance(here, discord.Thread):
        _require_open(here)
    if channel and isinstance(host, discord.Member) and not channel.permissions_for(host).view_channel:
        raise UserError("This server's matches are played in a channel that you cannot see.")
    return channel.id if channel else interaction.channel_id or 0


def _require_open(thread: discord.Thread) -> None:
    """Refuses a locked thread, or a private one without the bot. The permissions show neither."""
    if thread.locked:
        raise UserError("This thread is locked, so a match's buttons would not work here.")
    if thread.is_private() and thread.guild.get_thread(thread.id) is None:
        raise UserError("I am not in this private thread. Mention me here to add me, and then try again.")


def may_attach_in(interaction: Interaction, channel_id: int) -> bool:
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    return (
        channel.permissions_for(channel.guild.me) if channel else interaction.app_permissions
    ).attach_files


def house_rules_for(server: Server, game: AnyGame, asked: str = "") -> str:
    """The server's house rules, with the requested ones applied on top."""
    written = f"{server.house_rules.get(game.key, '')}, {asked}"
    return house_rules.written(house_rules.parse(game.house_rules, written))
