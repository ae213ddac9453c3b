"""What works on a server that the bot has not joined, where only the app's commands are installed."""

from typing import Any

from cogs.common.interactions import Interaction
from cogs.ui.layout import Screen, link, notice


def _works_anywhere(interaction: Interaction) -> bool:
    if command := interaction.command:
        root = getattr(command, "root_parent", None) or command
        return bool(root.allowed_installs and root.allowed_installs.user)
    data: Any = interaction.data
    action = data.get("custom_id", "").partition(":")[0]
    return any(
        getattr(member, "action", None) == action
        for cog in interaction.client.cogs.values()
        if getattr(cog, "works_anywhere", False)
        for member in vars(type(cog)).values()
    )


def needs_inviting(interaction: Interaction) -> bool:
    """True if the bot is not on this server. A server in an outage is still cached, so is not affected."""
    absent = interaction.guild_id is not None and interaction.client.get_guild(interaction.guild_id) is None
    return absent and not _works_anywhere(interaction)


def invitation(interaction: Interaction) -> Screen:
    screen = notice(
        "### Add me to this server first\n"
        "My commands are here, but I am not a member, so I cannot run matches or leagues. "
        "Someone with Manage Server can add me with this link.\n"
        "-# /card, /rule, /deck list and /learn work already.",
        link("Add Duelhall", f"{interaction.client.invite_link}&guild_id={interaction.guild_id}"),
    )
    screen.mention_commands(interaction.client.command_ids)
    return screen
