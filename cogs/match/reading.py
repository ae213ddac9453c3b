"""The presses that only read. Spectators have them too, and see what is public."""

from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction, selected, wants_pictures
from cogs.common.routing import route
from cogs.match.base import MatchCog
from cogs.match.screens import card_menu
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.panel import Extras
from cogs.match.screens.reading import (
    cards_in_view,
    cards_screen,
    log_screen,
    primer_screen,
    refusals_screen,
    way_back,
)


class Reading(MatchCog):
    async def _viewer(self, interaction: Interaction, match_id: int) -> tuple[LiveMatch, int | None]:
        match = await self.match(interaction, match_id)
        return match, match.record.seat_of(interaction.user.id)

    @route("read")
    async def read_cards(self, interaction: Interaction, match_id: int, page: int) -> None:
        match, seat = await self._viewer(interaction, match_id)
        pictures = await wants_pictures(interaction)
        screen = await cards_screen(
            cards_in_view(await match.summary(seat)), page, "".join(selected(interaction)), pictures=pictures
        )
        await self.panels.show_aside(interaction, match, seat, screen)

    @route("card")
    async def read_card(self, interaction: Interaction, match_id: int, page: int, _menu: int) -> None:
        await self.read_cards(interaction, match_id, page)

    @route("log")
    async def read_log(self, interaction: Interaction, match_id: int, pages_back: int) -> None:
        match, seat = await self._viewer(interaction, match_id)
        await self.panels.show_aside(
            interaction, match, seat, log_screen(match.record, seat, await match.log(seat), pages_back)
        )

    @route("primer")
    async def read_primer(self, interaction: Interaction, match_id: int) -> None:
        match, seat = await self._viewer(interaction, match_id)
        await self.panels.show_aside(
            interaction, match, seat, primer_screen(match.game, way_back(match_id, seat))
        )

    @route("peek")
    async def read_from_panel(
        self, interaction: Interaction, match_id: int, written: str, _menu: int
    ) -> None:
        """A card is shown on the panel itself, so the action under way can go on with no press to return."""
        match, seat = await self.seated(interaction, match_id)
        picked, cursor = "".join(selected(interaction)), DraftCursor.parse(written)
        if picked == card_menu.PILES:
            screen = await cards_screen(cards_in_view(await match.summary(seat)), 0, "", pictures=False)
        elif picked == card_menu.REFUSALS:
            screen = refusals_screen(await match.summary(seat), seat)
        elif picked == card_menu.PRIMER:
            screen = primer_screen(match.game, way_back(match_id, seat))
        else:
            drafting = cursor.is_drafting and cursor.sequence == match.sequence(seat)
            await self.panels.show(
                interaction, match, seat, cursor if drafting else None, Extras(reading=picked)
            )
            return
        await self.panels.show_aside(interaction, match, seat, screen)
