"""The database as a file: its lock, its version and its copies. Every function here blocks."""

import os
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

from bot.runtime.paths import beside, own_files

_FIRST_TABLES = {"matches", "seats", "moves"}
_DATA_TABLES = ("matches", "leagues", "decks", "players", "servers", "server_sets", "rulings")
OWNER_ONLY = 0o600
_PAGES_A_STEP = 250


class DatabaseError(Exception):
    """The database cannot be opened or copied. The message is for the host."""


class InUseError(DatabaseError):
    def __init__(self) -> None:
        super().__init__("another Duelhall process is using it")


def migrations() -> list[str]:
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda path: path.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def read_only(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def reading(path: Path) -> closing[sqlite3.Connection]:
    """A read-only connection. It does not even checkpoint the write-ahead log."""
    if not path.is_file():
        raise DatabaseError("there is no such database")
    if not path.stat().st_size:
        raise DatabaseError("the file is empty")
    return closing(sqlite3.connect(read_only(path), uri=True))


def take_lock(path: Path) -> sqlite3.Connection:
    """Locks the database until the connection closes or the process dies. SQLite's locks are portable."""
    lock = sqlite3.connect(beside(path, "-lock"), timeout=0, isolation_level=None, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUseError from None
        raise
    return lock


def readable_rows(path: Path, query: str) -> list[Any]:
    """The rows that can be read, from a file that may be missing, damaged or without the table."""
    rows = []
    with suppress(OSError, sqlite3.Error, DatabaseError), reading(path) as sql:
        for row in sql.execute(query):
            rows.append(row)  # noqa: PERF402 - those before a damaged page are kept
    return rows


def flush(path: Path) -> None:
    """Syncs a folder, or a file that SQLite does not have open, to the disk."""
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def version_of(path: Path) -> int:
    """The number of migrations applied. Refuses a newer release's file, or another program's."""
    if not path.exists():
        return 0
    with reading(path) as sql:
        version: int = sql.execute("PRAGMA user_version").fetchone()[0]
        names = {name for (name,) in sql.execute("SELECT name FROM sqlite_schema")}
    if version > len(migrations()):
        raise DatabaseError("it was written by a newer release of Duelhall")
    if (version or names) and not (version > 0 and names >= _FIRST_TABLES):
        raise DatabaseError("it belongs to another program")
    return version


def damage_in(sql: sqlite3.Connection) -> str | None:
    (verdict,) = sql.execute("PRAGMA integrity_check(1)").fetchone()
    return None if verdict == "ok" else " ".join(verdict.split())


def _holds_data(path: Path) -> bool:
    return any(readable_rows(path, f"SELECT 1 FROM {table} LIMIT 1") for table in _DATA_TABLES)


def back_up(path: Path, target: Path, cancelled: Callable[[], bool] = lambda: False) -> None:
    """Copies a database that may be in use. `target` is replaced by a complete snapshot, or not at all."""
    if target.resolve() in own_files(path):
        raise DatabaseError("that is one of the database's own files")
    if (log := beside(target, "-wal")).exists() and log.stat().st_size:
        raise DatabaseError(f"{log.name} is beside it, so it is a database that is in use")
    with reading(path) as source:
        source.execute("BEGIN")  # or each write by the bot would start the copy again
        if not source.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
            raise DatabaseError("the database is empty")
        if _holds_data(target) and not _holds_data(path):
            raise DatabaseError("the database is empty, and the copy that it would replace is not")
        # Only its owner can read such a file, which suits one that holds hands.
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".part")

        def after_a_step(*_progress: int) -> None:
            if cancelled():
                raise DatabaseError("the copy was cancelled")
            os.fsync(handle)  # one large flush at the end would block the bot's own writes

        try:
            with closing(sqlite3.connect(name)) as copy:
                source.backup(copy, pages=_PAGES_A_STEP, progress=after_a_step)
                source.rollback()
                copy.execute("PRAGMA journal_mode = DELETE")
                copy.set_progress_handler(cancelled, 100_000)
                if damage := damage_in(copy):
                    raise DatabaseError(f"the database is damaged ({damage})")
            Path(name).replace(target)
            flush(target.parent)
        finally:
            os.close(handle)
            Path(name).unlink(missing_ok=True)
