"""A query, taken apart into a name, a level and a set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.core.engine.cards import Listing
from rules.lookup.catalogue.folding import Words, joined

LEVEL_WORDS = frozenset({"pl", "lv", "lvl", "level", "l"})
_LONGEST_SET = 8
"""In words."""


@dataclass(frozen=True, slots=True)
class Query:
    name: Words
    level: str = ""
    is_level_bare: bool = False
    """The level is only a number, so it counts only for a card whose title has one."""
    ids: frozenset[str] | None = None
    """The cards of the set that it names."""

    def admits(self, listing: Listing) -> bool:
        if self.ids is not None and listing.card.id not in self.ids:
            return False
        if self.is_level_bare and not listing.line:
            return False
        return not self.level or self.level == str(listing.level)


def interpretations(typed: Words, sets: Mapping[str, frozenset[str]]) -> list[Query]:
    """The most literal comes first, since a name may itself end in a number or in a set's name."""
    queries = [Query(typed)]
    queries += [
        Query(typed[:at], ids=ids)
        for at in range(max(1, len(typed) - _LONGEST_SET), len(typed))
        if (ids := sets.get(joined(typed[at:])))
    ]
    return [each for query in queries for each in (query, *_levelled(query))]


def _levelled(query: Query) -> Iterator[Query]:
    name = query.name
    if len(name) > 2 and name[0] in LEVEL_WORDS and name[1].isdecimal():
        yield replace(query, name=name[2:], level=name[1])
    if len(name) < 2 or not name[-1].isdecimal():
        return
    if len(name) > 2 and name[-2] in LEVEL_WORDS:
        yield replace(query, name=name[:-2], level=name[-1])
    yield replace(query, name=name[:-1], level=name[-1], is_level_bare=True)
