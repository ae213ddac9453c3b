"""All that the rest of Duelhall needs from a game."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from random import Random
from typing import Any, Generic

from pydantic import BaseModel, TypeAdapter

from rules.core.cards import Breach, C, CardSet, Deck, Listing, Pool
from rules.core.machine import Machine, S
from rules.core.questions import Choice, Option
from rules.core.state import Frame
from rules.core.views import Refusal, Sight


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
    opening: Frame

    compile_set: Callable[[Mapping[str, Any]], CardSet[C]]
    listings: Callable[[Pool[C]], Iterable[Listing]]
    sections: tuple[str, ...]
    """The headings of a deck list, in order."""
    deck_breaches: Callable[[Pool[C], Sequence[str]], list[Breach]]
    random_deck: Callable[[Pool[C], Random], Deck]
    new_state: Callable[[str, Sequence[Deck], Any], S]

    sight: Callable[[Machine[S, C], int | None], Sight]
    label: Callable[[Machine[S, C], int, Option], Choice]
    refusals: Callable[[Machine[S, C], int], Iterable[Refusal]]

    redeal: Callable[[Machine[S, C], int], None]
    evaluate: Callable[[Machine[S, C], int], float]
    """How good the position is for a seat. Only differences matter."""
    owned: Callable[[S, int], list[str]]
    """Every card of a seat's, wherever it is."""
    faults: Callable[[Machine[S, C]], Iterable[str]]
    """The invariants of zones and limits that the state breaks."""

    @cached_property
    def codec(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state_type)

    @cached_property
    def pool(self) -> Pool[C]:
        """The built-in cards."""
        return Pool(self.compile_set(data) for data in self._read_all("sets"))

    @cached_property
    def ability_keys(self) -> frozenset[str]:
        return frozenset(key for card in self.pool.cards.values() for key in card.ability_keys)

    def deck_problems(self, pool: Pool[C], deck: Sequence[str]) -> list[str]:
        return [breach.text for breach in self.deck_breaches(pool, deck)]

    def pool_from(self, sources: Iterable[str]) -> Pool[C]:
        """The cards that a match pinned, as they were then."""
        return Pool(self.compile_set(json.loads(source)) for source in sources)

    @cached_property
    def starters(self) -> tuple[Deck, ...]:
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
