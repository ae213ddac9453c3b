"""The presses that enter a league with a deck, check in and drop out."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.errors import UserError
from bot.records import SavedDeck
from bot.records.leagues import Status
from bot.services.leagues import entrants
from cogs.common.interactions import Interaction, selected, show
from cogs.common.routing import route
from cogs.league.player.base import LeagueButtons
from cogs.league.resolve import league_by_id
from cogs.league.screens import mine
from cogs.play.lobby import entrant
from rules.games import GAMES


class JoinButtons(LeagueButtons):
    @route("lg_join")
    async def offer_league_decks(self, interaction: Interaction, league_id: int) -> None:
        state, user_id = await league_by_id(interaction, league_id), interaction.user.id
        await self.require_unblocked(interaction)
        entrants.require_may_join(state, user_id)
        if not entrants.may_pick_deck(state, user_id):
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
        await self._enter(
            interaction, league_id, partial(self.bot.decks.referred_to, interaction.user.id, reference)
        )

    @route("lg_again")
    async def enter_last_deck(self, interaction: Interaction, league_id: int) -> None:
        previous_id = (await league_by_id(interaction, league_id)).league.previous_id
        last = await self.bot.leagues.state(previous_id) if previous_id else None
        entry = last.entries.get(interaction.user.id) if last else None
        if last and entry and entry.deck:
            await self._enter(
                interaction, league_id, partial(self.bot.leagues.as_saved, last.league, entry.deck)
            )
        else:
            await self.offer_league_decks(interaction, league_id)

    async def _enter(
        self, interaction: Interaction, league_id: int, read: Callable[[], Awaitable[SavedDeck]]
    ) -> None:
        await league_by_id(interaction, league_id)
        await self.require_unblocked(interaction)
        player = entrant(interaction.user)
        # The deck is read under the league's lock, so that a set change cannot move its card ids.
        async with self.bot.leagues.editing(league_id) as edit:
            state = edit.state
            entrants.require_may_join(state, player.user_id)
            (picked,) = await self.bot.leagues.check_decks(state.league, [await read()])
            entry = state.entries.get(player.user_id)
            try:
                deck = picked.playable(GAMES[state.league.terms.game])
            except UserError as refusal:
                kept = f" You are still entered with “{entry.deck.name}”." if entry and entry.deck else ""
                raise UserError(f"{refusal}{kept}") from None
            entrants.join(state, player, deck)
        waits = state.entries[player.user_id].status is Status.WAITING
        note = f"✅ Your deck is legal, {'but the league is full' if waits else 'and entered'}."
        await self.show_mine(interaction, state, note)
        await self.bot.scheduler.advance_league(league_id)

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
