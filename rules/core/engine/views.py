"""What one seat, or a spectator, may know. Everything outside the rules works from these."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.engine.cards import Card
from rules.core.engine.events import Cited
from rules.core.engine.questions import Choice, Kind
from rules.core.engine.state import DoneByHand, PromptSettings, Result


@dataclass(frozen=True, slots=True)
class Decision:
    sequence: int
    kind: Kind
    prompt: str
    choices: tuple[Choice, ...]
    fewest: int
    most: int
    may_pass_ahead: bool = False
    """The turn can be ended with a pass on the opponent's turn too."""

    def mentions(self, term: str) -> bool:
        said = (f"{choice.label} {choice.detail}" for choice in self.choices)
        return any(re.search(rf"\b{term}\b", words) for words in (self.prompt, *said))


@dataclass(frozen=True, slots=True)
class Pile:
    """Cards that the viewer may read, under one heading."""

    title: str
    cards: tuple[Card, ...]
    in_play: bool = False


class Tip(NamedTuple):
    """A line that explains a term to a player who meets it for the first time."""

    term: str
    line: str


class Figure(NamedTuple):
    """The number that matters most on a piece in play, such as its PL or HP."""

    seat: int
    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Badge:
    """Something that lasts on a card in play or on a player, in a word or two. Replays store it."""

    name: str
    is_mark: bool = False
    """It is a status or a counter of a set's own, and not a change."""
    count: int = 0
    """For a counter."""

    @property
    def words(self) -> str:
        return f"{self.name} {self.count}" if self.count else self.name


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why something in view cannot be used now."""

    subject: str
    rule: Cited
    card: str = ""
    """The id of the card that cannot be used."""


class Working(NamedTuple):
    """How the numbers of a piece or a player come about."""

    uid: int
    subject: str
    figures: str
    """The numbers in brief."""
    terms: tuple[Cited, ...]
    behind_figures: int | None = None
    """How many of the terms, from the first, make those numbers. The rest are its other numbers."""


@dataclass(frozen=True, slots=True)
class VisibleState:
    """The part of a view that the game builds."""

    status: str
    """Where the match stands, in one line."""
    board: Hashable
    """For the game's renderer. Viewers who see the same get equal boards, and so one picture."""
    hand: tuple[Card, ...]
    piles: tuple[Pile, ...]
    hand_note: str = ""
    """Where the cards in hand now differ from what is printed on them."""
    answering: Card | None = None
    """The public card that the viewer may now respond to."""


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    visible: VisibleState
    waiting: tuple[tuple[int, Kind], ...]
    """Who has a decision to make, and of what kind."""
    result: Result | None
    decision: Decision | None = None
    offered: tuple[Card, ...] = ()
    """Cards that the decision shows from outside the hand, such as a search's."""
    refusals: tuple[Refusal, ...] = ()
    habits: PromptSettings | None = None
    open_steps: tuple[DoneByHand, ...] = ()
    held_result: Result | None = None
    """How the match ends if the open steps stand."""
