"""Tells apart members who go by one display name."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Protocol

LONGEST_SHARED = 12
"""A shared name is cut to this, so that a picture has room for the part that differs."""


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def username(self) -> str: ...


def _looks(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if c.isprintable() and c != " ")


def distinct_names(members: Mapping[int, Named]) -> dict[int, str]:
    """A shared name gains the member's username or, if that is not known, the end of their id."""
    sharing = Counter(_looks(each.name) for each in members.values())
    usernames = Counter(each.username for each in members.values())
    digits = next(n for n in range(4, 21) if len({user % 10**n for user in members}) == len(members))
    names = {}
    for user, each in members.items():
        names[user] = each.name
        if sharing[_looks(each.name)] > 1:
            own = each.username if usernames[each.username] == 1 else ""
            names[user] = f"{each.name[:LONGEST_SHARED].strip()} ({own or str(user)[-digits:]})"
    return names
