"""The option that names a deck for the computer: the member's own, a starter, or a published list."""

from itertools import chain, islice

from bot.records import SavedDeck
from bot.services.decks.saved import reference_to
from bot.services.leagues.published import REFERENCE
from cogs.common.interactions import Interaction, library_of
from cogs.common.options import games_meant, suggest_decks
from cogs.common.suggesting import MOST_SUGGESTIONS, Offer, has_every_word, suggestions
from rules.games import GAMES

_KEPT_FOR_LISTS = 8
"""Places among the suggestions, so that many decks of the member's own do not hide the published ones."""


async def suggest_computer_decks(interaction: Interaction, typed: str) -> list[Offer]:
    games = [game.key for game in games_meant(interaction)]
    lists = suggestions(
        Offer(label, each.reference, GAMES[each.game].name)
        for each in await interaction.client.published_lists.latest(interaction.guild_id)
        if each.game in games and has_every_word(label := f"{each.deck.name} · {each.league}", typed)
    )
    room = MOST_SUGGESTIONS - min(len(lists), _KEPT_FOR_LISTS)
    return suggestions(chain(islice(await suggest_decks(interaction, typed), room), lists))


async def named_deck(interaction: Interaction, name: str, game: str | None) -> tuple[SavedDeck, str]:
    """The deck for an option's value, and how a button's id refers to it."""
    if REFERENCE.fullmatch(name):
        return await referred_deck(interaction, name), name
    saved = await interaction.client.decks.named(interaction.user.id, name, game)
    return saved, reference_to(saved)


async def referred_deck(interaction: Interaction, reference: str) -> SavedDeck:
    if REFERENCE.fullmatch(reference):
        return await interaction.client.published_lists.referred_to(await library_of(interaction), reference)
    return await interaction.client.decks.referred_to(interaction.user.id, reference)
