"""The buttons that show a league, and helpers for those that change one."""

import asyncio
from collections.abc import Callable
from typing import TypeVarTuple

from bot.records import Entrant
from bot.services.leagues.state import LeagueState
from cogs.common.interactions import Interaction, show
from cogs.common.routing import route
from cogs.league.resolve import league_by_id
from cogs.league.screens import home, mine, seasons
from cogs.play.lobby import Lobby, entrant

Args = TypeVarTuple("Args")


class LeagueButtons(Lobby):
    async def require_unblocked(self, interaction: Interaction, opponent: Entrant | None = None) -> None:
        player = entrant(interaction.user)
        await self.bot.challenges.require_unblocked(interaction.guild_id or 0, player, opponent)

    async def change(
        self,
        interaction: Interaction,
        league_id: int,
        edit: Callable[[LeagueState, int, *Args], object],
        *arguments: *Args,
        note: str = "",
    ) -> None:
        """Calls `edit` with the league, the user's id and `arguments`, and shows the user the result."""
        await league_by_id(interaction, league_id)
        async with self.bot.leagues.editing(league_id) as editing:
            edit(editing.state, interaction.user.id, *arguments)
        state = editing.state
        if editing.before.open_pairings and not state.open_pairings:  # so that the answer has the next round
            state = await self.bot.leagues.apply_deadlines(league_id)
        await self.show_mine(interaction, state, note)
        await self.bot.scheduler.advance_league(league_id)

    async def show_mine(self, interaction: Interaction, state: LeagueState, note: str = "") -> None:
        rules, state = await self.bot.leagues.rules_of(state.league), self.bot.leagues.as_of_now(state)
        screen = await asyncio.to_thread(mine.my_screen, state, interaction.user.id, rules, note)
        await show(interaction, screen)

    @route("lg_list")
    async def list_leagues(self, interaction: Interaction, page: int) -> None:
        leagues = await self.bot.leagues.of_server(interaction.guild_id or 0, whole=True)
        await show(interaction, seasons.list_screen(leagues, await self.bot.leagues.champions(leagues), page))

    @route("lg_seasons")
    async def past_seasons(self, interaction: Interaction, league_id: int, page: int) -> None:
        state = await league_by_id(interaction, league_id)
        await show(interaction, seasons.seasons_screen(state.league, await self.bot.seasons.of(state), page))

    @route("lg_me")
    async def open_league(self, interaction: Interaction, league_id: int) -> None:
        await self.show_mine(interaction, await league_by_id(interaction, league_id))

    @route("lg_table")
    async def standings(self, interaction: Interaction, league_id: int, season: int, page: int) -> None:
        state = await league_by_id(interaction, league_id)
        await show(interaction, await asyncio.to_thread(home.standings_screen, state, season, page))

    @route("lg_pairs")
    async def pairings(self, interaction: Interaction, league_id: int, number: int, page: int) -> None:
        await show(
            interaction, home.pairings_screen(await league_by_id(interaction, league_id), number, page)
        )
