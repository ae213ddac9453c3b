"""The permissions that the bot needs, and what to say when it lacks one."""

import discord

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
