"""When a server removes the bot, pauses its matches and leagues, and deletes its data after a while."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.errors import UserError
from bot.records import MatchRecord
from bot.records.clock import DAY
from bot.runtime.locks import Locks
from bot.services.game_time import GameTime
from bot.services.leagues import staff_actions
from bot.services.leagues.service import LeagueService
from bot.services.matches.registry import Matches
from bot.services.sets.server_cards import ServerCards
from bot.store import Store
from bot.store.deletions import SERVER
from rules.runner.match_runner import StaleChoiceError

KEPT_FOR_DAYS = 30
"""Counted in `GameTime`, so downtime does not count."""
AWAY = "the bot is not on this server"

log = logging.getLogger(__name__)


def _held(since: float, record: MatchRecord) -> MatchRecord:
    return record.held(AWAY, since)


def _back(since: float, now: float, record: MatchRecord) -> MatchRecord:
    """The time away does not count against a judge call, or as time with the players unreachable."""
    return record.out_of_reach(min(since, now)).within_reach(now)


class Departures:
    def __init__(
        self,
        store: Store,
        game_time: GameTime,
        matches: Matches,
        leagues: LeagueService,
        server_cards: ServerCards,
    ) -> None:
        self._store = store
        self._game_time = game_time
        self._matches = matches
        self._leagues = leagues
        self._server_cards = server_cards
        self._settling = Locks[int]()

    async def unsettled(self, has_gone: Callable[[int], bool]) -> list[int]:
        """The servers that removed the bot and still have data, and those that have added it again."""
        departures = self._store.departures
        return sorted({*filter(has_gone, await departures.servers_with_data()), *await departures.all()})

    async def settle(self, guild_id: int, has_gone: Callable[[int], bool]) -> None:
        """Pauses, resumes or deletes the server's data as needed. Safe to repeat, as after a crash."""
        store = self._store
        async with self._settling(guild_id):
            since = (await store.departures.all()).get(guild_id)
            if not has_gone(guild_id):
                if since is not None:
                    await self._resume(guild_id, since)
                return
            if since is None:
                await store.departures.add(guild_id, since := self._game_time.now())
                log.warning(
                    "The bot is no longer in server %d. Its matches and leagues are on hold, and its data "
                    "will be deleted unless it returns within %d days of running",
                    *(guild_id, KEPT_FOR_DAYS),
                )
            if self._game_time.now() - since < KEPT_FOR_DAYS * DAY:
                await self._hold(guild_id, since)
                return
            await self.delete(guild_id)
            await store.deletions.note(SERVER, guild_id)
            await store.departures.remove(guild_id)
            await store.truncate_wal()
            log.info("Deleted the data of a server that has been missing for %d days", KEPT_FOR_DAYS)

    async def _hold(self, guild_id: int, since: float) -> None:
        departures = self._store.departures
        await departures.unschedule(guild_id)  # first, so that no clock runs out during the loops below
        for league in await self._store.leagues.of_server(guild_id):
            if not league.over and league.paused_at is None:
                with suppress(UserError):  # it has just ended
                    async with self._leagues.editing(league.id) as edit:
                        staff_actions.pause(edit.state)
                        edit.state.set(paused_at=since)  # which tells this pause from an organiser's
        for match_id in await departures.live_matches(guild_id):
            if (match := await self._matches.find(match_id)) and AWAY not in match.record.holds:
                with suppress(StaleChoiceError):  # it has just ended
                    await match.runner.play_computers()  # as a computer cannot wait out a hold
                    news = "⏸️ The bot has left this server, so the match is on hold."
                    await match.runner.announce(news, via=match.along_with(partial(_held, since)))
        await departures.unschedule(guild_id)

    async def _resume(self, guild_id: int, since: float) -> None:
        for league in await self._store.leagues.of_server(guild_id):
            if not league.over and league.paused_at == since:
                async with self._leagues.editing(league.id) as edit:
                    if edit.state.league.paused_at == since:
                        staff_actions.resume(edit.state)
        for match_id in await self._store.departures.live_matches(guild_id):
            if (match := await self._matches.find(match_id)) and AWAY in match.record.holds:
                with suppress(StaleChoiceError):  # it has just ended
                    edit_record = partial(_back, since, match.now())
                    await match.release(AWAY, "▶️ The bot is back, and the match goes on.", edit_record)
        await self._leagues.show_again(guild_id)
        await self._store.departures.remove(guild_id)
        log.info("The bot is back in server %d. Its matches and leagues go on", guild_id)

    async def delete(self, guild_id: int) -> None:
        departures = self._store.departures
        async with (
            self._leagues.rewriting(await departures.leagues(guild_id)),
            self._server_cards.changing(guild_id),
        ):
            await departures.delete_server(guild_id)
        self._matches.forget_server(guild_id)
        await departures.drop_unused_sets()
