"""The presses that play a match."""

from dataclasses import replace

from bot.errors import RefusalError
from bot.services.matches.crashed import StoppedError
from bot.services.matches.incidents import void_by_player
from bot.services.matches.live_match import Room
from bot.store.players import Preferences
from cogs.common.base import Cog
from cogs.common.interactions import Interaction, selected, show
from cogs.common.routing import route
from cogs.match.screens.controls import Place, spans_menus
from cogs.match.screens.crashed import stopped_screen
from cogs.match.screens.options import concede_screen, options_screen
from rules.core.engine.questions import IllegalChoiceError
from rules.core.engine.state import Habits


async def choose(room: Room, seat: int, place: Place) -> Place | None:
    """Returns the place if the action is still a draft."""
    return None if await room.table.choose(seat, place.sequence, place.path) else place


class MatchControls(Cog):
    @route("hand")
    async def open_hand(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        if interaction.channel_id == room.record.channel_id:
            pictures = interaction.app_permissions.attach_files
            await room.amend(lambda record: record.but(pictures=pictures), durable=False)
        try:
            await self.stage.panels.show(interaction, room, seat)
        except StoppedError:
            if room.record.finished or not room.record.incident:
                raise
            await show(interaction, stopped_screen(room.record))
            return
        await self.stage.carry_on(room)

    @route("draft")
    async def revisit(self, interaction: Interaction, match_id: int, place: str) -> None:
        await self.stage.panels.show(
            interaction, *await self.seated(interaction, match_id), Place.parse(place)
        )

    @route("pick")
    async def pick(self, interaction: Interaction, match_id: int, place: str) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, choose(room, seat, Place.parse(place)))

    @route("menu")
    async def pick_from_menu(self, interaction: Interaction, match_id: int, place: str, _menu: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(
            interaction, room, seat, self._tick(room, seat, Place.parse(place), selected(interaction))
        )

    async def _tick(self, room: Room, seat: int, place: Place, values: list[str]) -> Place | None:
        decision = room.table.draft(seat, place.sequence, place.path).decision
        assert decision is not None
        offered = {str(index): index for index in range(len(decision.choices))}
        if not all(value in offered for value in values):
            raise IllegalChoiceError("That is not one of the options.")
        picks = (*place.ticked, *(offered[value] for value in values))
        if len(picks) < decision.most and spans_menus(decision):
            return replace(place, ticked=picks)
        return await choose(room, seat, place.answered(picks))

    @route("pass_turn")
    async def pass_for_the_turn(self, interaction: Interaction, match_id: int, sequence: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, room.table.pass_for_the_turn(seat, sequence))

    @route("concede")
    async def concede(self, interaction: Interaction, match_id: int, confirmed: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        if confirmed:
            await self.stage.act(interaction, room, seat, room.concede(seat))
        else:
            await self.stage.panels.show_aside(interaction, room, seat, concede_screen(match_id))

    @route("resume")
    async def resume(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, self.bot.matches.resume(room, seat))

    @route("void")
    async def void(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, void_by_player(room, seat))

    @route("draw_offer")
    async def offer_draw(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, room.offer_draw(seat))

    @route("draw_accept")
    async def accept_draw(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, room.accept_draw(seat))

    @route("draw_refuse")
    async def refuse_draw(self, interaction: Interaction, match_id: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        await self.stage.act(interaction, room, seat, room.refuse_draw(seat))

    @route("options")
    async def open_options(self, interaction: Interaction, match_id: int) -> None:
        await self._show_options(interaction, *await self.seated(interaction, match_id))

    @route("switch")
    async def switch(self, interaction: Interaction, match_id: int, name: str, on: int) -> None:
        room, seat = await self.seated(interaction, match_id)
        if name not in (*Habits._fields, *Preferences._fields):
            raise RefusalError("There is no such option.")
        if name in Habits._fields:
            await room.table.change_habits(seat, **{name: bool(on)})
        if name in Preferences._fields:
            await self.bot.store.players.change(interaction.user.id, **{name: bool(on)})
        await self._show_options(interaction, room, seat)
        await self.stage.carry_on(room)

    async def _show_options(self, interaction: Interaction, room: Room, seat: int) -> None:
        preferences = await self.bot.store.players.preferences(interaction.user.id)
        if room.record.incident and not room.record.finished:
            await self.stage.panels.show_aside(interaction, room, seat, stopped_screen(room.record))
        elif habits := room.table.view(seat).habits:
            await self.stage.panels.show_aside(
                interaction, room, seat, options_screen(room, seat, habits, preferences)
            )
        else:
            await self.stage.panels.show(interaction, room, seat)
