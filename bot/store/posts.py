"""When each public message was last tried, since a try can land though nobody hears that it did."""

from typing import NamedTuple

from bot.store.database import Database

KEPT_FOR = 24 * 60 * 60
"""Seconds of the bot's own time. A post that fails is tried again far sooner."""


class Try(NamedTuple):
    at: float
    """A Unix time."""
    checksum: int
    """Of a ping as it was then worded."""


class PostStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_tried(self, digest: str) -> Try | None:
        rows = await self._database.run("SELECT at, checksum FROM tried_posts WHERE digest = ?", digest)
        return Try(*rows[0]) if rows else None

    async def note_try(self, digest: str, tried: Try, now: float) -> None:
        """`now` is in the bot's own time."""
        await self._database.write(
            ("DELETE FROM tried_posts WHERE forget_at < ?", (now,)),
            (
                "REPLACE INTO tried_posts VALUES (?, ?, ?, ?)",
                (digest, tried.at, now + KEPT_FOR, tried.checksum),
            ),
        )
