"""The cards that each server has: the built-in sets and its own, with its art."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.errors import UserError
from bot.records import Server
from bot.records.sets import SetRow, lost_id
from bot.runtime.locks import Locks
from bot.store import Store
from rules.core.engine.cards import CardSet, Deck
from rules.core.formats import Format
from rules.core.game import AnyGame
from rules.games import GAMES
from rules.lookup.catalogue import catalogue
from rules.sets.comparing import matched, profiles

CARDS_KEPT = 20_000
"""The size of the LRU cache of compiled custom cards, over all servers."""
_EMPTY_WEIGHT = 5
"""The cache weight of a server with no cards of its own."""


@dataclass(frozen=True, slots=True)
class CompiledSets:
    games: Mapping[str, AnyGame] = field(default_factory=lambda: GAMES)
    sets: Mapping[SetRow, CardSet[Any]] = field(default_factory=dict)
    """The server's custom sets, without their art."""
    illustrated: frozenset[tuple[str, str]] = frozenset()

    @property
    def weight(self) -> int:
        return _EMPTY_WEIGHT + sum(len(each.cards) for each in self.sets.values())


@dataclass(frozen=True, slots=True)
class Library:
    """The games as one server plays them. With no server, as in a DM, they are the built-in ones."""

    guild_id: int | None = None
    server_name: str = ""
    server: Server = field(default_factory=Server)
    compiled: CompiledSets = field(default_factory=CompiledSets)

    @property
    def games(self) -> Mapping[str, AnyGame]:
        return self.compiled.games

    @property
    def set_ids(self) -> tuple[int, ...]:
        return tuple(row.id for row in self.compiled.sets)

    def game(self, key: str) -> AnyGame:
        if key not in self.games:
            raise UserError("There is no such game.")
        return self.games[key]

    def starters(self, key: str) -> list[Deck]:
        """Those that the server's bans allow."""
        game = self.game(key)
        return [deck for deck in game.starters if game.allows(deck.cards, self.format(key))]

    def first_starter(self, key: str) -> Deck | None:
        return next(iter(self.starters(key)), None)

    def format(self, key: str) -> Format:
        return Format(self.server.limits.get(key, {}))


def _compared(game: AnyGame, version: CardSet[Any]) -> dict[str, str]:
    """Maps a version's card ids to today's by comparing cards, when no stored mapping exists."""
    latest = next((each for each in game.pool.sets if each.name.casefold() == version.name.casefold()), None)
    pairs = matched(profiles(game, version), profiles(game, latest))
    return {card.id: lost_id(card.title) for card in version.cards} | {old.id: new.id for old, new in pairs}


class ServerCards:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept = LRUCache[int, CompiledSets](CARDS_KEPT, getsizeof=lambda compiled: compiled.weight)
        self._loading = Locks[int]()
        self._compiled: WeakValueDictionary[tuple[str, str], CardSet[Any]] = WeakValueDictionary()
        self._pinned: WeakValueDictionary[tuple[int, tuple[str, ...]], AnyGame] = WeakValueDictionary()

    async def of(self, guild_id: int | None, server_name: str = "") -> Library:
        if guild_id is None:
            return Library()
        compiled = await self._compiled_for(guild_id)
        return Library(guild_id, server_name, await self._store.servers.get(guild_id), compiled)

    async def pinned(self, guild_id: int, key: str, digests: tuple[str, ...]) -> AnyGame:
        """The game with the sets that a match or a league began with."""
        if digests == GAMES[key].pool.digests:
            return GAMES[key]
        compiled = await self._compiled_for(guild_id)
        if digests == compiled.games[key].pool.digests:
            return compiled.games[key]
        if (game := self._pinned.get((guild_id, digests))) is None:
            sets = [await self._set(key, digest) for digest in digests]
            ids = await self.ids_now(guild_id, key, digests)
            game = GAMES[key].with_sets(self._with_art(guild_id, key, sets, compiled.illustrated, ids))
            self._pinned[guild_id, digests] = game
        return game

    async def ids_now(self, guild_id: int, key: str, digests: Iterable[str]) -> dict[str, str]:
        """Maps these set versions' card ids to today's. Versions still in use are left out."""
        game, ids = (await self._compiled_for(guild_id)).games[key], dict[str, str]()
        for digest in set(digests) - set(game.pool.digests):
            known = await self._store.sets.ids_now(guild_id, key, digest)
            ids |= known or await asyncio.to_thread(_compared, game, await self._set(key, digest))
        return ids

    @asynccontextmanager
    async def changing(self, guild_id: int, *fresh: tuple[str, CardSet[Any]]) -> AsyncIterator[None]:
        """Wrap a change to sets or art in this, so that readers wait. `fresh` sets are already compiled."""
        for key, card_set in fresh:
            self._compiled[key, card_set.digest] = card_set
        async with self._loading(guild_id):
            # Keep a reference until the reload ends, so that unchanged sets stay compiled.
            old = self._kept.pop(guild_id, None)
            yield
            await self._load(guild_id)
            del old

    async def _compiled_for(self, guild_id: int) -> CompiledSets:
        if guild_id not in self._kept:
            async with self._loading(guild_id):
                return self._kept.get(guild_id) or await self._load(guild_id)
        return self._kept[guild_id]

    async def _load(self, guild_id: int) -> CompiledSets:
        sets = {
            row: await self._set(row.game, row.digest) for row in await self._store.sets.of_server(guild_id)
        }
        illustrated = await self._store.sets.illustrated(guild_id) if sets else frozenset()
        games = dict(GAMES)
        for key, game in GAMES.items():
            if own := [each for row, each in sets.items() if row.game == key]:
                own = self._with_art(guild_id, key, own, illustrated, {})
                games[key] = game.with_sets([*game.pool.sets, *own])
                await asyncio.to_thread(catalogue, games[key])
        compiled = self._kept[guild_id] = CompiledSets(games, sets, illustrated)
        return compiled

    async def _set(self, key: str, digest: str) -> CardSet[Any]:
        built_in = {each.digest: each for each in GAMES[key].pool.sets}
        card_set = built_in.get(digest) or self._compiled.get((key, digest))
        if card_set is None:
            source = await self._store.sets.source(digest)
            card_set = await asyncio.to_thread(GAMES[key].open_set, source)
            self._compiled[key, digest] = card_set
        return card_set

    def _with_art(
        self,
        guild_id: int,
        key: str,
        sets: Sequence[CardSet[Any]],
        illustrated: frozenset[tuple[str, str]],
        ids_now: Mapping[str, str],
    ) -> list[CardSet[Any]]:
        def dressed(digest: str, card: Any) -> Any:
            now = ids_now.get(card.id, card.id)
            art = partial(self._store.sets.read_art, guild_id, key, digest, card.id, now)
            return replace(card, art=art) if (key, now) in illustrated else card

        return [
            each
            if (cards := tuple(dressed(each.digest, card) for card in each.cards)) == each.cards
            else replace(each, cards=cards)
            for each in sets
        ]
