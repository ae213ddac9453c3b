"""Detects repeated ids, remembering only the latest."""

from collections.abc import Hashable

from cachetools import LRUCache

REMEMBERED = 4096


class SeenIds:
    def __init__(self) -> None:
        self._seen = LRUCache[Hashable, None](REMEMBERED)

    def is_repeat(self, key: Hashable) -> bool:
        """Whether the key was seen before. Either way it is remembered."""
        if key in self._seen:
            return True
        self._seen[key] = None
        return False

    def forget(self, key: Hashable) -> None:
        self._seen.pop(key, None)
