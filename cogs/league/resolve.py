"""Finds the league that a command or button refers to. Another server's league is never found."""

from collections import Counter

from discord import app_commands

from bot.errors import UserError
from bot.records.leagues import League
from bot.services.leagues.state import LeagueState
from cogs.common.interactions import Interaction
from cogs.common.suggesting import F, Offer, suggesting, suggestions
from cogs.league.screens.words import NO_LEAGUE, stage_of
from rules.core.text.wording import listed


async def leagues_here(interaction: Interaction) -> list[League]:
    return await interaction.client.leagues.of_server(interaction.guild_id or 0)


async def _suggest_leagues(interaction: Interaction, typed: str) -> list[Offer]:
    leagues = await leagues_here(interaction)
    named = Counter(league.name for league in leagues)
    return suggestions(
        Offer(league.name + f" · #{league.id}" * (named[league.name] > 1), f"#{league.id}", stage_of(league))
        for league in leagues
        if typed.casefold() in league.name.casefold()
    )


def league_option(command: F) -> F:
    """Describes a command's `league`, and suggests its values."""
    described = app_commands.describe(league="Which league")(command)
    return suggesting(league=_suggest_leagues)(described)


async def league_by_id(interaction: Interaction, league_id: int) -> LeagueState:
    state = await interaction.client.leagues.state(league_id)
    if state.league.guild_id != interaction.guild_id:
        raise UserError("That league no longer exists.")
    return state


async def league_meant(interaction: Interaction, named: str, member_id: int | None = None) -> LeagueState:
    wanted = " ".join(named.casefold().split())
    if wanted:
        leagues = await leagues_here(interaction)
        found = [league for league in leagues if wanted in (league.name.casefold(), f"#{league.id}")][:1]
        if not found:
            raise UserError(f"No league here is called “{named[:50]}”. /league list shows them.")
    else:
        found = await interaction.client.leagues.likely_meant(interaction.guild_id or 0, member_id)
    if not found:
        raise UserError(NO_LEAGUE)
    if len(found) > 1:
        raise UserError(
            f"Which league: {listed([league.name for league in found], 'or')}? Name it with league:"
        )
    return await league_by_id(interaction, found[0].id)
