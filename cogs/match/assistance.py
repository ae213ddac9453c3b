"""Hints, and taking a move back."""

from functools import partial

from bot.errors import RefusalError
from bot.services.matches import takebacks
from cogs.common.base import Cog
from cogs.common.interactions import Interaction
from cogs.common.routing import route
from cogs.match.controls import choose
from cogs.match.screens.controls import Place
from rules.core.engine.questions import IllegalChoiceError

HINT_LEVEL = "hard"


class Assistance(Cog):
    @route("hint")
    async def hint(self, interaction: Interaction, match_id: int, written: str) -> None:
        room, seat = await self.seated(interaction, match_id)
        if not room.record.against_computer:
            raise RefusalError("Hints are for matches against the computer.")
        place = Place.parse(written)
        try:
            hint = await room.table.hint(
                seat, place.sequence, place.path, partial(self.bot.computers.think, HINT_LEVEL)
            )
        except IllegalChoiceError as error:
            await self.stage.panels.show(interaction, room, seat, note=str(error))
        else:
            await self.stage.panels.show(
                interaction, room, seat, Place(place.sequence, place.path), hint=hint
            )

    @route("hinted")
    async def follow_hint(self, interaction: Interaction, match_id: int, written: str) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, choose(room, seat, Place.parse(written)))

    @route("undo")
    async def ask(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, takebacks.ask(room, seat, number))

    @route("undo_allow")
    async def allow(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, takebacks.allow(room, seat, number))

    @route("undo_refuse")
    async def refuse(self, interaction: Interaction, match_id: int, number: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, takebacks.refuse(room, seat, number))
