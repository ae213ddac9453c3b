"""The presses of /deck test."""

import asyncio

import discord

from bot.errors import UserError
from bot.records import SavedDeck
from bot.runtime.network import FAILURES
from bot.services.decks.checks import DeckCheck
from bot.services.decks.runs import Run
from cogs.common.base import Cog
from cogs.common.computer_decks import referred_deck
from cogs.common.interactions import Interaction, library_of, pictures_for, selected, show
from cogs.common.routing import route
from cogs.decks.testing_screens import Subject, hand_screen, odds_screen, run_screen
from rules.ai.deck_tests import sample_hand

DRAWS_SHOWN = 4


async def subject_of(interaction: Interaction, saved: SavedDeck, against: str) -> Subject:
    library = await library_of(interaction)
    deck = DeckCheck.of(saved, library)
    deck.require_legal()
    if not against:
        return Subject(deck, "", None)
    opponent = DeckCheck.of(await referred_deck(interaction, against), library)
    return Subject(deck, against, opponent.for_computer(deck.game))


async def show_hand(interaction: Interaction, subject: Subject) -> None:
    game, dependencies = subject.deck.game, interaction.client.dependencies
    ids, next_ids = await asyncio.to_thread(
        sample_hand, game, subject.deck.saved.deck, dependencies.new_seed(), DRAWS_SHOWN
    )
    hand = tuple(sorted((game.pool.cards[card] for card in ids), key=subject.deck.cards.index))
    draws, pictures = [game.pool.cards[card] for card in next_ids], await pictures_for(interaction)
    picture = await pictures.hand(game.key, hand) if pictures else None
    await show(interaction, hand_screen(subject, hand, draws, picture, dependencies.run_limits))


def _picked(interaction: Interaction) -> int:
    """-1 for what is not a menu's value."""
    value = "".join(selected(interaction))
    return int(value) if value.isdecimal() and len(value) < 4 else -1


class DeckTesting(Cog):
    works_anywhere = True

    async def _subject(self, interaction: Interaction, reference: str, against: str) -> Subject:
        saved = await self.bot.decks.referred_to(interaction.user.id, reference)
        return await subject_of(interaction, saved, against)

    @route("deck_test")
    async def deal(self, interaction: Interaction, reference: str, against: str) -> None:
        await show_hand(interaction, await self._subject(interaction, reference, against))

    @route("deck_odds")
    async def show_odds(
        self, interaction: Interaction, reference: str, against: str, case: int, turn: int
    ) -> None:
        subject = await self._subject(interaction, reference, against)
        odds = subject.deck.game.odds
        if case not in range(len(odds.cases)) or turn not in odds.turns:
            raise UserError("That is not one of the options.")
        await show(interaction, odds_screen(subject, case, turn, self.bot.dependencies.run_limits))

    @route("deck_odds_turn")
    async def pick_turn(
        self, interaction: Interaction, reference: str, against: str, case: int, _turn: int
    ) -> None:
        await self.show_odds(interaction, reference, against, case, _picked(interaction))

    @route("deck_odds_case")
    async def pick_case(
        self, interaction: Interaction, reference: str, against: str, _case: int, turn: int
    ) -> None:
        await self.show_odds(interaction, reference, against, _picked(interaction), turn)

    @route("deck_run")
    async def start_run(self, interaction: Interaction, reference: str, against: str) -> None:
        subject, library = await self._subject(interaction, reference, against), await library_of(interaction)
        game = subject.deck.game
        deck = subject.deck.for_computer(game)
        others = [each for each in library.starters(game.key) if sorted(each.cards) != sorted(deck.cards)]
        opponents = [subject.opponent] if subject.opponent else others
        if not opponents:
            raise UserError(
                "This server's ban list leaves no other starter to play. Name a deck with against:."
            )

        async def report(run: Run) -> bool:
            try:
                await show(interaction, run_screen(subject, run))
            except FAILURES as error:
                return not isinstance(error, discord.NotFound)
            return True

        rules, limits = library.server.house_rules.get(game.key, ""), self.bot.dependencies.run_limits
        run = Run(interaction.id, game, deck, opponents, rules, limits)
        await self.bot.deck_runs.start(interaction.user.id, run, report)

    @route("deck_run_stop")
    async def stop_run(self, interaction: Interaction, run_id: int) -> None:
        await self.bot.deck_runs.stop(interaction.user.id, run_id)
