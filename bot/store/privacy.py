"""Finding, deleting and anonymising all that is kept about one member."""

import json

import aiosqlite
from pydantic import ValidationError

from bot.records import Challenge, MatchRecord, Ruling
from bot.records.leagues import Entry, League, Notice, Pairing
from bot.records.privacy import DELETED, Anonymiser
from bot.store.audit import ABOUT, SUBJECTS
from bot.store.database import Repository
from bot.store.names import note_use
from bot.store.rewriting import rewrite
from rules.games import GAMES

_OWN_TABLES = (
    "players",
    "given_roles",
    "explained_terms",
    "decks",
    "shown_decks",
    "deck_imports",
    "sandboxes",
)
_ID_COLUMNS = (
    ("rated_matches", "first_id"),
    ("rated_matches", "second_id"),
    ("ratings", "user_id"),
    ("member_names", "user_id"),
    ("audit", "actor_id"),
    ("rulings", "author_id"),
)


async def _rewrite_league(sql: aiosqlite.Connection, anonymiser: Anonymiser, league_id: int) -> None:
    await rewrite(sql, "leagues", League, anonymiser.in_league, id=league_id)
    await rewrite(sql, "league_pairings", Pairing, anonymiser.in_pairing, league_id=league_id)
    await rewrite(sql, "league_notices", Notice, anonymiser.in_notice, league_id=league_id)
    await rewrite(
        sql, "league_entries", Entry, anonymiser.in_entry, league_id=league_id, user_id=anonymiser.old_id
    )
    await sql.execute(
        "UPDATE league_entries SET user_id = ? WHERE league_id = ? AND user_id = ?",
        (anonymiser.id, league_id, anonymiser.old_id),
    )


async def _rewrite_audit(sql: aiosqlite.Connection, anonymiser: Anonymiser) -> None:
    """Replaces a name only where it must mean this member, since a name can be any word or be shared.

    A line about the member gets no anonymous id, which the list of blocked members could unmask.
    """
    who = {"guild": anonymiser.guild_id, "user": anonymiser.old_id}
    lines = await sql.execute_fetchall(
        f"""SELECT id, action, why FROM audit
        WHERE guild_id = :guild AND (:user IN ({SUBJECTS}) OR instr(why, :user))""",
        who,
    )
    await sql.executemany(
        "UPDATE audit SET action = ?, why = ? WHERE id = ?",
        [(anonymiser.in_text(action), anonymiser.in_text(why), line_id) for line_id, action, why in lines],
    )
    for column in ABOUT:
        await sql.execute(
            f"UPDATE audit SET {column} = NULL WHERE guild_id = :guild AND {column} = :user", who
        )


class PrivacyStore(Repository):
    async def members(self) -> list[int]:
        """The ids of all members with stored data."""
        columns = [
            *((table, "user_id") for table in (*_OWN_TABLES, "seats", "used_names", "league_entries")),
            *(("audit", column) for column in ABOUT),
            *(("challenges", "host_id"), ("challenges", "guest_id"), ("rulings", "author_id")),
        ]
        query = " UNION ".join(f"SELECT {column} FROM {table}" for table, column in columns)
        return [user_id for (user_id,) in await self._database.scan(query) if user_id]

    async def names(self, user_id: int) -> dict[int, set[str]]:
        """The names that the member has used, on each server that has data about them."""
        rows = await self._database.scan(
            f"""SELECT guild_id, name FROM used_names WHERE user_id = ?1
            UNION SELECT seats.guild_id, iif(json_valid(record),
                    json_extract(record, '$.seats[' || seat || '].player.name'), NULL)
                FROM seats CROSS JOIN matches ON id = match_id WHERE user_id = ?1
            UNION SELECT guild_id, json_extract(record, '$.author_name') FROM rulings WHERE author_id = ?1
            UNION SELECT guild_id, NULL FROM audit WHERE ?1 IN ({SUBJECTS})""",
            user_id,
        )
        names: dict[int, set[str]] = {guild_id: set() for guild_id, _ in rows}
        for guild_id, name in rows:
            names[guild_id].update(filter(None, [name]))
        return names

    async def matches(self, guild_id: int, user_id: int, *, live: bool = False) -> list[int]:
        rows = await self._database.run(
            """SELECT match_id FROM seats WHERE user_id = ? AND guild_id = ? AND NOT (? AND finished)
            ORDER BY match_id""",
            *(user_id, guild_id, live),
        )
        return [match_id for (match_id,) in rows]

    async def leagues(self, guild_id: int, user_id: int) -> list[int]:
        """The member's leagues, and those with an unposted notice, which may be about their leaving."""
        rows = await self._database.run(
            """SELECT id FROM leagues WHERE guild_id = ? AND id IN (
                SELECT league_id FROM league_entries WHERE user_id = ?
                UNION SELECT league_id FROM league_notices)
            ORDER BY id""",
            *(guild_id, user_id),
        )
        return [league_id for (league_id,) in rows]

    async def remove_own(self, user_id: int) -> list[Challenge]:
        """Deletes the data that only this member owns. Returns the deleted challenges."""
        async with self._database.transaction() as sql:
            for table in _OWN_TABLES:
                await sql.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
            rows = await sql.execute_fetchall(
                "DELETE FROM challenges WHERE ? IN (host_id, guest_id) RETURNING record", (user_id,)
            )
        return [Challenge.model_validate_json(record) for (record,) in rows]

    async def keep_names(self, guild_id: int, user_id: int, names: set[str]) -> None:
        """Keeps the names until the last step, as a retry could not read them from anonymised matches."""
        async with self._database.transaction() as sql:
            for name in names:
                await note_use(sql, guild_id, user_id, name)

    async def forget_reasons(self, guild_id: int, match_id: int, reasons: list[str]) -> None:
        """Removes the member's reasons for calling a judge from the audit log."""
        for reason in reasons:
            lines = await self._database.scan(
                "SELECT id FROM audit WHERE guild_id = ? AND instr(action, ?) AND instr(why, ?)",
                *(guild_id, f" match {match_id}:", reason),
            )
            await self._database.write(*(("UPDATE audit SET why = '' WHERE id = ?", line) for line in lines))

    async def anonymise_match(self, anonymiser: Anonymiser, match_id: int) -> None:
        async with self._database.transaction() as sql:
            for table, key in (("matches", "id"), ("spare_records", "match_id")):
                try:
                    await rewrite(sql, table, MatchRecord, anonymiser.in_match, **{key: match_id})
                except ValidationError:  # it is of no use, and may still hold the name
                    await sql.execute(f"UPDATE {table} SET record = '' WHERE {key} = ?", (match_id,))
            await sql.execute("DELETE FROM incidents WHERE match_id = ?", (match_id,))
            await sql.execute(
                "UPDATE seats SET user_id = ?, deck = ? WHERE match_id = ? AND user_id = ?",
                (anonymiser.id, json.dumps({"name": DELETED, "cards": []}), match_id, anonymiser.old_id),
            )

    async def anonymise_standing(self, anonymiser: Anonymiser, league_ids: list[int]) -> None:
        """Leagues and ratings refer to each other, so they change together."""
        guild_id, old_id = anonymiser.guild_id, anonymiser.old_id
        async with self._database.transaction() as sql:
            for league_id in league_ids:
                await _rewrite_league(sql, anonymiser, league_id)
            await _rewrite_audit(sql, anonymiser)
            await rewrite(sql, "rulings", Ruling, anonymiser.in_ruling, guild_id=guild_id, author_id=old_id)
            await sql.executemany(  # by game, which comes before the member in the key
                "UPDATE rating_steps SET user_id = ? WHERE guild_id = ? AND game = ? AND user_id = ?",
                [(anonymiser.id, guild_id, game, old_id) for game in GAMES],
            )
            for table, column in _ID_COLUMNS:
                await sql.execute(
                    f"UPDATE {table} SET {column} = ? WHERE guild_id = ? AND {column} = ?",
                    (anonymiser.id, guild_id, old_id),
                )
            await sql.execute(
                "UPDATE member_names SET name = ?, username = '' WHERE guild_id = ? AND user_id = ?",
                (anonymiser.name, guild_id, anonymiser.id),
            )
            await sql.execute("DELETE FROM used_names WHERE user_id = ? AND guild_id = ?", (old_id, guild_id))

    async def blocked_on(self, user_id: int) -> list[int]:
        rows = await self._database.scan(
            "SELECT guild_id FROM servers, json_each(record, '$.blocked') WHERE value = ?", user_id
        )
        return [guild_id for (guild_id,) in rows]

    async def barred_from(self, user_id: int) -> list[League]:
        rows = await self._database.scan(
            "SELECT record FROM leagues, json_each(record, '$.barred') WHERE NOT ended AND value = ?", user_id
        )
        return [League.model_validate_json(record) for (record,) in rows]
