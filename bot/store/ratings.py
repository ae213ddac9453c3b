"""Ratings, by server and game. They are always what the stored matches come to, taken in order."""

import asyncio
from collections.abc import Iterable
from typing import Any

import aiosqlite

from bot.records.privacy import STAND_IN_IDS
from bot.records.ratings import Career, PastMatch, Place, RatedMatch
from bot.store import names
from bot.store.database import Database

_Scope = tuple[int, str]
"""A server and a game."""

_CAREER = "rating, deviation, volatility, wins, losses, draws"
_RANKED = f"user_id NOT BETWEEN {STAND_IN_IDS[0]} AND {STAND_IN_IDS[-1]}"
"""A deleted member's matches still count for their opponents, but they hold no place."""
_PLACES = f"""SELECT user_id, name, {_CAREER} FROM ratings JOIN member_names USING (guild_id, user_id)
    WHERE guild_id = ? AND game = ? AND {_RANKED}"""


async def put(sql: aiosqlite.Connection, match: RatedMatch) -> None:
    """Inside the caller's transaction. A known source is corrected in place, and what followed is redone."""
    scope, player_ids = (match.guild_id, match.game), [player.user_id for player in match.players]
    facts = (*player_ids, match.score, match.words, *(match.games or (None, None, None)))
    known: Any = await sql.execute_fetchall(
        """SELECT first_id, second_id, score, words, wins, losses, draws FROM rated_matches
        WHERE guild_id = ? AND game = ? AND source = ?""",
        (*scope, match.source),
    )
    if known and known[0] == facts:
        return
    for player in match.players:
        await names.remember(sql, match.guild_id, player.user_id, player.name, is_latest=not known)
    ((match_id,),) = await sql.execute_fetchall(
        """INSERT INTO rated_matches
            (first_id, second_id, score, words, wins, losses, draws, guild_id, game, source, at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (guild_id, game, source) DO UPDATE
            SET (first_id, second_id, score, words, wins, losses, draws) = (?, ?, ?, ?, ?, ?, ?)
        RETURNING id""",
        (*facts, *scope, match.source, match.at, *facts),
    )
    if not known or known[0][:3] != facts[:3]:
        await _rate_from(sql, scope, match_id, known[0][:2] if known else ())


async def _rate_from(
    sql: aiosqlite.Connection, scope: _Scope, match_id: int, former_players: Iterable[int]
) -> None:
    matches: Any = await sql.execute_fetchall(
        """SELECT id, first_id, second_id, score FROM rated_matches
        WHERE guild_id = ? AND game = ? AND id >= ? AND score IS NOT NULL ORDER BY id""",
        (*scope, match_id),
    )
    touched = {*former_players, *(user_id for match in matches for user_id in match[1:3])}
    careers = {user_id: await _career_before(sql, scope, user_id, match_id) for user_id in touched}
    steps = await asyncio.to_thread(_play_through, matches, careers)
    await sql.executemany(
        "DELETE FROM rating_steps WHERE guild_id = ? AND game = ? AND user_id = ? AND match_id >= ?",
        [(*scope, user_id, match_id) for user_id in touched],
    )
    await sql.executemany(
        "INSERT INTO rating_steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (scope + step for step in steps)
    )
    await sql.executemany(
        "DELETE FROM ratings WHERE guild_id = ? AND game = ? AND user_id = ?",
        [(*scope, user_id) for user_id in touched],
    )
    await sql.executemany(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(*scope, user_id, career.merit, *career) for user_id, career in careers.items() if career.played],
    )


async def _career_before(sql: aiosqlite.Connection, scope: _Scope, user_id: int, match_id: int) -> Career:
    rows = await sql.execute_fetchall(
        f"""SELECT {_CAREER} FROM rating_steps
        WHERE guild_id = ? AND game = ? AND user_id = ? AND match_id < ? ORDER BY match_id DESC LIMIT 1""",
        (*scope, user_id, match_id),
    )
    return next((Career(*row) for row in rows), Career())


def _play_through(
    matches: Iterable[tuple[int, int, int, float]], careers: dict[int, Career]
) -> list[tuple[float, ...]]:
    """Brings `careers` up to date, and returns the steps on the way."""
    steps: list[tuple[float, ...]] = []
    for match_id, first_id, second_id, score in matches:
        first, second = careers[first_id], careers[second_id]
        careers[first_id], careers[second_id] = first.after(second, score), second.after(first, 1 - score)
        for user_id, before in ((first_id, first), (second_id, second)):
            after = careers[user_id]
            steps.append((user_id, match_id, round(after.rating) - round(before.rating), *after))
    return steps


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def top(self, guild_id: int, game: str, most: int) -> list[Place]:
        """Equals share a rank. Those who have none yet come last."""
        rows = await self._database.run(
            f"{_PLACES} ORDER BY merit DESC, rating DESC, user_id LIMIT ?", guild_id, game, most
        )
        places = [Place(None, user_id, name, Career(*career)) for user_id, name, *career in rows]
        merits = [place.career.merit for place in places]
        return [
            place if merit is None else place._replace(rank=merits.index(merit) + 1)
            for place, merit in zip(places, merits, strict=True)
        ]

    async def place(self, guild_id: int, game: str, user_id: int) -> Place | None:
        rows = await self._database.run(f"{_PLACES} AND user_id = ?", guild_id, game, user_id)
        if not rows:
            return None
        _, name, *figures = rows[0]
        career = Career(*figures)
        ((above,),) = await self._database.run(
            f"SELECT count(*) FROM ratings WHERE guild_id = ? AND game = ? AND merit > ? AND {_RANKED}",
            *(guild_id, game, career.merit),
        )
        return Place(None if career.merit is None else above + 1, user_id, name, career)

    async def history(self, guild_id: int, game: str, user_id: int, most: int, skip: int) -> list[PastMatch]:
        """Newest first."""
        rows = await self._database.run(
            """SELECT name, first_id = step.user_id, score, m.wins, m.losses, m.draws, words, at, change
            FROM rating_steps AS step
            JOIN rated_matches AS m ON m.id = match_id
            JOIN member_names AS opponent ON opponent.guild_id = step.guild_id
                AND opponent.user_id = iif(first_id = step.user_id, second_id, first_id)
            WHERE step.guild_id = ? AND step.game = ? AND step.user_id = ?
            ORDER BY match_id DESC LIMIT ? OFFSET ?""",
            *(guild_id, game, user_id, most, skip),
        )
        past = []
        for opponent, is_first, score, wins, losses, draws, *rest in rows:
            games = (wins, losses, draws) if is_first else (losses, wins, draws)
            past.append(
                PastMatch(opponent, score if is_first else 1 - score, None if wins is None else games, *rest)
            )
        return past
