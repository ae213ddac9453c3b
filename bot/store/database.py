"""The connection, its transactions and the numbered migrations."""

import asyncio
import math
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite


class DatabaseError(Exception):
    """The database cannot be opened. The message is for the host."""


def _migrations() -> list[str]:
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda path: path.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.next_due = -math.inf
        """No row is due before this, so a sweep that comes sooner need not look."""
        self._connection: aiosqlite.Connection | None = None
        # One connection serves everyone, so a read must not land inside another task's transaction.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = await aiosqlite.connect(self.path, isolation_level=None)
            await self._migrate(self._connection)
        except (OSError, sqlite3.Error, DatabaseError) as error:
            await self.close()
            raise DatabaseError(f"Cannot open the database {self.path}: {error}.") from error

    async def _migrate(self, connection: aiosqlite.Connection) -> None:
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
        scripts = _migrations()
        if version > len(scripts):
            raise DatabaseError("it was written by a newer release of Duelhall")
        await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;")
        for number, script in enumerate(scripts[version:], start=version + 1):
            await connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT;")

    async def close(self) -> None:
        async with self._turn:
            if self._connection is not None:
                await self._connection.close()
                self._connection = None

    @property
    def _open_connection(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise sqlite3.ProgrammingError("the database is not open")
        return self._connection

    async def run(self, sql: str, *parameters: Any) -> list[Any]:
        """One statement, as a transaction of its own. Returns its rows."""
        async with self._turn:
            return list(await self._open_connection.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            connection = self._open_connection
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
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
        self.next_due = math.inf if due_at is None else due_at
