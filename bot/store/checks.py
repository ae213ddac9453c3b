"""Read-only database health checks. Each returns what it found, or raises `DatabaseError`."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.records.clock import DAY, HOUR
from bot.runtime.paths import own_files
from bot.store import files
from bot.store.backups import DAILY, Backups
from bot.store.departures import SERVERS_WITH_DATA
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
    Backups(path).require_no_loss()
    if not path.exists():
        return f"{path} will be made at the first start"
    has, wanted = files.version_of(path), len(files.migrations())
    return f"{has}" if has == wanted else f"{has}, to be backed up and brought to {wanted} at the next start"


def integrity(path: Path) -> str:
    if not (path.exists() and path.stat().st_size):
        return "nothing to check yet"
    with files.reading(path) as sql:
        if damage := files.damage_in(sql):
            raise DatabaseError(f"{damage}. Restore a backup")
        if orphan := sql.execute("PRAGMA foreign_key_check").fetchone():
            raise DatabaseError(f"a row of {orphan[0]} belongs to one of {orphan[2]} that is gone")
    return "sound"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def contents(path: Path) -> str:
    servers = {guild_id for query in SERVERS_WITH_DATA for (guild_id,) in files.readable_rows(path, query)}
    matches = dict(files.readable_rows(path, "SELECT finished, count(*) FROM matches GROUP BY 1"))
    leagues = dict(files.readable_rows(path, "SELECT ended, count(*) FROM leagues GROUP BY 1"))
    return (
        f"{counted(len(servers), 'server')}, "
        f"{counted(sum(matches.values()), 'match', 'matches')} ({matches.get(0, 0):,} under way), "
        f"{counted(sum(leagues.values()), 'league')} ({leagues.get(0, 0):,} under way)"
    )


def last_backup(path: Path, *, wanted: bool) -> str:
    """An old backup is an error only if the database has been written to since."""
    if not (copies := Backups(path).copies(DAILY)):
        return "none yet. The bot makes one when it starts" if wanted else "none, as DUELHALL_BACKUPS is 0"
    made_at, _, latest = copies[0]
    age = max(0, time.time() - made_at)
    words = counted(int(age // DAY), "day") if age >= 2 * DAY else counted(int(age // HOUR), "hour")
    written_at = path.stat().st_mtime if path.exists() else 0
    if wanted and written_at - made_at > 2 * DAY:
        raise DatabaseError(
            f"{words} old. The bot makes one when it starts, or says in its log why it cannot"
        )
    return f"{words} old, {latest}"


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
    """A backup is a copy of the whole file."""
    free = shutil.disk_usage(_folder(path)).free
    needed = SPARE_BYTES + (path.stat().st_size if path.exists() else 0)
    if free < needed:
        raise DatabaseError(f"{free / 1e6:,.0f} MB, and a backup needs {needed / 1e6:,.0f} MB")
    return f"{free / 1e6:,.0f} MB"
