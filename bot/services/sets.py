"""Changes to a server's own sets, their art, and its list of banned and limited cards."""

import asyncio
from dataclasses import dataclass
from typing import Any

from bot.errors import RefusalError
from bot.locks import Locks
from bot.services import set_checks
from bot.services.libraries import Libraries, Library
from bot.store import Store
from bot.store.sets import SetRow
from renderer import art
from rules.core.cards import Card, CardSet

MOST_SETS = 20
MOST_CARDS = 6000
MOST_PICTURES = 1000
MOST_LIMITS = 100
"""For each game. The others are for the whole server."""


@dataclass(frozen=True, slots=True)
class Accepted:
    card_set: CardSet[Any]
    notes: tuple[str, ...]
    replaced: CardSet[Any] | None
    lost: tuple[Card, ...]


def own_set(library: Library, set_id: int) -> tuple[SetRow, CardSet[Any]]:
    for row, card_set in library.holdings.sets.items():
        if row.id == set_id:
            return row, card_set
    raise RefusalError("That set has since been replaced or removed. /sets list shows what is here now.")


def _require_room(others: list[CardSet[Any]], new: CardSet[Any]) -> None:
    if len(others) >= MOST_SETS:
        raise RefusalError(f"A server can keep {MOST_SETS} sets. Remove one with /sets list.")
    if (total := sum(len(each.cards) for each in (*others, new))) > MOST_CARDS:
        raise RefusalError(
            f"A server can keep {MOST_CARDS:,} cards of its own, and this would make {total:,}."
        )


class Sets:
    def __init__(self, store: Store, libraries: Libraries) -> None:
        self._store = store
        self._libraries = libraries
        self._changing = Locks[int]()

    async def add(self, guild_id: int, key: str, filename: str, content: bytes, name: str) -> Accepted:
        """A set with the name of one that the server has replaces it."""
        async with self._changing(guild_id):
            library = await self._libraries.of(guild_id)
            checked = await set_checks.check(library.game(key), filename, content, name)
            new, own = checked.card_set, library.holdings.sets
            old = next(
                (row for row in own if row.game == key and own[row].name.casefold() == new.name.casefold()),
                None,
            )
            _require_room([each for row, each in own.items() if row != old], new)
            kept = {card.id for card in new.cards}
            lost = tuple(card for card in own[old].cards if card.id not in kept) if old else ()
            await self._store.sets.change(guild_id, key, old, new, (card.id for card in lost))
            await self._libraries.reload(guild_id, (key, new))
            return Accepted(new, checked.notes, own[old] if old else None, lost)

    async def remove(self, guild_id: int, set_id: int) -> CardSet[Any]:
        async with self._changing(guild_id):
            row, card_set = own_set(await self._libraries.of(guild_id), set_id)
            await self._store.sets.change(guild_id, row.game, row, None, (card.id for card in card_set.cards))
            await self._libraries.reload(guild_id)
            return card_set

    async def set_art(self, guild_id: int, key: str, card: Card, upload: bytes | None) -> None:
        """With no upload, the card's art is taken away."""
        async with self._changing(guild_id):
            library = await self._libraries.of(guild_id)
            game, others = library.game(key), library.holdings.illustrated - {(key, card.id)}
            if card.id in game.built_in.pool.cards or card.id not in game.pool.cards:
                raise RefusalError(f"{card.title} is not one of this server's own cards.")
            if upload is not None and len(others) >= MOST_PICTURES:
                raise RefusalError(f"A server can keep art for {MOST_PICTURES:,} cards.")
            try:
                picture = None if upload is None else await asyncio.to_thread(art.prepared, upload)
            except art.ArtError as error:
                raise RefusalError(str(error)) from None
            await self._store.sets.put_art(guild_id, key, card.id, picture)
            await self._libraries.reload(guild_id)

    async def limit(self, guild_id: int, key: str, card_id: str, copies: int | None) -> None:
        """0 copies bans the card, and None takes it off the list."""
        async with self._changing(guild_id):
            library = await self._libraries.of(guild_id)
            server, cards = library.server, library.game(key).pool.cards
            limits = {each: n for each, n in server.limits.get(key, {}).items() if each != card_id}
            if copies is not None:
                if sum(each in cards for each in limits) >= MOST_LIMITS:
                    raise RefusalError(f"The list can hold {MOST_LIMITS} cards of each game.")
                limits[card_id] = copies
            await self._store.servers.change(
                guild_id, lambda latest: latest.but(limits=latest.limits | {key: limits})
            )
