"""Starting matches and finding them again. There is never more than one room for a match."""

import asyncio
import secrets
import zlib
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.errors import RefusalError, StorageError
from bot.records import Entrant, MatchRecord, SeatRecord, Terms
from bot.records.clock import Clock, Pace
from bot.records.matches import LeagueLink
from bot.services.game_time import Uptime
from bot.services.matches.apply_change import advanced
from bot.services.matches.computers import Computers
from bot.services.matches.crashed import Remains, or_else
from bot.services.matches.incidents import OPENING, Stopper, give_up_on, restored
from bot.services.matches.live_match import RECENT_EVENTS, Room
from bot.services.sets.server_cards import Libraries
from bot.store import Store
from bot.store.matches import Claim, Stored
from rules.core import house_rules
from rules.core.engine.cards import Deck
from rules.core.engine.state import Habits
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.games import GAMES
from rules.runner.changes import EngineError, trying
from rules.runner.match_runner import Change

ROOMS_KEPT = 1200


class Venue(NamedTuple):
    guild_id: int
    channel_id: int
    pictures: bool


def new_seed() -> str:
    return secrets.token_hex(16)


class Matches:
    def __init__(self, store: Store, uptime: Uptime, libraries: Libraries, computers: Computers) -> None:
        self._store = store
        self._uptime = uptime
        self._libraries = libraries
        self._computers = computers
        self._in_use: WeakValueDictionary[int, Room] = WeakValueDictionary()
        self._kept = LRUCache[int, Room](ROOMS_KEPT)
        self._opening = asyncio.Lock()

    async def begin(
        self,
        game: AnyGame,
        terms: Terms,
        venue: Venue,
        players: Sequence[Entrant],
        decks: Sequence[Deck],
        claim: Claim,
        *,
        league: LeagueLink | None = None,
        first: int | None = None,
    ) -> Room:
        match = Match.start(
            game,
            decks,
            new_seed(),
            house_rules=house_rules.parse(game.house_rules, terms.house_rules),
            habits=[await self._habits(player, players, league) for player in players],
            opener=first,
        )
        change = Change.of(match)
        record = MatchRecord(
            terms=terms,
            sets=game.pool.digests,
            **venue._asdict(),
            seats=tuple(SeatRecord(player=player, clock=Clock(terms.pace.limits.bank)) for player in players),
            league=league,
            # One player starts a league game, at an hour of their own choosing.
            untimed=league is not None and terms.pace is Pace.LIVE,
        )
        record = advanced(record, change, self._uptime.now())
        async with self._opening:
            stored = await self._store.matches.begin(claim, record, change, decks, game.pool.sets)
            return self._keep(Room(self._store, self._uptime, self._computers, stored, match, change.events))

    async def _habits(self, player: Entrant, players: Sequence[Entrant], league: LeagueLink | None) -> Habits:
        preferences = await self._store.players.preferences(player.user_id)
        between_people = not any(each.computer for each in players)
        always_ask = league is not None or (between_people and preferences.always_ask)
        return Habits(always_ask=always_ask, pick_details=preferences.pick_details)

    async def room(self, match_id: int) -> Room:
        return self._keep(await self._find(match_id))

    async def _find(self, match_id: int) -> Room:
        if (room := self._in_use.get(match_id)) is None:
            async with self._opening:
                room = self._in_use[match_id] = self._in_use.get(match_id) or await self._load(match_id)
        return room

    async def room_if_any(self, match_id: int) -> Room | None:
        """None if the match has gone, or its record is damaged past repair.

        It is for jobs that visit thousands, so the room is not cached: that would push out the ones being
        played, and lengthen the garbage collector's pauses.
        """
        try:
            return await self._find(match_id)
        except StorageError:
            raise
        except RefusalError:
            return None

    def forget_server(self, guild_id: int) -> None:
        for match_id in [each for each, room in self._in_use.items() if room.record.guild_id == guild_id]:
            self._kept.pop(match_id, None)
            self._in_use.pop(match_id, None)

    async def _load(self, match_id: int) -> Room:
        """A match that cannot be opened is stopped, and so still has a room in which to end it."""
        stored = await self._store.matches.load(match_id)
        if stored is None:
            raise RefusalError("That match no longer exists.")
        if (record := stored.record) is None:
            raise await give_up_on(self._store, match_id, stored)
        room = partial(Room, self._store, self._uptime, self._computers, record)
        recent = await or_else([], self._store.histories.events(match_id, record.events - RECENT_EVENTS))
        fault = None
        if not record.incident:
            try:
                match = await self._restore(record, stored)
            except EngineError as error:
                fault = error
            else:
                opened = room(match, recent)
                if not record.finished and match.snapshot() != zlib.decompress(stored.packed_snapshot):
                    await opened.table.save()  # so that the clocks and the board follow the migrated state
                return opened
        game = await or_else(GAMES[record.terms.game], self._game_of(record))
        stopped = room(await Remains.of(self._store, game, record), recent)
        if fault:
            await Stopper(stopped, stored).stop(fault)
        return stopped

    async def _game_of(self, record: MatchRecord) -> AnyGame:
        return await self._libraries.pinned(record.guild_id, record.terms.game, record.sets)

    async def _restore(self, record: MatchRecord, stored: Stored) -> AnyMatch:
        with trying(None, OPENING, StorageError):
            if stored.damaged_record is not None:
                MatchRecord.model_validate_json(stored.damaged_record)  # for the error that says how
            return restored(await self._game_of(record), stored.packed_snapshot)

    async def resume(self, room: Room, seat: int) -> None:
        stored = await self._store.matches.load(room.record.id)
        if stored is None:
            raise RefusalError("That match no longer exists.")
        try:
            match = await self._restore(room.record, stored)
        except EngineError:
            raise RefusalError("I still cannot open this match, so it stays stopped.") from None
        await room.resume(match, seat)

    def _keep(self, room: Room) -> Room:
        self._in_use[room.record.id] = self._kept[room.record.id] = room
        return room
