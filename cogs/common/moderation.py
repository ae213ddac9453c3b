"""Writing and reading the audit log."""

from typing import Any

from discord import app_commands

from bot.errors import UserError
from bot.records import AuditLine
from cogs.common.access import Rank, has_rank, require
from cogs.common.audit_screen import LINES_A_PAGE, audit_screen
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, show
from cogs.common.routing import route
from cogs.common.suggesting import Offer, suggestions

Why = app_commands.Range[str, 1, 200]
WHY = "For the audit log"
_LAST_PAGE = 10**9


def audit_line(interaction: Interaction, action: str, why: str = "", **more: Any) -> AuditLine:
    assert interaction.guild_id is not None
    return AuditLine(
        guild_id=interaction.guild_id,
        actor_id=interaction.user.id,
        actor_name=interaction.user.display_name,
        at=int(interaction.created_at.timestamp()),
        action=action,
        why=why,
        **more,
    )


async def log_action(interaction: Interaction, action: str, why: str = "", **more: Any) -> None:
    await interaction.client.store.audit.add(audit_line(interaction, action, why, **more))


async def suggest_logged_leagues(interaction: Interaction, typed: str) -> list[Offer]:
    if not await has_rank(interaction, Rank.JUDGE):
        return []
    leagues = await interaction.client.store.audit.leagues(interaction.guild_id or 0)
    return suggestions(Offer(name, name) for name in leagues.values() if typed.casefold() in name.casefold())


async def open_audit(interaction: Interaction, member_id: int, league: str) -> None:
    guild_id, _ = await require(interaction, Rank.JUDGE)
    number: int | None = 0
    if league:
        leagues = await interaction.client.store.audit.leagues(guild_id)
        number = next((each for each, name in leagues.items() if name.casefold() == league.casefold()), None)
    if number is None:
        raise UserError(f"The log has no league called “{league[:50]}”. Pick it from the suggestions.")
    await _show_audit(interaction, member_id, number, 0)


async def _show_audit(interaction: Interaction, member_id: int, league_number: int, page: int) -> None:
    """A league goes by a number, as its name may not fit in a button's id. 0 is any member, or any league."""
    guild_id, _ = await require(interaction, Rank.JUDGE)
    audit, page = interaction.client.store.audit, min(page, _LAST_PAGE)
    league = (await audit.leagues(guild_id)).get(league_number, "") if league_number else ""
    lines = await audit.latest(
        guild_id, LINES_A_PAGE + 1, page * LINES_A_PAGE, member_id=member_id or None, league=league
    )
    await show(interaction, audit_screen(lines, page, member_id, league, league_number))


class Moderation(Cog):
    @route("audit")
    async def turn_page(self, interaction: Interaction, member_id: int, league: int, page: int) -> None:
        await _show_audit(interaction, member_id, league, page)
