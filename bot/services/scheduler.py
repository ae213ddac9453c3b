"""Runs whatever follows a change or a deadline, and then has a `Display` show the outcome.

Every change stores a time at which its match or league is next due, and only showing it clears that.
So if the process dies between a commit and an edit, a later tick makes the edit.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from discord.ext import tasks

from bot.errors import StorageError
from bot.records import Challenge, MatchRecord
from bot.records.clock import Pace
from bot.runtime.locks import Coalescing
from bot.runtime.retries import RETRY_AFTER
from bot.services.backups import DailyBackups
from bot.services.game_time import SAVE_EVERY, GameTime, Outage
from bot.services.leagues.engine_matches import Games
from bot.services.leagues.seasons import Seasons
from bot.services.leagues.service import LeagueService
from bot.services.leagues.state import LeagueState
from bot.services.matches.apply_change import REDRAW_WITHIN
from bot.services.matches.judging import lapse_if_due
from bot.services.matches.live_match import LiveMatch
from bot.services.matches.registry import Matches
from bot.services.matches.timeouts import enforce_timeouts
from bot.services.privacy.departures import Departures
from bot.store import Store

log = logging.getLogger(__name__)

TICK_EVERY = 5
MATCHES_AT_ONCE = 100
LEAGUES_AT_ONCE = 10
RETRY_BROKEN_AFTER = 600
NOTICEABLE_DOWNTIME = 10


class LeagueShown(NamedTuple):
    message: tuple[int, int] | None
    """The channel and id of the league's own message."""
    again_in: float | None = None
    reached: bool = True
    """False if an announcement could not be posted. The league's deadlines then wait."""


class Display(Protocol):
    """Brings what people see in line with what is stored. Any call may be repeated."""

    def is_ready(self) -> bool: ...

    def is_in_an_outage(self, guild_id: int) -> bool: ...

    def has_left(self, guild_id: int) -> bool:
        """Whether the server has removed the bot. An outage does not count."""

    async def open_match(self, match: LiveMatch) -> None:
        """Give a new match its thread and its first board."""

    async def show_panels(self, match: LiveMatch) -> None:
        """Update what the players see in private."""

    async def show_match(self, match: LiveMatch) -> float | None:
        """Update what everyone sees. Returns when there will be more to show."""

    async def show_league(self, state: LeagueState) -> LeagueShown: ...

    async def show_expired(self, challenge: Challenge) -> None: ...

    async def tick(self) -> None:
        """Do the display's own periodic work."""


@dataclass(repr=False)
class Scheduler:
    _store: Store
    _game_time: GameTime
    _matches: Matches
    _leagues: LeagueService
    _league_games: Games
    _seasons: Seasons
    _departures: Departures
    _backups: DailyBackups
    display: Display = field(init=False)

    def __post_init__(self) -> None:
        self._ticks: set[asyncio.Task[None]] = set()
        self._showing_match: Coalescing[int] = Coalescing()
        self._showing_league: Coalescing[int] = Coalescing()
        self._running: set[tuple[str, int]] = set()
        # The first tick shows at once whatever the last process had stored but not yet shown.
        self._look_ahead = REDRAW_WITHIN + 2 * SAVE_EVERY

    def start(self, display: Display) -> None:
        self.display = display
        self.timer.start()
        self.hourly_timer.start()

    def stop(self) -> None:
        self.timer.cancel()
        self.hourly_timer.cancel()
        self._backups.stop()
        for tick in self._ticks:
            tick.cancel()

    @tasks.loop(seconds=TICK_EVERY)
    async def timer(self) -> None:
        self.tick_soon()

    def tick_soon(self) -> None:
        """Each tick runs as its own task, so a slow match does not delay the others."""
        self._ticks.add(tick := asyncio.create_task(self.tick()))
        tick.add_done_callback(self._ticks.discard)

    @tasks.loop(hours=1)
    async def hourly_timer(self) -> None:
        await self._backups.make_if_due(self._game_time.as_timestamp(self._game_time.now()))
        await self.settle_servers()
        with suppress(StorageError):  # the next hour will do
            if self._store.is_open:
                await self._store.sandboxes.expire(self._game_time.as_timestamp(self._game_time.now()))

    @property
    def _knows_its_servers(self) -> bool:
        """False until every shard has listed its servers, and once shutdown has closed the database."""
        return self.display.is_ready() and self._store.is_open

    async def settle_servers(self) -> None:
        try:
            if self._knows_its_servers:
                for guild_id in await self._departures.unsettled(self.display.has_left):
                    await self.settle_server(guild_id)
        except Exception:
            log.exception("Could not check for servers that removed the bot")

    async def settle_server(self, guild_id: int) -> None:
        try:
            if self._knows_its_servers:
                await self._departures.settle(guild_id, self.display.has_left)
        except Exception:
            log.exception("Could not pause, resume or delete the data of server %d", guild_id)

    async def open_match(self, match: LiveMatch) -> None:
        async with self._showing_match.lock(match.record.id):
            if match.record.delivery.board_id is None:
                await match.runner.play_computers()
                await self.display.open_match(match)

    async def advance_match(self, match: LiveMatch) -> None:
        """After any change: let the computer move, record a league game's result, and show it all once."""
        await match.runner.play_computers()
        await self.display.show_panels(match)  # outside the lock, as a board's edit can wait for seconds
        async with self._showing_match.turn(match.record.id) as mine:
            if not mine:
                return
            league = match.record.league if match.record.finished else None
            if league:  # first, since no tick comes back to a finished match once it is shown
                await self._leagues.record_finished_games(league.id)
            if not await self._stop_clocks_in_an_outage(match):
                await self._show_match(match)
        if league:
            await self.advance_league(league.id)

    async def _show_match(self, match: LiveMatch) -> None:
        before = match.record
        again_at = await self.display.show_match(match)

        def shown(record: MatchRecord) -> MatchRecord:
            unchanged = (
                record.changes == before.changes and record.delivery.redraw_at == before.delivery.redraw_at
            )
            done = unchanged and match.runner.computer_to_move is None
            return record.with_delivery(redraw_at=again_at) if done else record

        await match.update_record(shown, always=True, durable=False)

    async def _stop_clocks_in_an_outage(self, match: LiveMatch) -> bool:
        """Returns whether the match's server is in one."""
        if outage := self.display.is_in_an_outage(match.record.guild_id):
            # In a live match the players may have given up waiting by the time that it ends.
            again, retry_at = match.record.terms.pace is Pace.LIVE, match.now() + RETRY_AFTER
            await match.update_record(
                lambda record: record.out_of_reach(match.now(), mention_again=again).with_delivery(
                    redraw_at=retry_at
                ),
                durable=False,
            )
        return outage

    async def advance_matches(self, guild_id: int, affected: Callable[[MatchRecord], bool]) -> None:
        """Those of the server's unfinished matches that are `affected`, as by a change of permissions."""
        unfinished = await self._store.departures.live_matches(guild_id)
        for record in (await self._store.matches.records(unfinished)).values():
            if affected(record) and (match := await self._matches.find(record.id)):
                await self.advance_match(match)

    async def wait_out_outage(self, guild_id: int) -> None:
        """Stop the server's clocks at once. Later ticks check each match and league until it is back."""
        for match_id in await self._store.departures.live_matches(guild_id):
            if match := await self._matches.find(match_id):
                await self._stop_clocks_in_an_outage(match)
        for league in await self._leagues.running(guild_id):
            await self.advance_league(league.id)

    async def advance_league(self, league_id: int) -> None:
        """Apply the league's deadlines, open a round if one is due, and show it and any game that changed."""
        changed: list[LiveMatch] = []
        next_season = None
        async with self._showing_league.turn(league_id) as mine:
            if not mine:
                return
            state = await self._leagues.state(league_id)
            if self.display.is_in_an_outage(state.league.guild_id):
                shown = LeagueShown(state.league.message, RETRY_AFTER, reached=False)
            else:
                state, changed = await self._league_games.run_due_work(league_id)
                if next_season := await self._seasons.open_next_if_due(state.league):
                    state = await self._leagues.state(league_id)
                shown = await self.display.show_league(state)
            await self._leagues.shown(state, shown.message, again_in=shown.again_in, reached=shown.reached)
        for match in changed:
            await self.advance_match(match)
        if next_season:
            await self.advance_league(next_season)

    async def start_clocks(self, ended: Outage) -> None:
        if abs(self._game_time.start(ended)) >= NOTICEABLE_DOWNTIME:
            # Their deadlines have moved. A slow board is only a little early, and can wait for a move.
            await self._store.matches.make_due(Pace.LIVE, self._game_time.now())
            await self._store.leagues.make_due(self._game_time.now())

    async def tick(self) -> None:
        """Do all that is due now."""
        try:
            with suppress(StorageError):  # the store has told the host
                if Outage.DATABASE in self._game_time.outages:
                    await self._game_time.save()
                    await self.start_clocks(Outage.DATABASE)
                if self._game_time.running and self.display.is_ready():
                    await self._game_time.save_now_and_then()
                    await self._run_due_work()
                    await self.display.tick()
                    await self._store.ratings.catch_up()
        except Exception:
            log.exception("A tick of the scheduler failed")

    async def _run_due_work(self) -> None:
        store, now = self._store, self._game_time.now()
        horizon, self._look_ahead = now + self._look_ahead, 0
        if horizon < store.next_due:
            return
        for challenge in await store.challenges.remove_expired(now):
            await self.display.show_expired(challenge)
        matches = await store.matches.due(horizon, MATCHES_AT_ONCE)
        leagues = await store.leagues.due(horizon, LEAGUES_AT_ONCE)
        await asyncio.gather(
            *(self._run("Match", each, self._run_match_clocks, store.matches.postpone) for each in matches),
            *(self._run("League", each, self.advance_league, store.leagues.postpone) for each in leagues),
        )
        await store.find_next_due()

    async def _run(
        self,
        kind: str,
        number: int,
        work: Callable[[int], Awaitable[None]],
        postpone: Callable[[int, float], Awaitable[None]],
    ) -> None:
        """Unless an earlier tick is still at it. One that fails is put off, and affects no other."""
        if (kind, number) in self._running:
            return
        self._running.add((kind, number))
        try:
            with suppress(StorageError):
                await work(number)
        except Exception:
            log.exception("%s %d could not be advanced", kind, number)
            await postpone(number, self._game_time.now() + RETRY_BROKEN_AFTER)
        finally:
            self._running.discard((kind, number))

    async def _run_match_clocks(self, match_id: int) -> None:
        match = await self._matches.get(match_id)
        if await self._stop_clocks_in_an_outage(match):
            return
        if match.record.unreachable_since is None:
            await lapse_if_due(match)
        await enforce_timeouts(match)
        await self.advance_match(match)
