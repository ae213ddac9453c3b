"""Reads and changes each player's own settings."""

from collections.abc import Iterable, Sequence

from bot.errors import UserError
from bot.records import Preferences
from bot.store import Store
from rules.core.engine.views import Tip


class PlayerPreferences:
    def __init__(self, store: Store) -> None:
        self._players = store.players

    async def of(self, user_id: int) -> Preferences:
        return await self._players.preferences(user_id)

    async def switch(self, user_id: int, name: str, *, on: bool) -> Preferences:
        if not isinstance(Preferences._field_defaults.get(name), bool):
            raise UserError("There is no such setting. /settings lists them.")
        return await self._players.change(user_id, **{name: on})

    async def set_time_zone(self, user_id: int, zone: str) -> None:
        await self._players.change(user_id, time_zone=zone)

    async def wanting_dms(self, user_ids: Sequence[int]) -> list[int]:
        return await self._players.wanting_dms(user_ids)

    async def next_tip(self, user_id: int, tips: Iterable[Tip]) -> str:
        """The first of these that the player has not had, which they then have."""
        if not (tips := list(tips)):
            return ""
        explained = await self._players.explained_terms(user_id)
        if (tip := next((each for each in tips if each.term not in explained), None)) is None:
            return ""
        await self._players.note_explained(user_id, tip.term)
        return tip.line
