"""The base of the cogs that show a match."""

from bot.client import Duelhall
from cogs.common.base import Cog
from cogs.match.display.match_display import MatchDisplay


class MatchCog(Cog):
    def __init__(self, bot: Duelhall, display: MatchDisplay) -> None:
        super().__init__(bot, display)
        self.display = display
