"""/staff entrant: who is in a league."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records.leagues import Status
from bot.services.leagues import staff_actions
from bot.services.leagues.state import LeagueState
from cogs.common.access import Rank
from cogs.common.interactions import Interaction
from cogs.common.moderation import WHY, Why
from cogs.league.resolve import league_option
from cogs.league.staff.base import act, as_staff
from cogs.play.lobby import entrant

_described = app_commands.describe(member="Who", why=WHY)


async def _rule_on(
    interaction: Interaction,
    member: discord.User,
    why: str,
    league: str,
    change: Callable[[LeagueState, int], str],
) -> None:
    state = await as_staff(interaction, Rank.JUDGE, league, member.id)
    await act(interaction, state, why, lambda edit: change(edit.state, member.id), member.id)


class EntrantCommands(app_commands.Group, name="entrant", description="Change who is in a league"):
    @app_commands.command(description="Add an entrant, even late or past the cap")
    @_described
    @league_option
    async def add(
        self, interaction: Interaction, member: discord.User, why: Why = "", league: str = ""
    ) -> None:
        state, player = await as_staff(interaction, Rank.ORGANISER, league), entrant(member)
        if member.bot:
            raise UserError("Bots cannot enter a league.")
        if not isinstance(member, discord.Member):  # anyone can be named by their id
            raise UserError(f"{player.name} is not on this server.")
        await interaction.client.challenges.require_unblocked(
            state.league.guild_id, entrant(interaction.user), player
        )
        await act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.give_a_place(edit.state, player),
            member.id,
            neutral=lambda state: not state.league.bracket,
        )

    @app_commands.command(description="Drop an entrant, who keeps their results")
    @_described
    @league_option
    async def drop(self, interaction: Interaction, member: discord.User, why: Why, league: str = "") -> None:
        await _rule_on(interaction, member, why, league, partial(staff_actions.remove, status=Status.DROPPED))

    @app_commands.command(description="Drop an entrant, and take them out of the standings")
    @_described
    @league_option
    async def disqualify(
        self, interaction: Interaction, member: discord.User, why: Why, league: str = ""
    ) -> None:
        disqualify = partial(staff_actions.remove, status=Status.DISQUALIFIED)
        await _rule_on(interaction, member, why, league, disqualify)

    @app_commands.command(description="Bring back someone dropped or disqualified")
    @_described
    @league_option
    async def reinstate(
        self, interaction: Interaction, member: discord.User, why: Why, league: str = ""
    ) -> None:
        await _rule_on(interaction, member, why, league, staff_actions.bring_back)
