"""A lock for each server, league or the like, which lives only while someone wants it."""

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
    """For work that catches up with every change so far: one does it, one waits, and the rest need not."""

    def __init__(self) -> None:
        self.lock: Locks[K] = Locks()
        self._next_in_line: set[K] = set()

    @asynccontextmanager
    async def turn(self, key: K) -> AsyncIterator[bool]:
        """False, at once, if someone is already waiting."""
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
