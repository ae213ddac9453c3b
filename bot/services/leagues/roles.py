"""Who should hold a server's entrant and champion roles. Leagues can share a role."""

import asyncio
from dataclasses import dataclass

from bot.records.leagues import GivenRole, League
from bot.records.privacy import is_anonymised
from bot.runtime.locks import Locks
from bot.services.leagues.seasons import ladder_champions
from bot.services.leagues.service import LeagueService
from bot.store import Store


@dataclass
class LeagueRoles:
    _store: Store
    _leagues: LeagueService

    def __post_init__(self) -> None:
        self.updating = Locks[int]()
        """By server. Hold it from `changes` until they are noted."""

    async def changes(self, guild_id: int) -> list[tuple[GivenRole, bool]]:
        """The roles to take back (False), and then those to give (True)."""
        wanted, given = await self._wanted(guild_id), await self._store.roles.of_server(guild_id)
        unwanted = sorted(given.keys() - wanted)
        for their_own in filter(given.get, unwanted):
            await self._store.roles.remove(their_own)
        taken = [(each, False) for each in unwanted if not given[each]]
        return [*taken, *((each, True) for each in sorted(wanted - given.keys()))]

    async def note_given(self, role: GivenRole, *, had_it: bool) -> None:
        """A role that the member had already is never taken back."""
        await self._store.roles.add(role, had_it=had_it)

    async def note_taken(self, role: GivenRole) -> None:
        await self._store.roles.remove(role)

    async def _wanted(self, guild_id: int) -> set[GivenRole]:
        """An entrant's role lasts while they play, and a champion's until that role has a later champion."""
        wanted, champions = set(), {}
        leagues = await self._leagues.of_server(guild_id, whole=True)
        for league in sorted(leagues, key=lambda each: (each.decided_at, each.id), reverse=True):
            if league.entrant_role and not league.over:
                entrants = (await self._leagues.state(league.id)).active
                wanted |= {GivenRole(guild_id, league.entrant_role, user) for user in entrants}
            if (
                (role := league.champion_role)
                and role not in champions
                and (user := await self._champion(league))
            ):
                champions[role] = GivenRole(guild_id, role, user)
        return {each for each in (*wanted, *champions.values()) if not is_anonymised(each.user_id)}

    async def _champion(self, league: League) -> int | None:
        if league.champion or not league.is_ladder:
            return league.champion
        winners = await asyncio.to_thread(ladder_champions, await self._leagues.state(league.id))
        return next(filter(None, reversed(winners.values())), None)
