"""Picks and sorts cards by a typed filter. Terms side by side must all hold, and "or" joins two of them."""

import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.engine.cards import Card, Listing
from rules.core.engine.derived import once_each
from rules.core.text.wording import did_you_mean, listed
from rules.lookup.catalogue.filter_words import (
    AND,
    BOUNDS,
    COMPARISONS,
    DESCENDING,
    LOOSELY_NOT,
    NOT,
    OR,
    OTHER_NAMES,
    SORT,
    Tokens,
)
from rules.lookup.catalogue.folding import fold, key
from rules.lookup.catalogue.lookup import Catalogue

NAME = "name"
_BARE_FACETS = ("type", "element", "keyword")
"""Those whose values need no label, as in "fire mascot"."""
_NUMBER = re.compile(r"(?P<low>[+-]?\d+)(?:-(?P<high>\d+)|(?P<bound>[+-]))?")
_OPERATORS = {
    "<": (operator.lt, "<"),
    "<=": (operator.le, "≤"),
    ">": (operator.gt, ">"),
    ">=": (operator.ge, "≥"),
    "=": (operator.eq, ""),
    "!=": (operator.ne, "≠"),
}


class _Term(NamedTuple):
    ids: frozenset[str]
    written: str
    reading: str
    is_compound: bool = False

    @property
    def bracketed(self) -> "_Term":
        return _Term(self.ids, f"({self.written})", f"({self.reading})") if self.is_compound else self


@dataclass(frozen=True, slots=True)
class Selection:
    cards: list[Card]
    written: str
    """A short filter with the same meaning, and with no colon."""
    reading: list[str]
    """How each part was understood."""
    plain_words: int
    """How many terms meant nothing to the game, and were looked for in the cards' text."""


def select(cards: Catalogue, wanted: str, *, text: str = "", sort: str = "") -> Selection:
    """`text` is read as `wanted` is, except that "fire" is a word there and not an element."""
    parsers = [
        _Parser(cards, wanted),
        _Parser(cards, text, only_words=True),
        _Parser(cards, sort.strip() and f"sort {sort}"),
    ]
    terms = [term for parser in parsers for term in parser.terms()]
    order = [each for parser in parsers for each in parser.order]
    found = [each for each in cards.listings.values() if all(each.card.id in term.ids for term in terms)]
    for stat, descending in reversed(order):
        found = _sorted(found, stat, descending)
    return Selection(
        [each.card for each in found],
        " ".join([*(term.written for term in terms), *(f"by {'-' * down}{key(by)}" for by, down in order)]),
        [*(term.reading for term in terms), *(f"by {sorting(*each)}" for each in order)],
        sum(parser.plain_words for parser in parsers),
    )


def sorting(stat: str, descending: bool) -> str:
    """An order, in words that `select` takes as `sort`."""
    if stat == NAME:
        return f"{NAME}, descending" if descending else NAME
    return f"{stat}, {'highest' if descending else 'lowest'} first"


def _sorted(found: Sequence[Listing], stat: str, descending: bool) -> list[Listing]:
    """Cards without the stat come last either way."""
    if stat == NAME:
        return sorted(found, key=lambda each: fold(each.card.name), reverse=descending)
    sign = -1 if descending else 1
    return sorted(found, key=lambda each: (stat not in each.stats, sign * each.stats.get(stat, 0)))


def _by_name(names: Iterable[str]) -> dict[str, str]:
    own = {key(name): name for name in names}
    return {other: name for spelt, name in own.items() for other in OTHER_NAMES.get(spelt, ())} | own


@once_each
def _values(cards: Catalogue, facet: str) -> dict[str, str]:
    own = {key(value): value for value in cards.values(facet)}
    return {spelt + ending: value for ending in ("es", "s", "") for spelt, value in own.items()}


def _letters(text: str) -> str:
    """Like `key`, but a bracket, a quote or a sign is never part of a name."""
    return key(text) if re.fullmatch(r"\w+(?:-\w+)*", text) else ""


class _Parser:
    def __init__(self, cards: Catalogue, text: str, *, only_words: bool = False) -> None:
        self._cards, self._tokens, self._only_words = cards, Tokens(text), only_words
        self._stats = _by_name(cards.stats)
        self._facets = _by_name(facet for facet in cards.facets if facet != "level")
        self._last_stat = ""
        self.order: list[tuple[str, bool]] = []
        self.plain_words = 0

    def terms(self) -> list[_Term]:
        terms = self._all()
        if self._tokens.next:
            raise self._tokens.error("A “)” has no “(” before it.")
        return terms

    def _all(self) -> list[_Term]:
        terms, tokens = [], self._tokens
        while tokens.next not in ("", ")"):
            is_stray = self._only_words and tokens.next == "=" and tokens.take()
            if not (is_stray or tokens.take_from(AND) or self._sort()):
                terms.append(self._any())
        return terms

    def _sort(self) -> bool:
        """As in "sort by cost", "by hp desc" or "highest crit"."""
        tokens, start = self._tokens, self._tokens.at
        is_certain = bool(tokens.take_from(SORT))
        is_likely = is_certain or bool(tokens.take_from({"by": True}))
        descending = tokens.take_from(DESCENDING) if is_likely or tokens.next != "-" else None
        stat = tokens.take_from(self._stats | {NAME: NAME}, _letters)
        if stat and (is_likely or descending is not None):
            if descending is None and tokens.next != "-":
                descending = tokens.take_from(DESCENDING)
            self.order.append((stat, bool(descending)))
            return True
        if is_certain:
            choices = listed([*self._cards.stats, NAME], "or")
            what = f", not by “{tokens.next[:40]}”" if tokens.next else ". Say which, as in “sort name”"
            raise tokens.error(f"{self._cards.game.name} cards can be sorted by {choices}{what}.")
        tokens.at = start
        return False

    def _any(self) -> _Term:
        tokens, self._last_stat = self._tokens, ""
        if tokens.take_from(OR):
            raise tokens.error("“or” needs something before it. Put it in quotes to look for the word.")
        terms = [self._one("")]
        while tokens.take_from(OR):
            terms.append(self._one("or"))
        if len(terms) == 1:
            return terms[0]
        parts = [term.bracketed for term in terms]
        readings = (
            f"({each.reading})" if each.reading.startswith("not ") else each.reading for each in parts
        )
        ids = frozenset[str]().union(*(term.ids for term in terms))
        return _Term(ids, "|".join(each.written for each in parts), " or ".join(readings), True)

    def _one(self, after: str) -> _Term:
        tokens = self._tokens
        if tokens.next in ("", ")") or tokens.next in OR:
            raise tokens.error(f"“{after}” needs something after it. Put it in quotes to look for the word.")
        if tokens.take_from(NOT if self._only_words else LOOSELY_NOT):
            ids, written, reading, _ = self._one("not").bracketed
            negated = f"-{written}" if written[0] != "-" else f"not {written}"
            return _Term(frozenset(self._cards.listings) - ids, negated, f"not {reading}")
        if tokens.next == "(":
            return self._group()
        return self._comparison() or self._labelled() or self._bare() or self._words()

    def _group(self) -> _Term:
        self._tokens.take()
        terms = self._all()
        if self._tokens.take() != ")":
            raise self._tokens.error("A “(” has no “)” after it.")
        if not terms:
            raise self._tokens.error("There is nothing between “(” and “)”.")
        if len(terms) == 1:
            return terms[0]
        return _Term(
            frozenset.intersection(*(term.ids for term in terms)),
            " ".join(term.written for term in terms),
            " and ".join(term.bracketed.reading for term in terms),
            True,
        )

    def _comparison(self) -> _Term | None:
        tokens, start = self._tokens, self._tokens.at
        if stat := tokens.take_from(self._stats, _letters):
            is_signed = tokens.next.startswith(("<", ">", "=", "!="))
            sign = tokens.take_from(COMPARISONS)
            if amount := self._amount(sign):
                return self._compared(stat, *amount)
            if sign and (other := tokens.take_from(self._stats, _letters)):
                return self._compared(stat, sign, other)
            if is_signed or (sign and sign not in ("=", "!=")):
                raise tokens.error(f"{tokens.since(start)} needs a whole number after it.")
        # "0 cost", or the 2 of "cost 1 or 2". A card's own text says "+1 CRIT".
        elif tokens.next[0] not in "+-" and (amount := self._amount(tokens.take_from(COMPARISONS))):
            end = tokens.at
            stat = tokens.take_from(self._stats, _letters)
            if not stat or _NUMBER.fullmatch(tokens.next) or tokens.next in COMPARISONS.keys() - NOT.keys():
                stat, tokens.at = self._last_stat, end
            if stat:
                return self._compared(stat, *amount)
        tokens.at = start
        return None

    def _amount(self, sign: str | None) -> tuple[str, int | range] | None:
        tokens = self._tokens
        if not (number := _NUMBER.fullmatch(tokens.next)):
            return None
        tokens.take()
        low, high, after = int(number["low"]), number["high"], tokens.at
        if not high and tokens.take() == "to" and tokens.next.isdecimal():
            high = tokens.take()
        else:
            tokens.at = after
        if high:
            if sign not in (None, "="):
                raise tokens.error(f"A range, such as {low}-{high}, takes no comparison before it.")
            return "=", range(min(low, int(high)), max(low, int(high)) + 1)
        bound = {"+": ">=", "-": "<="}.get(number["bound"]) or tokens.take_from(BOUNDS)
        return (sign if sign != "=" else None) or bound or "=", low

    def _compared(self, stat: str, sign: str, other: int | range | str) -> _Term:
        """With a number, a range or another stat. A card that lacks a stat fails every comparison of it."""
        self._last_stat = stat
        compare, shown = _OPERATORS[sign]

        def holds(listing: Listing) -> bool:
            if stat not in listing.stats:
                return False
            if isinstance(other, range):
                return listing.stats[stat] in other
            value = listing.stats.get(other) if isinstance(other, str) else other
            return value is not None and bool(compare(listing.stats[stat], value))

        ids = frozenset(card for card, listing in self._cards.listings.items() if holds(listing))
        amount = f"{other.start}-{other.stop - 1}" if isinstance(other, range) else str(other)
        shown = shown or "=" * isinstance(other, str)
        written = f"{key(stat)}{sign}{amount.replace(' ', '').lower()}"
        return _Term(ids, written, " ".join(filter(None, (stat, shown, amount))))

    def _labelled(self) -> _Term | None:
        """As in "mastery blade" or "element: fire"."""
        tokens, start = self._tokens, self._tokens.at
        if facet := tokens.take_from(self._facets, _letters):
            is_certain = tokens.take_from({"=": True})
            if value := tokens.take_from(_values(self._cards, facet), lambda text: _letters(text.strip('"'))):
                if not self._only_words or is_certain or facet not in _BARE_FACETS:
                    return self._having(facet, value, f"{key(facet)}=")
            elif is_certain:
                raise tokens.error(unknown_value([self._cards], facet, tokens.next))
        tokens.at = start
        return None

    def _bare(self) -> _Term | None:
        for facet in () if self._only_words else _BARE_FACETS:
            if value := self._tokens.take_from(_values(self._cards, facet), _letters):
                return self._having(facet, value, "")
        return None

    def _having(self, facet: str, value: str, label: str) -> _Term:
        reading = value if facet in _BARE_FACETS else f"{facet} {value}"
        return _Term(self._cards.having(facet, value), label + key(value).replace(".", ""), reading)

    def _words(self) -> _Term:
        tokens, game = self._tokens, self._cards.game.name
        token = tokens.take()
        if token in COMPARISONS and not token.isalpha():
            raise tokens.error(f"“{token}” needs a stat before it, and a number after it.")
        names = [*self._stats, *self._facets]
        if tokens.next[:1] in ("<", ">") or (tokens.next in ("=", "!=") and not self._only_words):
            tokens.at -= 1
            raise tokens.error(
                f"{game} cards have {listed(self._cards.stats)}, but no stat “{token[:40]}”"
                f"{did_you_mean(token, names) or '.'}"
            )
        words = " ".join(token.strip('"~').replace("=", " ").split())
        ids = self._cards.saying(words)
        if not words:
            raise tokens.error("There is nothing between the quotes.")
        if not (ids or self._only_words or token[0] in '"~'):
            tokens.at -= 1
            names += [fold(value) for facet in _BARE_FACETS for value in self._cards.values(facet)]
            raise tokens.error(f"No {game} card says “{words[:40]}”{did_you_mean(words, names) or '.'}")
        self.plain_words += 1
        return _Term(ids, f'"{words}"' if re.search(r"[\s()|]", words) else f"~{words}", f"“{words}”")


def unknown_value(catalogues: Sequence[Catalogue], facet: str, value: str) -> str:
    values = list(dict.fromkeys(each for cards in catalogues for each in cards.values(facet)))
    return f"No card has the {facet} “{value[:40]}”. There is {listed(values[:60], 'or')}."
