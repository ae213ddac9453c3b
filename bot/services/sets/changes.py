"""Changes to a server's own sets, their art, and its list of banned and limited cards."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any

from bot.errors import UserError
from bot.records.sets import SetChange, SetRow
from bot.runtime.locks import Locks
from bot.services.sets.checks import CheckSet, SetRefusedError
from bot.services.sets.server_cards import Library, ServerCards
from bot.store import Store
from bot.store.sets import JUST_CHANGED, HeldSet
from renderer.shared import art
from rules.core.engine.cards import Card, CardSet, Pool
from rules.core.game import AnyGame
from rules.sets import BadSetError, beside, conflicts

MOST_SETS = 20
MOST_CARDS = 6000
MOST_PICTURES = 1000
MOST_LIMITS = 100
"""This limit is per game. The three above are per server."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """A set replacement that is waiting for the organiser to confirm it."""

    change: SetChange
    notes: Sequence[str]
    held_id: int


@dataclass(frozen=True, slots=True)
class Done:
    change: SetChange
    notes: Sequence[str]
    undo_id: int | None


def own_set(library: Library, set_id: int) -> tuple[SetRow, CardSet[Any]]:
    for row, card_set in library.compiled.sets.items():
        if row.id == set_id:
            return row, card_set
    raise UserError("That set has since been replaced or removed. /sets list shows what is here now.")


def _require_within_limits(others: list[CardSet[Any]], new: CardSet[Any]) -> None:
    if len(others) >= MOST_SETS:
        raise UserError(f"A server can keep {MOST_SETS} sets. Remove one with /sets list.")
    if (total := sum(len(each.cards) for each in (*others, new))) > MOST_CARDS:
        raise UserError(f"A server can keep {MOST_CARDS:,} cards of its own, and this would make {total:,}.")


def _namesake(library: Library, key: str, name: str) -> CardSet[Any] | None:
    own = (each for row, each in library.compiled.sets.items() if row.game == key)
    return next((each for each in own if each.name.casefold() == name.casefold()), None)


def _require_as_read(game: AnyGame, card: Card) -> None:
    if card.id not in game.pool.cards or game.pool.cards[card.id].title != card.title:
        raise UserError(JUST_CHANGED)


def _require_mentions_hold(game: AnyGame, change: SetChange) -> None:
    """Refuses to move an id that another set's file refers to, as uploaded files are never rewritten."""
    if not (change.old and change.new and change.moves):
        return
    others = Pool(each for each in game.pool.sets if each is not change.old)
    before = {each.card: each.related[0] for each in game.listings(game.pool) if each.related}
    for each in game.listings(Pool([*others.sets, change.new])):
        was = before.get(each.card) if each.card.id in others.cards else None
        if was and each.related and each.related[0].id == was.id and was.id in change.moves:
            raise UserError(
                f"{each.card.title}, in another set, names {was.title} by the id {was.id}, which this file "
                f"gives to {each.related[0].title}. First change that set to refer to the card by name."
            )


LockLeagues = Callable[[Sequence[int]], AbstractAsyncContextManager[None]]
"""Keeps others from editing these leagues, whose rows are about to be rewritten."""


class Sets:
    def __init__(
        self, store: Store, server_cards: ServerCards, lock_leagues: LockLeagues, check: CheckSet
    ) -> None:
        self._store = store
        self._server_cards = server_cards
        self._lock_leagues = lock_leagues
        self._check = check
        self._changing = Locks[int]()

    async def add(self, guild_id: int, key: str, filename: str, content: bytes, name: str) -> Done | Proposal:
        """Adds a set. If the server has one of that name, returns a `Proposal` to replace it."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            checked = await self._check(library.game(key), filename, content, name)
            new, old = checked.card_set, _namesake(library, key, checked.card_set.name)
            change = await self._plan(guild_id, key, old, new)
            if old is None:
                return await self._apply(guild_id, change, checked.notes)
            held = HeldSet(key, new.source, old.digest, checked.notes)
            return Proposal(change, checked.notes, await self._store.sets.hold(guild_id, held))

    async def put_held(self, guild_id: int, held_id: int, *, keep_both: bool = False) -> Done:
        """Applies a confirmed `Proposal`, or an undo."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            held = await self._store.sets.held(guild_id, held_id)
            if held is None:
                raise UserError("That is already done, or too old. /sets list shows what is here now.")
            game = library.game(held.game)
            new = await asyncio.to_thread(game.open_set, held.source)
            old = None if keep_both else _namesake(library, held.game, new.name)
            if keep_both:
                try:
                    new = await asyncio.to_thread(beside, game, new)
                except BadSetError as error:
                    raise SetRefusedError(error.problems) from None
            elif (old and old.digest) != held.replaces:
                raise UserError(
                    f"{new.name} has been changed again since. /sets list shows what is here now."
                )
            if problems := await asyncio.to_thread(conflicts, game, new):
                raise UserError(f"{new.name} no longer fits this server's other sets: {problems[0]}.")
            return await self._apply(
                guild_id, await self._plan(guild_id, held.game, old, new), held.notes, held_id
            )

    async def cancel(self, guild_id: int, held_id: int) -> None:
        await self._store.sets.drop_held(guild_id, held_id)

    async def removal(self, guild_id: int, set_id: int) -> SetChange:
        row, card_set = own_set(await self._server_cards.of(guild_id), set_id)
        return await self._plan(guild_id, row.game, card_set, None)

    async def remove(self, guild_id: int, set_id: int) -> Done:
        async with self._changing(guild_id):
            return await self._apply(guild_id, await self.removal(guild_id, set_id), ())

    async def _plan(
        self, guild_id: int, key: str, old: CardSet[Any] | None, new: CardSet[Any] | None
    ) -> SetChange:
        lost = await self._store.sets.lost(guild_id, key)
        known = await self._store.sets.ids_now(guild_id, key, new.digest) if new else None
        game = (await self._server_cards.of(guild_id)).game(key)
        change = await asyncio.to_thread(SetChange.of, game, old, new, lost, known or {})
        await asyncio.to_thread(_require_mentions_hold, game, change)
        return change

    async def _apply(self, guild_id: int, change: SetChange, notes: Sequence[str], held_id: int = 0) -> Done:
        if change.new:
            own = (await self._server_cards.of(guild_id)).compiled.sets.values()
            _require_within_limits([each for each in own if each is not change.old], change.new)
        fresh = [(change.game, change.new)] if change.new else []
        leagues = await self._store.departures.leagues(guild_id)
        async with self._lock_leagues(leagues), self._server_cards.changing(guild_id, *fresh):
            undo_id = await self._store.sets.change(guild_id, change, held_id)
        return Done(change, notes, undo_id)

    async def set_art(self, guild_id: int, key: str, card: Card, upload: bytes | None) -> None:
        """With no upload, the card's art is removed."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            game, others = library.game(key), library.compiled.illustrated - {(key, card.id)}
            if card.id in game.built_in.pool.cards or card.id not in game.pool.cards:
                raise UserError(f"{card.title} is not one of this server's own cards.")
            _require_as_read(game, card)
            full = upload is not None and len(others) >= MOST_PICTURES
            unused = [each for each in sorted(others) if each[1] not in library.game(each[0]).pool.cards]
            if full and not unused:
                raise UserError(f"A server can keep art for {MOST_PICTURES:,} cards.")
            try:
                picture = None if upload is None else await asyncio.to_thread(art.prepared, upload)
            except art.ArtError as error:
                raise UserError(str(error)) from None
            async with self._server_cards.changing(guild_id):
                if full:
                    await self._store.sets.put_art(guild_id, *unused[0], None)
                await self._store.sets.put_art(guild_id, key, card.id, picture)

    async def limit(self, guild_id: int, key: str, card: Card, copies: int | None) -> None:
        """0 copies bans the card, and None takes it off the list."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            _require_as_read(library.game(key), card)
            server, cards = library.server, library.game(key).pool.cards
            limits = {each: n for each, n in server.limits.get(key, {}).items() if each != card.id}
            if copies is not None:
                if sum(each in cards for each in limits) >= MOST_LIMITS:
                    raise UserError(f"The list can hold {MOST_LIMITS} cards of each game.")
                limits[card.id] = copies
            await self._store.servers.change(
                guild_id, lambda latest: latest.but(limits=latest.limits | {key: limits})
            )
