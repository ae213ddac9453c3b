"""Reads ratings for profiles and leaderboards. They are written with each result, in `bot.store.ratings`."""

from bot.records.ratings import LeaderboardRow, PastMatch
from bot.store import Store
from rules.games import GAMES


class Ratings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def usual_game(self, guild_id: int, user_id: int) -> str:
        """The game that the member has played most. A tie goes to the server's default game."""
        rows = {key: await self._store.ratings.place(guild_id, key, user_id) for key in GAMES}
        default = (await self._store.servers.get(guild_id)).default_game
        played = {key: row.career.played if row else 0 for key, row in rows.items()}
        return max(GAMES, key=lambda key: (played[key], key == default))

    async def profile(
        self, guild_id: int, game: str, user_id: int, page: int, page_size: int
    ) -> tuple[LeaderboardRow, list[PastMatch], int] | None:
        """The member's row, a page of their matches and that page's number. None if they are unrated."""
        row = await self._store.ratings.place(guild_id, game, user_id)
        if row is None:
            return None
        page = min(page, (row.career.played - 1) // page_size)
        matches = await self._store.ratings.history(guild_id, game, user_id, page_size, page * page_size)
        return row, matches, page

    async def leaderboard(
        self, guild_id: int, game: str, user_id: int, most: int
    ) -> tuple[list[LeaderboardRow], LeaderboardRow | None]:
        """The top rows, and the member's own."""
        ratings = self._store.ratings
        return await ratings.top(guild_id, game, most), await ratings.place(guild_id, game, user_id)
