"""The buttons that show a league, and helpers for those that change one."""

import asyncio
from collections.abc import Callable
from typing import TypeVarTuple

from bot.records import Entrant
from bot.services.leagues.state import LeagueState
from cogs.common.interactions import Interaction, show
from cogs.common.routing import route
from cogs.league.resolve import league_by_id, leagues_here
from cogs.league.screens import home, mine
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
        await self.show_mine(interaction, editing.state, note)
        await self.bot.scheduler.advance_league(league_id)

    async def show_mine(self, interaction: Interaction, state: LeagueState, note: str = "") -> None:
        rules, stamp = await self.bot.leagues.rules_of(state.league), self.bot.game_time.as_timestamp
        screen = await asyncio.to_thread(mine.my_screen, state, interaction.user.id, rules, stamp, note)
        await show(interaction, screen)

    @route("lg_list")
    async def list_leagues(self, interaction: Interaction, page: int) -> None:
        await show(interaction, home.list_screen(await leagues_here(interaction), page))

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
