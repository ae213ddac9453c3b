"""Each player's own settings, which follow them across servers."""

from typing import NamedTuple

from bot.store.database import Database


class Preferences(NamedTuple):
    always_ask: bool = True
    pick_details: bool = False
    text_only: bool = False


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def preferences(self, user_id: int) -> Preferences:
        rows = await self._database.run(
            "SELECT always_ask, pick_details, text_only FROM players WHERE user_id = ?", user_id
        )
        return Preferences(*map(bool, rows[0])) if rows else Preferences()

    async def change(self, user_id: int, **changes: bool) -> Preferences:
        preferences = (await self.preferences(user_id))._replace(**changes)
        await self._database.run("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?)", user_id, *preferences)
        return preferences
