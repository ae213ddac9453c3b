"""Reads and changes each player's own settings."""

from collections.abc import Sequence

from bot.errors import UserError
from bot.records import Preferences
from bot.store import Store


class PlayerPreferences:
    def __init__(self, store: Store) -> None:
        self._players = store.players

    async def of(self, user_id: int) -> Preferences:
        return await self._players.preferences(user_id)

    async def switch(self, user_id: int, name: str, *, on: bool) -> Preferences:
        if name not in Preferences._fields:
            raise UserError("There is no such setting. /settings lists them.")
        return await self._players.change(user_id, **{name: on})

    async def wanting_dms(self, user_ids: Sequence[int]) -> list[int]:
        return await self._players.wanting_dms(user_ids)
