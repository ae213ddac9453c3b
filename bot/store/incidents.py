"""Faults that stopped a match."""

import sqlite3
from collections.abc import Iterator

from bot.records.incidents import Incident
from bot.store.database import Repository, Statement

KEPT_FOR_A_MATCH = 20
"""Its first and its latest, however often it is resumed into the same fault."""


def add(incident: Incident) -> Iterator[Statement]:
    yield (
        """DELETE FROM incidents WHERE id IN
        (SELECT id FROM incidents WHERE match_id = ? ORDER BY id LIMIT -1 OFFSET ?)""",
        (incident.match_id, KEPT_FOR_A_MATCH - 1),
    )
    yield (
        "INSERT INTO incidents (reference, match_id, record, snapshot) VALUES (?, ?, ?, ?)",
        (incident.reference, incident.match_id, incident.model_dump_json(), incident.packed_snapshot),
    )


def latest(sql: sqlite3.Connection, most: int) -> list[Incident]:
    rows = sql.execute("SELECT record FROM incidents ORDER BY id DESC LIMIT ?", (most,))
    return [Incident.model_validate_json(record) for (record,) in rows]


def find(sql: sqlite3.Connection, reference: str) -> Incident | None:
    row = sql.execute("SELECT record, snapshot FROM incidents WHERE reference = ?", (reference,)).fetchone()
    return Incident.model_validate_json(row[0]).but(packed_snapshot=row[1]) if row else None


def sources(sql: sqlite3.Connection, incident: Incident) -> list[str]:
    """Of its card sets, as far as they are there."""
    query = "SELECT source FROM card_sets WHERE digest = ?"
    return [source for digest in incident.sets for (source,) in sql.execute(query, (digest,))]


class IncidentStore(Repository):
    async def add(self, incident: Incident) -> None:
        await self._database.write(*add(incident))
