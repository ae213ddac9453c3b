"""Hints, and taking a move back."""

from bot.services.matches import takebacks
from cogs.common.interactions import Interaction
from cogs.common.routing import route
from cogs.match.base import MatchCog
from cogs.match.controls import choose
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.panel import Extras
from rules.core.engine.questions import IllegalChoiceError


class Assistance(MatchCog):
    @route("hint")
    async def hint(self, interaction: Interaction, match_id: int, written: str) -> None:
        match, seat = await self.seated(interaction, match_id)
        cursor = DraftCursor.parse(written)
        try:
            hint = await match.hint(seat, cursor.sequence, cursor.path)
        except IllegalChoiceError as error:
            await self.panels.show(interaction, match, seat, extras=Extras(str(error)))
        else:
            await self.panels.show(
                interaction, match, seat, DraftCursor(cursor.sequence, cursor.path), Extras(hint=hint)
            )

    @route("hinted")
    async def follow_hint(self, interaction: Interaction, match_id: int, written: str) -> None:
        await self.act(interaction, match_id, choose, DraftCursor.parse(written))

    @route("undo")
    async def ask(self, interaction: Interaction, match_id: int, number: int) -> None:
        await self.act(interaction, match_id, takebacks.ask, number)

    @route("undo_allow")
    async def allow(self, interaction: Interaction, match_id: int, number: int) -> None:
        await self.act(interaction, match_id, takebacks.allow, number)

    @route("undo_refuse")
    async def refuse(self, interaction: Interaction, match_id: int, number: int) -> None:
        await self.act(interaction, match_id, takebacks.refuse, number)
