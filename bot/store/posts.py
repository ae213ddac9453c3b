"""When each public message was last tried, since a try can land though nobody hears that it did."""

from bot.store.database import Database

KEPT_FOR = 24 * 60 * 60
"""Seconds of the bot's own time. A post that fails is tried again far sooner."""


class PostStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_tried(self, digest: str) -> float | None:
        rows = await self._database.run("SELECT at FROM tried_posts WHERE digest = ?", digest)
        return rows[0][0] if rows else None

    async def note_try(self, digest: str, at: float, now: float) -> None:
        """`at` is a Unix time, and `now` the bot's own."""
        await self._database.write(
            ("DELETE FROM tried_posts WHERE forget_at < ?", (now,)),
            ("REPLACE INTO tried_posts VALUES (?, ?, ?)", (digest, at, now + KEPT_FOR)),
        )
