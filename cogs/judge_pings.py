"""Gets a call for a judge to a person.

Discord does not tell the bot who holds a role, so a role may be empty or hold only the players. A ping
therefore also names a member who is known to be staff: one from the audit log, or the server's owner.
"""

import hashlib

import discord

from bot.network import FAILURES
from bot.records import Server
from bot.services.conflicts import Case
from cogs.access import Rank, rank_in
from cogs.posting import Poster

LINES_SEARCHED = 200
MOST_LOOKED_UP = 5
NOBODY_IMPARTIAL = "The staff that I know of all play here. /staff setup can name a judge who does not."


def _roles(guild: discord.Guild, server: Server) -> list[int]:
    """Those that a mention would notify, the judges' first."""
    roles = filter(None, (guild.get_role(each or 0) for each in (server.judge_role, server.organiser_role)))
    may_mention_any = guild.me is not None and guild.me.guild_permissions.mention_everyone
    return [role.id for role in roles if (role.mentionable or may_mention_any) and not role.is_default()]


class JudgePings(Poster):
    async def ping(
        self, guild_id: int, channel_id: int, case: Case, text: str, *, again: bool, once: object
    ) -> None:
        """One role and one member at first, and `again` all who could rule. `text` has been made plain."""
        guild = self._bot.get_guild(guild_id) or await self._in_turn(lambda: self._bot.fetch_guild(guild_id))
        server = await self._bot.store.servers.get(guild_id)
        staff, roles = await self._known_staff(guild, server, channel_id, case), _roles(guild, server)
        impartial = [user for user in staff if not case.concerns(user)]
        users = [user for user in staff if user not in case.parties] or staff
        if impartial and not again:
            users, roles = impartial[:1], roles[:1]
        names = " ".join([*(f"<@&{role}>" for role in roles), *(f"<@{user}>" for user in users)])
        allowed = discord.AllowedMentions(
            everyone=False,
            roles=list(map(discord.Object, roles)),
            users=list(map(discord.Object, users)),
            replied_user=False,
        )
        # Plain content, since the push notification of a Components V2 message is blank.
        content = f"⚖️ {text} {names}" + ("" if impartial else f"\n-# {NOBODY_IMPARTIAL}")
        nonce = hashlib.sha256(repr(("ping", channel_id, once)).encode()).hexdigest()[:24]
        channel = self._bot.get_partial_messageable(channel_id)
        await self._in_turn(lambda: channel.send(content, allowed_mentions=allowed, nonce=nonce))

    async def _known_staff(
        self, guild: discord.Guild, server: Server, channel_id: int, case: Case
    ) -> list[int]:
        """Those who can see the channel: judges, then the league's organisers, other staff and the owner."""
        audit = self._bot.store.audit
        lines = (
            await audit.latest(guild.id, LINES_SEARCHED, league=case.book.league.name) if case.book else []
        )
        actors = dict.fromkeys(line.actor_id for line in lines + await audit.latest(guild.id, LINES_SEARCHED))
        channel, ranks = guild.get_channel_or_thread(channel_id), {}
        for user_id in sorted(actors, key=case.concerns)[:MOST_LOOKED_UP]:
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
