"""Ties a database to one Discord application. Under another, all its servers would seem to have left."""

import logging
from collections.abc import Callable

from bot.store import files
from bot.store.database import Database
from bot.store.departures import DepartureStore
from bot.store.files import DatabaseError

log = logging.getLogger(__name__)


def _refusal(why: str, application_id: int) -> DatabaseError:
    return DatabaseError(
        f"{why}. Check DISCORD_TOKEN. To move the database to this application on purpose, "
        f"start once with DUELHALL_MOVE_TO_APPLICATION={application_id}"
    )


class ApplicationStore:
    def __init__(self, database: Database, departures: DepartureStore) -> None:
        self._database = database
        self._departures = departures
        self._expected: set[int] = set()
        """If the database names no application yet, the servers that its own bot should be in."""

    def _stored(self) -> int | None:
        rows = files.readable_rows(self._database.path, "SELECT value FROM facts WHERE name = 'application'")
        return int(rows[0][0]) if rows else None

    def require(self, application_id: int, move_to: int | None) -> None:
        """Refuses another application's database. Call it before opening, which may migrate the file."""
        if move_to != application_id and (stored := self._stored()) not in (None, application_id):
            why = f"The database {self._database.path} belongs to Discord application {stored}"
            raise _refusal(f"{why}, but the token is of application {application_id}", application_id)

    async def claim(self, application_id: int, move_to: int | None) -> None:
        """Call it after opening. A database with servers but no application id waits for `confirm`."""
        if self._stored() == application_id:
            return
        servers = await self._departures.servers_with_data()
        if servers and move_to != application_id:
            self._expected = servers - set(await self._departures.all()) or servers
            return
        await self._database.write(
            ("REPLACE INTO facts VALUES ('application', ?)", (str(application_id),)),
            # Only the application that posted a board receives its presses, so each is posted again.
            ("UPDATE matches SET due_at = 0 WHERE NOT finished", ()),
            ("UPDATE leagues SET due_at = 0 WHERE due_at IS NOT NULL OR NOT ended", ()),
        )
        if servers:
            log.info("The database now belongs to application %d", application_id)

    def fits(self, is_in: Callable[[int], object]) -> bool:
        """Whether the bot is in enough of those servers. A host's test bot often shares just one."""
        return 2 * sum(bool(is_in(each)) for each in self._expected) >= len(self._expected)

    async def confirm(self, application_id: int, is_in: Callable[[int], object]) -> None:
        """Call it once Discord has listed the bot's servers."""
        if not self.fits(is_in):
            missing = sum(not is_in(each) for each in self._expected)
            why = f"This bot is missing from {missing} of the {len(self._expected)} servers"
            raise _refusal(
                f"{why} in {self._database.path}, so that may be another application's database",
                application_id,
            )
        if self._expected:
            self._expected = set()
            await self._database.run("REPLACE INTO facts VALUES ('application', ?)", str(application_id))
