"""What a player presses in a league."""

import asyncio
from collections.abc import Callable

from bot.errors import RefusalError
from bot.records import SavedDeck
from bot.records.leagues import Entry
from bot.services import judging
from bot.services.appraisal import Appraisal
from bot.services.decks import starters
from bot.services.leagues import entrants, reports
from bot.services.leagues.book import Book
from bot.services.leagues.games import ChoiceNeededError
from bot.services.matches import Venue
from cogs.interactions import Interaction, filled, library_of, selected, show, wants_pictures
from cogs.league.finding import book_with_id, leagues_here
from cogs.lobby import Lobby, entrant
from cogs.routing import route
from cogs.ui.decks import deck_heading
from cogs.ui.forms import Field, form
from cogs.ui.layout import address
from cogs.ui.league import home, mine
from cogs.ui.league.words import me_button
from cogs.ui.text import bold_name
from cogs.venues import may_attach_in, venue
from rules import decklists
from rules.catalogue import catalogue
from rules.core.cards import Deck


async def _require_unblocked(interaction: Interaction) -> None:
    await interaction.client.challenges.require_unblocked(
        interaction.guild_id or 0, entrant(interaction.user)
    )


def _visible_deck(book: Book, entry: Entry, viewer: int) -> Deck:
    """Staff are no exception, and a deck's name may say what is in it."""
    if viewer != entry.player.user_id and not (
        book.league.lists_public and entrants.deck_is_locked(book, entry.player.user_id)
    ):
        raise RefusalError(f"That list is private until {book.league.name} makes its lists public.")
    if entry.deck is None:
        raise RefusalError("No deck has been picked yet.")
    return (
        entry.deck
        if viewer == entry.player.user_id
        else Deck(f"{entry.player.name}'s deck", entry.deck.cards)
    )


class LeaguePresses(Lobby):
    async def change(
        self, interaction: Interaction, league_id: int, edit: Callable[[Book], object], note: str = ""
    ) -> None:
        await book_with_id(interaction, league_id)
        async with self.bot.leagues.editing(league_id) as editing:
            edit(editing.book)
        await self._show_mine(interaction, editing.book, note)
        await self.stage.carry_on_league(league_id)

    async def _show_mine(self, interaction: Interaction, book: Book, note: str = "") -> None:
        rules, stamp = await self.bot.leagues.rules_of(book.league), self.bot.uptime.as_timestamp
        screen = await asyncio.to_thread(mine.my_screen, book, interaction.user.id, rules, stamp, note)
        await show(interaction, screen)

    @route("lg_list")
    async def list_leagues(self, interaction: Interaction, page: int) -> None:
        await show(interaction, home.list_screen(await leagues_here(interaction), page))

    @route("lg_me")
    async def open_league(self, interaction: Interaction, league_id: int) -> None:
        await self._show_mine(interaction, await book_with_id(interaction, league_id))

    @route("lg_table")
    async def standings(self, interaction: Interaction, league_id: int, season: int, page: int) -> None:
        book = await book_with_id(interaction, league_id)
        await show(interaction, await asyncio.to_thread(home.standings_screen, book, season, page))

    @route("lg_pairs")
    async def pairings(self, interaction: Interaction, league_id: int, number: int, page: int) -> None:
        await show(
            interaction, home.pairings_screen(await book_with_id(interaction, league_id), number, page)
        )

    @route("lg_join")
    async def offer_league_decks(self, interaction: Interaction, league_id: int) -> None:
        book, user_id = await book_with_id(interaction, league_id), interaction.user.id
        await _require_unblocked(interaction)
        entrants.require_may_join(book, user_id)
        if entrants.deck_is_locked(book, user_id):
            await self.change(
                interaction, league_id, lambda book: entrants.rejoin(book, user_id), "✅ You are back in."
            )
            return
        league, rules = book.league, await self.bot.leagues.rules_of(book.league)
        decks = [
            each
            for each in (*await self.bot.decks.own(user_id), *starters())
            if each.game == league.terms.game
        ]
        await show(
            interaction,
            mine.picker_screen(
                league, [Appraisal.under(each, league.guild_id, *rules) for each in decks], rules
            ),
        )

    @route("lg_own_deck")
    async def pick_own_deck(self, interaction: Interaction, league_id: int, _menu: int) -> None:
        await self.pick_deck(interaction, league_id, "".join(selected(interaction)))

    @route("lg_pick")
    async def pick_deck(self, interaction: Interaction, league_id: int, reference: str) -> None:
        await self.join(
            interaction, league_id, await self.bot.decks.referred_to(interaction.user.id, reference)
        )

    async def join(self, interaction: Interaction, league_id: int, saved: SavedDeck) -> None:
        book = await book_with_id(interaction, league_id)
        await _require_unblocked(interaction)
        entrants.require_may_join(book, interaction.user.id)
        game, allowed = await self.bot.leagues.rules_of(book.league)
        library, entry = await library_of(interaction), book.entries.get(interaction.user.id)
        try:
            judged = game if saved.game == game.key else library.game(saved.game)
            deck = Appraisal.under(saved, library.guild_id, judged, allowed).playable(game)
        except RefusalError as refusal:
            kept = f" You are still entered with “{entry.deck.name}”." if entry and entry.deck else ""
            raise RefusalError(f"{refusal}{kept}") from None
        player = entrant(interaction.user)
        await self.change(
            interaction,
            league_id,
            lambda book: entrants.join(book, player, deck),
            "✅ Your deck is legal, and entered.",
        )

    @route("lg_deck")
    async def show_deck(self, interaction: Interaction, league_id: int, user_id: int) -> None:
        book = await book_with_id(interaction, league_id)
        entry, league = book.entry(user_id, own=user_id == interaction.user.id), book.league
        saved = SavedDeck(
            id=league.id, game=league.terms.game, deck=_visible_deck(book, entry, interaction.user.id)
        )
        deck, pictures = (
            Appraisal.under(saved, league.guild_id, *await self.bot.leagues.rules_of(league)),
            await wants_pictures(interaction),
        )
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

    @route("lg_play")
    async def play(self, interaction: Interaction, league_id: int, number: int, starter: str) -> None:
        league, user_id = (await book_with_id(interaction, league_id)).league, interaction.user.id
        await _require_unblocked(interaction)
        server = await self.bot.store.servers.get(league.guild_id)
        channel_id = venue(interaction, server.play_channel, league.channel_id)
        place = Venue(league.guild_id, channel_id, may_attach_in(interaction, channel_id))
        try:
            room, is_new = await self.bot.league_games.play(
                league_id, user_id, number, {"me": True, "them": False}.get(starter), place
            )
        except ChoiceNeededError as choice:
            await self._show_mine(interaction, await self.bot.leagues.book(league_id), str(choice))
            return
        if is_new:
            await self.open_room(interaction, room)
        else:
            await self.stage.panels.show(interaction, room, room.seat(user_id))
        await self.stage.carry_on(room)
        await self.stage.carry_on_league(league_id)

    @route("lg_paper", opens_form=True)
    async def ask_for_score(self, interaction: Interaction, league_id: int, number: int) -> None:
        (await book_with_id(interaction, league_id)).own_pairing(interaction.user.id, number)
        field = Field("score", "Games that you won, lost and drew", 20, example="2-1, or 1-1-1")
        await interaction.response.send_modal(
            form("Report a result", address("lg_report", league_id, number), field)
        )

    @route("lg_report")
    async def report(self, interaction: Interaction, league_id: int, number: int) -> None:
        score = filled(interaction).get("score", "")
        await self.change(
            interaction, league_id, lambda book: reports.report(book, interaction.user.id, number, score)
        )

    @route("lg_confirm")
    async def confirm(self, interaction: Interaction, league_id: int, number: int, score: str) -> None:
        await self.change(
            interaction,
            league_id,
            lambda book: reports.confirm(book, interaction.user.id, number, score),
            "✅ Confirmed.",
        )

    @route("lg_dispute")
    async def dispute(self, interaction: Interaction, league_id: int, number: int) -> None:
        await self.change(
            interaction,
            league_id,
            lambda book: reports.dispute(book, interaction.user.id, number),
            "⚖️ I have called a judge.",
        )

    @route("lg_decline")
    async def decline(self, interaction: Interaction, league_id: int, number: int) -> None:
        await self.change(
            interaction,
            league_id,
            lambda book: reports.decline(book, interaction.user.id, number),
            "The challenge is off.",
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

    @route("lg_call", opens_form=True)
    async def ask_for_reason(self, interaction: Interaction, league_id: int) -> None:
        (await book_with_id(interaction, league_id)).entry(interaction.user.id)
        field = Field("reason", "What is the matter? Everyone will see this", judging.LONGEST_REASON)
        await interaction.response.send_modal(form("Call a judge", address("lg_called", league_id), field))

    @route("lg_called")
    async def called(self, interaction: Interaction, league_id: int) -> None:
        await self.call_a_judge(interaction, league_id, filled(interaction).get("reason", ""))

    async def call_a_judge(self, interaction: Interaction, league_id: int, reason: str) -> None:
        reason = " ".join(reason.split())[: judging.LONGEST_REASON]
        if not reason:
            raise RefusalError("Say what the matter is.")
        await self.change(
            interaction,
            league_id,
            lambda book: reports.call_a_judge(book, interaction.user.id, reason),
            "⚖️ I have called a judge.",
        )
