"""Matches: the record, the snapshot, and the moves and events that led to it."""

import json
import zlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import aiosqlite
from pydantic import TypeAdapter

from bot.clock import Pace
from bot.records import MatchRecord
from bot.records.ratings import RatedMatch
from bot.store import histories, ratings
from bot.store.database import Database
from bot.store.sets import pin
from rules.core.cards import CardSet, Deck
from rules.core.deltas import Delta
from rules.table import Change

Claim = Callable[[aiosqlite.Connection, int], Awaitable[None]]
"""Uses up whatever a new match comes from, in the same transaction, or refuses by raising."""

_DECK = TypeAdapter(Deck)


def _columns(record: MatchRecord) -> tuple[Any, ...]:
    return record.finished, record.due_at, record.model_dump_json(), record.id


def _record(match_id: int, text: str) -> MatchRecord:
    return MatchRecord.model_validate_json(text).but(id=match_id)


async def _keep_checkpoints(sql: aiosqlite.Connection, record: MatchRecord) -> None:
    """Before the new snapshot is written."""
    if record.terms.rated:
        return
    numbers = [number for _, number in record.undoable]
    await sql.execute(
        "DELETE FROM checkpoints WHERE match_id = ? AND number NOT IN (SELECT value FROM json_each(?))",
        (record.id, json.dumps(numbers)),
    )
    if record.changes in numbers:
        await sql.execute(
            "INSERT INTO checkpoints SELECT id, ?, snapshot FROM matches WHERE id = ?",
            (record.changes, record.id),
        )


class MatchStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin(
        self,
        claim: Claim,
        record: MatchRecord,
        change: Change,
        decks: Sequence[Deck],
        sets: Sequence[CardSet[Any]],
    ) -> MatchRecord:
        async with self._database.transaction() as sql:
            await pin(sql, sets)
            ((match_id,),) = await sql.execute_fetchall(
                """INSERT INTO matches (guild_id, pace, finished, record, snapshot)
                VALUES (?, ?, 0, '', x'') RETURNING id""",
                (record.guild_id, record.terms.pace),
            )
            await claim(sql, match_id)
            record = record.but(id=match_id)
            await sql.executemany(
                "INSERT INTO seats (match_id, seat, user_id, deck) VALUES (?, ?, ?, ?)",
                [
                    (match_id, number, seat.player.user_id, _DECK.dump_json(deck).decode())
                    for number, (seat, deck) in enumerate(zip(record.seats, decks, strict=True))
                ],
            )
            await self._write(sql, record, change, [change.still])
        return record

    async def commit(
        self, record: MatchRecord, change: Change, seen: Delta, rated: RatedMatch | None = None
    ) -> None:
        """One press, in one transaction. `record` already counts the change."""
        async with self._database.transaction() as sql:
            await _keep_checkpoints(sql, record)
            await self._write(sql, record, change, seen)
            if rated:
                await ratings.put(sql, rated)

    async def _write(
        self, sql: aiosqlite.Connection, record: MatchRecord, change: Change, seen: Delta
    ) -> None:
        await sql.execute(
            "UPDATE matches SET snapshot = ?, finished = ?, due_at = ?, record = ? WHERE id = ?",
            (zlib.compress(change.snapshot), *_columns(record)),
        )
        await histories.add(sql, record, change, seen)
        if record.finished:
            await sql.execute("UPDATE seats SET finished = 1 WHERE match_id = ?", (record.id,))
            await histories.archive(sql, record.id)
        self._database.expect(record.due_at)

    async def checkpoint(self, match_id: int, number: int) -> bytes | None:
        rows = await self._database.run(
            "SELECT snapshot FROM checkpoints WHERE match_id = ? AND number = ?", match_id, number
        )
        return next((zlib.decompress(blob) for (blob,) in rows), None)

    async def save(self, record: MatchRecord) -> None:
        await self._database.run(
            "UPDATE matches SET finished = ?, due_at = ?, record = ? WHERE id = ?", *_columns(record)
        )
        self._database.expect(record.due_at)

    async def load(self, match_id: int) -> tuple[MatchRecord, bytes] | None:
        rows = await self._database.run("SELECT record, snapshot FROM matches WHERE id = ?", match_id)
        return next(((_record(match_id, record), zlib.decompress(blob)) for record, blob in rows), None)

    async def records(self, match_ids: Sequence[int]) -> dict[int, MatchRecord]:
        rows = await self._database.run(
            "SELECT id, record FROM matches WHERE id IN (SELECT value FROM json_each(?))",
            json.dumps(match_ids),
        )
        return {row[0]: _record(*row) for row in rows}

    async def latest(
        self, guild_id: int, most: int, *, finished: bool, skip: int = 0, user_id: int | None = None
    ) -> list[MatchRecord]:
        query = (
            "SELECT id, record FROM matches WHERE guild_id = ?1 AND finished = ?2 AND ?3 IS NULL ORDER BY id"
            if user_id is None
            else """SELECT id, record FROM seats CROSS JOIN matches ON id = match_id
            WHERE guild_id = ?1 AND seats.finished = ?2 AND user_id = ?3 ORDER BY match_id"""
        )
        rows = await self._database.run(
            f"{query} DESC LIMIT ?4 OFFSET ?5", guild_id, finished, user_id, most, skip
        )
        return [_record(*row) for row in rows]

    async def decks(self, match_id: int) -> list[Deck]:
        rows = await self._database.run("SELECT deck FROM seats WHERE match_id = ? ORDER BY seat", match_id)
        return [_DECK.validate_json(deck) for (deck,) in rows]

    async def under_way(self, guild_id: int, user_id: int) -> list[MatchRecord]:
        rows = await self._database.run(
            """SELECT id, record FROM seats JOIN matches ON id = match_id
            WHERE user_id = ? AND seats.finished = 0 AND guild_id = ? ORDER BY id""",
            user_id,
            guild_id,
        )
        return [_record(*row) for row in rows]

    async def due(self, now: float, most: int) -> list[int]:
        rows = await self._database.run(
            "SELECT id FROM matches WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, most
        )
        return [match_id for (match_id,) in rows]

    async def postpone(self, match_id: int, until: float) -> None:
        await self._database.run("UPDATE matches SET due_at = ? WHERE id = ?", until, match_id)
        self._database.expect(until)

    async def make_due(self, pace: Pace, now: float) -> None:
        await self._database.run("UPDATE matches SET due_at = ? WHERE pace = ? AND NOT finished", now, pace)
        self._database.expect(now)
