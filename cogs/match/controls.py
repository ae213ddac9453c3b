"""The presses that play a match."""

from bot.errors import UserError
from bot.records import Preferences
from bot.services.matches.crashed import CrashedError
from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction, selected, show
from cogs.common.routing import route
from cogs.match.base import MatchCog
from cogs.match.screens.controls import DraftCursor, with_ticks
from cogs.match.screens.crashed import crashed_screen
from cogs.match.screens.options import concede_screen, options_screen
from rules.core.engine.state import PromptSettings


async def choose(match: LiveMatch, seat: int, cursor: DraftCursor) -> DraftCursor | None:
    """Returns the cursor if the action is still a draft."""
    return None if await match.choose(seat, cursor.sequence, cursor.path) else cursor


class MatchControls(MatchCog):
    @route("hand")
    async def open_hand(self, interaction: Interaction, match_id: int) -> None:
        match, seat = await self.seated(interaction, match_id)
        if interaction.channel_id == match.record.delivery.channel_id:
            pictures = interaction.app_permissions.attach_files
            await match.update_delivery(lambda delivery: delivery.but(pictures=pictures), durable=False)
        try:
            await self.panels.show(interaction, match, seat)
        except CrashedError:
            if match.record.finished or not match.record.incident:
                raise
            await show(interaction, crashed_screen(match.record))
            return
        await self.bot.scheduler.advance_match(match)

    @route("draft")
    async def revisit(self, interaction: Interaction, match_id: int, cursor: str) -> None:
        await self.panels.show(
            interaction, *await self.seated(interaction, match_id), DraftCursor.parse(cursor)
        )

    @route("pick")
    async def pick(self, interaction: Interaction, match_id: int, cursor: str) -> None:
        await self.act(interaction, match_id, choose, DraftCursor.parse(cursor))

    @route("menu")
    async def pick_from_menu(self, interaction: Interaction, match_id: int, cursor: str, _menu: int) -> None:
        await self.act(interaction, match_id, self._tick, DraftCursor.parse(cursor), selected(interaction))

    async def _tick(
        self, match: LiveMatch, seat: int, cursor: DraftCursor, values: list[str]
    ) -> DraftCursor | None:
        cursor = with_ticks(cursor, match.draft(seat, cursor.sequence, cursor.path), values)
        return cursor if cursor.ticked else await choose(match, seat, cursor)

    @route("pass_turn")
    async def pass_for_the_turn(self, interaction: Interaction, match_id: int, sequence: int) -> None:
        await self.act(interaction, match_id, LiveMatch.pass_for_the_turn, sequence)

    @route("concede")
    async def concede(self, interaction: Interaction, match_id: int, confirmed: int) -> None:
        if confirmed:
            await self.act(interaction, match_id, LiveMatch.concede)
        else:
            match, seat = await self.seated(interaction, match_id)
            await self.panels.show_aside(interaction, match, seat, concede_screen(match_id))

    @route("resume")
    async def resume(self, interaction: Interaction, match_id: int) -> None:
        await self.act(interaction, match_id, self.bot.matches.resume)

    @route("void")
    async def void(self, interaction: Interaction, match_id: int) -> None:
        await self.act(interaction, match_id, LiveMatch.void_by_player)

    @route("draw_offer")
    async def offer_draw(self, interaction: Interaction, match_id: int) -> None:
        await self.act(interaction, match_id, LiveMatch.offer_draw)

    @route("draw_accept")
    async def accept_draw(self, interaction: Interaction, match_id: int) -> None:
        await self.act(interaction, match_id, LiveMatch.accept_draw)

    @route("draw_refuse")
    async def refuse_draw(self, interaction: Interaction, match_id: int) -> None:
        await self.act(interaction, match_id, LiveMatch.refuse_draw)

    @route("options")
    async def open_options(self, interaction: Interaction, match_id: int) -> None:
        await self._show_options(interaction, *await self.seated(interaction, match_id))

    @route("switch")
    async def switch(self, interaction: Interaction, match_id: int, name: str, on: int) -> None:
        match, seat = await self.seated(interaction, match_id)
        if name not in (*PromptSettings._fields, *Preferences._fields):
            raise UserError("There is no such option.")
        if name in PromptSettings._fields:
            await match.change_habits(seat, **{name: bool(on)})
        if name in Preferences._fields:
            await self.bot.preferences.switch(interaction.user.id, name, on=bool(on))
        await self._show_options(interaction, match, seat)
        await self.bot.scheduler.advance_match(match)

    async def _show_options(self, interaction: Interaction, match: LiveMatch, seat: int) -> None:
        preferences = await self.bot.preferences.of(interaction.user.id)
        if match.record.incident and not match.record.finished:
            await self.panels.show_aside(interaction, match, seat, crashed_screen(match.record))
        elif habits := (summary := await match.summary(seat)).view.habits:
            await self.panels.show_aside(
                interaction, match, seat, options_screen(summary, seat, habits, preferences)
            )
        else:
            await self.panels.show(interaction, match, seat)
