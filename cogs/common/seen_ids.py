"""Telling a repeat from the first time, in bounded memory."""

from collections.abc import Hashable

from cachetools import LRUCache

REMEMBERED = 4096


class SeenIds:
    def __init__(self) -> None:
        self._seen = LRUCache[Hashable, None](REMEMBERED)

    def is_repeat(self, key: Hashable) -> bool:
        """From now on it is."""
        if key in self._seen:
            return True
        self._seen[key] = None
        return False

    def forget(self, key: Hashable) -> None:
        self._seen.pop(key, None)
