"""Deleting a member's data, while everyone else's results stay as they were."""

from contextlib import suppress
from dataclasses import dataclass, field

from bot.errors import RefusalError
from bot.locks import Locks
from bot.records import Challenge
from bot.records.leagues import Status
from bot.records.privacy import StandIn
from bot.services.judging import judge_words
from bot.services.leagues import entrants
from bot.services.leagues.desk import Desk
from bot.services.matches import Matches
from bot.services.room import Room
from bot.store import Store
from rules.table import StaleChoiceError


@dataclass(slots=True)
class Aftermath:
    """What Discord has yet to be shown."""

    challenges: list[Challenge]
    rooms: list[Room] = field(default_factory=list)
    leagues: list[int] = field(default_factory=list)


class Privacy:
    def __init__(self, store: Store, matches: Matches, leagues: Desk) -> None:
        self._store = store
        self._matches = matches
        self._leagues = leagues
        self._deleting = Locks[int]()

    async def delete(self, user_id: int) -> Aftermath:
        """Each step leaves the data whole, so a deletion that is cut short can be asked for again."""
        async with self._deleting(user_id):
            aftermath = Aftermath(await self._store.privacy.remove_own(user_id))
            gone = await self._store.departures.all()
            for guild_id, names in (await self._store.privacy.names(user_id)).items():
                stand_in = StandIn(guild_id, user_id, names, map(judge_words, names))
                leagues = await self._leave_leagues(stand_in)
                rooms = await self._concede(stand_in)
                await self._anonymise(stand_in)
                if guild_id in gone:
                    await self._store.departures.rest(guild_id)
                else:
                    aftermath.rooms += rooms
                    aftermath.leagues += leagues
            await self._store.leave_no_trace()
            return aftermath

    async def _leave_leagues(self, stand_in: StandIn) -> list[int]:
        """Before their games are conceded, so that no opponent can begin another."""
        running, user_id = [], stand_in.old_id
        for league_id in await self._store.privacy.leagues(stand_in.guild_id, user_id):
            async with self._leagues.editing(league_id) as edit:
                entry = edit.book.entries.get(user_id)
                if entry and not edit.book.league.over:
                    running.append(league_id)
                    if entry.status not in (Status.DROPPED, Status.DISQUALIFIED):
                        entrants.leave(edit.book, user_id)
        return running

    async def _concede(self, stand_in: StandIn) -> list[Room]:
        rooms = []
        for match_id in await self._store.privacy.matches(stand_in.guild_id, stand_in.old_id, live=True):
            with suppress(StaleChoiceError, RefusalError):  # it has just ended, or its record is damaged
                room = await self._matches.room(match_id)
                await room.concede(room.seat(stand_in.old_id))
                rooms.append(room)
        return rooms

    async def _anonymise(self, stand_in: StandIn) -> None:
        store, who = self._store.privacy, (stand_in.guild_id, stand_in.old_id)
        judged = await store.judged(stand_in)
        for match_id in dict.fromkeys((*await store.matches(*who), *judged)):
            await self._anonymise_match(stand_in, match_id)
        for match_id in judged:
            await store.anonymise_log(stand_in, match_id)
        league_ids = await store.leagues(*who)
        async with self._leagues.rewriting(league_ids):
            await store.anonymise_standing(stand_in, league_ids)

    async def _anonymise_match(self, stand_in: StandIn, match_id: int) -> None:
        reasons = []
        # Through its room, which would otherwise write the name back. A damaged record has none.
        with suppress(RefusalError):
            room = await self._matches.room(match_id)
            seat = room.record.seat_of(stand_in.old_id)
            reasons = [call.reason for call in room.record.calls if call.seat == seat]
            await room.amend(stand_in.in_match)
        await self._store.privacy.anonymise_match(stand_in, match_id, reasons)
