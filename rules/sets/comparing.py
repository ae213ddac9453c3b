"""Matches the cards of a set's new version to those of the old. Ids are not enough, as they can shift."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rapidfuzz.distance import Indel

from rules.core.engine.cards import CardSet, Pool
from rules.core.game import AnyGame
from rules.lookup.catalogue.folding import key

_ALIKE = 0.8
_MOST_NAMESAKES = 8
"""More than this, all changed at once, are not compared pair by pair."""


@dataclass(frozen=True, slots=True)
class Profile:
    """What a card is recognised by. It is stored for a card that has been removed."""

    id: str
    set_name: str
    name: str
    title: str
    line: str
    level: int
    """0 unless the card is one level of a line."""
    kind: tuple[str, ...]
    """Its types and elements."""
    stats: str
    text: str
    """Without its own name or its line's, so that a renamed card reads the same."""


Pair = tuple[Profile, Profile]
_Key = Callable[[Profile], Hashable]


def profiles(game: AnyGame, card_set: CardSet[Any] | None) -> list[Profile]:
    if card_set is None:
        return []
    listings = list(game.listings(Pool([card_set])))
    names = defaultdict(set)
    for each in listings:
        names[each.line or each.card.id].add(each.card.name)
    found = []
    for each in listings:
        card, text = each.card, each.card.text
        for name in sorted(names[each.line or card.id], key=len, reverse=True):
            if name in text:
                text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "~", text)
        level = each.level if each.line else 0
        kind = (*each.types, *each.elements)
        found.append(
            Profile(
                card.id, card_set.name, card.name, card.title, each.line, level, kind, card.type_line, text
            )
        )
    return found


def _name(card: Profile) -> Hashable:
    return key(card.name) or card.name, card.level


def _content(card: Profile) -> Hashable:
    return card.level, card.stats, card.text


def _whole(card: Profile) -> Hashable:
    return card.name, card.kind, _content(card)


def _grouped(cards: Iterable[Profile], by: _Key) -> dict[Hashable, list[Profile]]:
    groups = defaultdict(list)
    for card in cards:
        groups[by(card)].append(card)
    return groups


def _is_respelling(old: Profile, new: Profile) -> bool:
    """Not "Wave 1" for "Wave 2"."""
    numbers = [re.findall(r"\d+", each.name) for each in (old, new)]
    return numbers[0] == numbers[1] and Indel.normalized_similarity(key(old.name), key(new.name)) >= _ALIKE


def _closest(card: Profile, others: Sequence[Profile]) -> Profile | None:
    """None if two are equally close."""

    def closeness(other: Profile) -> float:
        first, second = (f"{each.stats} {each.text}".split() for each in (card, other))
        return (card.kind == other.kind) + Indel.normalized_similarity(first, second)

    scores = list(map(closeness, others))
    return others[scores.index(max(scores))] if scores.count(max(scores)) == 1 else None


class _Matcher:
    """Each step pairs some of the cards that are left, the surest evidence first."""

    def __init__(self, new: Sequence[Profile]) -> None:
        self.pairs: dict[Profile, Profile] = {}
        self._new = dict.fromkeys(new)

    def _groups(self, old: Iterable[Profile], by: _Key) -> Iterator[tuple[list[Profile], list[Profile]]]:
        new = _grouped(self._new, by)
        for value, cards in _grouped((each for each in old if each not in self.pairs), by).items():
            if value in new:
                yield cards, new[value]

    def _pair(self, old: Profile, new: Profile) -> None:
        self.pairs[old] = new
        del self._new[new]

    def unique(
        self, old: Iterable[Profile], by: _Key, only_if: Callable[[Profile, Profile], bool] = lambda *_: True
    ) -> None:
        for olds, news in self._groups(old, by):
            if len(olds) == len(news) == 1 and only_if(olds[0], news[0]):
                self._pair(olds[0], news[0])

    def identical(self, old: Sequence[Profile]) -> None:
        self.unique(old, lambda card: (_whole(card), card.id))
        for olds, news in self._groups(old, _whole):
            for pair in zip(olds, news, strict=False):
                self._pair(*pair)

    def namesakes(self, old: Iterable[Profile]) -> None:
        for olds, news in self._groups(old, _name):
            for card in olds if max(len(olds), len(news)) <= _MOST_NAMESAKES else ():
                if (best := _closest(card, news)) and _closest(best, olds) is card:
                    self._pair(card, best)

    def by_line(self, old: Sequence[Profile], by: _Key) -> None:
        """The levels of a line go where another of its levels has gone."""
        lines = {card.line: self.pairs[card].line for card in old if card.line and card in self.pairs}
        new = _grouped(self._new, lambda card: (card.line, by(card)))
        for card in old:
            if card not in self.pairs and (found := new.pop((lines.get(card.line), by(card)), None)):
                self._pair(card, found[0])


def matched(old: Sequence[Profile], new: Sequence[Profile], lost: Sequence[Profile] = ()) -> list[Pair]:
    """Pairs of the same card, before and after. `lost` are cards that left earlier, and may come back."""
    matcher, same_set = _Matcher(new), {card.set_name.casefold() for card in new}
    lost_here = [card for card in lost if card.set_name.casefold() in same_set]
    matcher.unique(old, _whole)
    matcher.by_line(old, _whole)
    for cards in (old, lost_here, lost):
        matcher.identical(cards)
    matcher.by_line(old, _name)
    for cards in (old, lost_here):
        matcher.namesakes(cards)

    ids_hold = all(card.id == matcher.pairs[card].id for card in old if card in matcher.pairs)
    if ids_hold:
        matcher.unique(old, lambda card: (card.id, _name(card)))
    alike = _grouped(old, _content), _grouped(new, _content)

    def is_renaming(before: Profile, after: Profile) -> bool:
        distinctive = all(len(each[_content(before)]) == 1 for each in alike)
        # A higher level's text may only say what it evolves from.
        has_own_text = bool(before.text) and before.line in ("", before.id)
        return _is_respelling(before, after) or (distinctive and has_own_text)

    matcher.unique(old, _content, is_renaming)
    if ids_hold:
        bases = [card for card in old if card.line in ("", card.id)]
        matcher.unique(bases, lambda card: (card.id, _content(card)))
    matcher.unique(old, lambda card: (card.id, card.level), _is_respelling)
    matcher.by_line(old, lambda card: card.level)
    return list(matcher.pairs.items())
