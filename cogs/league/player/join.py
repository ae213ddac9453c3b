"""The presses that enter a league with a deck, check in and drop out."""

from bot.errors import RefusalError
from bot.records import SavedDeck
from bot.records.leagues import Entry
from bot.services.decks.checks import Appraisal
from bot.services.leagues import entrants
from bot.services.leagues.state import Book
from cogs.common.interactions import Interaction, selected, show, wants_pictures
from cogs.common.routing import route
from cogs.decks.screens import deck_heading
from cogs.league.player.base import LeaguePresses
from cogs.league.resolve import book_with_id
from cogs.league.screens import mine
from cogs.league.screens.words import me_button
from cogs.play.lobby import entrant
from cogs.ui.text import bold_name
from rules import decklists
from rules.core.engine.cards import Deck
from rules.games import GAMES
from rules.lookup.catalogue import catalogue


def _visible_deck(book: Book, entry: Entry, viewer: int) -> Deck:
    """Staff are no exception, and a deck's name may say what is in it."""
    if viewer != entry.player.user_id and not entrants.deck_is_public(book, entry.player.user_id):
        until = "it is locked" if book.league.lists_public else f"{book.league.name} makes its lists public"
        raise RefusalError(f"That list is private until {until}.")
    if entry.deck is None:
        raise RefusalError("No deck has been picked yet.")
    return (
        entry.deck
        if viewer == entry.player.user_id
        else Deck(f"{entry.player.name}'s deck", entry.deck.cards)
    )


class Entering(LeaguePresses):
    @route("lg_join")
    async def offer_league_decks(self, interaction: Interaction, league_id: int) -> None:
        book, user_id = await book_with_id(interaction, league_id), interaction.user.id
        await self.require_unblocked(interaction)
        entrants.require_may_join(book, user_id)
        if entrants.deck_is_locked(book, user_id):
            await self.change(
                interaction, league_id, lambda book: entrants.rejoin(book, user_id), "✅ You are back in."
            )
            return
        league, rules = book.league, await self.bot.leagues.rules_of(book.league)
        decks = await self.bot.decks.usable(user_id, league.terms.game)
        offered = await self.bot.leagues.appraised(league, decks)
        await show(interaction, mine.picker_screen(league, offered, rules))

    @route("lg_own_deck")
    async def pick_own_deck(self, interaction: Interaction, league_id: int, _menu: int) -> None:
        await self.pick_deck(interaction, league_id, "".join(selected(interaction)))

    @route("lg_pick")
    async def pick_deck(self, interaction: Interaction, league_id: int, reference: str) -> None:
        await book_with_id(interaction, league_id)
        await self.require_unblocked(interaction)
        player = entrant(interaction.user)
        # The deck is read while the league is held, as a change of sets then cannot move its cards' ids.
        async with self.bot.leagues.editing(league_id) as edit:
            book = edit.book
            entrants.require_may_join(book, player.user_id)
            saved = await self.bot.decks.referred_to(player.user_id, reference)
            (picked,) = await self.bot.leagues.appraised(book.league, [saved])
            entry = book.entries.get(player.user_id)
            try:
                deck = picked.playable(GAMES[book.league.terms.game])
            except RefusalError as refusal:
                kept = f" You are still entered with “{entry.deck.name}”." if entry and entry.deck else ""
                raise RefusalError(f"{refusal}{kept}") from None
            entrants.join(book, player, deck)
        await self.show_mine(interaction, book, "✅ Your deck is legal, and entered.")
        await self.stage.carry_on_league(league_id)

    @route("lg_deck")
    async def show_deck(self, interaction: Interaction, league_id: int, user_id: int) -> None:
        book = await book_with_id(interaction, league_id)
        entry, league = book.entry(user_id, own=user_id == interaction.user.id), book.league
        # Any id will do, so long as it does not pass for a starter.
        saved = SavedDeck(
            id=league.id, game=league.terms.game, deck=_visible_deck(book, entry, interaction.user.id)
        )
        deck = Appraisal.under(saved, league.guild_id, *await self.bot.leagues.rules_of(league))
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
        await self.change(
            interaction,
            league_id,
            lambda book: entrants.check_in(book, interaction.user.id),
            "✅ Checked in.",
        )

    @route("lg_drop")
    async def drop(self, interaction: Interaction, league_id: int, confirmed: int) -> None:
        book, user_id = await book_with_id(interaction, league_id), interaction.user.id
        book.require_not_over()
        book.entry(user_id)
        if confirmed:
            await self.change(
                interaction, league_id, lambda book: entrants.leave(book, user_id), "You have dropped out."
            )
        else:
            await show(interaction, mine.drop_screen(book, user_id))
