"""The cards that a text names outright, with no guessing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from rules.catalogue.folding import Words, joined, key, words
from rules.catalogue.queries import interpretations
from rules.core.cards import Listing

_LONGEST_NUMBER = 3
"""In words: a set's code may hold a digit."""
_OUT_OF = re.compile(r"(?<=\d)/\d+\b")
"""The end of a collector's number, as in 022/190."""
_ENDS_IN_A_COUNT = re.compile(r"\s\d$")


def _index(pairs: Iterable[tuple[str, Listing]]) -> dict[str, list[Listing]]:
    index: defaultdict[str, list[Listing]] = defaultdict(list)
    for text, listing in pairs:
        index[key(text)].append(listing)
    return dict(index)


class Names:
    def __init__(self, listings: Mapping[str, Listing], sets: Mapping[str, frozenset[str]]) -> None:
        self._by_id, self._sets = listings, sets
        every = listings.values()
        self._titles = _index((each.card.title, each) for each in every)
        self._names = _index((each.card.name, each) for each in every)
        self._numbers = _index((number, each) for each in every for number in (each.card.id, *each.numbers))

    def named(self, text: str) -> list[Listing]:
        text = text.strip()
        if text in self._by_id:
            return [self._by_id[text]]
        if titled := self._titles.get(key(text)):
            return [each for each in titled if each.card.title == text] or titled
        typed = words(_OUT_OF.sub("", text))
        found = self._by_name(typed) or self._numbers.get(joined(typed))
        return (
            found
            or ([] if _ENDS_IN_A_COUNT.search(text) else self._by_name_and_number(typed))
            or (self._number_first(typed))
        )

    def is_ambiguous(self, title: str) -> bool:
        return len(self._titles[key(title)]) > 1

    def _by_name(self, typed: Words) -> list[Listing]:
        for query in interpretations(typed, self._sets):
            for index in (self._titles, self._names):
                if found := list(filter(query.admits, index.get(joined(query.name), ()))):
                    return found
        return []

    def _by_name_and_number(self, typed: Words) -> list[Listing]:
        return [
            each for at in range(1, _LONGEST_NUMBER + 1) for each in self._agreeing(typed[-at:], typed[:-at])
        ]

    def _number_first(self, typed: Words) -> list[Listing]:
        return [
            each for at in range(1, _LONGEST_NUMBER + 1) for each in self._agreeing(typed[:at], typed[at:])
        ]

    def _agreeing(self, number: Words, name: Words) -> list[Listing]:
        numbered = self._numbers.get(joined(number), [])
        return [each for each in self._by_name(name) if each in numbered] if numbered else []
