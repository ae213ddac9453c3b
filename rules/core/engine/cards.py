"""Cards, the sets that they come in, and decks."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic_core import core_schema

from rules.core.engine.derived import Derived
from rules.core.engine.events import Cited
from rules.core.engine.state import Rule
from rules.core.text.voice import Voice

LANGUAGE_VERSION = 2
"""Stored with a set, as `language`. A set without it is of version 1."""
MARK_KINDS = ("status", "counter")
NO_RULES = Cited("There are no rules for playing it.", "card-types")
"""Only a sandbox can have such a card in a hand."""
DOES_NOTHING = Cited("It only takes a card's place, and is never played.")


def _spoken(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"[+-]?\d+|[^\W\d_]+", text.casefold().replace("−", "-"))))


class Unread(NamedTuple):
    """Words that are played by hand."""

    words: str
    why: str = ""
    """Empty if nobody asked for them to be read."""
    suggestion: str = ""
    """The whole text, reworded so that these words can be read."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Definition:
    """A keyword, status, counter or card type of a set's own."""

    name: str
    kind: str
    reminder: str
    """The author's words, if they gave any."""
    meaning: str
    """What the engine does, in generated words."""
    printed: str = ""
    """The text that its rules were read from."""
    by_hand: bool = False
    """It has printed text, and no rules."""
    unread: tuple[Unread, ...] = ()
    kept: bool = False
    """Its author chose to keep it by hand."""
    standing: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """The standing effects of whatever has it, by what they change."""
    triggers: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """The programs of whatever has it, by event."""
    mark: Any = None
    """For a status or a counter: what a step that gives or removes it holds."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Card:
    """A printed card. Its copies share this object, so no id can be used to track a hidden one."""

    id: str
    name: str
    title: str
    """The name, with whatever tells it from the set's other cards of that name."""
    type_line: str
    text: str
    notice: str
    """Says how unofficial the card is. Shown wherever the card is read."""
    voice: Voice = field(default_factory=Voice)
    """How its text speaks of it."""
    standing: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    """Its standing effects, by what they change."""
    definitions: tuple[Definition, ...] = ()
    """The set's own words that it uses."""
    ability_keys: tuple[str, ...]
    """The keys of its abilities in reports of which have fired."""
    by_hand: bool = False
    """Some of its abilities are only text."""
    printed: str = ""
    """The text that its abilities were read from, as its author typed it."""
    by_hand_text: tuple[str, ...] = ()
    """The words of each step that is done by hand."""
    unread: tuple[Unread, ...] = ()
    kept: bool = False
    """Its author chose to keep it by hand."""
    look_up_only: bool = False
    """Of a type that there are no rules for, so no deck may hold it."""
    is_placeholder: bool = False
    """A sandbox's own, which stands for a card that does not matter or is not known."""
    art: Callable[[], bytes] | None = None
    """Loads the art that a server uploaded for it. The call may block."""

    @property
    def is_reworded(self) -> bool:
        """Whether its printed text says anything that its `text` does not, but for case and punctuation."""
        return any(
            _spoken(line).strip() and _spoken(line) not in _spoken(self.text)
            for line in self.printed.splitlines()
        )

    @property
    def is_all_by_hand(self) -> bool:
        """Whether every word of its printed text is, but for those that only mark an ability's kind."""
        by_hand = {*_spoken(" ".join(self.by_hand_text)).split(), "manual", "auto", "global"}
        return self.by_hand and by_hand.issuperset(_spoken(self.printed).split())

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        """In a stored view a card is its id, and the validation context maps ids to cards."""
        return core_schema.with_info_plain_validator_function(
            lambda card_id, info: info.context[card_id],
            serialization=core_schema.plain_serializer_function_ser_schema(lambda card: card and card.id),
        )


C = TypeVar("C", bound=Card)


@dataclass(frozen=True, eq=False)
class CardSet(Generic[C]):
    name: str
    source: str
    """The set's data as JSON. A match pins it, so that a later edit cannot change the match."""
    cards: tuple[C, ...]
    programs: Mapping[str, Rule]
    definitions: tuple[Definition, ...] = ()
    watches: frozenset[str] = frozenset()
    """The events, changes and results that its cards care about. The engine skips work on the others."""
    kept_numbers: tuple[Any, ...] = ()
    """The stats and counters that its cards may count on a piece that has left play."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.source.encode()).hexdigest()


def as_source(data: Mapping[str, Any]) -> str:
    return json.dumps({**data, "language": LANGUAGE_VERSION}, ensure_ascii=False, separators=(",", ":"))


class Pool(Generic[C]):
    """Every card that a match may hold. It says nothing about either player's deck."""

    def __init__(self, sets: Iterable[CardSet[C]]) -> None:
        self.sets = tuple(sets)
        self.cards = {card.id: card for each in self.sets for card in each.cards}
        self.programs = {name: block for each in self.sets for name, block in each.programs.items()}
        self.marks = {
            word.name: word for each in self.sets for word in each.definitions if word.kind in MARK_KINDS
        }
        self.standing = [each.standing for each in self.cards.values()]
        self.standing += [each.standing for each in self.marks.values()]
        self.standing_keys = frozenset(key for each in self.standing for key in each)
        self.standing_families = frozenset(key.partition(":")[0] for key in self.standing_keys)
        self.watches = frozenset[str]().union(*(each.watches for each in self.sets))
        self.kept_numbers = {number.name: number for each in self.sets for number in each.kept_numbers}
        self._titles = {card.title: card for card in self.cards.values()}
        self.derived: Derived = {}

    @property
    def digests(self) -> tuple[str, ...]:
        return tuple(each.digest for each in self.sets)

    @cached_property
    def enforced(self) -> tuple[C, ...]:
        """The cards that can be played with nothing done by hand."""
        return tuple(card for card in self.cards.values() if not (card.by_hand or card.look_up_only))

    def any_by_hand(self, deck: Iterable[str]) -> bool:
        return any(self.cards[card].by_hand for card in deck if card in self.cards)

    def ids(self, *titles: str) -> list[str]:
        return [self._titles[title].id for title in titles]

    def titled(self, title: str) -> C:
        return self._titles[title]


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Listing:
    """What a game says of a card, so that it can be searched for and put in a deck list."""

    card: Card
    family: str
    """A heading to browse by."""
    section: str
    """Its heading in a deck list."""
    related: tuple[Card, ...] = ()
    """Its line, its partner or its other levels."""
    level: int = 0
    line: str = ""
    """Shared by the cards that are levels of one character, and empty for any other card."""
    numbers: tuple[str, ...] = ()
    """Shorter ways to write its id."""
    aliases: tuple[str, ...] = ()
    """Names that it is searched for by, though they are not its own."""
    types: tuple[str, ...] = ()
    elements: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    stats: Mapping[str, int] = field(default_factory=dict)
    """The numbers that it has, to compare and sort by."""
    facets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What else its game filters by, such as a partner."""
    inherits: tuple[Card, ...] = ()
    """The cards beneath it whose abilities it keeps in play, lowest first."""


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    cards: tuple[str, ...]
    """Card ids, one a copy."""
    plan: str = ""


@dataclass(frozen=True, slots=True)
class DeckProblem:
    """A deck rule that a deck breaks."""

    text: str
    card: str = ""
    """The id of the card at fault, if one is."""


class Blanks(NamedTuple):
    """The ids of cards that do nothing, which take the place of unknown ones."""

    card: str
    piece: str
    """For one that is face down in play."""


class IllegalDeckError(Exception):
    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = tuple(problems)
