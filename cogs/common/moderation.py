"""Writing and reading the audit log."""

from typing import Any

from discord import app_commands

from bot.records import Actor
from cogs.common.access import Rank, has_rank, require
from cogs.common.audit_screen import LINES_A_PAGE, audit_screen
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, show
from cogs.common.routing import route
from cogs.common.suggesting import Offer, suggestions

Why = app_commands.Range[str, 1, 200]
WHY = "For the audit log"
_LAST_PAGE = 10**9


def actor(interaction: Interaction) -> Actor:
    assert interaction.guild_id is not None
    user, now = interaction.user, int(interaction.created_at.timestamp())
    return Actor(interaction.guild_id, user.id, user.display_name, now)


async def log_action(interaction: Interaction, action: str, why: str = "", **more: Any) -> None:
    await interaction.client.audit.add(actor(interaction).did(action, why, **more))


async def suggest_logged_leagues(interaction: Interaction, typed: str) -> list[Offer]:
    if not await has_rank(interaction, Rank.JUDGE):
        return []
    leagues = await interaction.client.audit.leagues(interaction.guild_id or 0)
    return suggestions(Offer(name, name) for name in leagues.values() if typed.casefold() in name.casefold())


async def open_audit(interaction: Interaction, member_id: int, league: str) -> None:
    guild_id, _ = await require(interaction, Rank.JUDGE)
    number = await interaction.client.audit.league_number(guild_id, league) if league else 0
    await _show_audit(interaction, member_id, number, 0)


async def _show_audit(interaction: Interaction, member_id: int, league_number: int, page: int) -> None:
    """0 means any member, or any league."""
    guild_id, _ = await require(interaction, Rank.JUDGE)
    audit, page = interaction.client.audit, min(page, _LAST_PAGE)
    league = (await audit.leagues(guild_id)).get(league_number, "") if league_number else ""
    lines = await audit.latest(
        guild_id, LINES_A_PAGE + 1, page * LINES_A_PAGE, member_id=member_id, league=league
    )
    await show(interaction, audit_screen(lines, page, member_id, league, league_number))


class Moderation(Cog):
    @route("audit")
    async def turn_page(self, interaction: Interaction, member_id: int, league: int, page: int) -> None:
        await _show_audit(interaction, member_id, league, page)
