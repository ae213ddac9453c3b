"""Who counts as staff, and who may rule. Admins can show a command to anyone, so each use is checked."""

from enum import IntEnum

import discord

from bot.client import Duelhall
from bot.errors import UserError
from bot.records import MatchRecord, Server
from bot.services.leagues.conflicts import ActionScope, require_no_conflict
from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction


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


def rank_in(server: Server, member: discord.Member, permissions: discord.Permissions) -> Rank:
    """A block suspends any rank but the owner's, so that someone can always lift it."""
    if member.id in server.blocked and member.id != member.guild.owner_id:
        return Rank.MEMBER
    if permissions.manage_guild or permissions.administrator:
        return Rank.MANAGER
    roles = {role.id for role in member.roles}
    return Rank.ORGANISER if server.organiser_role in roles else Rank(server.judge_role in roles)


def rank_of(interaction: Interaction, server: Server) -> Rank:
    member = interaction.user
    # A user who installed the app can use it on a server that has not added the bot.
    if (
        not isinstance(member, discord.Member)
        or interaction.client.get_guild(interaction.guild_id or 0) is None
    ):
        return Rank.MEMBER
    return rank_in(server, member, interaction.permissions)


async def has_rank(interaction: Interaction, rank: Rank) -> bool:
    return rank_of(interaction, await interaction.client.servers.get(interaction.guild_id)) >= rank


async def require(interaction: Interaction, rank: Rank) -> tuple[int, Server]:
    """Returns the server's id and its set-up."""
    server = await interaction.client.servers.get(interaction.guild_id)
    if interaction.guild_id is None or rank_of(interaction, server) < rank:
        blocked = " You are blocked here." * (interaction.user.id in server.blocked)
        raise UserError(f"That is for {_NEEDS[rank]}.{blocked}")
    return interaction.guild_id, server


async def require_impartial(interaction: Interaction, scope: ActionScope) -> None:
    """The one check for every staff action on a match or a league."""
    _, server = await require(interaction, Rank.JUDGE)
    require_no_conflict(
        scope, interaction.user.id, is_organiser=rank_of(interaction, server) >= Rank.ORGANISER
    )


async def scope_of(bot: Duelhall, record: MatchRecord) -> ActionScope:
    call = record.open_call
    return ActionScope(
        await bot.leagues.state(record.league.id) if record.league else None,
        tuple(seat.player.user_id for seat in record.seats),
        unanswered=bool(record.incident or (call and call.reminders)),
    )


async def match_to_rule_on(interaction: Interaction, match_id: int) -> LiveMatch:
    """Loads a match for a staff action, refusing staff who have a stake in it."""
    match = await interaction.client.matches.get(match_id)
    if match.record.guild_id != interaction.guild_id:
        raise UserError("That match no longer exists.")
    if match.record.seat_of(interaction.user.id) is not None and not await has_rank(interaction, Rank.JUDGE):
        raise UserError("You cannot rule on your own match. Press My hand to see what you can do.")
    await require_impartial(interaction, await scope_of(interaction.client, match.record))
    return match
