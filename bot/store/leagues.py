"""Leagues, with their entrants, matches and outbox."""

import json
from collections.abc import Mapping

import aiosqlite

from bot.records.base import Record
from bot.records.leagues import Entry, League, Notice, Pairing, Posted
from bot.store.database import Repository

_LISTED = 50


def _league(league_id: int, text: str) -> League:
    return League.model_validate_json(text).but(id=league_id)


class LeagueStore(Repository):
    async def add(self, sql: aiosqlite.Connection, league: League) -> League:
        ((league_id,),) = await sql.execute_fetchall(
            "INSERT INTO leagues (guild_id, ended, record) VALUES (?, 0, '') RETURNING id", (league.guild_id,)
        )
        return league.but(id=league_id)

    async def put(self, sql: aiosqlite.Connection, league: League, due_at: float | None) -> None:
        await sql.execute(
            "UPDATE leagues SET ended = ?, due_at = ?, record = ? WHERE id = ?",
            (league.over, due_at, league.model_dump_json(), league.id),
        )
        self._database.expect(due_at)

    async def put_entries(
        self, sql: aiosqlite.Connection, league_id: int, entries: Mapping[int, Entry | None]
    ) -> None:
        await _put_rows(sql, "league_entries", "user_id", league_id, entries)

    async def put_pairings(
        self, sql: aiosqlite.Connection, league_id: int, pairings: Mapping[int, Pairing | None]
    ) -> None:
        await _put_rows(sql, "league_pairings", "number", league_id, pairings)

    async def add_notices(self, sql: aiosqlite.Connection, league_id: int, notices: list[Notice]) -> None:
        await sql.executemany(
            "INSERT INTO league_notices (league_id, record) VALUES (?, ?)",
            [(league_id, notice.model_dump_json()) for notice in notices],
        )

    async def load(self, league_id: int) -> tuple[League, dict[int, Entry], dict[int, Pairing]] | None:
        run = self._database.run
        if not (rows := await run("SELECT record FROM leagues WHERE id = ?", league_id)):
            return None
        entries = await run("SELECT user_id, record FROM league_entries WHERE league_id = ?", league_id)
        pairings = await run(
            "SELECT number, record FROM league_pairings WHERE league_id = ? ORDER BY number", league_id
        )
        return (
            _league(league_id, rows[0][0]),
            {user_id: Entry.model_validate_json(record) for user_id, record in entries},
            {number: Pairing.model_validate_json(record) for number, record in pairings},
        )

    async def of_server(self, guild_id: int, *, whole: bool = False) -> list[League]:
        """Running leagues first, and then the latest finished ones, each newest first."""
        rows = await self._database.run(
            "SELECT id, record FROM leagues WHERE guild_id = ? ORDER BY ended, id DESC LIMIT ?",
            guild_id,
            -1 if whole else _LISTED,
        )
        return [_league(*row) for row in rows]

    async def champions(self, league_ids: list[int]) -> dict[int, str]:
        rows = await self._database.run(
            """SELECT id, json_extract(entry.record, '$.player.name')
            FROM leagues JOIN league_entries AS entry
                ON league_id = id AND user_id = json_extract(leagues.record, '$.champion')
            WHERE id IN (SELECT value FROM json_each(?))""",
            json.dumps(league_ids),
        )
        return dict(rows)

    async def entered_by(self, user_id: int) -> set[int]:
        rows = await self._database.run("SELECT league_id FROM league_entries WHERE user_id = ?", user_id)
        return {league_id for (league_id,) in rows}

    async def notices(self, league_id: int) -> list[tuple[int, Notice]]:
        rows = await self._database.run(
            "SELECT id, record FROM league_notices WHERE league_id = ? ORDER BY id", league_id
        )
        return [(notice_id, Notice.model_validate_json(record)) for notice_id, record in rows]

    async def note_posted(self, notice_id: int, posted: Posted) -> None:
        await self._database.run(
            "UPDATE league_notices SET record = json_set(record, '$.posted', json(?)) WHERE id = ?",
            *(posted.model_dump_json(), notice_id),
        )

    async def remove_notice(self, notice_id: int) -> None:
        await self._database.run("DELETE FROM league_notices WHERE id = ?", notice_id)

    async def due(self, now: float, most: int) -> list[int]:
        rows = await self._database.run(
            "SELECT id FROM leagues WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, most
        )
        return [league_id for (league_id,) in rows]

    async def postpone(self, league_id: int, until: float) -> None:
        await self._database.run("UPDATE leagues SET due_at = ? WHERE id = ?", until, league_id)
        self._database.expect(until)

    async def make_due(self, now: float) -> None:
        await self._database.run("UPDATE leagues SET due_at = ? WHERE due_at IS NOT NULL", now)
        self._database.expect(now)


async def _put_rows(
    sql: aiosqlite.Connection, table: str, key: str, league_id: int, rows: Mapping[int, Record | None]
) -> None:
    """None deletes a row."""
    await sql.executemany(
        f"REPLACE INTO {table} VALUES (?, ?, ?)",
        [(league_id, number, row.model_dump_json()) for number, row in rows.items() if row],
    )
    await sql.executemany(
        f"DELETE FROM {table} WHERE league_id = ? AND {key} = ?",
        [(league_id, number) for number, row in rows.items() if row is None],
    )
