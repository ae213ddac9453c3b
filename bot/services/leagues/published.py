"""The deck lists that a server's leagues have made public."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.errors import UserError
from bot.records import SavedDeck
from bot.services.leagues.entrants import deck_is_public
from bot.services.leagues.service import LeagueService
from bot.services.leagues.state import LeagueState
from bot.services.sets.server_cards import Library
from rules.core.engine.cards import Deck

LEAGUES_LISTED = 10
REFERENCE = re.compile(r"#[0-9]{1,18}\.-?[0-9]{1,20}")


class PublishedList(NamedTuple):
    reference: str
    league: str
    game: str
    deck: Deck


def as_published(state: LeagueState, user_id: int, deck: Deck, rounds: str = "") -> Deck:
    """Named after its player. Its own name and plan stay private."""
    return Deck(f"{state.name(user_id)}'s deck" + f" ({rounds})" * bool(rounds), deck.cards)


def _lists_of(state: LeagueState) -> Iterator[PublishedList]:
    league = state.league
    for user_id, entry in state.entries.items():
        if entry.deck and deck_is_public(state, user_id):
            deck = as_published(state, user_id, entry.deck)
            yield PublishedList(f"#{league.id}.{user_id}", league.name, league.terms.game, deck)


class PublishedLists:
    def __init__(self, leagues: LeagueService) -> None:
        self._leagues = leagues

    async def latest(self, guild_id: int | None) -> list[PublishedList]:
        leagues = [each for each in await self._leagues.of_server(guild_id or 0) if each.lists_public]
        states = [await self._leagues.state(each.id) for each in leagues[:LEAGUES_LISTED]]
        return [each for state in states for each in _lists_of(state)]

    async def referred_to(self, library: Library, reference: str) -> SavedDeck:
        for league in await self._leagues.of_server(library.guild_id or 0):
            if not reference.startswith(f"#{league.id}."):
                continue
            for each in _lists_of(await self._leagues.state(league.id)):
                if each.reference == reference:
                    return await self._leagues.as_saved(league, each.deck)
        raise UserError("No league of this server has published that list. Pick one from the suggestions.")
