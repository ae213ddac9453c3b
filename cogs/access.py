"""Who counts as staff. Admins can show a command to anyone, so it is checked each time that it matters."""

from enum import IntEnum

import discord

from bot.errors import RefusalError
from bot.records import Server
from cogs.interactions import Interaction


class Rank(IntEnum):
    MEMBER = 0
    JUDGE = 1
    ORGANISER = 2
    MANAGER = 3


_NEEDS = {
    Rank.JUDGE: "this server's judges and organisers",
    Rank.ORGANISER: "this server's organisers",
    Rank.MANAGER: "members with the Manage Server permission",
}


def rank_of(interaction: Interaction, server: Server) -> Rank:
    member = interaction.user
    # Through a user's own install the app can be used on a server that has not added it.
    if (
        not isinstance(member, discord.Member)
        or interaction.client.get_guild(interaction.guild_id or 0) is None
    ):
        return Rank.MEMBER
    if interaction.permissions.manage_guild or interaction.permissions.administrator:
        return Rank.MANAGER
    roles = {role.id for role in member.roles}
    return Rank.ORGANISER if server.organiser_role in roles else Rank(server.judge_role in roles)


async def has_rank(interaction: Interaction, rank: Rank) -> bool:
    return rank_of(interaction, await interaction.client.store.servers.get(interaction.guild_id)) >= rank


async def require(interaction: Interaction, rank: Rank) -> tuple[int, Server]:
    """Returns the server's id and its set-up."""
    server = await interaction.client.store.servers.get(interaction.guild_id)
    if interaction.guild_id is None or rank_of(interaction, server) < rank:
        raise RefusalError(f"That is for {_NEEDS[rank]}.")
    return interaction.guild_id, server
