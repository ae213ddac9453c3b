"""The id, number and name of each card, read leniently so that one bad card causes no errors in others."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from pydantic import ValidationError

from rules.core.engine.state import codec_of
from rules.core.set_format.problems import SetProblem, Where
from rules.vcard.model.cards import BASIC_LEVEL
from rules.vcard.model.fields import LONGEST_ID, Element, Name, card_id, code_for, folded, id_after, number_in
from rules.vcard.model.references import KnownNames
from rules.vcard.set_format.schema import TABLES, Code, Number, WrittenId


class Identity(NamedTuple):
    id: str
    number: int
    name: str
    level: int
    written_at: Where
    """The field that decided the id."""

    @property
    def title(self) -> str:
        return f"{self.name} PL{self.level}" if self.level else self.name


@cache
def first_set() -> Mapping[str, Any]:
    """Any set may name its elements and its cards."""
    return tomllib.loads((files("rules.vcard") / "sets" / "rising-stars.toml").read_text(encoding="utf-8"))


@cache
def _first_names() -> list[str]:
    entries = [entry for table in TABLES for entry in first_set().get(table, ())]
    return [each["name"] for entry in entries for each in (entry, entry.get("pl10", {})) if "name" in each]


def _valid(kind: Any, written: Any) -> Any:
    try:
        return None if written is None else codec_of(kind).validate_python(written)
    except ValidationError:
        return None


def _items(written: Any) -> list[Any]:
    return written if isinstance(written, list) else []


class IdentityIndex:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data
        self.code: str = _valid(Code, data.get("code")) or code_for(
            _valid(Name, data.get("name")) or "Set", taken=first_set()["code"]
        )
        self.cards: dict[Where, list[Identity]] = {
            (table, index): list(self._identities((table, index), entry))
            for table in TABLES
            for index, entry in enumerate(_items(data.get(table)))
            if isinstance(entry, dict)
        }
        """By entry. A line has one for each level."""
        self._titles = Counter(card.title.casefold() for card in self._all())

    def _all(self, table: str = "") -> list[Identity]:
        return [card for where, cards in self.cards.items() if table in ("", where[0]) for card in cards]

    def _identities(self, where: Where, entry: Mapping[str, Any]) -> Iterator[Identity]:
        is_line, name = where[0] == "line", _valid(Name, entry.get("name")) or ""
        from_name = name and card_id(self.code, f"{self.code}-{name}")[: LONGEST_ID - len("-PL10")]
        first = self._identity(
            where, entry, Identity(from_name, 0, name, BASIC_LEVEL * is_line, (*where, "name"))
        )
        yield first
        for level in (9, 10) if is_line else ():
            if entry.get("highest_pl") in range(BASIC_LEVEL, level):
                return
            places, own = level - BASIC_LEVEL, entry.get(f"pl{level}")
            following = first.number and id_after(first.id, places)
            usual = first._replace(
                id=following or (first.id and f"{first.id}-PL{level}"),
                number=first.number and first.number + places,
                level=level,
            )
            yield self._identity((*where, f"pl{level}"), own, usual) if isinstance(own, dict) else usual

    def _identity(self, where: Where, entry: Mapping[str, Any], usual: Identity) -> Identity:
        """Its id is empty if the one that was written is invalid."""
        named = usual._replace(name=_valid(Name, entry.get("name")) or usual.name)
        if "id" not in entry and "number" not in entry:
            return named
        key, number = "id" if "id" in entry else "number", _valid(Number, entry.get("number"))
        written = _valid(WrittenId, entry["id"]) if key == "id" else number
        found = card_id(self.code, str(written)) if written else ""
        return named._replace(id=found, number=number or number_in(found)[1], written_at=(*where, key))

    def title(self, card: Identity) -> str:
        return f"{card.title} ({card.id})" if self._titles[card.title.casefold()] > 1 else card.title

    def problems(self) -> Iterator[SetProblem]:
        holders: dict[str, Identity] = {}
        blamed: set[Where] = set()
        for card in self._all():
            holder = holders.setdefault(card.id.casefold(), card)
            if card.written_at in blamed or not card.id:
                continue
            if len(card.id) > LONGEST_ID:
                yield SetProblem(card.written_at, f"the id {card.id} is longer than {LONGEST_ID} characters")
            elif holder is not card:
                yield SetProblem(
                    card.written_at, f"{card.title} and {holder.title} both have the id {card.id}"
                )
            else:
                continue
            blamed.add(card.written_at)

    def names(self) -> KnownNames:
        first, vts = first_set(), self._all("line")
        listed = self._data.get("elements")
        elements = [
            _valid(Element, each) for each in ([listed] if isinstance(listed, str) else _items(listed))
        ]
        lines = [card.name for card in vts if card.level == BASIC_LEVEL]
        lines += [line["name"] for line in first["line"]]
        return KnownNames(
            code=self.code,
            elements=[*filter(None, elements), *first["elements"]],
            lines=lines,
            cards=[*(card.name for card in self._all()), *_first_names()],
            vts=[*lines, *(word for card in vts for word in (card.id, card.name))],
        )

    def lines_by_alias(self) -> dict[str, Identity]:
        """The PL8 for each folded id and name of a VT."""
        return {
            folded(word): cards[0]
            for where, cards in reversed(self.cards.items())
            if where[0] == "line"
            for card in cards
            for word in (card.name, card.id)
        }
