"""Locks by key, such as a server or league id. Each exists only while a task holds or awaits it."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K", bound=Hashable)


class Locks(Generic[K]):
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[K, asyncio.Lock] = WeakValueDictionary()

    def __call__(self, key: K) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Coalescing(Generic[K]):
    """For work that covers all changes so far: one caller runs it, one waits, and any others skip it."""

    def __init__(self) -> None:
        self.lock: Locks[K] = Locks()
        self._next_in_line: set[K] = set()

    @asynccontextmanager
    async def turn(self, key: K) -> AsyncIterator[bool]:
        """Yields False at once if another caller is already waiting."""
        if key in self._next_in_line:
            yield False
            return
        lock = self.lock(key)
        self._next_in_line.add(key)
        try:
            await lock.acquire()
        finally:
            self._next_in_line.remove(key)
        try:
            yield True
        finally:
            lock.release()
