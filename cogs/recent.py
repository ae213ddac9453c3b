"""Telling a repeat from the first time, in bounded memory."""

from collections import OrderedDict
from collections.abc import Hashable

REMEMBERED = 4096


class Recent:
    def __init__(self) -> None:
        self._seen: OrderedDict[Hashable, None] = OrderedDict()

    def is_repeat(self, key: Hashable) -> bool:
        """From now on it is."""
        if key in self._seen:
            return True
        self._seen[key] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def forget(self, key: Hashable) -> None:
        self._seen.pop(key, None)
