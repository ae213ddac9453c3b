"""Challenges that wait for a deck or an opponent."""

import json
from typing import Any

import aiosqlite

from bot.errors import UserError
from bot.records import Challenge, Entrant
from bot.store import quotas
from bot.store.database import Database, Repository
from bot.store.sets import require_unchanged


async def _require_same_sets(sql: aiosqlite.Connection, challenge: Challenge) -> None:
    if challenge.read_under is not None:
        await require_unchanged(sql, challenge.guild_id, challenge.read_under)


class ChallengeStore(Repository):
    def __init__(self, database: Database, most: quotas.Quotas) -> None:
        super().__init__(database)
        self._most = most

    async def add(self, challenge: Challenge) -> Challenge | None:
        """None if that match already has a rematch on offer."""
        async with self._database.transaction() as sql:
            await _require_same_sets(sql, challenge)
            await quotas.require_challenge_quota(sql, self._most, challenge)
            rows = await sql.execute_fetchall(
                """INSERT INTO challenges (guild_id, host_id, guest_id, rematch_of, due_at, record)
                VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id""",
                (
                    challenge.guild_id,
                    challenge.host.user_id,
                    challenge.guest and challenge.guest.user_id,
                    challenge.rematch_of,
                    challenge.expires_at,
                    challenge.model_dump_json(),
                ),
            )
        self._database.expect(challenge.expires_at)
        return next((challenge.but(id=row_id) for (row_id,) in rows), None)

    async def save(self, challenge: Challenge) -> None:
        async with self._database.transaction() as sql:
            await _require_same_sets(sql, challenge)
            await sql.execute(
                "UPDATE challenges SET due_at = ?, record = ? WHERE id = ?",
                (challenge.expires_at, challenge.model_dump_json(), challenge.id),
            )

    async def note_posted(self, challenge_id: int, message_id: int | None) -> None:
        """Writes only this field: a set change may have rewritten the decks while Discord was answering."""
        await self._database.run(
            "UPDATE challenges SET record = json_set(record, '$.message_id', ?) WHERE id = ?",
            message_id,
            challenge_id,
        )

    async def get(self, challenge_id: int) -> Challenge | None:
        rows = await self._database.run(
            """SELECT record, (SELECT json_group_array(id) FROM server_sets WHERE guild_id = c.guild_id)
            FROM challenges AS c WHERE id = ?""",
            challenge_id,
        )
        for record, sets in rows:
            stored = Challenge.model_validate_json(record)
            return stored.but(id=challenge_id, read_under=tuple(json.loads(sets)))
        return None

    async def rematch_of(self, match_id: int) -> Challenge | None:
        found = await self._read("SELECT id, record FROM challenges WHERE rematch_of = ?", match_id)
        return next(iter(found), None)

    async def of_user(self, guild_id: int, user_id: int) -> list[Challenge]:
        return await self._read(
            "SELECT id, record FROM challenges WHERE guild_id = ? AND ? IN (host_id, guest_id) ORDER BY id",
            guild_id,
            user_id,
        )

    async def anywhere_of(self, user_id: int) -> list[Challenge]:
        return await self._read("SELECT id, record FROM challenges WHERE ? IN (host_id, guest_id)", user_id)

    async def remove(self, challenge_id: int) -> bool:
        """False if someone else got to it first."""
        return bool(
            await self._database.run("DELETE FROM challenges WHERE id = ? RETURNING id", challenge_id)
        )

    async def claim(
        self, challenge: Challenge, guest: Entrant, sql: aiosqlite.Connection, _match_id: int
    ) -> None:
        """Deletes the challenge in the match's transaction, so that only the first to accept gets it."""
        if not await sql.execute_fetchall(
            "DELETE FROM challenges WHERE id = ? RETURNING id", (challenge.id,)
        ):
            raise UserError("That challenge is no longer open.")
        await _require_same_sets(sql, challenge)
        await quotas.require_match_quota(sql, self._most, challenge.guild_id, guest, [challenge.host])

    async def remove_expired(self, now: float) -> list[Challenge]:
        return await self._read("DELETE FROM challenges WHERE due_at <= ? RETURNING id, record", now)

    async def _read(self, sql: str, *parameters: Any) -> list[Challenge]:
        rows = await self._database.run(sql, *parameters)
        return [Challenge.model_validate_json(record).but(id=row_id) for row_id, record in rows]
