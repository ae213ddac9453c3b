"""A match's history: rows while it is being played, and one compressed archive once it is over."""

import asyncio
import json
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, cast

import aiosqlite

from bot.records import MatchRecord
from bot.store.database import Repository, Statement, run_all
from rules.core.engine.events import UNKNOWN, Cause, Event, LogKind, Reason
from rules.runner.deltas import Delta, patched
from rules.runner.match_runner import Change
from rules.runner.replays import ReplayFrame

_TABLES = {
    "events": "SELECT beat, public, secret, owner, cause FROM events WHERE match_id = ? ORDER BY number",
    "stills": "SELECT events, delta FROM stills WHERE match_id = ? ORDER BY number",
    "moves": "SELECT seat, sequence, first_event, answers FROM moves WHERE match_id = ? ORDER BY 1, 2",
}
_POSITIONS = """SELECT snapshot FROM stills LEFT JOIN positions USING (match_id, number)
    WHERE match_id = ? ORDER BY number"""
_EVENTS_A_STATEMENT = 500


class History(NamedTuple):
    events: list[Event]
    stills: list[tuple[int, Delta]]
    moves: list[Any]


def _compact(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def _events(rows: list[Any]) -> list[Event]:
    """An archive from before causes were kept has rows without one."""
    return [
        Event(LogKind(kind), public, secret, owner, *_cause(*cause))
        for kind, public, secret, owner, *cause in rows
    ]


@lru_cache(maxsize=4096)
def _cause(stored: str | None = None) -> tuple[Cause, tuple[Reason, ...]]:
    """It is stored as one list: the cause's fields, and then each reason."""
    if not stored:
        return UNKNOWN, ()
    source, card, entries, about, *reasons = json.loads(stored)
    return Cause(source, card, entries, tuple(about)), tuple(Reason(*each) for each in reasons)


def add(record: MatchRecord, change: Change, seen: Delta) -> Iterator[Statement]:
    """`record` already counts the change."""
    first_event = record.events - len(change.events)
    yield "INSERT INTO stills VALUES (?, ?, ?, ?)", (record.id, record.changes, record.events, _compact(seen))
    rows = [
        (
            record.id,
            n,
            e.kind,
            e.public,
            e.secret,
            e.owner,
            _compact((*e.cause, *e.reasons)) if any(e.cause) else None,
        )
        for n, e in enumerate(change.events, first_event)
    ]
    for start in range(0, len(rows), _EVENTS_A_STATEMENT):
        some = rows[start : start + _EVENTS_A_STATEMENT]
        places = ", ".join(["(?, ?, ?, ?, ?, ?, ?)"] * len(some))
        yield f"INSERT INTO events VALUES {places}", list(chain(*some))
    if change.answers:
        yield (
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
            (record.id, change.seat, change.sequence, first_event, _compact(change.answers)),
        )


def _packed_together(rows: Iterable[Any]) -> bytes:
    """Each is much like the one before. A damaged one is left out, so that the match can still end."""
    snapshots = []
    for (packed,) in rows:
        try:
            snapshots.append(zlib.decompress(packed) if packed else b"")
        except zlib.error:
            snapshots.append(b"")
    return zlib.compress(b"\0".join(snapshots))


async def archive(sql: aiosqlite.Connection, match_id: int) -> None:
    whole = {table: await sql.execute_fetchall(query, (match_id,)) for table, query in _TABLES.items()}
    packed = await asyncio.to_thread(zlib.compress, _compact(whole).encode())
    deletions = [
        (f"DELETE FROM {table} WHERE match_id = ?", (match_id,)) for table in (*_TABLES, "positions")
    ]
    positions = await asyncio.to_thread(_packed_together, await sql.execute_fetchall(_POSITIONS, (match_id,)))
    await run_all(
        sql,
        [
            *deletions,
            ("INSERT INTO archives VALUES (?, ?)", (match_id, packed)),
            ("INSERT INTO archived_positions VALUES (?, ?)", (match_id, positions)),
        ],
    )


class HistoryStore(Repository):
    async def events(self, match_id: int, start: int = 0) -> list[Event]:
        rows = await self._database.run(
            """SELECT beat, public, secret, owner, cause FROM events
            WHERE match_id = ? AND number >= ? ORDER BY number""",
            match_id,
            start,
        )
        return _events(rows or (await self._archive(match_id)).get("events", [])[max(0, start) :])

    async def events_before(self, match_id: int, change: int) -> int:
        rows = await self._database.run(
            "SELECT events FROM stills WHERE match_id = ? AND number < ? ORDER BY number DESC LIMIT 1",
            match_id,
            change,
        )
        return next((count for (count,) in rows), 0)

    async def archived(self, match_id: int) -> History:
        whole = await self._archive(match_id)
        stills = [(count, json.loads(change)) for count, change in whole.get("stills", [])]
        return History(_events(whole.get("events", [])), stills, whole.get("moves", []))

    async def positions(self, match_id: int) -> list[bytes]:
        """A finished match's snapshot for each still. It is empty where none was kept."""
        rows = await self._database.run(
            "SELECT positions FROM archived_positions WHERE match_id = ?", match_id
        )
        return next((zlib.decompress(blob).split(b"\0") for (blob,) in rows), [])

    async def last_frame(self, match_id: int) -> ReplayFrame:
        rows = await self._database.run(_TABLES["stills"], match_id)
        frame: Any = None
        for _, change in rows or (await self._archive(match_id))["stills"]:
            frame = patched(frame, json.loads(change))
        return cast(ReplayFrame, frame)

    async def _archive(self, match_id: int) -> dict[str, list[Any]]:
        rows = await self._database.run("SELECT archive FROM archives WHERE match_id = ?", match_id)
        return next((json.loads(zlib.decompress(blob)) for (blob,) in rows), {})
