"""Caches values that are computed from a game, a pool or a catalogue."""

from collections.abc import Callable, Hashable
from functools import wraps
from inspect import signature
from typing import Any, Protocol, TypeVar, cast

Derived = dict[Hashable, Any]

F = TypeVar("F", bound=Callable[..., Any])


class Owner(Protocol):
    @property
    def derived(self) -> Derived: ...


def once_each(derive: F) -> F:
    """Like `functools.cache`, but the first argument, an `Owner`, holds the results.

    So they go when it does. A cache of the function's own would keep a server's discarded sets alive.
    """

    def kept_alone(owner: Owner) -> Any:
        """The usual case, which is faster without `*rest`."""
        try:
            return owner.derived[kept_alone]
        except KeyError:
            pass
        return owner.derived.setdefault(kept_alone, derive(owner))

    def kept(owner: Owner, *rest: Hashable) -> Any:
        key = kept, rest
        try:
            return owner.derived[key]
        except KeyError:
            pass
        return owner.derived.setdefault(key, derive(owner, *rest))

    return cast(F, wraps(derive)(kept_alone if len(signature(derive).parameters) == 1 else kept))
