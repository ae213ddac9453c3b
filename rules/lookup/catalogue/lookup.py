"""A pool's cards, to look up, complete and filter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from rules.core.engine.cards import Card, CardSet, Listing, Pool
from rules.core.engine.derived import Derived, once_each
from rules.core.game import AnyGame
from rules.lookup.catalogue.folding import fold, key, words
from rules.lookup.catalogue.mentions import PART, Mentions
from rules.lookup.catalogue.names import Names
from rules.lookup.catalogue.queries import Query, interpretations
from rules.lookup.catalogue.search import Search

FACETS = ("set", "type", "element", "level", "keyword")
MOST_CHOICES = 25
MOST_NAMESAKES = 5
LONGEST_QUERY = 200
"""Longer than any card's name, set and id together."""
_EXTRA_WORDS_TIER = 100
_NO_PART_OF_A_NAME = frozenset({"the", "a", "an", "and", "my", "that", "card", "what", "is", "does", "do"})
_LEVEL_BEGUN = re.compile(r"(?P<name>.*?\S)[ (]+(?:pl?|l(?:vl?|ev?e?l?)?)? ?\d*\)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Found:
    card: Card | None = None
    suggestions: tuple[Card, ...] = ()
    """The choices if there is no card, and otherwise its other levels that fit as well."""
    tier: int = 0
    """How loosely the query had to be taken: 0 for an exact name."""


def _set_names(card_set: CardSet[Any]) -> list[str]:
    """Its name, and its code if every id starts with one."""
    codes = {card.id.partition("-")[0] for card in card_set.cards if "-" in card.id}
    return [card_set.name, *(codes if len(codes) == 1 else ())]


class Catalogue:
    def __init__(self, game: AnyGame, pool: Pool[Any]) -> None:
        self.game, self.pool = game, pool
        self.derived: Derived = {}
        self.listings: Mapping[str, Listing] = {each.card.id: each for each in game.listings(pool)}
        self._in_order = tuple(self.listings.values())
        self._set_of = {card.id: each.name for each in pool.sets for card in each.cards}
        self._sets: dict[str, frozenset[str]] = {}
        for each in pool.sets:
            ids = frozenset(card.id for card in each.cards)
            self._sets |= {key(name): ids | self._sets.get(key(name), ids) for name in _set_names(each)}
        self._names = Names(self.listings, self._sets)
        self._search = Search(self._in_order)
        self._facets: dict[str, defaultdict[str, set[str]]] = {facet: defaultdict(set) for facet in FACETS}
        for listing in self._in_order:
            for facet, values in self._facets_of(listing).items():
                for value in values:
                    self._facets.setdefault(facet, defaultdict(set))[value].add(listing.card.id)
        self.facets = list(self._facets)
        self.stats = list(dict.fromkeys(stat for each in self._in_order for stat in each.stats))

    def label(self, card: Card) -> str:
        """The title, with the set if another set has that title too."""
        sets = {self._set_of[each.card.id] for each in self._names.titled(card.title)}
        if len(sets) > 1 and card.id in self.listings:
            return f"{card.title} ({self._set_of[card.id]})"
        return card.title

    def set_of(self, card: Card) -> str:
        return self._set_of[card.id]

    def has_set(self, name: str) -> bool:
        return key(name) in self._sets

    def named(self, text: str) -> list[Card]:
        """The cards that have this very name, title or number, however it is punctuated."""
        return [each.card for each in self._names.named(text)] if len(text) <= LONGEST_QUERY else []

    def resembles_a_card(self, text: str) -> bool:
        """Whether the text could be a card's whole name, mistyped."""
        queries = interpretations(words(text[:LONGEST_QUERY]), self._sets)
        return any(self._search.misspelt(query.name) for query in queries if query.name)

    def find(self, query: str) -> Found:
        for tier, matches in enumerate(self._tiers(query)):
            if not matches:
                continue
            if len({each.line or each.card.id for each in matches}) > 1:
                return Found(None, tuple(each.card for each in matches[:MOST_CHOICES]), tier)
            lowest, *others = (each.card for each in sorted(matches, key=lambda each: each.level))
            return Found(lowest, tuple(others[:MOST_CHOICES]), tier)
        return Found()

    def look_up(self, query: str) -> Found:
        """Like `find`, for a reader: extra words are passed over, and cards with longer names are offered."""
        found = self.find(query)
        if not (found.card or found.suggestions):
            found = self._among_other_words(query)
        return (
            replace(found, suggestions=(*found.suggestions, *self.namesakes(found.card)))
            if found.card
            else found
        )

    def namesakes(self, card: Card) -> list[Card]:
        """One card of each other line whose name has this one's in it, as Orca Pup has Pup."""
        name, own = words(card.name), self.listings[card.id]
        places = self._search.with_words(name) if name else ()
        others = {
            each.line or each.card.id: each.card
            for each in map(self._in_order.__getitem__, sorted(places, reverse=True))
        }
        others.pop(own.line or card.id, None)
        return list(reversed(others.values()))[:MOST_NAMESAKES]

    @cached_property
    def mentions(self) -> Mentions:
        return Mentions(self._in_order)

    def _among_other_words(self, query: str) -> Found:
        typed = words(query) if len(query) <= LONGEST_QUERY else ()
        found = [
            each
            for each in self.mentions.find(typed, lambda word: word in _NO_PART_OF_A_NAME)
            if each.looseness != PART or len(set(typed) - _NO_PART_OF_A_NAME) <= each.end - each.start
        ]
        surest = min((each.looseness for each in found), default=0)
        cards = tuple(
            dict.fromkeys(card for each in found if each.looseness == surest for card in each.cards)
        )
        tier = _EXTRA_WORDS_TIER + surest
        return Found(cards[0], (), tier) if len(cards) == 1 else Found(None, cards[:MOST_CHOICES], tier)

    def complete(self, typed: str) -> list[Card]:
        if not typed.strip():
            return list(islice(self._one_a_line(), MOST_CHOICES))
        if matching := self._matching(typed):
            return matching
        if begun := self._search.ids_starting(typed.strip()):
            return [self._in_order[at].card for at in sorted(begun)[:MOST_CHOICES]]
        # "Shylily PL" and "Shylily PL1" are on their way to a level.
        unfinished = _LEVEL_BEGUN.fullmatch(typed[:LONGEST_QUERY])
        if unfinished and (matching := self._matching(unfinished["name"])):
            return matching
        found = self._among_other_words(typed)
        return [found.card] if found.card else list(found.suggestions)

    def values(self, facet: str) -> list[str]:
        values = list(self._facets[facet])
        if facet == "level":
            return sorted(values, key=int)
        return sorted(values) if facet == "keyword" else values

    def having(self, facet: str, value: str) -> frozenset[str]:
        """The ids of the cards with one of the facet's `values`."""
        return frozenset(self._facets[facet].get(value, ()))

    def saying(self, text: str) -> frozenset[str]:
        """The ids of the cards with this folded text in their title, type line or text. 1 is not in 10."""
        pattern = re.compile(
            r"(?<!\d)" * text[:1].isdecimal() + re.escape(text) + r"(?!\d)" * text[-1:].isdecimal()
        )
        return frozenset(card for card, printed in self._printed.items() if pattern.search(printed))

    @cached_property
    def _printed(self) -> dict[str, str]:
        return {
            card.id: " ".join(
                fold(f"{card.title} {card.type_line} {card.text}").replace("−", "-").replace(":", " ").split()
            )
            for card in self.pool.cards.values()
        }

    def _facets_of(self, listing: Listing) -> dict[str, Sequence[str]]:
        levels = [str(listing.level)] if listing.level else []
        shared = [self._set_of[listing.card.id]], listing.types, listing.elements, levels, listing.keywords
        return {**dict(zip(FACETS, shared, strict=True)), **listing.facets}

    def _one_a_line(self) -> Iterator[Card]:
        return (each.card for each in self._in_order if each.line in ("", each.card.id))

    def _matching(self, typed: str) -> list[Card]:
        found: dict[Card, None] = {}
        for tier, matches in enumerate(self._tiers(typed)):
            found |= dict.fromkeys(each.card for each in matches[:MOST_CHOICES])
            # Typos are a last resort: beside true matches they are noise.
            if len(found) >= MOST_CHOICES or (found and tier >= Search.SURE_TIERS):
                break
        return list(found)[:MOST_CHOICES]

    def _tiers(self, text: str) -> Iterator[list[Listing]]:
        """What the text matches, by ever looser rules. Each tier is worked out only if it is reached."""
        if len(text) > LONGEST_QUERY:
            return
        yield self._names.named(text)
        if not (typed := words(text)):
            return
        queries = interpretations(typed, self._sets)
        for match in self._search.tiers():
            yield next(filter(None, (self._admitted(query, match(query.name)) for query in queries)), [])

    def _admitted(self, query: Query, places: set[int]) -> list[Listing]:
        return list(filter(query.admits, (self._in_order[at] for at in sorted(places))))


@once_each
def catalogue(game: AnyGame) -> Catalogue:
    return Catalogue(game, game.pool)


def find_in(
    catalogues: Iterable[Catalogue], query: str, *, extra_words: bool = False
) -> list[tuple[Catalogue, Card]]:
    """The surest matches in any game: one is the card, and several are the choices."""
    results = [(each, each.look_up(query) if extra_words else each.find(query)) for each in catalogues]
    best = min((found.tier for _, found in results if found.card or found.suggestions), default=None)
    return [
        (each, card)
        for each, found in results
        if found.tier == best
        for card in ((found.card,) if found.card else found.suggestions)
    ][:MOST_CHOICES]
