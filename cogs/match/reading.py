"""The presses that only read. Spectators have them too, and see what is public."""

from bot.services.matches.live_match import LiveMatch
from cogs.common.interactions import Interaction, selected, wants_pictures
from cogs.common.routing import route
from cogs.lookup.commands import lookup_for
from cogs.match.base import MatchCog
from cogs.match.screens import card_menu
from cogs.match.screens.controls import DraftCursor
from cogs.match.screens.panel import Extras
from cogs.match.screens.reading import (
    cards_in_view,
    cards_screen,
    log_screen,
    primer_screen,
    way_back,
)
from cogs.match.screens.why import REFUSALS, Why


async def _why(interaction: Interaction, match: LiveMatch, seat: int | None) -> Why:
    events, lookup = await match.events(), await lookup_for(interaction)
    return Why(await match.summary(seat), events, match.workings(), lookup)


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
            interaction, match, seat, log_screen(await match.summary(seat), await match.log(seat), pages_back)
        )

    @route("why")
    async def why(self, interaction: Interaction, match_id: int, page: int) -> None:
        match, seat = await self._viewer(interaction, match_id)
        screen = (await _why(interaction, match, seat)).screen("".join(selected(interaction)), page)
        await self.panels.show_aside(interaction, match, seat, screen)

    @route("why_menu")
    async def why_this(self, interaction: Interaction, match_id: int, page: int, _menu: int) -> None:
        await self.why(interaction, match_id, page)

    @route("primer")
    async def read_primer(self, interaction: Interaction, match_id: int) -> None:
        match, seat = await self._viewer(interaction, match_id)
        await self.panels.show_aside(
            interaction, match, seat, primer_screen(match.game, way_back(await match.summary(seat)))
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
            screen = (await _why(interaction, match, seat)).screen(REFUSALS, 0)
        elif picked == card_menu.PRIMER:
            screen = primer_screen(match.game, way_back(await match.summary(seat)))
        else:
            drafting = cursor.is_drafting and cursor.sequence == match.sequence(seat)
            await self.panels.show(
                interaction, match, seat, cursor if drafting else None, Extras(reading=picked)
            )
            return
        await self.panels.show_aside(interaction, match, seat, screen)
