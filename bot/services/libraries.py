"""The cards that each server has: the built-in sets and its own, with its art."""

import asyncio
import json
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.errors import RefusalError
from bot.locks import Locks
from bot.records import Server
from bot.store import Store
from bot.store.sets import SetRow
from rules.catalogue import catalogue
from rules.core.cards import CardSet
from rules.core.formats import Format
from rules.core.game import AnyGame
from rules.games import GAMES

CARDS_KEPT = 20_000
"""Servers' own cards that stay compiled in memory, the least lately used going first."""
_BOOKKEEPING = 5
"""What a server costs in that count, though it has no cards."""


@dataclass(frozen=True, slots=True)
class Holdings:
    games: Mapping[str, AnyGame] = field(default_factory=lambda: GAMES)
    sets: Mapping[SetRow, CardSet[Any]] = field(default_factory=dict)
    """The server's own, without their art."""
    illustrated: frozenset[tuple[str, str]] = frozenset()

    @property
    def weight(self) -> int:
        return _BOOKKEEPING + sum(len(each.cards) for each in self.sets.values())


@dataclass(frozen=True, slots=True)
class Library:
    """The games as one server plays them. With no server, as in a DM, they are the built-in ones."""

    guild_id: int | None = None
    server_name: str = ""
    server: Server = field(default_factory=Server)
    holdings: Holdings = field(default_factory=Holdings)

    @property
    def games(self) -> Mapping[str, AnyGame]:
        return self.holdings.games

    def game(self, key: str) -> AnyGame:
        if key not in self.games:
            raise RefusalError("There is no such game.")
        return self.games[key]

    def format(self, key: str) -> Format:
        return Format(self.server.limits.get(key, {}))


class Libraries:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: OrderedDict[int, Holdings] = OrderedDict()
        self._weight = 0
        self._loading = Locks[int]()
        self._compiled: WeakValueDictionary[tuple[str, str], CardSet[Any]] = WeakValueDictionary()
        self._pinned: WeakValueDictionary[tuple[int, tuple[str, ...]], AnyGame] = WeakValueDictionary()

    async def of(self, guild_id: int | None, server_name: str = "") -> Library:
        if guild_id is None:
            return Library()
        server = await self._store.servers.get(guild_id)
        return Library(guild_id, server_name, server, await self._holdings(guild_id))

    async def pinned(self, guild_id: int, key: str, digests: tuple[str, ...]) -> AnyGame:
        """The game with the sets that a match or a league began with."""
        if digests == GAMES[key].pool.digests:
            return GAMES[key]
        holdings = await self._holdings(guild_id)
        if digests == holdings.games[key].pool.digests:
            return holdings.games[key]
        if (game := self._pinned.get((guild_id, digests))) is None:
            sets = [await self._set(key, digest) for digest in digests]
            game = GAMES[key].with_sets(self._with_art(guild_id, key, sets, holdings.illustrated))
            self._pinned[guild_id, digests] = game
        return game

    async def reload(self, guild_id: int, *fresh: tuple[str, CardSet[Any]]) -> None:
        """After a change to a server's sets or art. `fresh` spares compiling a game's new set again."""
        for key, card_set in fresh:
            self._compiled[key, card_set.digest] = card_set
        async with self._loading(guild_id):
            # Held until the new ones are made, so that its unchanged sets stay compiled.
            old = self._forget(guild_id)
            await self._load(guild_id)
            del old

    async def _holdings(self, guild_id: int) -> Holdings:
        if guild_id not in self._kept:
            async with self._loading(guild_id):
                return self._kept.get(guild_id) or await self._load(guild_id)
        self._kept.move_to_end(guild_id)
        return self._kept[guild_id]

    async def _load(self, guild_id: int) -> Holdings:
        sets = {
            row: await self._set(row.game, row.digest) for row in await self._store.sets.of_server(guild_id)
        }
        illustrated = await self._store.sets.illustrated(guild_id) if sets else frozenset()
        games = dict(GAMES)
        for key, game in GAMES.items():
            if own := [each for row, each in sets.items() if row.game == key]:
                own = self._with_art(guild_id, key, own, illustrated)
                games[key] = game.with_sets([*game.pool.sets, *own])
                await asyncio.to_thread(catalogue, games[key])
        holdings = self._kept[guild_id] = Holdings(games, sets, illustrated)
        self._weight += holdings.weight
        while self._weight > CARDS_KEPT and len(self._kept) > 1:
            self._forget(next(iter(self._kept)))
        return holdings

    def _forget(self, guild_id: int) -> Holdings | None:
        if holdings := self._kept.pop(guild_id, None):
            self._weight -= holdings.weight
        return holdings

    async def _set(self, key: str, digest: str) -> CardSet[Any]:
        built_in = {each.digest: each for each in GAMES[key].pool.sets}
        card_set = built_in.get(digest) or self._compiled.get((key, digest))
        if card_set is None:
            source = await self._store.sets.source(digest)
            card_set = await asyncio.to_thread(lambda: GAMES[key].compile_set(json.loads(source)))
            self._compiled[key, digest] = card_set
        return card_set

    def _with_art(
        self, guild_id: int, key: str, sets: Sequence[CardSet[Any]], illustrated: frozenset[tuple[str, str]]
    ) -> list[CardSet[Any]]:
        def dressed(card: Any) -> Any:
            art = partial(self._store.sets.read_art, guild_id, key, card.id)
            return replace(card, art=art) if (key, card.id) in illustrated else card

        return [
            replace(each, cards=tuple(map(dressed, each.cards)))
            if any((key, card.id) in illustrated for card in each.cards)
            else each
            for each in sets
        ]
