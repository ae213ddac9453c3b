"""/staff entrant: who is in a league."""

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records.leagues import Status
from bot.services.leagues import staff_actions
from cogs.common.access import Rank
from cogs.common.interactions import Interaction
from cogs.common.moderation import WHY, Why
from cogs.league.resolve import league_option
from cogs.league.staff.base import StaffGroup, as_staff
from cogs.play.lobby import entrant

_described = app_commands.describe(member="Who", why=WHY)


class EntrantCommands(StaffGroup, name="entrant", description="Change who is in a league"):
    @app_commands.command(description="Add a late entrant, who then picks a deck")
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
        await self.act(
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
        state = await as_staff(interaction, Rank.JUDGE, league, member.id)
        await self.act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.remove(edit.state, member.id, Status.DROPPED),
            member.id,
        )

    @app_commands.command(description="Drop an entrant, and take them out of the standings")
    @_described
    @league_option
    async def disqualify(
        self, interaction: Interaction, member: discord.User, why: Why, league: str = ""
    ) -> None:
        state = await as_staff(interaction, Rank.JUDGE, league, member.id)
        await self.act(
            interaction,
            state,
            why,
            lambda edit: staff_actions.remove(edit.state, member.id, Status.DISQUALIFIED),
            member.id,
        )

    @app_commands.command(description="Bring back someone dropped or disqualified")
    @_described
    @league_option
    async def reinstate(
        self, interaction: Interaction, member: discord.User, why: Why, league: str = ""
    ) -> None:
        state = await as_staff(interaction, Rank.JUDGE, league, member.id)
        await self.act(
            interaction, state, why, lambda edit: staff_actions.bring_back(edit.state, member.id), member.id
        )
