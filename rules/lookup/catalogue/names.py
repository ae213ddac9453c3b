"""The cards that a text names outright, with no guessing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from rules.core.engine.cards import Listing
from rules.lookup.catalogue.folding import Words, joined, key, words
from rules.lookup.catalogue.queries import interpretations

_LONGEST_NUMBER = 8
"""In words, since an id may have the name in it."""
_OUT_OF = re.compile(r"(?<=\d)/\d+\b")
"""The end of a collector's number, as in 022/190."""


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
        if titled := self.titled(text):
            return [each for each in titled if each.card.title == text] or titled
        typed = words(_OUT_OF.sub("", text))
        found = self._by_name(typed, or_number=True)
        return found or self._by_both(typed, ends_in_a_count=bool(re.search(r"\s\d$", text)))

    def titled(self, title: str) -> list[Listing]:
        return self._titles.get(key(title), [])

    def _by_name(self, typed: Words, *, or_number: bool = False) -> list[Listing]:
        indexes = (self._titles, self._names, self._numbers) if or_number else (self._titles, self._names)
        for query in interpretations(typed, self._sets):
            # A title has its level already, so a bare number after one is something else.
            for index in (self._names,) if query.is_level_bare else indexes:
                if found := list(filter(query.admits, index.get(joined(query.name), ()))):
                    return found
        return []

    def _by_both(self, typed: Words, *, ends_in_a_count: bool) -> list[Listing]:
        """A number before or after a name, if they agree. "Monarch 2" is not card 2, but "Monarch #2" is."""
        for at in range(1, min(len(typed), _LONGEST_NUMBER + 1)):
            before, after = (typed[:at], typed[at:]), (typed[-at:], typed[:-at])
            for number, name in (before,) if at == 1 and ends_in_a_count else (before, after):
                numbered = self._numbers.get(joined(number))
                if numbered and (found := [each for each in self._by_name(name) if each in numbered]):
                    return found
        return []
