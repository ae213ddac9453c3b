"""Hangs the league commands under /staff, and answers the one press that they have."""

from discord import app_commands

from cogs.access import Rank, require
from cogs.base import Cog
from cogs.interactions import Interaction
from cogs.league.finding import book_with_id
from cogs.league.founding import Founding
from cogs.league.organising import Organising
from cogs.league.refereeing import Refereeing
from cogs.league.rosters import Entrants
from cogs.routing import route


class LeagueStaff(Cog):
    async def cog_load(self) -> None:
        league, self._organising = Founding(self.stage), Organising(self.stage)
        for command in self._organising.commands:  # discord.py's groups cannot inherit commands
            league.add_command(command)
        root = self.bot.tree.get_command("staff")
        assert isinstance(root, app_commands.Group)
        for group in (league, Entrants(self.stage), Refereeing(self.stage)):
            root.add_command(group)

    @route("lg_advance")
    async def advance(self, interaction: Interaction, league_id: int, number: int, why: str) -> None:
        await require(interaction, Rank.ORGANISER)
        await self._organising.advance_from(
            interaction, await book_with_id(interaction, league_id), number, why
        )
