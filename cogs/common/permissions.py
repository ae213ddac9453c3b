"""The permissions that the bot needs, and what to say when it lacks one."""

import discord

from bot.records import Server
from rules.core.text.wording import listed

_UNKNOWN_CHANNEL = 10003

PERMISSIONS = {
    "view_channel": ("View Channel", "I cannot post matches"),
    "send_messages": ("Send Messages", "I cannot post matches"),
    "attach_files": ("Attach Files", "boards and cards are text only"),
    "read_message_history": ("Read Message History", "a crash may make me post something twice"),
    "create_public_threads": ("Create Public Threads", "matches stay in the channel"),
    "send_messages_in_threads": ("Send Messages in Threads", "matches stay in the channel"),
}


def trouble_words(channel: object, error: Exception) -> str:
    """Why a match's board cannot be shown, and how to fix it."""
    if getattr(error, "code", 0) == _UNKNOWN_CHANNEL:
        return "This match's channel is gone, so it has no board. You can play on here, and by /matches."
    needs = ["view_channel", "send_messages"]
    if isinstance(channel, discord.abc.GuildChannel):
        allowed = channel.permissions_for(channel.guild.me)
        needs = [need for need in needs if not getattr(allowed, need)] or needs
    names = listed([PERMISSIONS[need][0] for need in needs])
    return f"I cannot show the board or mention you until I have {names} in this match's channel."


def why_not_to_change(guild: discord.Guild, role_id: int) -> str:
    """Why the bot cannot give or take a role. Empty if it can."""
    if (role := guild.get_role(role_id)) is None:
        return "it has been deleted"
    if role.is_default() or role.managed:
        return "Discord decides who has it"
    if not guild.me.guild_permissions.manage_roles:
        return "I need the Manage Roles permission"
    return "" if role.is_assignable() else "it must be below my own role, under Server Settings → Roles"


def why_not_to_give(guild: discord.Guild, server: Server, role_id: int) -> str:
    """Anyone can join a league, so its roles must allow nothing. Empty if this one may be given."""
    if role := guild.get_role(role_id):
        opened = next((each for each in guild.channels if each.overwrites_for(role).pair()[0].value), None)
        if role.id in (server.organiser_role, server.judge_role):
            return "it is a staff role here"
        if role.permissions.value and not role.is_default():
            return "it carries permissions, and I give only roles that carry none"
        if opened and not role.is_default():
            return "it carries permissions in a channel, and I give only roles that carry none"
    return why_not_to_change(guild, role_id)
