"""Each player's own settings, which follow them across servers."""

import json
from collections.abc import Sequence
from typing import Any

from bot.records import Preferences
from bot.store.database import Repository


class PlayerStore(Repository):
    async def preferences(self, user_id: int) -> Preferences:
        rows = await self._database.run(
            f"SELECT {', '.join(Preferences._fields)} FROM players WHERE user_id = ?", user_id
        )
        if not rows:
            return Preferences()
        *switches, time_zone = rows[0]
        return Preferences._make((*map(bool, switches), time_zone))

    async def wanting_dms(self, user_ids: Sequence[int]) -> list[int]:
        rows = await self._database.run(
            "SELECT user_id FROM players WHERE remind_by_dm AND user_id IN (SELECT value FROM json_each(?))",
            json.dumps(user_ids),
        )
        return [user_id for (user_id,) in rows]

    async def change(self, user_id: int, **changes: Any) -> Preferences:
        preferences = (await self.preferences(user_id))._replace(**changes)
        await self._database.run(
            "INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?)", user_id, *preferences
        )
        return preferences

    async def explained_terms(self, user_id: int) -> list[str]:
        rows = await self._database.run("SELECT term FROM explained_terms WHERE user_id = ?", user_id)
        return [term for (term,) in rows]

    async def note_explained(self, user_id: int, term: str) -> None:
        await self._database.run("INSERT OR IGNORE INTO explained_terms VALUES (?, ?)", user_id, term)
