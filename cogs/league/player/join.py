"""The presses that enter a league with a deck, check in and drop out."""

from bot.errors import UserError
from bot.records import SavedDeck
from bot.records.leagues import Entry
from bot.services.decks.checks import DeckCheck
from bot.services.leagues import entrants
from bot.services.leagues.state import LeagueState
from cogs.common.interactions import Interaction, selected, show, wants_pictures
from cogs.common.routing import route
from cogs.decks.screens import deck_heading
from cogs.league.player.base import LeagueButtons
from cogs.league.resolve import league_by_id
from cogs.league.screens import mine
from cogs.league.screens.words import me_button
from cogs.play.lobby import entrant
from cogs.ui.text import bold_name
from rules import decklists
from rules.core.engine.cards import Deck
from rules.games import GAMES
from rules.lookup.catalogue import catalogue


def visible_deck(state: LeagueState, entry: Entry, viewer: int) -> Deck:
    """Refuses a private list, even to staff. Others never see the deck's name, which may reveal cards."""
    if viewer != entry.player.user_id and not entrants.deck_is_public(state, entry.player.user_id):
        until = "it is locked" if state.league.lists_public else f"{state.league.name} makes its lists public"
        raise UserError(f"That list is private until {until}.")
    if entry.deck is None:
        raise UserError("No deck has been picked yet.")
    return (
        entry.deck
        if viewer == entry.player.user_id
        else Deck(f"{entry.player.name}'s deck", entry.deck.cards)
    )


class JoinButtons(LeagueButtons):
    @route("lg_join")
    async def offer_league_decks(self, interaction: Interaction, league_id: int) -> None:
        state, user_id = await league_by_id(interaction, league_id), interaction.user.id
        await self.require_unblocked(interaction)
        entrants.require_may_join(state, user_id)
        if entrants.deck_is_locked(state, user_id):
            await self.change(interaction, league_id, entrants.rejoin, note="✅ You are back in.")
            return
        league, rules = state.league, await self.bot.leagues.rules_of(state.league)
        decks = await self.bot.decks.usable(user_id, league.terms.game)
        offered = await self.bot.leagues.check_decks(league, decks)
        await show(interaction, mine.picker_screen(league, offered, rules))

    @route("lg_own_deck")
    async def pick_own_deck(self, interaction: Interaction, league_id: int, _menu: int) -> None:
        await self.pick_deck(interaction, league_id, "".join(selected(interaction)))

    @route("lg_pick")
    async def pick_deck(self, interaction: Interaction, league_id: int, reference: str) -> None:
        await league_by_id(interaction, league_id)
        await self.require_unblocked(interaction)
        player = entrant(interaction.user)
        # The deck is read under the league's lock, so that a set change cannot move its card ids.
        async with self.bot.leagues.editing(league_id) as edit:
            state = edit.state
            entrants.require_may_join(state, player.user_id)
            saved = await self.bot.decks.referred_to(player.user_id, reference)
            (picked,) = await self.bot.leagues.check_decks(state.league, [saved])
            entry = state.entries.get(player.user_id)
            try:
                deck = picked.playable(GAMES[state.league.terms.game])
            except UserError as refusal:
                kept = f" You are still entered with “{entry.deck.name}”." if entry and entry.deck else ""
                raise UserError(f"{refusal}{kept}") from None
            entrants.join(state, player, deck)
        await self.show_mine(interaction, state, "✅ Your deck is legal, and entered.")
        await self.bot.scheduler.advance_league(league_id)

    @route("lg_deck")
    async def show_deck(self, interaction: Interaction, league_id: int, user_id: int) -> None:
        state = await league_by_id(interaction, league_id)
        entry, league = state.entry(user_id, own=user_id == interaction.user.id), state.league
        # Any non-zero id will do, as 0 means a starter deck.
        saved = SavedDeck(
            id=league.id, game=league.terms.game, deck=visible_deck(state, entry, interaction.user.id)
        )
        deck = DeckCheck.under(saved, league.guild_id, *await self.bot.leagues.rules_of(league))
        pictures = await wants_pictures(interaction)
        screen = await deck_heading(
            deck, pictures=pictures, note=f"-# Entered by {bold_name(entry.player.name)}"
        )
        if pictures:
            screen.file("deck.txt", decklists.write(catalogue(deck.game), saved.deck).encode())
        screen.buttons([me_button(league)])
        await show(interaction, screen)

    @route("lg_check_in")
    async def check_in(self, interaction: Interaction, league_id: int) -> None:
        await self.change(interaction, league_id, entrants.check_in, note="✅ Checked in.")

    @route("lg_drop")
    async def drop(self, interaction: Interaction, league_id: int, confirmed: int) -> None:
        state, user_id = await league_by_id(interaction, league_id), interaction.user.id
        state.require_not_over()
        state.entry(user_id)
        if confirmed:
            await self.change(interaction, league_id, entrants.leave, note="You have dropped out.")
        else:
            await show(interaction, mine.drop_screen(state, user_id))
