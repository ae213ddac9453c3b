"""Servers that have removed the bot, and the deletion of their data."""

import json

from bot.store.database import Repository

_TABLES = {
    "leagues": ("id", 1),
    "matches": ("id", 50),
    "challenges": ("id", 500),
    "rating_steps": ("guild_id, game, user_id, match_id", 1000),
    "ratings": ("guild_id, game, user_id", 1000),
    "rating_backlog": ("guild_id, game", 10),
    "rated_matches": ("id", 1000),
    "audit": ("id", 1000),
    "given_roles": ("guild_id, role_id, user_id", 1000),
    "member_names": ("guild_id, user_id", 1000),
    "used_names": ("user_id, guild_id, name", 1000),
    "sandboxes": ("id", 20),
    "rulings": ("id", 200),
    "card_art": ("rowid", 50),
    "held_sets": ("id", 5),
    "set_versions": ("rowid", 50),
    "lost_cards": ("rowid", 1000),
    "server_sets": ("id", 20),
    "servers": ("guild_id", 1),
}
"""Each table's key and delete batch size. Rows that belong to a match or league are deleted with it."""
SERVERS_WITH_DATA = [
    f"""WITH RECURSIVE hops (id) AS (
        SELECT min(guild_id) FROM {table} UNION ALL
        SELECT (SELECT min(guild_id) FROM {table} WHERE guild_id > hops.id) FROM hops WHERE id
    ) SELECT id FROM hops WHERE id"""
    for table in _TABLES
]
"""Each query skips along an index from one server to the next, so more rows do not slow it."""
_MATCHES_RESTED = 100
_SETS = "json_each(iif(json_valid(record), record, '{}'), '$.sets')"


class DepartureStore(Repository):
    async def servers_with_data(self) -> set[int]:
        return {guild_id for query in SERVERS_WITH_DATA for (guild_id,) in await self._database.run(query)}

    async def all(self) -> dict[int, float]:
        """When each server removed the bot, in `GameTime`."""
        return dict(await self._database.run("SELECT guild_id, at FROM departures"))

    async def add(self, guild_id: int, at: float) -> None:
        await self._database.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild_id, at)

    async def remove(self, guild_id: int) -> None:
        await self._database.run("DELETE FROM departures WHERE guild_id = ?", guild_id)

    async def live_matches(self, guild_id: int) -> list[int]:
        rows = await self._database.run(
            "SELECT id FROM matches WHERE guild_id = ? AND finished = 0", guild_id
        )
        return [match_id for (match_id,) in rows]

    async def unschedule(self, guild_id: int) -> None:
        """Clears a departed server's due times, so that the scheduler never calls Discord about it."""
        gone = "?1 IN (SELECT guild_id FROM departures)"
        await self._database.write(
            (f"DELETE FROM challenges WHERE guild_id = ?1 AND {gone}", (guild_id,)),
            (f"UPDATE leagues SET due_at = NULL WHERE guild_id = ?1 AND {gone}", (guild_id,)),
        )
        due = await self._database.scan(
            "SELECT id FROM matches WHERE due_at IS NOT NULL AND +guild_id = ?", guild_id
        )
        for start in range(0, len(due), _MATCHES_RESTED):
            await self._database.run(
                f"UPDATE matches SET due_at = NULL WHERE {gone} AND id IN (SELECT value FROM json_each(?2))",
                *(guild_id, json.dumps([match_id for (match_id,) in due[start : start + _MATCHES_RESTED]])),
            )

    async def leagues(self, guild_id: int) -> list[int]:
        rows = await self._database.run("SELECT id FROM leagues WHERE guild_id = ? ORDER BY id", guild_id)
        return [league_id for (league_id,) in rows]

    async def delete_server(self, guild_id: int) -> None:
        """Deletes in batches, so that other queries can run in between."""
        for table, (key, most) in _TABLES.items():
            batch = f"SELECT {key} FROM {table} WHERE guild_id = ? LIMIT {most}"
            while keys := await self._database.run(batch, guild_id):
                # Key by key, since `IN` with a key of several columns reads all of the server's rows.
                places = ", ".join("?" * len(keys[0]))
                async with self._database.transaction() as sql:
                    await sql.executemany(
                        f"DELETE FROM {table} WHERE ({key}) = ({places}) AND guild_id = ?",
                        [(*each, guild_id) for each in keys],
                    )

    async def drop_unused_sets(self) -> None:
        """The last statement rechecks matches that began meanwhile, so that none loses its cards."""
        run = self._database.run
        ((last,),) = await run("SELECT coalesce(max(id), 0) FROM matches")
        used = [each for (each,) in await self._database.scan(f"SELECT DISTINCT value FROM matches, {_SETS}")]
        await run(
            f"""DELETE FROM card_sets WHERE digest NOT IN (
                SELECT value FROM json_each(?)
                UNION SELECT value FROM matches, {_SETS} WHERE matches.id > ?
                UNION SELECT value FROM leagues, {_SETS}
                UNION SELECT value FROM sandboxes, {_SETS}
                UNION SELECT digest FROM server_sets)""",
            *(json.dumps(used), last),
        )
