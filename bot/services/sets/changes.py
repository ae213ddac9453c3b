"""Changes to a server's own sets, their art, and its list of banned and limited cards."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cachetools import LRUCache

from bot.errors import UserError
from bot.records.sets import SetChange, SetRow, set_number
from bot.runtime.locks import Locks
from bot.services.sets.checks import CheckSet, MakeSet, SetRefusedError, upload
from bot.services.sets.server_cards import Library, ServerCards
from bot.store import Store
from bot.store.sets import JUST_CHANGED, HeldSet
from renderer.shared import art
from rules.core.engine.cards import Card, CardSet, Pool
from rules.core.game import AnyGame
from rules.sets import BadSetError, beside, conflicts, enforced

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
    changed: Sequence[str] = ()
    """After an edit, the keys of the rows that were made again, starting with the one that was edited."""


_NO_SET = "That set has since been replaced or removed. /sets list shows what is here now."
_NOT_HELD = "That is already done, or too old. /sets list shows what is here now."


def own_set(library: Library, set_id: int) -> tuple[SetRow, CardSet[Any]]:
    for row, card_set in library.compiled.sets.items():
        if row.id == set_id:
            return row, card_set
    raise UserError(_NO_SET)


def numbered_set(library: Library, number: int) -> tuple[SetRow, CardSet[Any]]:
    for row, card_set in library.compiled.sets.items():
        if set_number(row.game, card_set.name) == number:
            return row, card_set
    raise UserError(_NO_SET)


def _require_within_limits(others: list[CardSet[Any]], new: CardSet[Any]) -> None:
    if len(others) >= MOST_SETS:
        raise UserError(f"A server can keep {MOST_SETS} sets. Remove one with /sets list.")
    if (total := sum(len(each.cards) for each in (*others, new))) > MOST_CARDS:
        raise UserError(f"A server can keep {MOST_CARDS:,} cards of its own, and this would make {total:,}.")


def _namesake(library: Library, key: str, name: str) -> CardSet[Any] | None:
    own = (each for row, each in library.compiled.sets.items() if row.game == key)
    return next((each for each in own if each.name.casefold() == name.casefold()), None)


def _require_unchanged(old: CardSet[Any] | None, new: CardSet[Any], held: HeldSet) -> None:
    if (old and old.digest) != held.replaces:
        raise UserError(f"{new.name} has been changed again since. /sets list shows what is here now.")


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
        self._previews = LRUCache[tuple[str, str], CardSet[Any]](2)
        """By game and source. A large set takes seconds to compile, which is too long for each page."""

    async def add(self, guild_id: int, key: str, filename: str, content: bytes, name: str) -> Done | Proposal:
        """Adds a set. If the server has one of that name, returns a `Proposal` to replace it."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            checked = await self._check(library.game(key), upload(filename, content, name))
            new, old = checked.card_set, _namesake(library, key, checked.card_set.name)
            change = await self._plan(guild_id, key, old, new)
            if old is None:
                return await self._apply(guild_id, change, checked.notes)
            held = HeldSet(key, new.source, old.digest, checked.notes)
            return Proposal(change, checked.notes, await self._store.sets.hold(guild_id, held))

    async def edit(self, guild_id: int, key: str, make: MakeSet, edited: str) -> Done:
        """Changes the row with that key, or adds one. It may make a new set."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            checked = await self._check(library.game(key), make)
            new, old = checked.card_set, _namesake(library, key, checked.card_set.name)
            # However much the card has changed, decks are to keep it.
            same = {card.id: card.id for card in old.cards} if old else {}
            if (
                edited in same
                and same.keys() - {card.id for card in new.cards}
                and len(new.cards) == len(same)
            ):
                same[checked.changed[0]] = same.pop(edited)
            done = await self._apply(guild_id, await self._plan(guild_id, key, old, new, same), checked.notes)
            return replace(done, changed=checked.changed)

    async def propose_enforcing(self, guild_id: int, number: int) -> int:
        """Holds the set with its by-hand text read, and returns the id for `put_held`."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            row, old = numbered_set(library, number)
            new = (await self._check(library.game(row.game), partial(enforced, set_name=old.name))).card_set
            self._previews[row.game, new.source] = new
            return await self._store.sets.hold(guild_id, HeldSet(row.game, new.source, old.digest))

    async def held_versions(self, guild_id: int, held_id: int) -> tuple[CardSet[Any], CardSet[Any]]:
        """The server's set, and the one that is held to replace it."""
        library = await self._server_cards.of(guild_id)
        held, new = await self._held(library, held_id)
        self._previews[held.game, held.source] = new
        if (old := _namesake(library, held.game, new.name)) is None:
            raise UserError(_NO_SET)
        _require_unchanged(old, new, held)
        return old, new

    async def _held(self, library: Library, held_id: int) -> tuple[HeldSet, CardSet[Any]]:
        if (held := await self._store.sets.held(library.guild_id or 0, held_id)) is None:
            raise UserError(_NOT_HELD)
        kept = self._previews.pop((held.game, held.source), None)
        return held, kept or await asyncio.to_thread(library.game(held.game).open_set, held.source)

    async def put_held(self, guild_id: int, held_id: int, *, keep_both: bool = False) -> Done:
        """Applies a confirmed `Proposal`, or an undo."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            held, new = await self._held(library, held_id)
            game = library.game(held.game)
            old = None if keep_both else _namesake(library, held.game, new.name)
            if keep_both:
                try:
                    new = await asyncio.to_thread(beside, game, new)
                except BadSetError as error:
                    raise SetRefusedError(error.problems) from None
            else:
                _require_unchanged(old, new, held)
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
        self,
        guild_id: int,
        key: str,
        old: CardSet[Any] | None,
        new: CardSet[Any] | None,
        same: Mapping[str, str] | None = None,
    ) -> SetChange:
        """`same` maps the new version's ids to the old one's, if the caller knows."""
        lost = await self._store.sets.lost(guild_id, key)
        known = await self._store.sets.ids_now(guild_id, key, new.digest) if new else None
        game = (await self._server_cards.of(guild_id)).game(key)
        change = await asyncio.to_thread(
            SetChange.of, game, old, new, lost, {**(known or {}), **(same or {})}
        )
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

    async def set_art(self, guild_id: int, key: str, card: Card, file: bytes | None) -> None:
        """With no file, the card's art is removed."""
        async with self._changing(guild_id):
            library = await self._server_cards.of(guild_id)
            game, others = library.game(key), library.compiled.illustrated - {(key, card.id)}
            if card.id in game.built_in.pool.cards or card.id not in game.pool.cards:
                raise UserError(f"{card.title} is not one of this server's own cards.")
            _require_as_read(game, card)
            full = file is not None and len(others) >= MOST_PICTURES
            unused = [each for each in sorted(others) if each[1] not in library.game(each[0]).pool.cards]
            if full and not unused:
                raise UserError(f"A server can keep art for {MOST_PICTURES:,} cards.")
            try:
                picture = None if file is None else await asyncio.to_thread(art.prepared, file)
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
