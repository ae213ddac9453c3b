"""Caches of pictures, bounded by the bytes that they hold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from PIL.Image import Image

from renderer.painter import Picture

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
    """Decorates any number of functions, which share its budget. Never draw on what they return."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.held = 0
        self._entries: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = Lock()

    def __call__(self, make: Callable[P, V]) -> Callable[P, V]:
        @wraps(make)
        def cached(*args: P.args, **kwargs: P.kwargs) -> V:
            key = (make, args, *kwargs.items())
            with self._lock:
                if (value := self._entries.get(key)) is not None:
                    self._entries.move_to_end(key)
                    return cast("V", value)
            # Made outside the lock, as one tile is made from others.
            made = make(*args, **kwargs)
            self._keep(key, made)
            return made

        return cached

    def _keep(self, key: Hashable, value: Image | Picture | bytes) -> None:
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value
                self.held += _weight(value)
            while self.held > self.budget:
                self.held -= _weight(self._entries.popitem(last=False)[1])


tiles = Cache(32 * MEGABYTE)
"""Large and coloured. Quick to remake from sprites, so kept apart lest they push the sprites out."""
sprites = Cache(28 * MEGABYTE)
"""Masks, words, chips and undecoded art: small, and slow to make."""
pictures = Cache(12 * MEGABYTE)
hands = Cache(24 * MEGABYTE)
"""A waiting player's hand is shown again after each of the opponent's moves."""
