"""Whether a database is fit to run on. Each check says what it found, or raises. None changes any data."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.paths import own_files
from bot.store import files
from bot.store.files import DatabaseError

OLDEST_SQLITE = (3, 37, 0)
"""The first with STRICT tables."""
SPARE_BYTES = 100_000_000


def library(_path: Path) -> str:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseError(f"{sqlite3.sqlite_version} is older than {'.'.join(map(str, OLDEST_SQLITE))}")
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.executescript("CREATE VIRTUAL TABLE words USING fts5(text); SELECT * FROM json_each('[]')")
    return f"{sqlite3.sqlite_version}, with FTS5 and JSON"


def version(path: Path) -> str:
    if not path.exists():
        return f"{path} will be made at the first start"
    has, wanted = files.version_of(path), len(files.migrations())
    return f"{has}" if has == wanted else f"{has}, to be backed up and brought to {wanted} at the next start"


def integrity(path: Path) -> str:
    if not path.exists():
        return "nothing to check yet"
    with files.reading(path) as sql:
        if damage := files.damage_in(sql):
            raise DatabaseError(f"{damage}. Restore a backup")
        if orphan := sql.execute("PRAGMA foreign_key_check").fetchone():
            raise DatabaseError(f"a row of {orphan[0]} belongs to one of {orphan[2]} that is gone")
    return "sound"


def _folder(path: Path) -> Path:
    return next(folder for folder in path.resolve().parents if folder.exists())


def writable(path: Path) -> str:
    folder = _folder(path)
    if not folder.is_dir():
        raise DatabaseError(f"{folder} is not a folder")
    for each in (folder, *own_files(path)):
        if each.exists() and not os.access(each, os.W_OK):
            raise DatabaseError(f"this user cannot write to {each}")
    return "yes"


def free_space(path: Path) -> str:
    """An upgrade begins with a copy of the whole file."""
    free = shutil.disk_usage(_folder(path)).free
    needed = SPARE_BYTES + (path.stat().st_size if path.exists() else 0)
    if free < needed:
        raise DatabaseError(f"{free / 1e6:,.0f} MB, and an upgrade needs {needed / 1e6:,.0f} MB")
    return f"{free / 1e6:,.0f} MB"
