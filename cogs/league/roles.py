"""Gives entrants and champions their roles, and takes them back."""

from contextlib import suppress
from functools import partial

import discord

from bot.client import Duelhall
from bot.records.leagues import GivenRole
from bot.services.leagues.state import LeagueState
from cogs.common.permissions import why_not_to_change, why_not_to_give
from cogs.common.posting import Poster

AT_ONCE = 25
"""So that a large league's announcements do not wait for its roles."""


class RoleUpdates(Poster):
    def __init__(self, bot: Duelhall) -> None:
        super().__init__(bot)
        self._updated: dict[int, int] = {}

    async def update(self, state: LeagueState) -> bool:
        """False if more are left to do. A temporary failure is raised."""
        league, guild = state.league, self._bot.get_guild(state.league.guild_id)
        if guild is None:
            return True
        server = await self._bot.servers.get(guild.id)
        roles = [
            (each, why_not_to_give(guild, server, each))
            for each in (league.entrant_role, league.champion_role)
            if each
        ]
        holders = (
            (*state.active, league.champion, league.round, league.undecided_seasons, league.over)
            if roles
            else ()
        )
        if self._updated.get(league.id) == (fingerprint := hash((*roles, holders))):
            return True
        if not await self.update_server(guild):
            return False
        self._updated[league.id] = fingerprint
        if league.over:
            del self._updated[league.id]
        return True

    async def update_server(self, guild: discord.Guild) -> bool:
        """As `update`."""
        async with self._bot.league_roles.updating(guild.id):
            changes, server = (
                await self._bot.league_roles.changes(guild.id),
                await self._bot.servers.get(guild.id),
            )
            roles = {each.role_id for each, give in changes if give}
            safe = {role for role in roles if not why_not_to_give(guild, server, role)}
            possible = [
                (each, give)
                for each, give in changes
                if (each.role_id in safe if give else _can_take(guild, each))
            ]
            for each, give in possible[:AT_ONCE]:
                await (self._give if give else self._take)(guild, each)
        return len(possible) <= AT_ONCE

    async def _give(self, guild: discord.Guild, role: GivenRole) -> None:
        """A refusal, as for a member who has left, is not tried again."""
        had_it = False
        with suppress(discord.NotFound):
            member = await self._throttled(partial(guild.fetch_member, role.user_id))
            if not (had_it := member.get_role(role.role_id) is not None):
                await self.unless_refused(partial(member.add_roles, discord.Object(role.role_id)))
        await self._bot.league_roles.note_given(role, had_it=had_it)

    async def _take(self, guild: discord.Guild, role: GivenRole) -> None:
        if guild.get_role(role.role_id):
            await self.take_role(role)
        await self._bot.league_roles.note_taken(role)


def _can_take(guild: discord.Guild, role: GivenRole) -> bool:
    return guild.get_role(role.role_id) is None or not why_not_to_change(guild, role.role_id)
