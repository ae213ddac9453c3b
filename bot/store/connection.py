"""The thread that talks to SQLite, and what its failures mean to a player."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic, sleep
from typing import TypeVar

import aiosqlite

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

LOCK_PATIENCE = 1.0
"""Seconds to wait for another program's lock."""
IMPATIENT_FOR = 5.0
"""After a wait in vain nobody waits for this long, or each press in a queue would add a wait of its own."""
_POLL = 0.02

_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_FULL: "is out of disk space",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_IOERR: "is on a disk that is full or failing",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_NOTADB: "is damaged",
}

# At DEBUG it logs each statement's values, and so hands.
logging.getLogger("aiosqlite").setLevel(logging.INFO)


def _code(error: sqlite3.Error) -> int:
    code: int = getattr(error, "sqlite_errorcode", 0)
    return code & 0xFF


def cause_of(error: sqlite3.Error) -> str | None:
    """What ails the database, or None if the fault is in the statement."""
    return _CAUSES.get(_code(error))


def roll_back(sql: sqlite3.Connection) -> None:
    """A failure must not hide the error that led here. `Connection.alone` tries again."""
    with suppress(sqlite3.Error):
        sql.rollback()


class Connection(aiosqlite.Connection):
    """Adds jobs: functions that run whole in the connection's thread, for the price of one trip there."""

    def __init__(self, path: Path) -> None:
        super().__init__(partial(sqlite3.connect, path, isolation_level=None), iter_chunk_size=64)
        self._impatient_until = 0.0
        self._durable = True

    async def call(self, job: Job[T]) -> T:
        """A job cannot be called back from the thread, so its caller must learn how it ended.

        A cancellation meanwhile is therefore put off until the task next waits. By then it has brought
        its memory into line with what was stored.
        """
        outcome: Future[T] = Future()

        def work(sql: sqlite3.Connection) -> None:
            if not outcome.done():
                try:
                    outcome.set_result(job(sql))
                except Exception as error:  # noqa: BLE001
                    outcome.set_exception(error)

        cancelled = False
        while not outcome.done():
            try:
                await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
            except asyncio.CancelledError:
                cancelled = True
        if cancelled and (task := asyncio.current_task()):
            task.uncancel()
            task.cancel()
        return outcome.result()

    async def alone(self, job: Job[T], *, durable: bool = True) -> T:
        """A job that is no part of an open transaction. It is tried again while the database is locked."""
        return await self.call(partial(self._patiently, job, durable))

    def _patiently(self, job: Job[T], durable: bool, sql: sqlite3.Connection) -> T:
        sql.rollback()  # does nothing, unless an earlier one failed
        if durable != self._durable:
            sql.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._durable = durable
        give_up_at = monotonic() + (LOCK_PATIENCE if monotonic() >= self._impatient_until else 0)
        while True:
            try:
                return job(sql)
            except sqlite3.Error as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
                if monotonic() >= give_up_at:
                    self._impatient_until = monotonic() + IMPATIENT_FOR
                    raise
            sleep(_POLL)
