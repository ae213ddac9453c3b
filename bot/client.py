"""The Discord client, which owns the database and the services that the cogs call."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.registration import Registration
from bot.runtime.in_flight import InFlightTasks
from bot.runtime.network import FAILURES, call_limits
from bot.runtime.rate_limits import LONGEST_SLEEP
from bot.runtime.throttle import BURST, Throttle
from bot.runtime.unsent import UnsentInput
from bot.runtime.workers import Worker
from bot.services.analyses import Analyses
from bot.services.audit import AuditLog
from bot.services.backups import DailyBackups
from bot.services.decks.imports import DeckImports
from bot.services.decks.runs import RUN_LIMITS, DeckRuns, RunLimits
from bot.services.decks.saved import Decks
from bot.services.game_time import GameTime, Outage
from bot.services.leagues.engine_matches import Games
from bot.services.leagues.published import PublishedLists
from bot.services.leagues.roles import LeagueRoles
from bot.services.leagues.seasons import Seasons
from bot.services.leagues.service import LeagueService
from bot.services.lookup.rulings import Rulings
from bot.services.matches.challenges import Challenges, PickDeck
from bot.services.matches.computers import Computers
from bot.services.matches.listing import MatchListing
from bot.services.matches.registry import Matches, new_seed
from bot.services.pictures import Pictures
from bot.services.posts import Posts
from bot.services.preferences import PlayerPreferences
from bot.services.privacy.deletion import Privacy
from bot.services.privacy.departures import Departures
from bot.services.ratings import Ratings
from bot.services.replays import Replays
from bot.services.reviews import Reviews
from bot.services.sandboxes.openings import Openings
from bot.services.sandboxes.service import Sandboxes
from bot.services.scheduler import Scheduler
from bot.services.servers import Servers
from bot.services.sets.changes import Sets
from bot.services.sets.checks import CheckSet, check
from bot.services.sets.server_cards import ServerCards
from bot.settings import Settings
from bot.store import Store
from bot.store.files import DatabaseError
from bot.store.quotas import QUOTAS, Quotas

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    create_events=True,
)
GOODBYE_SECONDS = 1.5
_NO_SUCH_MEMBER = (10007, 10013)

log = logging.getLogger(__name__)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


@dataclass(frozen=True)
class Dependencies:
    """What tests replace and hosts do not: chance, child processes and limits."""

    new_seed: Callable[[], str] = new_seed
    pick_starter: PickDeck = secrets.choice
    computers: Callable[[], Computers] = Computers
    drawing_worker: Callable[[], Worker | None] = lambda: Worker(niceness=0)
    analysis_worker: Callable[[], Worker] = lambda: Worker(idle_seconds=300, niceness=19)
    check_set: CheckSet = check
    quotas: Quotas = QUOTAS
    run_limits: RunLimits = RUN_LIMITS
    burst: int = BURST
    suggest_seconds: float = 1.0
    """Autocomplete cannot be deferred, and a server's sets may take longer than this to compile."""


class Duelhall(commands.AutoShardedBot):
    def __init__(self, settings: Settings, dependencies: Dependencies) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            http_trace=call_limits(),
            shard_count=1,  # until `connect` asks Discord, which simcord never does
        )
        # Caps the sleep when a rate-limit bucket runs out. The constructor allows no less than 30 s.
        self.http.max_ratelimit_timeout = LONGEST_SLEEP
        self.settings, self.dependencies = settings, dependencies
        self._refusal: DatabaseError | None = None
        self.in_flight = InFlightTasks()
        self.unsent = UnsentInput(_now)
        self.throttle = Throttle(dependencies.burst)
        self.store = Store(settings.database, dependencies.quotas)
        self._registration = Registration(self.tree, self.store)
        self.game_time = GameTime(self.store, _now)
        self.servers = Servers(self.store)
        self.audit = AuditLog(self.store)
        self.preferences = PlayerPreferences(self.store)
        self.ratings = Ratings(self.store)
        self.rulings = Rulings(self.store)
        self.posts = Posts(self.store, self.game_time)
        self.match_listing = MatchListing(self.store)
        self.server_cards = ServerCards(self.store)
        self.computers = dependencies.computers()
        self.pictures = Pictures(dependencies.drawing_worker())
        self.matches = Matches(
            self.store, self.game_time, self.server_cards, self.computers, dependencies.new_seed
        )
        self.challenges = Challenges(
            self.store, self.game_time, self.server_cards, self.matches, dependencies.pick_starter
        )
        self.decks = Decks(self.store)
        self.deck_imports = DeckImports(self.store, self.decks)
        self._pairer = Worker(idle_seconds=300)
        self.leagues = LeagueService(
            self.store, self.game_time, self.server_cards, self._pairer, self._is_member
        )
        self.privacy = Privacy(self.store, self.matches, self.leagues, self.server_cards, self.in_flight)
        self.departures = Departures(
            self.store, self.game_time, self.matches, self.leagues, self.server_cards
        )
        self.sets = Sets(self.store, self.server_cards, self.leagues.rewriting, dependencies.check_set)
        self.league_games = Games(self.leagues, self.matches)
        self.seasons = Seasons(self.leagues, dependencies.new_seed)
        self.league_roles = LeagueRoles(self.store, self.leagues)
        self.scheduler = Scheduler(
            self.store,
            self.game_time,
            self.matches,
            self.leagues,
            self.league_games,
            self.seasons,
            self.departures,
            DailyBackups(self.store, settings.backups),
        )
        self.replays = Replays(self.store, self.server_cards, self.leagues)
        self.analyses = Analyses(dependencies.analysis_worker())
        self.deck_runs = DeckRuns(self.analyses, dependencies.new_seed, _now)
        self.published_lists = PublishedLists(self.leagues)
        self.sandboxes = Sandboxes(self.store, self.server_cards, self.computers, _now)
        self.reviews = Reviews(self.store, self.analyses)
        self.sandbox_openings = Openings(self.store, self.sandboxes, self.analyses, dependencies.new_seed)

    async def _is_member(self, guild_id: int, user_id: int) -> bool:
        """Asks Discord, as leave events need a privileged intent. If the call fails, assumes they stayed."""
        try:
            await self.throttle.turn()
            await self.http.get_member(guild_id, user_id)
        except FAILURES as error:
            return getattr(error, "code", 0) not in _NO_SUCH_MEMBER
        return True

    async def setup_hook(self) -> None:
        application = self._application_id, self.settings.move_to_application
        self.store.application.require(*application)
        await self.store.open()
        await self.store.application.claim(*application)
        await self.store.rollbacks.load(discord.utils.utcnow().timestamp())
        await self.game_time.load()
        await self.load_extension("cogs.extension")
        await self._registration.start()

    @property
    def _application_id(self) -> int:
        assert self.application_id is not None
        return self.application_id

    @property
    def command_ids(self) -> Mapping[str, int]:
        return self._registration.command_ids

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self._application_id, permissions=PERMISSIONS)

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)
        if self._refusal:
            await self.release()
            raise self._refusal

    def is_ready(self) -> bool:
        """Timers wait for this, so that none changes a database that may be another application's."""
        return super().is_ready() and self.store.application.fits(self.get_guild)

    async def on_ready(self) -> None:
        try:
            await self.store.application.confirm(self._application_id, self.get_guild)
        except DatabaseError as refusal:
            self._refusal = refusal
            await self.close()
        else:
            self.scheduler.tick_soon()

    async def on_disconnect(self) -> None:
        """Stops game time while any shard is disconnected, because all shards share one clock."""
        if self.game_time.running:
            log.info("Lost a connection to Discord. The clocks have stopped")
        self.game_time.stop(Outage.DISCORD)

    async def on_connect(self) -> None:
        connected = sum(not shard.is_closed() for shard in self.shards.values())
        if connected != self.shard_count or self.in_flight.stopping:
            return
        log.info("Connected to Discord. The clocks are running")
        await self.scheduler.start_clocks(Outage.DISCORD)

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def close(self) -> None:
        """Finishes running interactions first. The gateway stays open meanwhile, to refuse new ones."""
        self.game_time.stop(Outage.DISCORD)
        try:
            await self.in_flight.finish()
            await self.deck_runs.close()  # while Discord can still be told
        finally:
            try:
                with suppress(TimeoutError):  # discord.py would wait 30 s for a silent gateway
                    await asyncio.wait_for(super().close(), GOODBYE_SECONDS)
            finally:
                await self.http.close()
                await self.release()

    async def release(self) -> None:
        """Closes everything except the connection to Discord."""
        self._registration.stop()
        await self.deck_runs.close()
        await self._pairer.close()
        await self.computers.close()
        await self.analyses.close()
        await self.pictures.close()
        await self.store.close()


def create_bot(settings: Settings) -> Duelhall:
    """The client, not yet connected. It opens its database when it logs in."""
    return Duelhall(settings, Dependencies())
