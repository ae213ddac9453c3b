"""Gets a call for a judge to a person.

Discord does not tell the bot who holds a role, so a role may be empty or hold only the players. A ping
therefore also names a member who is known to be staff: one from the audit log, or the server's owner.
"""

from dataclasses import replace

import discord

from bot.records import Server
from bot.runtime.network import FAILURES
from bot.services.leagues.conflicts import ActionScope
from cogs.common.access import Rank, rank_in
from cogs.common.posting import Poster
from cogs.ui.layout import jump_url, link
from cogs.ui.ping import Ping, can_notify

LINES_SEARCHED = 200
MOST_LOOKED_UP = 5
NOBODY_IMPARTIAL = "The staff that I know of all play here. /staff setup can name a judge who does not."


def _roles(guild: discord.Guild, server: Server, channel_id: int) -> list[int]:
    """Those that a mention would notify, the judges' first."""
    roles = filter(None, (guild.get_role(each or 0) for each in (server.judge_role, server.organiser_role)))
    allowed, channel = discord.Permissions.none(), guild.get_channel_or_thread(channel_id)
    if guild.me is not None:
        allowed = channel.permissions_for(guild.me) if channel else guild.me.guild_permissions
    return [role.id for role in roles if can_notify(role, allowed)]


class JudgePings(Poster):
    async def call(
        self, guild_id: int, channel_id: int, message_id: int, scope: ActionScope, text: str, *, reminder: int
    ) -> None:
        """To the message: one role and one member at first, and in a reminder all who could rule."""
        users, roles, any_impartial = await self._judges(guild_id, channel_id, scope, everyone=bool(reminder))
        text = f"⚖️ A judge is {'still ' * bool(reminder)}needed {text}."
        if not any_impartial:
            text += f"\n{NOBODY_IMPARTIAL}"
        ping = Ping(text, [link("See the call", jump_url(guild_id, channel_id, message_id))], users, roles)
        await self.ping(guild_id, channel_id, ping, once=("judges", message_id, reminder))

    async def addressed(self, guild_id: int, channel_id: int, scope: ActionScope, ping: Ping) -> Ping:
        """The ping, mentioning those whom a call goes to first."""
        users, roles, _ = await self._judges(guild_id, channel_id, scope, everyone=False)
        return replace(ping, users=users, roles=roles)

    async def _judges(
        self, guild_id: int, channel_id: int, scope: ActionScope, *, everyone: bool
    ) -> tuple[list[int], list[int], bool]:
        """The members and roles to mention, and whether any of the members is impartial."""
        guild = self._bot.get_guild(guild_id) or await self._throttled(
            lambda: self._bot.fetch_guild(guild_id)
        )
        server = await self._bot.servers.get(guild_id)
        staff = await self._known_staff(guild, server, channel_id, scope)
        roles = _roles(guild, server, channel_id)
        impartial = [user for user in staff if not scope.concerns(user)]
        if impartial and not everyone:
            return impartial[:1], roles[:1], True
        return [user for user in staff if user not in scope.parties] or staff, roles, bool(impartial)

    async def _known_staff(
        self, guild: discord.Guild, server: Server, channel_id: int, scope: ActionScope
    ) -> list[int]:
        """Those who can see the channel: judges, then the league's organisers, other staff and the owner."""
        lines = await self._bot.audit.latest(guild.id, LINES_SEARCHED)
        if state := scope.state:
            lines = await self._bot.audit.latest(guild.id, LINES_SEARCHED, league=state.league.name) + lines
        actors = dict.fromkeys(line.actor_id for line in lines)
        channel, ranks = guild.get_channel_or_thread(channel_id), {}
        for user_id in sorted(actors, key=scope.concerns)[:MOST_LOOKED_UP]:
            await self._bot.throttle.turn()
            try:
                member = await guild.fetch_member(user_id)
            except FAILURES:  # they have left, or cannot be checked just now
                continue
            rank = rank_in(server, member, member.guild_permissions)
            if rank and (channel is None or channel.permissions_for(member).view_channel):
                ranks[user_id] = rank
        staff = sorted(ranks, key=lambda user: ranks[user] is not Rank.JUDGE)
        return list(dict.fromkeys(filter(None, (*staff, guild.owner_id))))
