"""The connection, its transactions and the numbered migrations."""

import asyncio
import logging
import math
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from bot.errors import StorageError
from bot.paths import beside
from bot.store import files
from bot.store.connection import Connection, Job, T, cause_of, roll_back
from bot.store.files import DatabaseError

__all__ = ["Database", "DatabaseError"]

log = logging.getLogger(__name__)

WARN_EVERY = 600
"""Seconds between warnings of one cause."""

# FULL flushes the log at each commit, so what was shown outlives a power cut. macOS needs fullfsync for that.
_SETTINGS = """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216"""


def _atomically(job: Job[T], sql: sqlite3.Connection) -> T:
    try:
        sql.execute("BEGIN IMMEDIATE")
        result = job(sql)
        sql.commit()
    except BaseException:
        roll_back(sql)
        raise
    return result


class Database:
    """Whatever fails for want of a usable disk raises `StorageError`, and has changed nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.next_due = -math.inf
        """No row is due before this, so a sweep that comes sooner need not look."""
        self.catching_up = False
        """The sweep has work to do though no row is due."""
        self.on_failure: Callable[[], None] = lambda: None
        """Called before each `StorageError` for want of a usable disk."""
        self._connection: Connection | None = None
        self._lock: sqlite3.Connection | None = None
        self._warned_at: dict[str, float] = {}
        # One connection serves everyone, so a read must not land inside another task's transaction.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = files.take_lock(self.path)
            version = files.version_of(self.path)
            if not self.path.exists():
                self.path.touch(files.OWNER_ONLY)  # it holds hands, and SQLite gives its log the same mode
            self._connection = Connection(self.path)
            await self._connection
            await self._connection.call(partial(self._migrate, version))
        except (OSError, sqlite3.Error, DatabaseError) as error:
            await self.close()
            raise DatabaseError(f"Cannot open the database {self.path}: {error}.") from error

    def _migrate(self, version: int, sql: sqlite3.Connection) -> None:
        """All or none, so that the release before can still open the file if one fails."""
        scripts = files.migrations()
        if 0 < version < len(scripts):
            files.back_up(self.path, beside(self.path, f".v{version}.backup"))
        sql.executescript(_SETTINGS)
        # The version is written even if it stays, which finds a read-only file before a player does.
        pending = ";\n".join(scripts[version:])
        sql.executescript(f"BEGIN IMMEDIATE; {pending};\nPRAGMA user_version = {len(scripts)}; COMMIT")
        sql.execute("PRAGMA busy_timeout = 0")  # from here on the connection does its own waiting

    async def close(self) -> None:
        async with self._turn:
            connection, self._connection = self._connection, None
            try:
                if connection is not None:
                    await connection.close()
            finally:
                if self._lock is not None:
                    self._lock.close()

    @asynccontextmanager
    async def _my_turn(self) -> AsyncIterator[Connection]:
        if (task := asyncio.current_task()) and task.cancelling():
            await asyncio.sleep(0)  # a cancellation that the last job put off lands here
        async with self._turn:
            if self._connection is None:
                raise StorageError("I am not running just now, so nothing was changed. Try again shortly.")
            yield self._connection

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if (cause := cause_of(error)) is None:
                raise
            if monotonic() - self._warned_at.get(cause, -math.inf) >= WARN_EVERY:
                self._warned_at[cause] = monotonic()
                log.warning("Refusing changes, as the database %s %s (%s).", self.path, cause, error)
            self.on_failure()
            raise StorageError(
                f"My database {cause}, so nothing was changed. "
                "Try again shortly, and tell whoever hosts me if it goes on."
            ) from error

    async def _alone(self, job: Job[T], *, durable: bool = True) -> T:
        async with self._my_turn() as connection:
            pass
        # The job is queued before any other task runs, and the thread keeps the order from there.
        with self._refusing():
            return await connection.alone(job, durable=durable)

    async def run(self, sql: str, *parameters: Any) -> list[Any]:
        """One statement, as a transaction of its own. Returns its rows."""
        return await self._alone(lambda connection: connection.execute(sql, parameters).fetchall())

    async def write(self, job: Job[T], *, durable: bool = True) -> T:
        """A whole transaction in one trip to the thread. A power cut may undo one that is not `durable`."""
        return await self._alone(partial(_atomically, job), durable=durable)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """For work that has to wait between statements. Everyone else waits for it."""
        async with self._my_turn() as connection:
            with self._refusing():
                try:
                    await connection.alone(lambda sql: sql.execute("BEGIN IMMEDIATE").close())
                    yield connection
                    await connection.call(sqlite3.Connection.commit)
                except BaseException:
                    await connection.call(roll_back)
                    raise

    def expect(self, due_at: float | None) -> None:
        """Call after writing a row's `due_at`."""
        if due_at is not None:
            self.next_due = min(self.next_due, due_at)

    async def find_next_due(self) -> None:
        ((due_at,),) = await self.run(
            """SELECT min(due_at) FROM (
                SELECT min(due_at) AS due_at FROM matches WHERE due_at IS NOT NULL
                UNION ALL SELECT min(due_at) FROM leagues WHERE due_at IS NOT NULL
                UNION ALL SELECT min(due_at) FROM challenges)"""
        )
        self.next_due = -math.inf if self.catching_up else math.inf if due_at is None else due_at
