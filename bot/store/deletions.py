"""Whose data has been deleted, so that a restore can delete it again. No id is kept, only salted hashes.

The list is in the database, so each backup records which deletions it already includes.
It is also in a small file in the backup folder, which survives the loss of the database.
"""

import asyncio
import hashlib
import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from bot.errors import StorageError
from bot.store import files
from bot.store.backups import Backups
from bot.store.database import Database

Deletions = dict[bytes, bytes]
"""Digests, by their salts."""

MEMBER, SERVER = "member", "server"

_ADD = "INSERT OR IGNORE INTO deletions VALUES (?, ?)"


def _digest(salt: bytes, kind: str, discord_id: int) -> bytes:
    return hashlib.sha256(salt + f"{kind} {discord_id}".encode()).digest()


def among(deletions: Deletions, kind: str, ids: Iterable[int]) -> list[int]:
    return [
        each for each in ids if any(_digest(salt, kind, each) == digest for salt, digest in deletions.items())
    ]


def read(*paths: Path) -> Deletions:
    return dict(
        row for path in paths for row in files.readable_rows(path, "SELECT salt, digest FROM deletions")
    )


def write(path: Path, deletions: Deletions) -> None:
    """Adds deletions to the file. The whole file is rewritten, which repairs a damaged one."""
    path.parent.mkdir(0o700, exist_ok=True)
    (draft := path.with_name(f"{path.name}.new")).unlink(missing_ok=True)
    draft.touch(files.OWNER_ONLY)
    with closing(sqlite3.connect(draft)) as sql, sql:
        sql.execute("CREATE TABLE deletions (salt BLOB PRIMARY KEY, digest BLOB NOT NULL)")
        sql.executemany(_ADD, (read(path) | deletions).items())
    draft.replace(path)
    files.flush(path.parent)


class DeletionStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._writing = asyncio.Lock()

    async def add(self, deletions: Deletions) -> None:
        await self._database.write(*((_ADD, each) for each in deletions.items()))

    async def note(self, kind: str, discord_id: int) -> None:
        """Call it after the data has been deleted."""
        salt = secrets.token_bytes(16)
        await self.add({salt: _digest(salt, kind, discord_id)})
        path = self._database.path
        async with self._writing:
            try:
                await asyncio.to_thread(lambda: write(Backups(path).deletions, read(path)))
            except (OSError, sqlite3.Error) as error:
                raise StorageError("I cannot write to my backups folder. Try again shortly.") from error
