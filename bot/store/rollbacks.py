"""Records a restore: the ids that must not be reused, and the span of time that it undid."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.store.database import Database

_IDS_BEGAN = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


class RollbackStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._spans: list[tuple[float, float]] = []

    async def add(self, last_ids: Mapping[str, int], now: float) -> None:
        """Marks a backup as restored. `last_ids` are the replaced database's highest ids, by table.

        That database may be lost, so ids also skip to a count of seconds, which grows faster than they do.
        """
        run = self._database.run
        own = dict(await run("SELECT name, seq FROM sqlite_sequence"))
        tables = await run("SELECT name FROM sqlite_schema WHERE sql LIKE '%PRIMARY KEY AUTOINCREMENT%'")
        skipped = [
            (name, max(own.get(name, 0), last_ids.get(name, 0), int(now - _IDS_BEGAN))) for (name,) in tables
        ]
        await self._database.write(
            ("DELETE FROM sqlite_sequence", ()),
            *(("INSERT INTO sqlite_sequence VALUES (?, ?)", each) for each in skipped),
            # A file's date cannot be trusted, but the backup is surely no older than its last post.
            ("INSERT INTO rollbacks SELECT coalesce(max(at), 0), NULL FROM tried_posts", ()),
            ("UPDATE leagues SET due_at = 0 WHERE NOT ended", ()),
        )

    async def load(self, now: float) -> None:
        """Call it at startup, which ends the latest undone span."""
        await self._database.run("UPDATE rollbacks SET until = ? WHERE until IS NULL", now)
        self._spans = await self._database.run("SELECT since, until FROM rollbacks")

    def undid(self, moment: float) -> bool:
        return any(since <= moment < until for since, until in self._spans)
