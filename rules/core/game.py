"""All that the rest of Duelhall needs from a game."""

from __future__ import annotations

import json
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from random import Random
from typing import Any, Generic, Protocol, Self

from pydantic import BaseModel, TypeAdapter

from rules.core.effects.language import Language
from rules.core.engine.cards import Blanks, C, CardSet, Deck, DeckProblem, Listing, Pool
from rules.core.engine.derived import Derived
from rules.core.engine.event_log import S
from rules.core.engine.machine import Machine
from rules.core.engine.questions import Answer, Choice, Option
from rules.core.engine.state import Frame, codec_of
from rules.core.engine.views import Figure, Refusal, Tip, View, VisibleState, Working
from rules.core.forecasts import Forecast
from rules.core.formats import Format
from rules.core.odds import DeckOdds
from rules.core.set_format.sheets import Sheet, SheetRows
from rules.core.text.models import Model


class SetCompiler(Protocol[C]):
    def __call__(self, data: Mapping[str, Any], *, stored: bool = False) -> CardSet[C]: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[S, C]):
    key: str
    name: str
    package: str
    """Holds the built-in `sets/` and `decks/`."""
    primer: str
    """How to win and what a turn is, for someone who has never played."""
    details: str
    """The routine choices that are made for a player who does not ask to pick them."""
    house_rules: type[BaseModel]
    state_type: type[S]
    board_type: type
    """The type of `VisibleState.board`. Replays store it, so a new field needs a default."""
    opening: Frame

    compile_set: SetCompiler[C]
    """Raises `SetProblemsError`."""
    upgrade_set: Callable[[Mapping[str, Any]], dict[str, Any]]
    """Rewrites a set of the effect language's version 1. Each step keeps its position, which frames name."""
    upgrade_state: Callable[[dict[str, Any], Pool[C]], None]
    """Rewrites the JSON of a state from before snapshot format 3, in place."""
    sheet_rows: SheetRows
    set_model: type[Model]
    language: Language
    sheet: Sheet
    read_printed: Callable[[Mapping[str, Any]], dict[str, Any]]
    """A copy of a set's data, with abilities and definitions for all the printed text that can be read."""
    pool_problems: Callable[[Pool[C], CardSet[C]], Iterable[tuple[str, str]]] = lambda pool, card_set: ()
    """The set's references to cards that the pool lacks, each as the referring card's id and a message."""
    listings: Callable[[Pool[C]], Iterable[Listing]]
    sections: tuple[str, ...]
    """The headings of a deck list, in order."""
    deck_rule_problems: Callable[[Mapping[C, int], int], list[DeckProblem]]
    """Takes the copies of each card, and the deck's size, which counts cards that the pool lacks too."""
    deck_warnings: Callable[[Sequence[C]], list[str]]
    """What is legal but probably a mistake, such as a card that the rest of the deck cannot get into play."""
    deck_kind: Callable[[Sequence[C]], tuple[str, ...]]
    """What players would call a deck by, such as its elements. Alike decks give the same, in one order."""
    deck_kind_heading: str
    """What `deck_kind` gives, as the heading of a column."""
    random_deck: Callable[[Pool[C], Random], Deck]
    """Uses only fully enforced cards."""
    deck_around: Callable[[Pool[C], Sequence[C], Random], Deck]
    """A legal deck with the first of these cards, as many of the rest as fit, and what they need."""
    odds: DeckOdds[S, C]
    new_state: Callable[[str, Sequence[Deck], Any], S]

    visible: Callable[[Machine[S, C], int | None], VisibleState]
    label: Callable[[Machine[S, C], int, Option], Choice]
    refusals: Callable[[Machine[S, C], int], Iterable[Refusal]]
    workings: Callable[[Machine[S, C]], Iterable[Working]]
    """For every number on the board. They are public."""
    tips: Callable[[View], Iterable[Tip]]
    """For the terms that bear on the viewer's decision."""
    figures: Callable[[Machine[S, C]], Mapping[int, Figure]]
    """Of each piece in play, by its uid. They are public."""
    warning: Callable[[Machine[S, C], int, Option, Machine[S, C] | None, Machine[S, C] | None], str] = (
        lambda match, seat, option, taken, declined: ""
    )
    """For an option that wastes something. It is given the match after taking the option and after declining
    it, each None unless that is certain."""
    might_respond: Callable[[Machine[S, C], int], bool]
    """Whether the seat could be holding a response, for all that the opponent can see."""

    resample_hidden: Callable[[Machine[S, C], int, Blanks | None], None]
    evaluate: Callable[[Machine[S, C], int], float]
    """How good the position is for a seat. Only differences matter."""
    is_wasteful: Callable[[Machine[S, C], int, Option], bool] = lambda match, seat, option: False
    """Whether an answer throws away something whose worth lies further off than a search looks."""
    forecast: Forecast
    suggested_batch: Callable[[Machine[S, C], int], tuple[Answer, ...]] = lambda match, seat: ()
    batches: Callable[[Machine[S, C], int, bool], Iterable[tuple[Answer, ...]]] = lambda match, seat, wide: ()
    """Ways to fill in a screen of `Kind.BATCH`, the usual one first. A wide search gets more."""
    owned: Callable[[S, int], list[str]]
    """Every card of a seat's, wherever it is."""
    invariants: Callable[[Machine[S, C]], Iterable[tuple[bool, str]]]
    """For each invariant of zones and limits: whether it holds, and what is wrong if not."""

    is_sandbox: bool = False
    variant_of: tuple[Game[S, C], Pool[C]] | None = None
    derived: Derived = field(init=False, default_factory=dict)

    def with_sets(self, sets: Iterable[CardSet[C]]) -> Self:
        """The same game with these sets in place of its own, as a server or an old match has it."""
        return replace(self, variant_of=(self.built_in, Pool(sets)))

    def stored_data(self, source: str) -> dict[str, Any]:
        """A stored set's data, in today's language."""
        data: dict[str, Any] = json.loads(source)
        return data if "language" in data else self.upgrade_set(data)

    def open_set(self, source: str) -> CardSet[C]:
        """A set that any release stored. It keeps its source, and so the digest that matches know it by."""
        return replace(self.compile_set(self.stored_data(source), stored=True), source=source)

    @property
    def built_in(self) -> Game[S, C]:
        return self.variant_of[0] if self.variant_of else self

    @property
    def codec(self) -> TypeAdapter[S]:
        return codec_of(self.state_type)

    @cached_property
    def pool(self) -> Pool[C]:
        if self.variant_of:
            return self.variant_of[1]
        return Pool(self.compile_set(data) for data in self._read_all("sets"))

    @cached_property
    def ability_keys(self) -> frozenset[str]:
        return frozenset(key for card in self.pool.cards.values() for key in card.ability_keys)

    def check_deck(self, pool: Pool[C], deck: Sequence[str]) -> list[DeckProblem]:
        counts = Counter(deck)
        copies = {pool.cards[card]: count for card, count in counts.items() if card in pool.cards}
        unknown = [DeckProblem(f"There is no card {card}.") for card in counts if card not in pool.cards]
        unplayable = [
            DeckProblem(f"{card.title} is for look-up only: there are no rules for its type.", card.id)
            for card in copies
            if card.look_up_only
        ]
        return unknown + self.deck_rule_problems(copies, len(deck)) + unplayable

    def allows(self, deck: Sequence[str], allowed: Format) -> bool:
        return not (self.check_deck(self.pool, deck) or allowed.check_deck(self.pool, deck))

    def deck_problems(self, pool: Pool[C], deck: Sequence[str]) -> list[str]:
        return [problem.text for problem in self.check_deck(pool, deck)]

    @cached_property
    def starters(self) -> tuple[Deck, ...]:
        if self.variant_of:
            return self.built_in.starters
        return tuple(
            Deck(
                name=data["name"],
                cards=tuple(
                    self.pool.titled(title).id for title, n in data["cards"].items() for _ in range(n)
                ),
                plan=data["plan"],
            )
            for data in self._read_all("decks")
        )

    def _read_all(self, folder: str) -> Iterator[dict[str, Any]]:
        for path in sorted((files(self.package) / folder).iterdir(), key=lambda path: path.name):
            if path.name.endswith(".toml"):
                yield tomllib.loads(path.read_text(encoding="utf-8"))


AnyGame = Game[Any, Any]
