"""The presses that only read. Spectators have them too, and see what is public."""

from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction, selected, wants_pictures
from cogs.common.routing import route
from cogs.match.base import MatchCog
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

    @route("why")
    async def read_refusals(self, interaction: Interaction, match_id: int) -> None:
        match, seat = await self.seated(interaction, match_id)
        await self.panels.show_aside(
            interaction, match, seat, refusals_screen(await match.summary(seat), seat)
        )
