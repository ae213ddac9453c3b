"""When each public message was last attempted, since a post can succeed though its reply is lost."""

from typing import NamedTuple

from bot.store.database import Repository

KEPT_FOR = 24 * 60 * 60
"""Seconds of `GameTime`. A failed post is retried far sooner."""


class Try(NamedTuple):
    at: float
    """A Unix time."""
    checksum: int
    """The checksum of a ping's text at that attempt."""


class PostStore(Repository):
    async def last_tried(self, digest: str) -> Try | None:
        rows = await self._database.run("SELECT at, checksum FROM tried_posts WHERE digest = ?", digest)
        return Try(*rows[0]) if rows else None

    async def note_try(self, digest: str, tried: Try, now: float) -> None:
        """`now` is in `GameTime`."""
        await self._database.write(
            ("DELETE FROM tried_posts WHERE forget_at < ?", (now,)),
            (
                "REPLACE INTO tried_posts VALUES (?, ?, ?, ?)",
                (digest, tried.at, now + KEPT_FOR, tried.checksum),
            ),
        )
