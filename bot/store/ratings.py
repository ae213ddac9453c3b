"""Ratings by server and game, computed by replaying the stored rated matches in order."""

import asyncio
import json
import sys
from collections.abc import Collection, Iterable
from typing import Any

import aiosqlite

from bot.records.privacy import ANONYMOUS_IDS
from bot.records.ratings import Career, LeaderboardRow, PastMatch, RatedMatch
from bot.store import names
from bot.store.database import Database

BATCH = 100
"""Matches rated in one transaction. After a correction the rest follow in the background."""

_Scope = tuple[int, str]
"""A server and a game."""

_CAREER = "rating, deviation, volatility, wins, losses, draws"
_RANKED = f"user_id NOT BETWEEN {ANONYMOUS_IDS[0]} AND {ANONYMOUS_IDS[-1]}"
"""A deleted member's matches still count for their opponents, but the member is not ranked."""
_PLACES = f"""SELECT user_id, name, username, {_CAREER}
    FROM ratings JOIN member_names USING (guild_id, user_id)
    WHERE guild_id = ? AND game = ? AND {_RANKED}"""


async def _store(sql: aiosqlite.Connection, match: RatedMatch) -> int | None:
    """Returns the match's id if ratings change from it on."""
    scope, player_ids = (match.guild_id, match.game), [player.user_id for player in match.players]
    facts = (*player_ids, match.score, match.words, *(match.games or (None, None, None)))
    known: Any = await sql.execute_fetchall(
        """SELECT first_id, second_id, score, words, wins, losses, draws FROM rated_matches
        WHERE guild_id = ? AND game = ? AND source = ?""",
        (*scope, match.source),
    )
    if known and known[0] == facts:
        return None
    for player in match.players:
        await names.remember(
            sql, match.guild_id, player.user_id, player.name, player.username, is_latest=not known
        )
    ((match_id,),) = await sql.execute_fetchall(
        """INSERT INTO rated_matches
            (first_id, second_id, score, words, wins, losses, draws, guild_id, game, source, at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (guild_id, game, source) DO UPDATE
            SET (first_id, second_id, score, words, wins, losses, draws) = (?, ?, ?, ?, ?, ?, ?)
        RETURNING id""",
        (*facts, *scope, match.source, match.at, *facts),
    )
    if known and known[0][:3] == facts[:3]:
        return None
    if known:
        await sql.executemany(
            "DELETE FROM rating_steps WHERE guild_id = ? AND game = ? AND user_id = ? AND match_id = ?",
            [(*scope, user_id, match_id) for user_id in known[0][:2]],
        )
        await _adopt_latest_steps(sql, scope, known[0][:2])
    return int(match_id)


async def _rate_some(sql: aiosqlite.Connection, scope: _Scope, match_id: int) -> int | None:
    """Rates a batch from this match on. Returns where the next batch begins, if there is one."""
    matches: Any = await sql.execute_fetchall(
        """SELECT id, first_id, second_id, score FROM rated_matches
        WHERE guild_id = ? AND game = ? AND id >= ? AND score IS NOT NULL ORDER BY id LIMIT ?""",
        (*scope, match_id, BATCH + 1),
    )
    batch, rest = matches[:BATCH], matches[BATCH:]
    players = {user_id for match in batch for user_id in match[1:3]}
    careers = await _careers_before(sql, scope, players, match_id)
    await sql.executemany(
        "REPLACE INTO rating_steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [scope + step for step in _play_through(batch, careers)],
    )
    await _adopt_latest_steps(sql, scope, players)
    return rest[0][0] if rest else None


async def _adopt_latest_steps(sql: aiosqlite.Connection, scope: _Scope, players: Collection[int]) -> None:
    careers = await _careers_before(sql, scope, players, sys.maxsize)
    await sql.executemany(
        "DELETE FROM ratings WHERE guild_id = ? AND game = ? AND user_id = ?",
        [(*scope, user_id) for user_id in players],
    )
    await sql.executemany(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(*scope, user_id, career.merit, *career) for user_id, career in careers.items() if career.played],
    )


async def _careers_before(
    sql: aiosqlite.Connection, scope: _Scope, players: Collection[int], match_id: int
) -> dict[int, Career]:
    rows = await sql.execute_fetchall(
        f"""SELECT user_id, {_CAREER} FROM json_each(?3) AS player CROSS JOIN rating_steps
        WHERE guild_id = ?1 AND game = ?2 AND user_id = player.value AND match_id = (
            SELECT max(match_id) FROM rating_steps
            WHERE guild_id = ?1 AND game = ?2 AND user_id = player.value AND match_id < ?4)""",
        (*scope, json.dumps(list(players)), match_id),
    )
    return dict.fromkeys(players, Career()) | {user_id: Career(*career) for user_id, *career in rows}


def _play_through(
    matches: Iterable[tuple[int, int, int, float]], careers: dict[int, Career]
) -> list[tuple[float, ...]]:
    """Updates `careers` in place, and returns a `rating_steps` row for each player of each match."""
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
        self._behind = True
        """Whether there may be a backlog. The last process may have left one."""
        self._catching_up = asyncio.Lock()

    async def put(self, sql: aiosqlite.Connection, matches: Iterable[RatedMatch]) -> None:
        """Stores matches in the caller's transaction. Correcting one recomputes the later ratings."""
        earliest: dict[_Scope, int] = {}
        for match in matches:
            if (match_id := await _store(sql, match)) is not None:
                scope = (match.guild_id, match.game)
                earliest[scope] = min(match_id, earliest.get(scope, match_id))
        for scope, match_id in earliest.items():
            await self._rate_from(sql, scope, match_id)

    async def _rate_from(self, sql: aiosqlite.Connection, scope: _Scope, match_id: int) -> None:
        if (rest := await _rate_some(sql, scope, match_id)) is not None:
            self._behind = True
            await sql.execute(
                """INSERT INTO rating_backlog VALUES (?, ?, ?)
                ON CONFLICT DO UPDATE SET match_id = min(match_id, excluded.match_id)""",
                (*scope, rest),
            )

    async def catch_up(self) -> None:
        """Recomputes the ratings that corrections left, in batches so that other queries can run."""
        if self._catching_up.locked():
            return
        async with self._catching_up:
            while self._behind:
                async with self._database.transaction(durable=False) as sql:
                    taken: Any = await sql.execute_fetchall(
                        """DELETE FROM rating_backlog WHERE rowid = (SELECT rowid FROM rating_backlog LIMIT 1)
                        RETURNING guild_id, game, match_id"""
                    )
                    self._behind = bool(taken)
                    for guild_id, game, match_id in taken:
                        await self._rate_from(sql, (guild_id, game), match_id)

    async def top(self, guild_id: int, game: str, most: int) -> list[LeaderboardRow]:
        """Tied players share a rank. Unranked players come last."""
        rows = await self._database.run(
            f"{_PLACES} ORDER BY merit DESC, rating DESC, user_id LIMIT ?", guild_id, game, most
        )
        places = [
            LeaderboardRow(None, user_id, name, Career(*career), username)
            for user_id, name, username, *career in rows
        ]
        merits = [place.career.merit for place in places]
        return [
            place if merit is None else place._replace(rank=merits.index(merit) + 1)
            for place, merit in zip(places, merits, strict=True)
        ]

    async def place(self, guild_id: int, game: str, user_id: int) -> LeaderboardRow | None:
        rows = await self._database.run(f"{_PLACES} AND user_id = ?", guild_id, game, user_id)
        if not rows:
            return None
        _, name, username, *figures = rows[0]
        career = Career(*figures)
        ((above,),) = await self._database.run(
            f"SELECT count(*) FROM ratings WHERE guild_id = ? AND game = ? AND merit > ? AND {_RANKED}",
            *(guild_id, game, career.merit),
        )
        return LeaderboardRow(None if career.merit is None else above + 1, user_id, name, career, username)

    async def history(self, guild_id: int, game: str, user_id: int, most: int, skip: int) -> list[PastMatch]:
        """Newest first. A negative `most` asks for all."""
        read = self._database.scan if most < 0 else self._database.run
        rows = await read(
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
