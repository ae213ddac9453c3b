"""Adds the league commands to /staff, and handles the button that confirms closing a round."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.errors import StorageError
from bot.runtime.network import FAILURES
from cogs.common.access import Rank, require
from cogs.common.base import Cog
from cogs.common.interactions import Interaction
from cogs.common.routing import route
from cogs.league.resolve import league_by_id
from cogs.league.roles import RoleUpdates
from cogs.league.staff.create import CreateLeague
from cogs.league.staff.entrants import EntrantCommands
from cogs.league.staff.results import MatchCommands
from cogs.league.staff.rounds import LeagueCommands, advance_from


class LeagueStaff(Cog):
    async def cog_load(self) -> None:
        self._roles = RoleUpdates(self.bot)
        league = LeagueCommands()
        for command in CreateLeague().commands:  # discord.py's groups cannot inherit commands
            league.add_command(command)
        root = self.bot.tree.get_command("staff")
        assert isinstance(root, app_commands.Group)
        for group in (league, EntrantCommands(), MatchCommands()):
            root.add_command(group)

    @Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        """A role that the bot could not give or take back may now be within its reach."""
        if self.bot.is_ready() and (before.permissions, before.position) != (
            after.permissions,
            after.position,
        ):
            with suppress(StorageError, *FAILURES):
                while not await self._roles.update_server(after.guild):
                    pass

    @route("lg_advance")
    async def advance(self, interaction: Interaction, league_id: int, number: int, why: str) -> None:
        await require(interaction, Rank.ORGANISER)
        await advance_from(interaction, await league_by_id(interaction, league_id), number, why)
