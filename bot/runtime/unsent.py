"""Keeps what a member typed while they are asked about it. It is too long for a button's id."""

from collections.abc import Callable
from typing import Any

from cachetools import TTLCache

KEPT_SECONDS = 30 * 60
MOST_KEPT = 1000


class UnsentInput:
    """It is held in memory only."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._kept: TTLCache[tuple[int, object], Any] = TTLCache(MOST_KEPT, KEPT_SECONDS, timer=now)

    def keep(self, user_id: int, key: object, typed: object) -> None:
        self._kept[user_id, key] = typed

    def get(self, user_id: int, key: object) -> Any:
        return self._kept.get((user_id, key))

    def forget(self, user_id: int, key: object) -> None:
        self._kept.pop((user_id, key), None)
