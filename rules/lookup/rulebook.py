"""Each game's rules as short entries, read from the `rulebook.toml` in its package."""

import re
import tomllib
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Self

from pydantic import BaseModel, Field, model_validator

from rules.core.engine.cards import Card
from rules.core.engine.derived import once_each
from rules.core.game import AnyGame
from rules.core.text.models import Frozen


class Source(StrEnum):
    RULEBOOK = "rulebook"
    RULING = "ruling"
    SERVER = "server"
    SET = "set"
    """A word that one of a server's sets defines."""


class Variant(Frozen):
    """How an entry reads once a house rule has left its default."""

    switch: str
    text: str
    """May hold `{value}`, the switch's setting."""


class Entry(Frozen):
    id: str = Field(pattern=r"^[a-z0-9-]{1,40}$")
    """Servers' rulings are stored against it, so it never changes."""
    title: str
    text: str
    source: Source
    keywords: tuple[str, ...] = ()
    """The words in a card's text that it explains, in the case that cards use."""
    terms: tuple[str, ...] = ()
    """Other words that lead straight here when asked alone."""
    claims: tuple[str, ...] = ()
    """Names, of one or two words, that lead here from any question: things that we have no rules for."""
    asks: tuple[str, ...] = ()
    """Ways that a player might ask for it."""
    cards: tuple[str, ...] = ()
    """The ids of the cards that it rules on."""
    rulings: tuple[int, ...] = ()
    """The rulings that it states, in whole or in part. Code cites these numbers, so they never change."""
    variant: Variant | None = None
    defined_in: str = ""
    """The name of the set, for one of a set's own words."""


class Shape(Frozen):
    """A form of question that stands for words which it lacks, as equal numbers do for a tie."""

    pattern: re.Pattern[str]
    """Looked for in the question's words, which are in lower case with one space between."""
    means: str
    replaces: bool = False
    """The meaning takes the place of what matched. Otherwise it is added at the end."""

    def applied(self, said: str) -> str:
        if self.replaces:
            return self.pattern.sub(self.means, said)
        return f"{said} {self.means}" if self.pattern.search(said) else said


class Rulebook(Frozen):
    entries: tuple[Entry, ...] = Field(alias="entry")
    synonyms: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """What players say in place of each of the game's words."""

    kinds: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The words that each word covers, so that a question about Burn finds the entries on statuses."""
    shapes: tuple[Shape, ...] = Field(default=(), alias="shape")

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        ids = [entry.id for entry in self.entries]
        if repeated := sorted({each for each in ids if ids.count(each) > 1}):
            raise ValueError(f"Entries share an id: {', '.join(repeated)}.")
        return self


def rulebook(game: AnyGame) -> Rulebook:
    return _read(game.package)


@cache
def _read(package: str) -> Rulebook:
    written = (files(package) / "rulebook.toml").read_text(encoding="utf-8")
    return Rulebook.model_validate(tomllib.loads(written))


@once_each
def entries(game: AnyGame) -> Mapping[str, Entry]:
    return MappingProxyType({entry.id: entry for entry in rulebook(game).entries})


def under(entry: Entry, house_rules: BaseModel) -> Entry:
    """The entry as it reads under these house rules."""
    changed = house_rules.model_dump(exclude_defaults=True)
    if entry.variant is None or entry.variant.switch not in changed:
        return entry
    switch = entry.variant.switch
    text = entry.variant.text.format(value=changed[switch])
    return entry.model_copy(update={"text": f"Changed by the house rule {switch}: {text}"})


def keywords_of(game: AnyGame, card: Card) -> list[Entry]:
    """The entries that explain the keywords in a card's text, in order of appearance."""
    found = [
        (match.start(), entry)
        for pattern, entry in _keyword_patterns(game)
        if (match := pattern.search(card.text))
    ]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def rulings_on(game: AnyGame, card: Card) -> list[Entry]:
    return [entry for entry in rulebook(game).entries if card.id in entry.cards]


@once_each
def _keyword_patterns(game: AnyGame) -> list[tuple[re.Pattern[str], Entry]]:
    return [
        (re.compile(rf"\b(?:{'|'.join(map(re.escape, entry.keywords))})s?\b"), entry)
        for entry in rulebook(game).entries
        if entry.keywords
    ]
