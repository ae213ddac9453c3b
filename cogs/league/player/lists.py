"""The presses that show a league's decks: one player's, all the published ones, and the metagame."""

import asyncio

from bot.errors import UserError
from bot.records import SavedDeck
from bot.records.leagues import Entry, League, Phase
from bot.services.decks.checks import DeckCheck
from bot.services.leagues import deck_lists, entrants
from bot.services.leagues.deck_lists import DeckList
from bot.services.leagues.published import as_published
from bot.services.leagues.state import LeagueState
from cogs.common.interactions import Interaction, may_attach, selected, show, wants_pictures
from cogs.common.routing import route
from cogs.decks.screens import deck_heading
from cogs.league.player.base import LeagueButtons
from cogs.league.resolve import league_by_id
from cogs.league.screens import lists as screens
from cogs.league.screens.words import lists_button, me_button
from cogs.ui.layout import Screen
from cogs.ui.text import bold_name
from rules import decklists
from rules.core.engine.cards import Deck
from rules.core.game import AnyGame
from rules.lookup.catalogue import catalogue


def visible_deck(state: LeagueState, entry: Entry, viewer: int) -> Deck:
    """Refuses a private list, even to staff. Others never see the deck's name, which may reveal cards."""
    owner = entry.player.user_id
    if viewer != owner and not entrants.deck_is_public(state, owner):
        until = "it is locked" if state.league.lists_public else f"{state.league.name} makes its lists public"
        raise UserError(f"That list is private until {until}.")
    if entry.deck is None:
        raise UserError("No deck has been picked yet.")
    return entry.deck if viewer == owner else as_published(state, owner, entry.deck)


def _why_no_lists(league: League) -> str:
    if not league.lists_public:
        when = "Once it has started, an" if league.phase is Phase.SIGN_UP else "An"
        return (
            f"The deck lists of {league.name} are private. "
            f"{when} organiser can publish them with /staff league publish."
        )
    why = f" {screens.LADDER_NOTE}" * (league.is_ladder and not league.over)
    return f"{league.name} has no deck lists to show.{why}"


class ListButtons(LeagueButtons):
    async def _published(
        self, interaction: Interaction, league_id: int
    ) -> tuple[LeagueState, AnyGame, list[DeckList]]:
        state = await league_by_id(interaction, league_id)
        game, _ = await self.bot.leagues.rules_of(state.league)
        if not (lists := await asyncio.to_thread(deck_lists.of_league, state, game)):
            raise UserError(_why_no_lists(state.league))
        return state, game, lists

    async def _deck_screen(self, interaction: Interaction, league: League, deck: Deck, note: str) -> Screen:
        # Any non-zero id will do, as 0 means a starter deck.
        saved = SavedDeck(id=league.id, game=league.terms.game, deck=deck)
        checked = DeckCheck.under(saved, league.guild_id, *await self.bot.leagues.rules_of(league))
        pictures = await wants_pictures(interaction)
        screen = await deck_heading(checked, pictures=pictures, note=note)
        if pictures:
            screen.file("deck.txt", decklists.write(catalogue(checked.game), deck).encode())
        return screen

    @route("lg_deck")
    async def show_deck(self, interaction: Interaction, league_id: int, user_id: int) -> None:
        state = await league_by_id(interaction, league_id)
        entry, league = state.entry(user_id, own=user_id == interaction.user.id), state.league
        deck, note = visible_deck(state, entry, interaction.user.id), bold_name(state.name(user_id))
        screen = await self._deck_screen(interaction, league, deck, f"-# Entered by {note}")
        screen.buttons([*([lists_button(league)] if league.lists_public else []), me_button(league)])
        await show(interaction, screen)

    @route("lg_lists")
    async def deck_lists(self, interaction: Interaction, league_id: int, page: int) -> None:
        published, files = await self._published(interaction, league_id), may_attach(interaction)
        await show(interaction, await asyncio.to_thread(screens.lists_screen, *published, page, files=files))

    @route("lg_pick_list")
    async def pick_list(self, interaction: Interaction, league_id: int) -> None:
        await self.open_list(interaction, league_id, "".join(selected(interaction)))

    @route("lg_open_list")
    async def open_list(self, interaction: Interaction, league_id: int, key: str) -> None:
        state, _, lists = await self._published(interaction, league_id)
        at = next((at for at, each in enumerate(lists) if each.key == key), None)
        if at is None:
            raise UserError("That list is no longer published. /league decks has those that are.")
        screen = await self._deck_screen(
            interaction, state.league, lists[at].deck, screens.list_note(lists[at])
        )
        screen.buttons(screens.browsing_buttons(state.league, lists, at))
        await show(interaction, screen)

    @route("lg_metagame")
    async def metagame(self, interaction: Interaction, league_id: int, page: int) -> None:
        published, pictures = await self._published(interaction, league_id), await wants_pictures(interaction)
        screen = await asyncio.to_thread(screens.metagame_screen, *published, page, pictures=pictures)
        await show(interaction, screen)
