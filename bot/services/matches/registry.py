"""Starting matches and finding them again. There is never more than one `LiveMatch` for a match."""

import asyncio
import secrets
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.errors import StorageError, UserError
from bot.records import Entrant, MatchRecord, MatchSettings, SeatRecord
from bot.records.clock import Clock, Pace
from bot.records.delivery import Delivery
from bot.records.matches import LeagueLink
from bot.services.game_time import GameTime
from bot.services.matches.apply_change import advanced
from bot.services.matches.computers import Computers
from bot.services.matches.crashed import LastKnownView, or_else
from bot.services.matches.incidents import OPENING, IncidentReporter, give_up_on, restored
from bot.services.matches.live_match import RECENT_EVENTS, LiveMatch
from bot.services.sets.server_cards import ServerCards
from bot.store import Store
from bot.store.matches import Claim, Stored
from rules.core import house_rules
from rules.core.engine.cards import Deck
from rules.core.engine.state import PromptSettings
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.games import GAMES
from rules.runner.changes import EngineError, trying
from rules.runner.match_runner import Change

MATCHES_KEPT = 1200


class MatchLocation(NamedTuple):
    guild_id: int
    channel_id: int
    pictures: bool


def new_seed() -> str:
    return secrets.token_hex(16)


@dataclass
class Matches:
    _store: Store
    _game_time: GameTime
    _server_cards: ServerCards
    _computers: Computers
    _new_seed: Callable[[], str] = new_seed

    def __post_init__(self) -> None:
        self._in_use: WeakValueDictionary[int, LiveMatch] = WeakValueDictionary()
        self._kept = LRUCache[int, LiveMatch](MATCHES_KEPT)
        self._opening = asyncio.Lock()

    async def begin(
        self,
        game: AnyGame,
        terms: MatchSettings,
        location: MatchLocation,
        players: Sequence[Entrant],
        decks: Sequence[Deck],
        claim: Claim,
        *,
        league: LeagueLink | None = None,
        first: int | None = None,
    ) -> LiveMatch:
        match = Match.start(
            game,
            decks,
            self._new_seed(),
            house_rules=house_rules.parse(game.house_rules, terms.house_rules),
            habits=[await self._habits(player, players, league) for player in players],
            opener=first,
        )
        change = Change.of(match)
        record = MatchRecord(
            terms=terms,
            sets=game.pool.digests,
            guild_id=location.guild_id,
            delivery=Delivery(channel_id=location.channel_id, pictures=location.pictures),
            seats=tuple(SeatRecord(player=player, clock=Clock(terms.pace.limits.bank)) for player in players),
            league=league,
            # One player starts a league game, at an hour of their own choosing.
            untimed=league is not None and terms.pace is Pace.LIVE,
        )
        record = advanced(record, change, self._game_time.now())
        async with self._opening:
            stored = await self._store.matches.begin(claim, record, change, decks, game.pool.sets)
            return self._keep(
                LiveMatch(self._store, self._game_time, self._computers, stored, match, change.events)
            )

    async def _habits(
        self, player: Entrant, players: Sequence[Entrant], league: LeagueLink | None
    ) -> PromptSettings:
        preferences = await self._store.players.preferences(player.user_id)
        between_people = not any(each.computer for each in players)
        always_ask = league is not None or (between_people and preferences.always_ask)
        return PromptSettings(always_ask=always_ask, pick_details=preferences.pick_details)

    async def get(self, match_id: int) -> LiveMatch:
        return self._keep(await self._find(match_id))

    async def _find(self, match_id: int) -> LiveMatch:
        if (match := self._in_use.get(match_id)) is None:
            async with self._opening:
                match = self._in_use[match_id] = self._in_use.get(match_id) or await self._load(match_id)
        return match

    async def find(self, match_id: int) -> LiveMatch | None:
        """None if the match has gone, or its record is damaged past repair.

        It is for jobs that visit thousands, so the match is not cached: that would push out the ones being
        played, and lengthen the garbage collector's pauses.
        """
        try:
            return await self._find(match_id)
        except StorageError:
            raise
        except UserError:
            return None

    def forget_server(self, guild_id: int) -> None:
        for match_id in [each for each, match in self._in_use.items() if match.record.guild_id == guild_id]:
            self._kept.pop(match_id, None)
            self._in_use.pop(match_id, None)

    async def _load(self, match_id: int) -> LiveMatch:
        """A match that cannot be opened is returned stopped, so that it can still be ended."""
        stored = await self._store.matches.load(match_id)
        if stored is None:
            raise UserError("That match no longer exists.")
        if (record := stored.record) is None:
            raise await give_up_on(self._store, match_id, stored)
        live = partial(LiveMatch, self._store, self._game_time, self._computers, record)
        recent = await or_else([], self._store.histories.events(match_id, record.events - RECENT_EVENTS))
        failure = None
        if not record.incident:
            try:
                match = await self._restore(record, stored)
            except EngineError as error:
                failure = error
            else:
                opened = live(match, recent)
                if not record.finished and match.snapshot() != zlib.decompress(stored.packed_snapshot):
                    await opened.runner.save()  # so that the clocks and the board follow the migrated state
                return opened
        game = await or_else(GAMES[record.terms.game], self._game_of(record))
        stopped = live(await LastKnownView.of(self._store, game, record), recent)
        if failure:
            await IncidentReporter(lambda: stopped.record, stopped.stop, stored).stop(failure)
        return stopped

    async def _game_of(self, record: MatchRecord) -> AnyGame:
        return await self._server_cards.pinned(record.guild_id, record.terms.game, record.sets)

    async def _restore(self, record: MatchRecord, stored: Stored) -> AnyMatch:
        with trying(None, OPENING, StorageError):
            if stored.damaged_record is not None:
                MatchRecord.model_validate_json(stored.damaged_record)  # for the error that says how
            return restored(await self._game_of(record), stored.packed_snapshot)

    async def resume(self, live: LiveMatch, seat: int) -> None:
        stored = await self._store.matches.load(live.record.id)
        if stored is None:
            raise UserError("That match no longer exists.")
        try:
            match = await self._restore(live.record, stored)
        except EngineError:
            raise UserError("I still cannot open this match, so it stays stopped.") from None
        await live.resume(match, seat)

    def _keep(self, match: LiveMatch) -> LiveMatch:
        self._in_use[match.record.id] = self._kept[match.record.id] = match
        return match
