"""Card sets: every version that is in use, which of them each server has, and their art."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import aiosqlite

from bot.store.database import Database
from bot.store.files import reading
from rules.core.cards import CardSet


class SetRow(NamedTuple):
    id: int
    game: str
    digest: str


async def pin(sql: aiosqlite.Connection, sets: Iterable[CardSet[Any]]) -> None:
    """Keep these versions for good."""
    for each in sets:
        if not await sql.execute_fetchall(
            "SELECT 1 FROM card_sets WHERE digest = ? AND pinned", (each.digest,)
        ):
            await sql.execute(
                "INSERT INTO card_sets VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET pinned = 1",
                (each.digest, each.source),
            )


class SetStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def source(self, digest: str) -> str:
        ((source,),) = await self._database.run("SELECT source FROM card_sets WHERE digest = ?", digest)
        return str(source)

    async def of_server(self, guild_id: int) -> list[SetRow]:
        rows = await self._database.run(
            "SELECT id, game, digest FROM server_sets WHERE guild_id = ? ORDER BY id", guild_id
        )
        return [SetRow(*row) for row in rows]

    async def change(
        self, guild_id: int, game: str, old: SetRow | None, new: CardSet[Any] | None, lost: Iterable[str]
    ) -> None:
        """Add, replace or remove a set. The `lost` cards' art goes with them."""
        async with self._database.transaction() as sql:
            if new:
                await sql.execute(
                    "INSERT OR IGNORE INTO card_sets VALUES (?, ?, 0)", (new.digest, new.source)
                )
                await sql.execute(
                    "INSERT INTO server_sets (guild_id, game, digest) VALUES (?, ?, ?)",
                    (guild_id, game, new.digest),
                )
            if old:
                await sql.execute("DELETE FROM server_sets WHERE guild_id = ? AND id = ?", (guild_id, old.id))
                await sql.execute(
                    """DELETE FROM card_sets WHERE digest = ?1 AND NOT pinned
                    AND NOT EXISTS (SELECT 1 FROM server_sets WHERE digest = ?1)""",
                    (old.digest,),
                )
            await sql.executemany(
                "DELETE FROM card_art WHERE guild_id = ? AND game = ? AND card = ?",
                [(guild_id, game, card) for card in lost],
            )

    async def illustrated(self, guild_id: int) -> frozenset[tuple[str, str]]:
        """The cards that have art, each as its game and id."""
        rows = await self._database.run("SELECT game, card FROM card_art WHERE guild_id = ?", guild_id)
        return frozenset(map(tuple, rows))

    async def put_art(self, guild_id: int, game: str, card: str, picture: bytes | None) -> None:
        if picture:
            await self._database.run(
                "REPLACE INTO card_art VALUES (?, ?, ?, ?)", guild_id, game, card, picture
            )
        else:
            await self._database.run(
                "DELETE FROM card_art WHERE guild_id = ? AND game = ? AND card = ?", guild_id, game, card
            )

    def read_art(self, guild_id: int, game: str, card: str) -> bytes:
        """Blocks, on a connection of its own: it is for the threads that draw."""
        with reading(self._database.path) as sql:
            row = sql.execute(
                "SELECT picture FROM card_art WHERE guild_id = ? AND game = ? AND card = ?",
                (guild_id, game, card),
            ).fetchone()
        return bytes(row[0]) if row else b""
