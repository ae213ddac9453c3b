"""Caches of pictures, bounded by the bytes that they hold."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from PIL.Image import Image

from renderer.drawing.picture import Picture

P = ParamSpec("P")
V = TypeVar("V", Image, Picture, bytes)

MEGABYTE = 1 << 20
_BOOKKEEPING = 1024
"""Roughly what an entry costs besides its pixels, so that tiny ones cannot pile up for free."""


def _weight(value: Image | Picture | bytes) -> int:
    if isinstance(value, bytes):
        return _BOOKKEEPING + len(value)
    if isinstance(value, Picture):
        return _BOOKKEEPING + len(value.data)
    return _BOOKKEEPING + value.width * value.height * (1 if value.mode == "L" else 4)


class Cache:
    """A decorator. The functions that use one cache share its budget. Never draw on what they return."""

    def __init__(self, budget: int) -> None:
        self.entries = LRUCache[Hashable, Any](budget, getsizeof=_weight)
        self._lock = Lock()

    def __call__(self, make: Callable[P, V]) -> Callable[P, V]:
        def key(*args: Hashable, **kwargs: Hashable) -> Hashable:
            return (make, args, *kwargs.items())

        return cast("Callable[P, V]", cached(self.entries, key, self._lock)(make))


tiles = Cache(80 * MEGABYTE)
"""Large coloured images. They are quick to remake, and have their own cache so that they evict no sprite."""
sprites = Cache(40 * MEGABYTE)
"""Masks, words, chips and undecoded art: small, and slow to make."""
pictures = Cache(8 * MEGABYTE)
hands = Cache(24 * MEGABYTE)
"""A waiting player's hand is shown again after each of the opponent's moves."""
