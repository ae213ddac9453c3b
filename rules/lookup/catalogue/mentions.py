"""The cards that a sentence names, in full, in part or misspelt."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.core.engine.cards import Card, Listing
from rules.core.text.wording import within_typos
from rules.lookup.catalogue.folding import Words, joined, words
from rules.lookup.catalogue.queries import LEVEL_WORDS
from rules.lookup.catalogue.search import HUMP

EXACT, MISSPELT, PART = range(3)
_LONGEST_NAME = 5
"""In words."""
_SHORTEST_GUESS = 4
_MOST_CHOICES = 5
_COUNTS = ("1", "2", "3", "4")
_ENDING = re.compile(r"(?:e?s|e?d|ing)$")


class Mention(NamedTuple):
    start: int
    end: int
    cards: tuple[Card, ...]
    """Several if the words fit more than one card. A line counts once, at the level named or its lowest."""
    looseness: int
    says_level: bool = False


class Mentions:
    def __init__(self, listings: Iterable[Listing]) -> None:
        self._names: defaultdict[str, list[Listing]] = defaultdict(list)
        self._parts: defaultdict[str, list[Listing]] = defaultdict(list)
        self._lines: defaultdict[str, list[Listing]] = defaultdict(list)
        for each in listings:
            self._lines[each.line].append(each)
            name = each.card.name
            self._names[joined(words(name))].append(each)
            for part in {*words(name), *words(HUMP.sub(" ", name))}:
                self._parts[part].append(each)
        self._by_initial: defaultdict[str, list[str]] = defaultdict(list)
        for spelling in dict.fromkeys((*self._names, *self._parts)):
            self._by_initial[spelling[:1]].append(spelling)

    def find(self, typed: Words, is_known: Callable[[str], bool]) -> list[Mention]:
        """In the order said. A word that `is_known` has another meaning, so it is never a guess at a name."""
        found: list[Mention] = []
        taken: set[int] = set()
        unknown = [not is_known(word) for word in typed]
        for start, end, listings, looseness in sorted(
            self._candidates(typed, unknown), key=lambda each: (each[0] - each[1], each[3])
        ):
            if taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                found.append(self._with_level(typed, Mention(start, end, (), looseness), listings))
        return sorted(
            (each for each in found if len(each.cards) <= _MOST_CHOICES), key=lambda each: each.start
        )

    def _candidates(self, typed: Words, unknown: list[bool]) -> Iterator[tuple[int, int, list[Listing], int]]:
        for start in range(len(typed)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(typed)) + 1):
                text = joined(typed[start:end])
                may_guess = any(unknown[start:end]) and len(text) >= _SHORTEST_GUESS
                if exact := self._names.get(text) or self._inflected(typed[start:end]):
                    yield start, end, exact, EXACT
                elif may_guess and (guess := self._guess(text, end - start)):
                    yield start, end, *guess
                elif unknown[start] and end - start == 1 and len(text) > 2 and text in self._parts:
                    yield start, end, self._parts[text], PART

    def _inflected(self, typed: Words) -> list[Listing]:
        """As in "reapers" or "harpooned"."""
        text = joined(typed)
        if len(_ENDING.sub("", typed[-1])) < 3:
            return []
        return self._names.get(text.removesuffix("s")) or self._names.get(_ENDING.sub("", text), [])

    def _guess(self, text: str, length: int) -> tuple[list[Listing], int] | None:
        spellings = self._by_initial.get(text[0], [])
        if length == 1 and (part := self._parts.get(text) or self._parts.get(text.removesuffix("s"))):
            return part, PART
        for spelling, typos, _ in within_typos(text, spellings, 1 + (len(text) > 7)):
            # A short name resembles too many words, and a short word beside a name is no typo in it.
            is_likely = len(spelling) > 5 or (len(spelling) == 5 and set(text) <= set(spelling))
            adds_a_word = length > 1 and (text.startswith(spelling) or spelling.startswith(text[:-typos]))
            if is_likely and not (adds_a_word and len(text) > len(spelling)):
                if spelling in self._names:
                    return self._names[spelling], MISSPELT
                if length == 1 and typos == 1:
                    return self._parts[spelling], PART
        begun = [each for each in spellings if each.startswith(text) and each in self._names]
        return (self._names[begun[0]], PART) if len(begun) == 1 and length == 1 and len(text) > 4 else None

    def _with_level(self, typed: Words, mention: Mention, listings: list[Listing]) -> Mention:
        start, end = mention.start, mention.end
        after = end + (typed[end : end + 1] != () and typed[end] in LEVEL_WORDS)
        is_labelled = start > 1 and typed[start - 2] in LEVEL_WORDS
        # A small number before a name is a count of copies.
        before = typed[start - 1] if start and (is_labelled or typed[start - 1] not in _COUNTS) else ""
        cards: dict[str, Card] = {}
        for each in listings:
            levels = {str(other.level): other.card for other in self._lines[each.line]} if each.line else {}
            card = each.card
            if after < len(typed) and typed[after] in levels:
                card, end = levels[typed[after]], after + 1
            elif before in levels:
                card, start = levels[before], mention.start - 1 - is_labelled
            cards.setdefault(each.line or card.id, card)
        return Mention(start, end, tuple(cards.values()), mention.looseness, (start, end) != mention[:2])
