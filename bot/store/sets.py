"""Card sets: every version that is in use, which of them each server has, and their art."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import aiosqlite

from bot.errors import UserError
from bot.records.sets import SetChange, SetRow
from bot.store import card_references
from bot.store.database import Repository
from bot.store.files import reading
from rules.core.engine.cards import CardSet
from rules.core.engine.state import codec_of
from rules.sets.comparing import Profile

MOST_HELD = 20
MOST_LOST = 12_000
JUST_CHANGED = "This server's sets have just changed, so I did not do that. Try again."

_IDS_NOW = "SELECT ids FROM set_versions WHERE guild_id = ? AND game = ? AND digest = ?"
_DROP_HELD = "DELETE FROM held_sets WHERE guild_id = ? AND id = ?"


class HeldSet(NamedTuple):
    """A set version awaiting a button press: an upload to confirm, or the version that Undo restores."""

    game: str
    source: str
    replaces: str | None
    """The digest of the version that it would replace."""
    notes: Sequence[str] = ()


async def pin(sql: aiosqlite.Connection, sets: Iterable[CardSet[Any]]) -> None:
    """Marks these versions as in use by a match or league, so that a set change keeps them."""
    for each in sets:
        if not await sql.execute_fetchall(
            "SELECT 1 FROM card_sets WHERE digest = ? AND pinned", (each.digest,)
        ):
            await sql.execute(
                "INSERT INTO card_sets VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET pinned = 1",
                (each.digest, each.source),
            )


async def require_unchanged(sql: aiosqlite.Connection, guild_id: int, set_ids: Iterable[int]) -> None:
    """Refuses if the server's sets have changed. Call it before storing card ids read from them."""
    rows = await sql.execute_fetchall("SELECT id FROM server_sets WHERE guild_id = ?", (guild_id,))
    if {set_id for (set_id,) in rows} != set(set_ids):
        raise UserError(JUST_CHANGED)


async def _hold(sql: aiosqlite.Connection, guild_id: int, held: HeldSet) -> int:
    digest = hashlib.sha256(held.source.encode()).hexdigest()
    ((held_id,),) = await sql.execute_fetchall(
        "INSERT INTO held_sets VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
        (guild_id, held.game, digest, held.source, held.replaces, json.dumps(held.notes)),
    )
    await sql.execute(
        """DELETE FROM held_sets WHERE id IN (
            SELECT id FROM held_sets WHERE guild_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (guild_id, MOST_HELD),
    )
    return int(held_id)


async def _note_version(sql: aiosqlite.Connection, scope: tuple[int, str], card_set: CardSet[Any]) -> None:
    ids = json.dumps({card.id: card.id for card in card_set.cards})
    await sql.execute("REPLACE INTO set_versions VALUES (?, ?, ?, ?)", (*scope, card_set.digest, ids))


async def _note_lost(sql: aiosqlite.Connection, scope: tuple[int, str], change: SetChange) -> None:
    await sql.executemany(
        "DELETE FROM lost_cards WHERE guild_id = ? AND game = ? AND card = ?",
        [(*scope, card) for card in change.moves],
    )
    await sql.executemany(
        "INSERT INTO lost_cards VALUES (?, ?, ?, ?)",
        [
            (*scope, change.moves[each.id], codec_of(Profile).dump_json(each).decode())
            for each in change.removed
        ],
    )
    await sql.execute(
        """DELETE FROM lost_cards WHERE rowid IN (
            SELECT rowid FROM lost_cards WHERE guild_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
        (scope[0], MOST_LOST),
    )


class SetStore(Repository):
    async def source(self, digest: str) -> str:
        ((source,),) = await self._database.run("SELECT source FROM card_sets WHERE digest = ?", digest)
        return str(source)

    async def of_server(self, guild_id: int) -> list[SetRow]:
        rows = await self._database.run(
            "SELECT id, game, digest FROM server_sets WHERE guild_id = ? ORDER BY id", guild_id
        )
        return [SetRow(*row) for row in rows]

    async def lost(self, guild_id: int, game: str) -> dict[str, Profile]:
        """The removed cards, latest first, by placeholder id."""
        rows = await self._database.run(
            "SELECT card, profile FROM lost_cards WHERE guild_id = ? AND game = ? ORDER BY rowid DESC",
            *(guild_id, game),
        )
        return {card: codec_of(Profile).validate_json(profile) for card, profile in rows}

    async def ids_now(self, guild_id: int, game: str, digest: str) -> dict[str, str] | None:
        """Maps a set version's card ids to today's, if that mapping is stored."""
        rows = await self._database.run(_IDS_NOW, guild_id, game, digest)
        return json.loads(rows[0][0]) if rows else None

    async def hold(self, guild_id: int, held: HeldSet) -> int:
        async with self._database.transaction() as sql:
            return await _hold(sql, guild_id, held)

    async def held(self, guild_id: int, held_id: int) -> HeldSet | None:
        rows = await self._database.run(
            "SELECT game, source, replaces, notes FROM held_sets WHERE guild_id = ? AND id = ?",
            guild_id,
            held_id,
        )
        return next(
            (HeldSet(game, source, old, json.loads(notes)) for game, source, old, notes in rows), None
        )

    async def drop_held(self, guild_id: int, held_id: int) -> None:
        await self._database.run(_DROP_HELD, guild_id, held_id)

    async def change(self, guild_id: int, change: SetChange, held_id: int = 0) -> int | None:
        """Adds, replaces or removes a set, and rewrites stored card ids. Returns the id for Undo."""
        scope, old, new = (guild_id, change.game), change.old, change.new
        decks = await card_references.decks_after(self._database, guild_id, change)
        async with self._database.transaction() as sql:
            await sql.execute(_DROP_HELD, (guild_id, held_id))
            undo = None
            if old:
                await sql.execute(
                    "DELETE FROM server_sets WHERE guild_id = ? AND game = ? AND digest = ?",
                    (*scope, old.digest),
                )
                await _note_version(sql, scope, old)
                undo = await _hold(
                    sql, guild_id, HeldSet(change.game, old.source, new.digest if new else None)
                )
            await card_references.follow(sql, guild_id, change, decks)
            if new:
                await sql.execute(
                    "INSERT OR IGNORE INTO card_sets VALUES (?, ?, 0)", (new.digest, new.source)
                )
                await sql.execute(
                    "INSERT INTO server_sets (guild_id, game, digest) VALUES (?, ?, ?)", (*scope, new.digest)
                )
                await _note_version(sql, scope, new)
            if old:
                await sql.execute(
                    """DELETE FROM card_sets WHERE digest = ?1 AND NOT pinned
                    AND NOT EXISTS (SELECT 1 FROM server_sets WHERE digest = ?1)""",
                    (old.digest,),
                )
            await sql.execute(
                """DELETE FROM set_versions WHERE guild_id = ?1
                AND NOT EXISTS (SELECT 1 FROM card_sets WHERE digest = set_versions.digest)
                AND digest NOT IN (SELECT digest FROM held_sets WHERE guild_id = ?1)""",
                (guild_id,),
            )
            await _note_lost(sql, scope, change)
        return undo

    async def illustrated(self, guild_id: int) -> frozenset[tuple[str, str]]:
        """The cards that have art, each as its game and id."""
        rows = await self._database.run("SELECT game, card FROM card_art WHERE guild_id = ?", guild_id)
        return frozenset(map(tuple, rows))

    async def put_art(self, guild_id: int, game: str, card: str, picture: bytes | None) -> None:
        if picture:
            await self._database.write(
                ("REPLACE INTO card_art VALUES (NULL, ?, ?, ?)", (guild_id, game, card)),
                ("INSERT INTO pictures VALUES (last_insert_rowid(), ?)", (picture,)),
            )
        else:
            await self._database.run(
                "DELETE FROM card_art WHERE guild_id = ? AND game = ? AND card = ?", guild_id, game, card
            )

    def read_art(self, guild_id: int, game: str, digest: str, card: str, otherwise: str) -> bytes:
        """Reads a card's art, by its id in that set version. It blocks, so call it from a drawing thread."""
        with reading(self._database.path) as sql:
            version = sql.execute(_IDS_NOW, (guild_id, game, digest)).fetchone()
            row = sql.execute(
                """SELECT picture FROM card_art JOIN pictures USING (id)
                WHERE guild_id = ? AND game = ? AND card = ?""",
                (guild_id, game, json.loads(version[0])[card] if version else otherwise),
            ).fetchone()
        return bytes(row[0]) if row else b""
