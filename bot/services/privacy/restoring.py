"""Restores a backup. It is prepared in a separate file first, so a failure changes nothing."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from bot.records import MatchRecord
from bot.runtime.in_flight import InFlightTasks
from bot.runtime.paths import beside, own_files
from bot.runtime.workers import Worker
from bot.services.game_time import GameTime
from bot.services.leagues.service import LeagueService
from bot.services.matches.computers import Computers
from bot.services.matches.registry import Matches
from bot.services.privacy.deletion import Privacy
from bot.services.privacy.departures import Departures
from bot.services.sets.server_cards import ServerCards
from bot.store import Store, deletions, files
from bot.store.backups import REPLACED, UNFINISHED, Backups, deletions_beside
from bot.store.files import DatabaseError
from rules.core.engine.state import SEATS

NOTE = "My host restored a backup, so any moves made after it are undone."


class Restored(NamedTuple):
    members: int
    """How many members' deletions were repeated."""
    servers: int
    replaced: Path | None


def _rolled_back(now: float, record: MatchRecord) -> MatchRecord:
    """Mentions the player to move again, because they may think that they have already moved."""
    for seat in SEATS:
        record = record.with_seat(seat, note=NOTE)
    return record.held(NOTE, now).released(NOTE, now).with_delivery(redraw_at=now)


async def _is_member(_guild_id: int, _user_id: int) -> bool:
    """A restore cannot ask Discord, so it assumes that nobody has left."""
    return True


async def _prepare(path: Path, known: deletions.Deletions, last_ids: dict[str, int]) -> tuple[int, int]:
    """Migrates a copy of the backup, and repeats the deletions made since it was taken."""
    had, store = deletions.read(path), Store(path)
    missed = {salt: digest for salt, digest in known.items() if salt not in had}
    game_time, server_cards = GameTime(store, time.time), ServerCards(store)
    matches = Matches(store, game_time, server_cards, Computers())
    leagues = LeagueService(store, game_time, server_cards, Worker(), _is_member)
    await store.open()
    try:
        await game_time.load()
        await store.rollbacks.add(last_ids, time.time())
        present = await store.departures.servers_with_data()
        servers = deletions.among(missed, deletions.SERVER, present)
        for guild_id in servers:
            await Departures(store, game_time, matches, leagues, server_cards).delete(guild_id)
            await store.departures.remove(guild_id)
        members = deletions.among(missed, deletions.MEMBER, await store.privacy.members())
        for user_id in members:
            await Privacy(store, matches, leagues, server_cards, InFlightTasks()).delete_again(user_id)
        await store.deletions.add(missed)
        for guild_id in present:
            for match_id in await store.departures.live_matches(guild_id):
                if match := await matches.find(match_id):
                    await match.update_record(partial(_rolled_back, game_time.now()), durable=False)
    finally:
        await store.close()
    return len(members), len(servers)


def _set_aside(database: Path, backups: Backups) -> Path | None:
    found = [ending for ending in ("", "-wal") if beside(database, ending).exists()]
    if not any(beside(database, ending).stat().st_size for ending in found):
        return None
    kept = backups.new_path(REPLACED, time.time())
    try:
        files.back_up(database, kept)
    except (sqlite3.Error, DatabaseError):  # it is damaged, so it is kept byte for byte
        for ending in found:
            beside(kept, ending).touch(files.OWNER_ONLY)
            files.flush(shutil.copyfile(beside(database, ending), beside(kept, ending)))
    return kept


def _checked_copy(backup: Path | BinaryIO, folder: Path) -> Path:
    if not isinstance(backup, Path):
        with (received := folder / "received").open("wb") as file:
            shutil.copyfileobj(backup, file)
        backup = received
    files.version_of(backup)
    files.back_up(backup, copy := folder / "copy")
    return copy


def restore(database: Path, backup: Path | BinaryIO) -> Restored:
    database, backups = database.resolve(), Backups(database)
    if isinstance(backup, Path) and backup.resolve() in own_files(database):
        raise DatabaseError("that is the database itself")
    database.parent.mkdir(parents=True, exist_ok=True)
    with closing(files.take_lock(database)):
        # A backup folder brought from another machine has its own list of deletions.
        brought = [deletions_beside(backup)] if isinstance(backup, Path) else []
        known = deletions.read(
            database, backups.deletions, *brought, *(each.path for each in backups.copies())
        )
        last_ids = dict(files.readable_rows(database, "SELECT name, seq FROM sqlite_sequence"))
        (folder := backups.new_path(UNFINISHED, time.time())).mkdir(0o700)
        try:
            copy = _checked_copy(backup, folder)
            members, servers = asyncio.run(_prepare(copy, known, last_ids))
            files.back_up(copy, ready := folder / "ready")  # merges it into one file, and checks it again
            deletions.write(backups.deletions, deletions.read(ready))
            replaced = _set_aside(database, backups)
            for ending in ("-wal", "-shm"):
                beside(database, ending).unlink(missing_ok=True)
            shutil.move(ready, database)
            files.flush(database.parent)
        finally:
            shutil.rmtree(folder)
    return Restored(members, servers, replaced)
