"""Command options that several commands share."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, TypeVar

from discord import Permissions, app_commands

from bot.records import SavedDeck
from bot.services.decks.checks import DeckCheck
from cogs.common.interactions import Interaction, library_of
from cogs.common.suggesting import Offer, Suggest, suggestions
from cogs.ui.text import BY_HAND
from rules.core import house_rules
from rules.core.formats import limit_words
from rules.core.game import AnyGame
from rules.games import GAMES
from rules.lookup.catalogue import catalogue

C = TypeVar("C", bound=app_commands.Command[Any, ..., Any] | app_commands.ContextMenu)

GAME_CHOICES = [app_commands.Choice(name=game.name, value=game.key) for game in GAMES.values()]

LIFTED = -1
LIMIT_CHOICES = [
    *(app_commands.Choice(name=limit_words(n).capitalize(), value=n) for n in range(4)),
    app_commands.Choice(name="No limit", value=LIFTED),
]

EVERYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
ANY_INSTALL = app_commands.AppInstallationType(guild=True, user=True)


def anywhere(command: C) -> C:
    """Lets a command that needs no server work in DMs, and for users who installed the app themselves."""
    command.allowed_contexts, command.allowed_installs = EVERYWHERE, ANY_INSTALL
    return command


def staff_root(name: str, description: str) -> app_commands.Group:
    """A group that Discord hides from members. Admins can override that, so each command checks too."""
    return app_commands.Group(
        name=name,
        description=description,
        guild_only=True,
        allowed_installs=app_commands.AppInstallationType(guild=True),
        default_permissions=Permissions(manage_guild=True),
    )


def games_meant(interaction: Interaction, games: Mapping[str, AnyGame] = GAMES) -> list[AnyGame]:
    chosen = games.get(interaction.namespace.game or "")
    return [chosen] if chosen else list(games.values())


async def suggest_house_rules(interaction: Interaction, typed: str) -> list[Offer]:
    return suggestions(
        Offer(f"{written} · {meaning}", written)
        for game in games_meant(interaction)
        for written, meaning in house_rules.completions(game.house_rules, typed)
    )


async def suggest_cards(interaction: Interaction, typed: str) -> list[Offer]:
    games = games_meant(interaction, (await library_of(interaction)).games)
    by_game = [[(catalogue(game), card) for card in catalogue(game).complete(typed)] for game in games]
    # Each game's best come first, and a name that begins as typed before one that only resembles it.
    ranked = [found for rank in zip_longest(*by_game) for found in rank if found]
    ranked.sort(key=lambda found: not found[1].name.casefold().startswith(typed.strip().casefold()))
    return suggestions(Offer(f"{cards.label(card)} · {cards.game.name}", card.id) for cards, card in ranked)


def suggest_facet(facet: str) -> Suggest:
    async def suggest(interaction: Interaction, typed: str) -> list[Offer]:
        games = games_meant(interaction, (await library_of(interaction)).games)
        values = dict.fromkeys(value for game in games for value in catalogue(game).values(facet))
        return suggestions(Offer(value, value) for value in values if typed.casefold() in value.casefold())

    return suggest


def _deck_offer(deck: DeckCheck) -> Offer:
    name, plan = deck.saved.deck.name, deck.saved.deck.plan
    status = " · ".join(filter(None, (deck.state, BY_HAND * deck.by_hand, plan or deck.game.name)))
    return Offer(name, name, status)


async def _deck_suggestions(interaction: Interaction, decks: list[SavedDeck], typed: str) -> list[Offer]:
    games, library = [game.key for game in games_meant(interaction)], await library_of(interaction)
    return suggestions(
        _deck_offer(DeckCheck.of(saved, library))
        for saved in decks
        if saved.game in games and typed.casefold() in f"{saved.deck.name} {saved.deck.plan}".casefold()
    )


async def suggest_own_decks(interaction: Interaction, typed: str) -> list[Offer]:
    return await _deck_suggestions(
        interaction, await interaction.client.decks.own(interaction.user.id), typed
    )


async def suggest_decks(interaction: Interaction, typed: str) -> list[Offer]:
    decks = await interaction.client.decks.usable(interaction.user.id)
    return await _deck_suggestions(interaction, decks, typed)
