"""The connection, its transactions and the numbered migrations."""

import asyncio
import logging
import math
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any

import aiosqlite

from bot.errors import StorageError
from bot.runtime.paths import beside
from bot.store import files
from bot.store.backups import Backups
from bot.store.files import DatabaseError

__all__ = ["Database", "DatabaseError", "Statement", "run_all"]

log = logging.getLogger(__name__)
# At DEBUG, aiosqlite logs each statement's values, which include hands.
logging.getLogger("aiosqlite").setLevel(logging.INFO)

Statement = tuple[str, Sequence[Any]]

WARN_EVERY = 600
"""Seconds between warnings of one cause."""
LOCK_PATIENCE = 1.0
"""Seconds to wait for another program's lock."""
CHECKPOINT_TRIES = 10
IMPATIENT_FOR = 5.0
"""Seconds without waiting for locks after a wait fails, so that queued presses do not each wait."""

# FULL flushes the log at each commit, so what was shown outlives a power cut. macOS needs fullfsync for that.
_SETTINGS = """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 16777216"""

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_FULL: "is out of disk space",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_IOERR: "is on a disk that is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_NOTADB: "is damaged",
}


async def run_all(sql: aiosqlite.Connection, statements: Iterable[Statement]) -> None:
    """Runs statements in order, in a transaction. Queues them together, as awaits are slow under load."""
    running = [sql.execute_fetchall(*statement) for statement in statements]
    for outcome in await asyncio.gather(*running, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


async def _commit(sql: aiosqlite.Connection) -> None:
    """Commits, shielded from cancellation: a commit cannot be undone, so the caller must see the result.

    A cancellation is delayed until the task's next await. By then the caller has updated its in-memory
    state to match what was stored.
    """
    committing, cancelled = asyncio.ensure_future(sql.commit()), False
    while not committing.done():
        try:
            await asyncio.wait([committing])
        except asyncio.CancelledError:
            cancelled = True
    if cancelled and (task := asyncio.current_task()):
        task.uncancel()
        task.cancel()
    committing.result()


class Database:
    """A failure of the disk or the file lock raises `StorageError`, and changes nothing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.next_due = -math.inf
        """No row is due before this, so an earlier scheduler tick can skip its query."""
        self.catching_up = False
        """The scheduler has work to do even though no row is due."""
        self.on_failure: Callable[[], None] = lambda: None
        """Called before each `StorageError` that the disk or the file lock causes."""
        self._connection: aiosqlite.Connection | None = None
        self._lock: sqlite3.Connection | None = None
        self._warned_at: dict[str, float] = {}
        self._impatient_until = -math.inf
        # One connection serves everyone, so a read must not land inside another task's transaction.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        is_new = False
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock = files.take_lock(self.path)
            Backups(self.path).require_no_loss()
            version = files.version_of(self.path)
            if is_new := not self.path.exists():
                self.path.touch(files.OWNER_ONLY)  # it holds hands, and SQLite gives its log the same mode
            # If a full disk ends a transaction, the statements queued behind must not commit one by one.
            self._connection = await aiosqlite.connect(self.path, isolation_level="IMMEDIATE")
            await self._migrate(self._connection, version)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            if is_new:  # otherwise the next start would refuse the empty file
                self.path.unlink(missing_ok=True)
            await self.close()
            raise DatabaseError(f"Cannot open the database {self.path}: {error}.") from error

    async def _migrate(self, sql: aiosqlite.Connection, version: int) -> None:
        """Applies all migrations or none, so that the previous release can open the file if one fails."""
        scripts = files.migrations()
        if 0 < version < len(scripts):
            await asyncio.to_thread(files.back_up, self.path, beside(self.path, f".v{version}.backup"))
        await sql.executescript(_SETTINGS)
        # The version is written even if it stays, which finds a read-only file before a player does.
        pending = ";\n".join(scripts[version:])
        await sql.executescript(f"BEGIN IMMEDIATE; {pending};\nPRAGMA user_version = {len(scripts)}; COMMIT")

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
    async def _my_turn(self) -> AsyncIterator[aiosqlite.Connection]:
        if (task := asyncio.current_task()) and task.cancelling():
            await asyncio.sleep(0)  # raises any cancellation that the last commit delayed
        async with self._turn:
            if (sql := self._connection) is None:
                raise StorageError("I am not running just now, so nothing was changed. Try again shortly.")
            with self._refusing():
                if sql.in_transaction:  # an earlier rollback failed
                    await sql.rollback()
                yield sql

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if (cause := _CAUSES.get(code)) is None:  # a bug in the statement, not a disk problem
                raise
            if code == sqlite3.SQLITE_BUSY:
                self._impatient_until = monotonic() + IMPATIENT_FOR
            if monotonic() - self._warned_at.get(cause, -math.inf) >= WARN_EVERY:
                self._warned_at[cause] = monotonic()
                log.warning("Refusing changes, as the database %s %s (%s).", self.path, cause, error)
            self.on_failure()
            raise StorageError(
                f"My database {cause}, so nothing was changed. "
                "Try again shortly, and tell the person who runs this bot if it keeps happening."
            ) from error

    async def run(self, statement: str, *parameters: Any) -> list[Any]:
        """One statement, as a transaction of its own. Returns its rows."""
        if not statement.startswith(("SELECT", "PRAGMA")):
            async with self.transaction() as sql:
                return list(await sql.execute_fetchall(statement, parameters))
        async with self._my_turn() as sql:
            pass
        # It is queued before any other task runs, and the connection's thread keeps the order from there.
        with self._refusing():
            return list(await sql.execute_fetchall(statement, parameters))

    async def scan(self, query: str, *parameters: Any) -> list[Any]:
        """A read that may be long. It has a connection of its own, so nobody waits for it."""
        with self._refusing():
            async with aiosqlite.connect(files.read_only(self.path), uri=True) as sql:
                return list(await sql.execute_fetchall(query, parameters))

    async def truncate_wal(self) -> None:
        """Empties the write-ahead log, which still holds the old pages after a deletion.

        That fails during a long read, such as a backup. The hourly backup check tries again.
        """
        for _ in range(CHECKPOINT_TRIES):
            async with self._my_turn() as sql:
                await sql.execute_fetchall("PRAGMA busy_timeout = 0")
                ((busy, _, _),) = await sql.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            if not busy:
                return
            await asyncio.sleep(LOCK_PATIENCE / CHECKPOINT_TRIES)

    async def write(self, *statements: Statement, durable: bool = True) -> None:
        async with self.transaction(durable=durable) as sql:
            await run_all(sql, statements)

    @asynccontextmanager
    async def transaction(self, *, durable: bool = True) -> AsyncIterator[aiosqlite.Connection]:
        """Everyone else waits for it, so keep it short. A power cut may undo one that is not `durable`."""
        async with self._my_turn() as sql:
            patience = LOCK_PATIENCE if monotonic() >= self._impatient_until else 0
            try:
                await sql.executescript(
                    f"""PRAGMA busy_timeout = {patience * 1000:.0f};
                    PRAGMA synchronous = {"FULL" if durable else "NORMAL"}; BEGIN IMMEDIATE"""
                )
                yield sql
                await _commit(sql)
            except BaseException:
                # A failed rollback must not hide the first error, and the next use retries it.
                with suppress(sqlite3.Error):
                    await sql.rollback()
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


class Repository:
    """The base of the classes that hold one feature's queries."""

    def __init__(self, database: Database) -> None:
        self._database = database
