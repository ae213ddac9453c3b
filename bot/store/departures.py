"""Servers that have removed the bot, and the deletion of their data."""

import json

from bot.store.database import Database

_TABLES = {
    "leagues": ("id", 1),
    "matches": ("id", 50),
    "challenges": ("id", 500),
    "rating_steps": ("guild_id, game, user_id, match_id", 1000),
    "ratings": ("guild_id, game, user_id", 1000),
    "rating_backlog": ("guild_id, game", 10),
    "rated_matches": ("id", 1000),
    "audit": ("id", 1000),
    "member_names": ("guild_id, user_id", 1000),
    "used_names": ("user_id, guild_id, name", 1000),
    "rulings": ("id", 200),
    "card_art": ("rowid", 50),
    "held_sets": ("id", 5),
    "set_versions": ("rowid", 50),
    "lost_cards": ("rowid", 1000),
    "server_sets": ("id", 20),
    "servers": ("guild_id", 1),
}
"""Each with its key, and how many rows go at a time. What belongs to a match or a league goes with it."""
_MATCHES_READ = 500
_SETS = "json_each(iif(json_valid(record), record, '{}'), '$.sets')"


class DepartureStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def servers_with_data(self) -> set[int]:
        found: set[int] = set()
        for table in _TABLES:
            # It hops along the index from one server to the next, so more rows do not slow it.
            rows = await self._database.run(
                f"""WITH RECURSIVE hops (id) AS (
                    SELECT min(guild_id) FROM {table} UNION ALL
                    SELECT (SELECT min(guild_id) FROM {table} WHERE guild_id > hops.id) FROM hops WHERE id
                ) SELECT id FROM hops WHERE id"""
            )
            found.update(guild_id for (guild_id,) in rows)
        return found

    async def all(self) -> dict[int, int]:
        """When each server removed the bot, as a Unix time."""
        return dict(await self._database.run("SELECT guild_id, at FROM departures"))

    async def add(self, guild_id: int, at: int) -> None:
        await self._database.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild_id, at)

    async def remove(self, guild_id: int) -> bool:
        return bool(
            await self._database.run("DELETE FROM departures WHERE guild_id = ? RETURNING 1", guild_id)
        )

    async def live_matches(self, guild_id: int) -> list[int]:
        rows = await self._database.run(
            "SELECT id FROM matches WHERE guild_id = ? AND finished = 0", guild_id
        )
        return [match_id for (match_id,) in rows]

    async def rest(self, guild_id: int) -> None:
        """If the server has gone, nothing of it is due, so no sweep calls Discord about it."""
        async with self._database.transaction() as sql:
            if await sql.execute_fetchall("SELECT 1 FROM departures WHERE guild_id = ?", (guild_id,)):
                await sql.execute("DELETE FROM challenges WHERE guild_id = ?", (guild_id,))
                await sql.execute("UPDATE leagues SET due_at = NULL WHERE guild_id = ?", (guild_id,))
                await sql.execute(
                    "UPDATE matches SET due_at = NULL WHERE due_at IS NOT NULL AND +guild_id = ?", (guild_id,)
                )

    async def leagues(self, guild_id: int) -> list[int]:
        rows = await self._database.run("SELECT id FROM leagues WHERE guild_id = ? ORDER BY id", guild_id)
        return [league_id for (league_id,) in rows]

    async def delete_server(self, guild_id: int) -> None:
        """In batches, between which others have their turn."""
        for table, (key, most) in _TABLES.items():
            batch = f"SELECT {key} FROM {table} WHERE guild_id = ? LIMIT {most}"
            while await self._database.run(
                f"DELETE FROM {table} WHERE ({key}) IN ({batch}) RETURNING 1", guild_id
            ):
                pass

    async def drop_unused_sets(self) -> None:
        """The last statement reads the matches that have begun since, so none can lose its cards."""
        run, used = self._database.run, set[str]()
        ((last,),) = await run("SELECT coalesce(max(id), 0) FROM matches")
        for start in range(0, last, _MATCHES_READ):
            rows = await run(
                f"""SELECT DISTINCT value FROM matches, {_SETS}
                WHERE matches.id > ? AND matches.id <= ?""",
                *(start, start + _MATCHES_READ),
            )
            used.update(digest for (digest,) in rows)
        await run(
            f"""DELETE FROM card_sets WHERE digest NOT IN (
                SELECT value FROM json_each(?)
                UNION SELECT value FROM matches, {_SETS} WHERE matches.id > ?
                UNION SELECT value FROM leagues, {_SETS}
                UNION SELECT digest FROM server_sets)""",
            *(json.dumps(sorted(used)), last),
        )
