"""What becomes of a server that removes the bot: nothing moves, and in time its data is deleted."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.clock import DAY
from bot.errors import RefusalError
from bot.locks import Locks
from bot.services.leagues import steering
from bot.services.leagues.desk import Desk
from bot.services.libraries import Libraries
from bot.services.matches import Matches
from bot.store import Store
from rules.table import StaleChoiceError

KEPT_FOR_DAYS = 30

log = logging.getLogger(__name__)


class Departures:
    def __init__(self, store: Store, matches: Matches, leagues: Desk, libraries: Libraries) -> None:
        self._store = store
        self._matches = matches
        self._leagues = leagues
        self._libraries = libraries
        self._settling = Locks[int]()

    async def unsettled(self, has_gone: Callable[[int], bool]) -> list[int]:
        """The servers that have gone and still have data, and those that have come back."""
        departures = self._store.departures
        return sorted({*filter(has_gone, await departures.servers_with_data()), *await departures.all()})

    async def settle(self, guild_id: int, has_gone: Callable[[int], bool], now: int) -> None:
        """It compares rather than reacts, so it can be called again, and finishes what a crash cut short."""
        departures = self._store.departures
        async with self._settling(guild_id):
            if not has_gone(guild_id):
                if await departures.remove(guild_id):
                    await self._leagues.show_again(guild_id)
                return
            await departures.add(guild_id, now)
            if now - (await departures.all())[guild_id] >= KEPT_FOR_DAYS * DAY:
                await self._delete(guild_id)
            else:
                await self._bring_to_rest(guild_id)

    async def _bring_to_rest(self, guild_id: int) -> None:
        for league in await self._store.leagues.of_server(guild_id):
            if not league.over and league.paused_at is None:
                with suppress(RefusalError):  # it has just ended
                    async with self._leagues.editing(league.id) as edit:
                        steering.pause(edit.book)
        for match_id in await self._store.departures.live_matches(guild_id):
            if room := await self._matches.room_if_any(match_id):
                with suppress(StaleChoiceError):  # it has just ended
                    await room.void("The bot was removed from this server, so the match is void.")
        await self._store.departures.rest(guild_id)

    async def _delete(self, guild_id: int) -> None:
        departures = self._store.departures
        async with (
            self._leagues.rewriting(await departures.leagues(guild_id)),
            self._libraries.changing(guild_id),
        ):
            await departures.delete_server(guild_id)
        self._matches.forget_server(guild_id)
        await departures.drop_unused_sets()
        await departures.remove(guild_id)
        await self._store.leave_no_trace()
        log.info("Deleted the data of a server that removed the bot %d days ago", KEPT_FOR_DAYS)
