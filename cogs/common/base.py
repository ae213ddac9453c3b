"""What the cogs have in common."""

from discord.ext import commands

from bot.client import Duelhall
from cogs.common.posting import Poster


class Cog(commands.Cog):
    works_anywhere = False
    """Whether its controls work on a server that the bot has not joined."""

    def __init__(self, bot: Duelhall, poster: Poster) -> None:
        self.bot = bot
        self.poster = poster
