"""What the cogs have in common."""

from discord.ext import commands

from bot.client import Duelhall
from bot.errors import UserError
from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction
from cogs.common.posting import Poster


class Cog(commands.Cog):
    works_anywhere = False
    """Whether its controls work on a server that the bot has not joined."""

    def __init__(self, bot: Duelhall, poster: Poster) -> None:
        self.bot = bot
        self.poster = poster

    async def match(self, interaction: Interaction, match_id: int) -> LiveMatch:
        match = await self.bot.matches.get(match_id)
        if match.record.guild_id != interaction.guild_id:
            raise UserError("That match is on another server.")
        return match

    async def seated(self, interaction: Interaction, match_id: int) -> tuple[LiveMatch, int]:
        match = await self.match(interaction, match_id)
        return match, match.seat(interaction.user.id)
