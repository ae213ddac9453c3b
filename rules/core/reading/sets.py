"""Reads all the printed text in a set's data: first its own words, and then its cards."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from rules.core.effects.language import Language, as_key
from rules.core.engine.cards import MARK_KINDS, Unread
from rules.core.reading import own_words
from rules.core.reading.drafts import Draft
from rules.core.reading.reader import Reader
from rules.core.reading.style import Style
from rules.core.reading.targets import Phrases, Target
from rules.core.reading.tokens import words_of
from rules.core.set_format import definitions
from rules.core.set_format.definitions import CounterSpec, MarkSpec, TypeSpec, title_of

_KINDS = ("type", *MARK_KINDS, "keyword")
_KEPT = ("printed", "reminder")


def as_data(unread: Sequence[Unread]) -> list[dict[str, str]]:
    return [{key: value for key, value in each._asdict().items() if value} for each in unread]


class SetReader:
    """Each game has a subclass."""

    style: ClassVar[Style]
    game_language: ClassVar[Language]
    type_spec: ClassVar[type[TypeSpec]]
    type_rules: ClassVar[Mapping[str, str]]
    """What the definition of a card type must say, by its key."""
    bearer: ClassVar[Phrases]
    """The ways in which a status or a keyword speaks of the card that has it."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data: Draft = json.loads(json.dumps(data))
        self.language = self.language_of(self.data)
        self.reader = Reader(self.style)

    def language_of(self, data: Mapping[str, Any]) -> Language:
        return definitions.for_set(self.game_language, data, stored=False)

    def names(self) -> Phrases:
        """The names of cards, elements and the like that the set can mention."""
        raise NotImplementedError

    def type_phrases(self, name: str) -> Phrases:
        raise NotImplementedError

    def respelt(self, entries: Sequence[tuple[str, Any]]) -> list[tuple[str, Any]]:
        """The game's other ways to write a set's own words."""
        return []

    def type_defaults(self, rules: Draft) -> Draft:
        """What follows from the rules that a card type's definition gives."""
        return {}

    def cards(self) -> Iterator[tuple[str, Draft, Draft]]:
        """Each card's table, its entry, and the entry that it is within or else itself."""
        raise NotImplementedError

    def read_card(self, table: str, entry: Draft, outer: Draft) -> Sequence[Unread]:
        """Puts what it can read in the place of the entry's abilities."""
        raise NotImplementedError

    def read(self) -> Draft:
        self._read_definitions()
        for table, entry, outer in self.cards():
            if _is_to_be_read(entry):
                entry.pop("unread", None)
                if unread := self.read_card(table, entry, outer):
                    entry["unread"] = as_data(unread)
        return self.data

    def entries(self, tables: Iterable[str]) -> Iterator[tuple[str, Draft]]:
        for table in tables:
            written = self.data.get(table)
            yield from (
                (table, each)
                for each in (written if isinstance(written, list) else ())
                if isinstance(each, dict)
            )

    def _definitions(self) -> Iterator[tuple[str, str, Draft]]:
        for kind in _KINDS:
            for word, table in definitions.tables(self.data, kind):
                if isinstance(table, dict):
                    yield kind, word, table

    def _read_definitions(self) -> None:
        """One may use another, so they are tried until no more can be read."""
        waiting = [(kind, word, table) for kind, word, table in self._definitions() if _is_to_be_read(table)]
        for _, _, table in waiting:
            _strip(table)
        self._learn(unread={word for kind, word, _ in waiting if kind == "keyword"})
        while waiting:
            left = [each for each in waiting if not self._read_definition(*each)]
            if len(left) == len(waiting):
                break
            waiting = left
            self._learn(unread={word for kind, word, _ in waiting if kind == "keyword"})
        self._learn(unread=self._spread_unread())

    def _spread_unread(self) -> set[str]:
        """What is defined by way of a word that was not read is not read either."""
        tables = {word: table for _, word, table in self._definitions()}
        unread = [word for word, table in tables.items() if table.get("unread")]
        for word in unread:
            for other, table in tables.items():
                if other not in unread and _is_to_be_read(table) and _mentions(table, word):
                    _strip(table)
                    table["unread"] = as_data(
                        [Unread(table["printed"], f"it uses {word}, which was not read")]
                    )
                    unread.append(other)
        return set(unread)

    def _learn(self, unread: set[str]) -> None:
        self.language = self.language_of(self.data)
        known: defaultdict[str, list[tuple[str, Any]]] = defaultdict(list)
        found = [self.names()]
        texts = [entry["printed"] for _, entry, _ in self.cards() if _is_to_be_read(entry)]
        for kind, word, _ in self._definitions():
            if word in unread:
                continue
            if kind == "type":
                found.append(self.type_phrases(title_of(word)))
            elif kind != "keyword":
                found.append(own_words.of_mark(title_of(word), kind, texts))
            elif macro := self.language.keywords.get(as_key(word)):
                found.append(own_words.of_keyword(as_key(word), macro))
        for phrases in found:
            for phrase, entries in phrases.items():
                known[phrase] += entries
                known[phrase] += self.respelt(entries) if phrases is not found[0] else ()
        reminders = {
            words_of(table[key]): words_of(word)
            for _, word, table in self._definitions()
            for key in _KEPT
            if word not in unread and isinstance(table.get(key), str)
        }
        self.reader.lexicon.learn(known, reminders)

    def _read_definition(self, kind: str, word: str, table: Draft) -> bool:
        name = title_of(word)
        if kind == "type":
            target = Target(
                "type_rules",
                lambda found: self._check_type(name, *found),
                lambda rules: [self.type_defaults(rules) | rules],
                supplied={"this_type": self.type_phrases(name)["type_noun"]},
            )
        elif kind == "keyword":
            target = own_words.keyword_target(lambda found: self._check_keyword(name, *found), self.bearer)
        else:
            target = own_words.mark_target(
                kind, name, lambda found: self._check_mark(kind, *found), self.bearer
            )
        reading = self.reader.read(table["printed"], target._replace(in_part=False))
        table.pop("unread", None)
        table |= reading.abilities[0] if reading.abilities else {"unread": as_data(reading.unread)}
        return bool(reading.abilities)

    def _check_type(self, name: str, rules: Draft) -> str:
        own_words.require(rules, self.type_rules)
        return self.type_spec.model_validate(rules).words(name)

    def _check_keyword(self, name: str, meaning: Draft) -> str:
        return definitions.keyword_meaning(definitions.macro_of(name, meaning), self.language.copy())

    def _check_mark(self, kind: str, meaning: Draft) -> str:
        spec = (CounterSpec if kind == "counter" else MarkSpec).model_validate(
            meaning, context=self.language.copy()
        )
        return spec.words(self.language.vocabulary.bearer)


def _is_to_be_read(table: Draft) -> bool:
    return (
        isinstance(table.get("printed"), str)
        and bool(table["printed"].strip())
        and not table.get("keep_by_hand")
    )


def _strip(table: Draft) -> None:
    for key in table.keys() - _KEPT:
        del table[key]


def _mentions(table: Draft, word: str) -> bool:
    return as_key(word) in as_key(json.dumps({key: each for key, each in table.items() if key not in _KEPT}))
