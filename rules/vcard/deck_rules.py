"""What makes a VCard deck legal."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

from rules.core.engine.cards import Deck, DeckProblem, Pool
from rules.core.engine.derived import once_each
from rules.core.text.wording import counted, listed
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard

DECK_SIZE = 50
MOST_ELEMENTS = 2
_FEW, _MOST_NAMED = 3, 8
_MOST_WANTED = 36
"""The most requested cards in a deck built around them. The rest is left for VTs to play them with."""


def most_copies(card: VCard) -> int:
    return card.rules.copies if card.rules else 2 if card.type is Type.MASCOT else 3


def _elements(copies: Mapping[VCard, int]) -> str:
    """The largest first. The cards are named for those that are over the limit, and for any that has few."""
    by_element: defaultdict[str, list[VCard]] = defaultdict(list)
    for card in sorted(copies, key=lambda card: (card.element, card.name, card.level)):
        if card.element:
            by_element[card.element].append(card)
    sizes = Counter({element: sum(copies[card] for card in cards) for element, cards in by_element.items()})
    parts = []
    for place, (element, size) in enumerate(sizes.most_common()):
        titles = [card.title for card in by_element[element]]
        if place < MOST_ELEMENTS and len(titles) > _FEW:
            titles = [counted(size, "card")]
        elif len(titles) > _MOST_NAMED:
            titles[_MOST_NAMED - 1 :] = [f"{len(titles) - _MOST_NAMED + 1} more"]
        parts.append(f"{element.title()} ({listed(titles)})")
    return listed(parts)


def deck_rule_problems(copies: Mapping[VCard, int], size: int) -> list[DeckProblem]:
    problems = []
    if size != DECK_SIZE:
        problems.append(f"A deck has exactly {DECK_SIZE} cards, and this has {size}.")
    if len({card.element for card in copies if card.element}) > MOST_ELEMENTS:
        problems.append(f"A deck has at most {MOST_ELEMENTS} elements, and this has {_elements(copies)}.")
    if not any(card.level == BASIC_LEVEL for card in copies):
        problems.append("A deck needs at least one PL8 VT.")
    return [DeckProblem(problem) for problem in problems] + [
        DeckProblem(
            f"A deck has at most {most} copies of {card.title}, and this has {copies[card]}.", card.id
        )
        for card in copies
        if copies[card] > (most := most_copies(card))
    ]


def deck_warnings(cards: Sequence[VCard]) -> list[str]:
    """Evolutions whose line lacks a lower level."""
    held = {(card.line, card.level) for card in cards}
    stranded: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for card in dict.fromkeys(cards):
        if gaps := [
            f"PL{level}" for level in range(BASIC_LEVEL, card.level) if (card.line, level) not in held
        ]:
            stranded[card.line_name, listed(gaps, "or")].append(card.title)
    return [
        f"{listed(titles)} cannot be played: the deck has no {line} {gaps} to evolve from."
        for (line, gaps), titles in stranded.items()
    ]


def deck_kind(cards: Sequence[VCard]) -> tuple[str, ...]:
    return tuple(sorted({card.element.title() for card in cards if card.element}))


class _Candidates(NamedTuple):
    lines: list[list[str]]
    """The ids of each line's cards, by level."""
    others: list[str]
    """Mascots or Supports, each as often as a deck may hold it."""


@once_each
def _lines(pool: Pool[VCard]) -> dict[str, list[VCard]]:
    """Each line's cards, by level."""
    lines: defaultdict[str, list[VCard]] = defaultdict(list)
    for card in sorted(pool.cards.values(), key=lambda card: card.level):
        if card.level:
            lines[card.line].append(card)
    return dict(lines)


@once_each
def _candidates_by_element(pool: Pool[VCard]) -> dict[str, _Candidates]:
    """The fully enforced cards of each element. Supports are under ""."""
    by_element: defaultdict[str, _Candidates] = defaultdict(lambda: _Candidates([], []))
    for card in pool.enforced:
        if card.level == BASIC_LEVEL:
            line = takewhile(lambda each: not each.by_hand, _lines(pool)[card.id])
            by_element[card.element].lines.append([each.id for each in line])
        elif not card.level:
            by_element[card.element].others.extend([card.id] * most_copies(card))
    return dict(by_element)


def _dealable(by_element: dict[str, _Candidates]) -> list[str]:
    return sorted(element for element, candidates in by_element.items() if candidates.lines)


def _filled(pool: Pool[VCard], cards: list[str], elements: Sequence[str], rng: Random) -> Deck:
    """Adds whole lines, so that evolutions get played, and then any Mascots and Supports that fit."""
    by_element, chosen = _candidates_by_element(pool), set(cards)
    usable = [by_element[element] for element in (*elements, "") if element in by_element]
    lines = [line for candidates in usable for line in candidates.lines if line[0] not in chosen]
    for basic, *evolutions in rng.sample(lines, min(rng.randint(3, 5), len(lines))):
        cards += [basic] * 3
        for evolution in evolutions:
            cards += [evolution] * rng.randint(1, 3)
    del cards[DECK_SIZE:]
    others = [card for candidates in usable for card in candidates.others if card not in chosen]
    cards += rng.sample(others, min(DECK_SIZE - len(cards), len(others)))
    if len(cards) < DECK_SIZE:
        spare = Counter(
            [card for candidates in usable for line in candidates.lines for card in line] * 3
        ) - Counter(cards)
        cards += list(spare.elements())[: DECK_SIZE - len(cards)]
    return Deck("Random", tuple(cards))


def random_deck(pool: Pool[VCard], rng: Random) -> Deck:
    elements = _dealable(_candidates_by_element(pool))
    return _filled(pool, [], rng.sample(elements, min(MOST_ELEMENTS, len(elements))), rng)


def deck_around(pool: Pool[VCard], wanted: Sequence[VCard], rng: Random) -> Deck:
    """A VT or a Mascot brings its whole line, and an Ally the element that it attaches to."""
    cards: list[str] = []
    elements: dict[str, None] = {}
    has_basic, dealable = False, _dealable(_candidates_by_element(pool))
    for card in wanted:
        group = [card] if not card.level else []
        group += [each for each in _lines(pool).get(card.line, ()) if each.element == card.element]
        added = [each.id for each in group if each.id not in cards for _ in range(most_copies(each))]
        widened = elements | dict.fromkeys(filter(None, (card.element, card.host_element)))
        with_basic = has_basic or any(each.level == BASIC_LEVEL for each in group)
        # Two elements that have no PL8 between them would leave no room for one.
        playable = with_basic or len(widened) < MOST_ELEMENTS or any(each in dealable for each in widened)
        fits = len(widened) <= MOST_ELEMENTS and len(cards) + len(added) <= _MOST_WANTED
        if playable and fits and not card.look_up_only:
            cards, elements, has_basic = cards + added, widened, with_basic
    spare = [element for element in dealable if element not in elements]
    extra = rng.sample(spare, min(MOST_ELEMENTS - len(elements), len(spare)))
    return _filled(pool, cards, [*elements, *extra], rng)
