"""Limits on a member's and a server's open matches and challenges. League games are exempt."""

from collections.abc import Iterable
from typing import NamedTuple

import aiosqlite

from bot.errors import UserError
from bot.records import Challenge, Entrant


class Quotas(NamedTuple):
    member_matches: int = 50
    member_challenges: int = 25
    """Counts only the challenges that the member made, so that nobody else can use up their limit."""
    server_matches: int = 5000
    server_challenges: int = 1000


QUOTAS = Quotas()
_UNCOUNTED = "iif(json_valid(record), json_extract(record, '$.league') IS NOT NULL, 1)"
"""True for a league game or a match being created. It must match the `uncounted_matches` index."""


async def _has(sql: aiosqlite.Connection, count: int, rows: str, key: int) -> bool:
    return bool(await sql.execute_fetchall(f"SELECT 1 FROM {rows} LIMIT 1 OFFSET ?", (key, count - 1)))


async def require_match_quota(
    sql: aiosqlite.Connection, most: Quotas, guild_id: int, asker: Entrant, others: Iterable[Entrant] = ()
) -> None:
    seats = f"""seats CROSS JOIN matches ON id = match_id
        WHERE user_id = ? AND seats.finished = 0 AND NOT {_UNCOUNTED}"""
    if not asker.computer and await _has(sql, most.member_matches, seats, asker.user_id):
        raise UserError(
            f"You have {most.member_matches} matches under way, which is the most. "
            "Finish or concede one first: /matches lists them."
        )
    for other in others:
        if not other.computer and await _has(sql, most.member_matches, seats, other.user_id):
            raise UserError(f"{other.name} has {most.member_matches} matches under way, which is the most.")
    live = "matches WHERE guild_id = ? AND finished = 0"
    ((uncounted,),) = await sql.execute_fetchall(f"SELECT count(*) FROM {live} AND {_UNCOUNTED}", (guild_id,))
    if await _has(sql, most.server_matches + uncounted, live, guild_id):
        raise UserError(
            f"This server has {most.server_matches:,} matches under way, which is the most. Try again later."
        )


async def require_challenge_quota(sql: aiosqlite.Connection, most: Quotas, challenge: Challenge) -> None:
    host, own = challenge.host, "challenges WHERE host_id = ?"
    await require_match_quota(sql, most, challenge.guild_id, host, filter(None, [challenge.guest]))
    if await _has(sql, most.member_challenges, own, host.user_id):
        # A challenge with no deck was never posted, so its host has no way to withdraw it.
        await sql.execute(
            f"DELETE FROM {own} AND json_extract(record, '$.host_deck') IS NULL", (host.user_id,)
        )
    if await _has(sql, most.member_challenges, own, host.user_id):
        raise UserError(
            f"You have {most.member_challenges} challenges open, which is the most. "
            "Withdraw one first: /matches lists them."
        )
    if await _has(sql, most.server_challenges, "challenges WHERE guild_id = ?", challenge.guild_id):
        raise UserError(
            f"This server has {most.server_challenges:,} challenges open, which is the most. "
            "Accept one of those."
        )
