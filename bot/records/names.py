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
    names = {user: each.name for user, each in members.items()}
    looks = {user: _looks(name) for user, name in names.items()}
    sharing = Counter(looks.values())
    if not (namesakes := [user for user in members if sharing[looks[user]] > 1]):
        return names
    usernames = Counter(each.username for each in members.values())
    digits = next(n for n in range(4, 21) if len({user % 10**n for user in members}) == len(members))
    for user in namesakes:
        username = members[user].username
        own = username if usernames[username] == 1 else ""
        names[user] = f"{names[user][:LONGEST_SHARED].strip()} ({own or str(user)[-digits:]})"
    return names
