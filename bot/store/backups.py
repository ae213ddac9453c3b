"""Automatic backups: where they are kept, and when they expire. Every function here blocks."""

import re
import shlex
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from bot.records.clock import DAY, MINUTE
from bot.store import files
from bot.store.files import DatabaseError

DAILY, REPLACED, UPGRADE, UNFINISHED = "daily", "replaced", "upgrade", "part"
OLDEST = 30 * DAY
DUE_AFTER = DAY - 30 * MINUTE
"""Just under a day, so that an hourly check makes the backup at the same hour each day."""

_STAMP = "%Y%m%d-%H%M%S"


class Copy(NamedTuple):
    made_at: float
    kind: str
    path: Path


def deletions_beside(copy: Path) -> Path:
    """Where the list of deletions is, if this is a file from a folder of backups."""
    return copy.parent / f"{copy.name.rsplit('.', 2)[0]}.deletions"


class Backups:
    def __init__(self, database: Path) -> None:
        self._database = database.resolve()
        self.folder = self._database.parent / "backups"
        self.deletions = self.folder / f"{self._database.name}.deletions"

    def new_path(self, kind: str, now: float) -> Path:
        self.folder.mkdir(0o700, exist_ok=True)
        stamp = datetime.fromtimestamp(now, UTC).strftime(_STAMP)
        path = self.folder / f"{self._database.name}.{stamp}.{kind}"
        return self.new_path(kind, now + 1) if path.exists() else path

    def _found(self) -> Iterator[Copy]:
        """Every backup file, including leftovers from SQLite or a crash, which get their suffix as `kind`."""
        name = re.escape(self._database.name)
        for path in self.folder.glob("*"):
            pattern = rf"{name}\.(\d{{8}}-\d{{6}})\.((?:{DAILY}|{REPLACED}|{UNFINISHED}).*)"
            if found := re.fullmatch(pattern, path.name):
                # The name has the time, since moving the folder to another disk resets its files' dates.
                made_at = datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC)
                yield Copy(made_at.timestamp(), found[2], path)
        for path in self._database.parent.glob("*.backup*"):
            if found := re.fullmatch(rf"{name}\.v\d+\.backup(.*)", path.name):
                yield Copy(path.stat().st_mtime, UPGRADE + found[1], path)

    def copies(self, *kinds: str) -> list[Copy]:
        """The complete backups, newest first."""
        wanted = kinds or (DAILY, REPLACED, UPGRADE)
        return sorted((each for each in self._found() if each.kind in wanted), reverse=True)

    def require_no_loss(self) -> None:
        """Refuses a database that was emptied or has vanished, so that it is not mistaken for a new one."""
        path, copies = self._database, self.copies(DAILY) or self.copies()
        exists = path.exists()
        emptied = exists and not path.stat().st_size
        if copies and (emptied or not files.version_of(path)):
            raise DatabaseError(
                f"the file is {'empty' if exists else 'missing'}, but it has backups. Bring the latest back "
                f"with `duelhall restore {shlex.quote(str(copies[0].path))}`, "
                "or name another file to start with no data"
            )
        if emptied:
            raise DatabaseError(
                "the file is empty. Bring a backup back with `duelhall restore FILE`, "
                "or delete the file to start with no data"
            )

    def back_up_if_due(
        self, keep: int, now: float, cancelled: Callable[[], bool] = lambda: False
    ) -> Path | None:
        """Makes today's backup if it is due, and returns it. If that fails, no older copy is deleted."""
        made = None
        try:
            if keep and not any(abs(now - each.made_at) < DUE_AFTER for each in self.copies(DAILY)):
                files.back_up(self._database, made := self.new_path(DAILY, now), cancelled)
            self._expire(keep, now)
        except (OSError, sqlite3.Error) as error:
            raise DatabaseError(str(error)) from error
        return made

    def _expire(self, keep: int, now: float) -> None:
        # A backup dated in the future by a wrong clock must not push out today's.
        kept = [each for each in self.copies(DAILY) if each.made_at <= now][:keep]
        cutoff = max(now - OLDEST, kept[-1].made_at if kept and len(kept) == keep else 0)
        for each in list(self._found()):
            if each.path.is_dir():
                shutil.rmtree(each.path)
            elif each.made_at < cutoff or each.path.suffix == f".{UNFINISHED}":
                each.path.unlink()
