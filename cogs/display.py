"""The scheduler's `Display`, on Discord."""

from bot.client import Duelhall
from bot.records import Challenge
from cogs.league.display import LeagueDisplay
from cogs.match.display.match_display import MatchDisplay
from cogs.play.screens import show_closed


class DiscordDisplay:
    def __init__(self, bot: Duelhall, matches: MatchDisplay) -> None:
        self._matches = matches
        self.is_ready = bot.is_ready
        self.is_in_an_outage = matches.is_in_an_outage
        self.has_left = lambda guild_id: bot.get_guild(guild_id) is None
        self.open_match = matches.open
        self.show_panels = matches.panels.update
        self.show_match = matches.show
        self.show_league = LeagueDisplay(bot).show

    async def show_expired(self, challenge: Challenge) -> None:
        await show_closed(self._matches, challenge, "expired")

    async def tick(self) -> None:
        self._matches.panels.forget_dead()
        await self._matches.outbox.send_due()
