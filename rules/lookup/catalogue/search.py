"""The cards that a text might mean: by whole words, then by parts of words, then despite typos."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

from rules.core.engine.cards import Listing
from rules.core.text.wording import within_typos
from rules.lookup.catalogue.folding import Words, joined, key, words

HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SHORTEST_INFIX = 4


def _typos_allowed(text: str) -> int:
    """About one letter in four. In a short word or a number, any typo makes a different one."""
    return 0 if text.isdecimal() else min(3, (len(text) + (len(text) > 4)) // 4)


class _Lexicon:
    """Spellings, and the places in the catalogue of the cards that have each."""

    def __init__(self, entries: Iterable[tuple[str, int]]) -> None:
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for spelling, place in entries:
            self._places[spelling].add(place)
        self._sorted = sorted(self._places)
        self._longest = max(map(len, self._sorted), default=0)

    def equal(self, text: str) -> set[int]:
        return self._places.get(text, set())

    def starting(self, text: str) -> set[int]:
        rest = self._sorted[bisect_left(self._sorted, text) :]
        return self._all(takewhile(lambda spelling: spelling.startswith(text), rest))

    def containing(self, text: str) -> set[int]:
        return self._all(spelling for spelling in self._sorted if text in spelling)

    def near(self, text: str, typos: int, *, as_prefix: bool = False) -> set[int]:
        if len(text) > self._longest + typos:
            return set()
        choices = [spelling[: len(text)] for spelling in self._sorted] if as_prefix else self._sorted
        return self._all(self._sorted[at] for _, _, at in within_typos(text, choices, typos))

    def _all(self, spellings: Iterable[str]) -> set[int]:
        return {place for spelling in spellings for place in self._places[spelling]}


Matcher = Callable[[Words], set[int]]


def _every(typed: Words, places: Callable[[str], set[int]]) -> set[int]:
    found = places(typed[0])
    for word in typed[1:]:
        if not found:
            break
        found = found & places(word)
    return found


class Search:
    SURE_TIERS = 4
    """How many of the tiers allow no typo."""

    def __init__(self, listings: Sequence[Listing]) -> None:
        names = [(name, at) for at, each in enumerate(listings) for name in (each.card.name, *each.aliases)]
        self._names = _Lexicon((key(name), at) for name, at in names)
        self._words = _Lexicon(
            (word, at) for name, at in names for word in (*words(name), *words(HUMP.sub(" ", name)))
        )
        self._ids = _Lexicon((each.card.id.casefold(), at) for at, each in enumerate(listings))

    def ids_starting(self, text: str) -> set[int]:
        return self._ids.starting(text.casefold())

    def with_words(self, typed: Words) -> set[int]:
        return _every(typed, self._words.equal)

    def tiers(self) -> Iterator[Matcher]:
        """Ways to match a name, the surest first."""
        yield self.with_words
        yield lambda typed: self._names.starting(joined(typed).rstrip("."))
        yield lambda typed: _every(typed, self._words.starting)
        yield self._inside
        yield lambda typed: self._misspelt(typed, 1)
        yield lambda typed: _every(typed, self._misspelt_word)
        yield lambda typed: self._misspelt(typed, 2)
        yield lambda typed: self._misspelt(typed, 3)
        yield self._misspelt_start

    def misspelt(self, typed: Words) -> set[int]:
        """Cards whose whole name is within a few typos."""
        return self._misspelt(typed, 3)

    def _inside(self, typed: Words) -> set[int]:
        text = joined(typed)
        return self._names.containing(text) if len(text) >= _SHORTEST_INFIX else set()

    def _misspelt(self, typed: Words, typos: int) -> set[int]:
        text = joined(typed)
        return self._names.near(text, min(typos, _typos_allowed(text)))

    def _misspelt_word(self, word: str) -> set[int]:
        return self._words.near(word, min(1, _typos_allowed(word)))

    def _misspelt_start(self, typed: Words) -> set[int]:
        text = joined(typed)
        return self._names.near(text, 1, as_prefix=True) if len(text) > _SHORTEST_INFIX else set()
