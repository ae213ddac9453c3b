"""Matches: the record, the snapshot, and the moves and events that led to it."""

import json
import math
import zlib
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, NamedTuple

import aiosqlite
from pydantic import TypeAdapter, ValidationError

from bot.records import MatchRecord
from bot.records.clock import Pace
from bot.records.incidents import Incident
from bot.records.ratings import RatedMatch
from bot.store import histories, incidents
from bot.store.database import Database, Statement, run_all
from bot.store.ratings import RatingStore
from bot.store.sets import pin
from rules.core.engine.cards import CardSet, Deck
from rules.runner.deltas import Delta
from rules.runner.match_runner import Change

Claim = Callable[[aiosqlite.Connection, int], Awaitable[None]]
"""Uses up whatever a new match comes from, in the same transaction, or refuses by raising."""

MOST_UNDER_WAY = 100
"""Of one player's matches, the latest so many are listed."""

_DECK = TypeAdapter(Deck)
_RECORD = "id, CAST(record AS BLOB)"
"""As bytes, since damaged text may not even decode."""


class Stored(NamedTuple):
    record: MatchRecord | None
    """If the latest is damaged, it is rebuilt from a spare copy, which only unfinished matches have."""
    packed_snapshot: bytes
    damaged_record: bytes | None


def _record(match_id: int, text: bytes) -> MatchRecord | None:
    try:
        return MatchRecord.model_validate_json(text).but(id=match_id)
    except ValidationError:
        return None


def _keep_checkpoints(record: MatchRecord) -> Iterator[Statement]:
    """Before the new snapshot is written."""
    if record.terms.rated:
        return
    numbers = [move.number for move in record.undoable]
    yield (
        "DELETE FROM checkpoints WHERE match_id = ? AND number NOT IN (SELECT value FROM json_each(?))",
        (record.id, json.dumps(numbers)),
    )
    if record.changes in numbers:
        yield (
            "INSERT INTO checkpoints SELECT id, ?, snapshot FROM matches WHERE id = ?",
            (record.changes, record.id),
        )


def _keep_spare(record: MatchRecord) -> Statement:
    return "REPLACE INTO spare_records VALUES (?, ?)", (record.id, record.model_dump_json())


def _put(record: MatchRecord, snapshot: bytes | None) -> Statement:
    return (
        "UPDATE matches SET snapshot = coalesce(?, snapshot), due_at = ?, record = ? WHERE id = ?",
        (snapshot and zlib.compress(snapshot), record.due_at, record.model_dump_json(), record.id),
    )


def _write(record: MatchRecord, change: Change, seen: Delta) -> Iterator[Statement]:
    yield from _keep_checkpoints(record)
    yield _put(record, change.snapshot)
    if change.snapshot:
        yield (
            "REPLACE INTO positions SELECT id, ?, snapshot FROM matches WHERE id = ?",
            (record.changes, record.id),
        )
    yield from histories.add(record, change, seen)
    if record.finished:
        yield "UPDATE matches SET finished = 1 WHERE id = ?", (record.id,)
        yield "UPDATE seats SET finished = 1 WHERE match_id = ?", (record.id,)
        yield "DELETE FROM spare_records WHERE match_id = ?", (record.id,)


class MatchStore:
    def __init__(self, database: Database, ratings: RatingStore) -> None:
        self._database = database
        self._ratings = ratings
        self._to_catch_up: dict[Pace, float] = {}
        """For each pace, the id below which the matches have yet to be shown again."""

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
                "INSERT INTO seats (match_id, seat, user_id, guild_id, deck) VALUES (?, ?, ?, ?, ?)",
                [
                    (match_id, number, seat.player.user_id, record.guild_id, _DECK.dump_json(deck).decode())
                    for number, (seat, deck) in enumerate(zip(record.seats, decks, strict=True))
                ],
            )
            await run_all(sql, [_keep_spare(record), *_write(record, change, [change.frame])])
        self._database.expect(record.due_at)
        return record

    async def commit(
        self,
        record: MatchRecord,
        change: Change,
        seen: Delta,
        rated: RatedMatch | None = None,
        incident: Incident | None = None,
    ) -> None:
        """One press, in one transaction. `record` already counts the change."""
        statements = [*(incidents.add(incident) if incident else ()), *_write(record, change, seen)]
        async with self._database.transaction() as sql:
            await run_all(sql, statements)
            if record.finished:
                await histories.archive(sql, record.id)
            if rated:
                await self._ratings.put(sql, [rated])
        self._database.expect(record.due_at)

    async def checkpoint(self, match_id: int, number: int) -> bytes | None:
        rows = await self._database.run(
            "SELECT snapshot FROM checkpoints WHERE match_id = ? AND number = ?", match_id, number
        )
        return next((zlib.decompress(blob) for (blob,) in rows), None)

    async def save(self, record: MatchRecord, *, durable: bool = True, moved: bool = False) -> None:
        """`moved` says that its board is somewhere new."""
        spare = [_keep_spare(record)] if moved and not record.finished else []
        await self._database.write(_put(record, None), *spare, durable=durable)
        self._database.expect(record.due_at)

    async def load(self, match_id: int) -> Stored | None:
        rows = await self._database.run(f"SELECT {_RECORD}, snapshot FROM matches WHERE id = ?", match_id)
        if not rows:
            return None
        _, text, snapshot = rows[0]
        if record := _record(match_id, text):
            return Stored(record, snapshot, None)
        return Stored(await self._spare(match_id), snapshot, text)

    async def _spare(self, match_id: int) -> MatchRecord | None:
        rows = await self._database.run(
            """SELECT CAST(spare.record AS BLOB), number, events
            FROM spare_records AS spare JOIN stills USING (match_id)
            WHERE match_id = ? ORDER BY number DESC LIMIT 1""",
            match_id,
        )
        if not rows or (record := _record(match_id, rows[0][0])) is None:
            return None
        # The spare is older than the snapshot, so what may have ended since is dropped.
        return record.with_delivery(calls={}).but(
            changes=rows[0][1],
            events=rows[0][2],
            undoable=(),
            takeback=None,
            draw_offer=None,
            holds=(),
            held_since=None,
            unreachable_since=None,
            calls=(),
            incident=None,
        )

    async def _read(self, query: str, *parameters: Any) -> list[MatchRecord]:
        """One damaged record must not spoil a list."""
        rows = await self._database.run(f"SELECT {_RECORD} FROM {query}", *parameters)
        records = [_record(match_id, text) or await self._spare(match_id) for match_id, text in rows]
        return [record for record in records if record]

    async def records(self, match_ids: Sequence[int]) -> dict[int, MatchRecord]:
        query = "matches WHERE id IN (SELECT value FROM json_each(?))"
        return {record.id: record for record in await self._read(query, json.dumps(match_ids))}

    async def latest(
        self, guild_id: int, most: int, *, finished: bool, skip: int = 0, user_id: int | None = None
    ) -> list[MatchRecord]:
        query = (
            "matches WHERE guild_id = ?1 AND finished = ?2 AND ?3 IS NULL ORDER BY id"
            if user_id is None
            else """seats CROSS JOIN matches ON id = match_id
            WHERE seats.guild_id = ?1 AND seats.finished = ?2 AND user_id = ?3 ORDER BY match_id"""
        )
        return await self._read(f"{query} DESC LIMIT ?4 OFFSET ?5", guild_id, finished, user_id, most, skip)

    async def decks(self, match_id: int) -> list[Deck]:
        rows = await self._database.run("SELECT deck FROM seats WHERE match_id = ? ORDER BY seat", match_id)
        return [_DECK.validate_json(deck) for (deck,) in rows]

    async def under_way(self, guild_id: int, user_id: int) -> list[MatchRecord]:
        """Oldest first."""
        return (await self.latest(guild_id, MOST_UNDER_WAY, finished=False, user_id=user_id))[::-1]

    async def due(self, now: float, most: int) -> list[int]:
        """Those whose time has come. Any places left go to those of `make_due`, newest first."""
        rows = await self._database.run(
            "SELECT id FROM matches WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, most
        )
        for pace, below in list(self._to_catch_up.items()):
            if places := most - len(rows):
                more = await self._database.run(
                    """SELECT id FROM matches WHERE pace = ? AND NOT finished AND id < ?
                    AND due_at IS NOT NULL ORDER BY id DESC LIMIT ?""",
                    *(pace, below, places),
                )
                rows += more
                if len(more) < places:
                    del self._to_catch_up[pace]
                else:
                    self._to_catch_up[pace] = more[-1][0]
        self._database.catching_up = bool(self._to_catch_up)
        return list(dict.fromkeys(match_id for (match_id,) in rows))

    async def is_latest_in_its_channel(self, record: MatchRecord) -> bool:
        return not await self._database.run(
            """SELECT 1 FROM matches WHERE id > ? AND guild_id = ?
            AND coalesce(record ->> '$.delivery.channel_id', record ->> 'channel_id') = ? LIMIT 1""",
            record.id,
            record.guild_id,
            record.delivery.channel_id,
        )

    async def postpone(self, match_id: int, until: float | None) -> None:
        """With None it is not due until it next changes. One that is not due at all is left so."""
        await self._database.run(
            "UPDATE matches SET due_at = ? WHERE id = ? AND due_at IS NOT NULL", until, match_id
        )
        self._database.expect(until)

    async def make_due(self, pace: Pace, now: float) -> None:
        """Have the scheduler visit each match of this pace once, as it finds time. No row is written."""
        self._to_catch_up[pace] = math.inf
        self._database.catching_up = True
        self._database.expect(now)
