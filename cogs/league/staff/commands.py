"""Adds the league commands to /staff, and handles the button that confirms closing a round."""

from discord import app_commands

from cogs.common.access import Rank, require
from cogs.common.base import Cog
from cogs.common.interactions import Interaction
from cogs.common.routing import route
from cogs.league.resolve import league_by_id
from cogs.league.staff.create import CreateLeague
from cogs.league.staff.entrants import EntrantCommands
from cogs.league.staff.results import MatchCommands
from cogs.league.staff.rounds import LeagueCommands, advance_from


class LeagueStaff(Cog):
    async def cog_load(self) -> None:
        league = LeagueCommands()
        for command in CreateLeague().commands:  # discord.py's groups cannot inherit commands
            league.add_command(command)
        root = self.bot.tree.get_command("staff")
        assert isinstance(root, app_commands.Group)
        for group in (league, EntrantCommands(), MatchCommands()):
            root.add_command(group)

    @route("lg_advance")
    async def advance(self, interaction: Interaction, league_id: int, number: int, why: str) -> None:
        await require(interaction, Rank.ORGANISER)
        await advance_from(interaction, await league_by_id(interaction, league_id), number, why)
