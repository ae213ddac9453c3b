"""The one extension that the client loads."""

from bot.client import Duelhall
from cogs.listing import Listing
from cogs.match import MatchControls
from cogs.play import Play
from cogs.reading import Reading
from cogs.routing import Router
from cogs.settings import PlayerSettings
from cogs.stage import Stage
from cogs.upkeep import Upkeep


async def setup(bot: Duelhall) -> None:
    stage = Stage(bot)
    cogs = [cog(bot, stage) for cog in (Play, MatchControls, Reading, Listing, PlayerSettings, Upkeep)]
    for cog in (*cogs, Router(bot, cogs)):
        await bot.add_cog(cog)
