"""The base of the cogs that show a match."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVarTuple

from bot.client import Duelhall
from bot.errors import UserError
from bot.runtime.network import FAILURES
from bot.services.matches.live_match import LiveMatch
from cogs.common.base import Cog
from cogs.common.interactions import Interaction
from cogs.match.display.match_display import MatchDisplay
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.panel import Extras
from rules.core.engine.questions import IllegalChoiceError

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")


class MatchCog(Cog):
    def __init__(self, bot: Duelhall, display: MatchDisplay) -> None:
        super().__init__(bot, display)
        self.display = display
        self.panels = display.panels

    async def match(self, interaction: Interaction, match_id: int) -> LiveMatch:
        match = await self.bot.matches.get(match_id)
        if match.record.guild_id != interaction.guild_id:
            raise UserError("That match is on another server.")
        return match

    async def seated(self, interaction: Interaction, match_id: int) -> tuple[LiveMatch, int]:
        match = await self.match(interaction, match_id)
        return match, match.seat(interaction.user.id)

    async def act(
        self,
        interaction: Interaction,
        match_id: int,
        action: Callable[[LiveMatch, int, *Arguments], Awaitable[DraftCursor | None]],
        *arguments: *Arguments,
    ) -> None:
        """Run a player's action, and show the next step of its draft, its outcome, or why it was refused."""
        match, seat = await self.seated(interaction, match_id)
        cursor, note = None, ""
        try:
            cursor = await action(match, seat, *arguments)
        except IllegalChoiceError as error:
            note = str(error)
        try:
            await self.panels.show(interaction, match, seat, cursor, Extras(note))
        except FAILURES as error:
            log.warning("Could not show a panel of match %d: %r", match_id, error)
        if cursor is None:
            await self.bot.scheduler.advance_match(match)
