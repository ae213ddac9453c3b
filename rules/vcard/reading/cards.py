"""A VCard card's printed text, split into its abilities and read."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rules.core.effects.language import Language, as_key
from rules.core.effects.terms import as_list
from rules.core.engine.cards import Unread
from rules.core.reading.drafts import NOUN, PLURAL, SELF, SIDE, BySide, Draft, Side
from rules.core.reading.sets import SetReader
from rules.core.reading.targets import Phrases, Target
from rules.core.reading.tokens import words_of
from rules.core.set_format.definitions import tables
from rules.core.set_format.printed import is_only_printed
from rules.vcard.effects.vocabulary import VOCABULARY
from rules.vcard.model.cards import KEYWORDS, PLAYABLE
from rules.vcard.reading.defaults import completed
from rules.vcard.reading.splitting import Part, parts_of
from rules.vcard.reading.style import STYLE
from rules.vcard.set_format import card_text, checks, sheet_abilities
from rules.vcard.set_format.identities import IdentityIndex
from rules.vcard.set_format.language import LANGUAGE
from rules.vcard.set_format.schema import TABLES, CardType

_SLOTS = {"snap", "echo", "lock", "action", "passive", "response"}
_SHIELD = {"cannot": "be_at_disadvantage"}
_HOST = {"vts": "this"}
_PHRASES = {
    "passive": "passive_text",
    "response": "response",
    "action": "action_text",
    "": "untimed",
    "fact": "fact",
}
_ITS_VT = (
    "this VT",
    "its VT",
    "the attached VT",
    "attached VT",
    "the VT this is attached to",
    "the VT this card is attached to",
    "the VT this Ally is attached to",
    "the VT that this is attached to",
    "this Ally's VT",
    "the VT this is on",
    "the VT it is attached to",
    "the equipped VT",
    "equipped VT",
    "the host VT",
)


def _itself(head: str, noun: str, which: str) -> Draft:
    return {head: "this", NOUN: noun, PLURAL: False, SELF: which, SIDE: BySide(Side.YOU, both="any")}


def _own_words(kind: str, name: str, *, on_a_vt: bool) -> Phrases:
    """How a card of this type speaks of itself and of its VT."""
    card = _itself("vts", "VT", "both") if kind == "VT" else _itself("cards", kind, "card")
    said = [
        (words, card) for words in ("this", "this one", "this card", "itself", f"this {kind}", name) if words
    ]
    return {"itself": said + [(words, _itself("vts", "VT", "host")) for words in _ITS_VT if on_a_vt]}


def _type_nouns(name: str) -> list[tuple[str, Draft]]:
    plural = VOCABULARY.keyed_properties["type"].plural(name)  # type: ignore[attr-defined]
    return [(name, {NOUN: name, PLURAL: False}), (plural, {NOUN: name, PLURAL: True})]


class _Card(NamedTuple):
    """All that a reading depends on, besides the text."""

    table: str
    type_name: str
    sits: str
    name: str
    """Empty unless its text has it."""


class VCardReader(SetReader):
    style, game_language, type_spec = STYLE, LANGUAGE, CardType
    type_rules = {  # noqa: RUF012
        "sits": "where it sits (“It stays in play on your side.”)",
        "replaced_by": "what replaces it (“Nothing replaces it.”)",
        "counts_as": "what playing it counts as (“It counts as a Support.”)",
        "copies": "how many a deck may hold (“A deck may hold 2 copies.”)",
    }
    bearer = {  # noqa: RUF012
        "itself": [
            *(
                (words, _itself("vts", "VT", "host"))
                for words in ("this VT", "its host", "its VT", "the affected VT")
            ),
            *((words, _itself("cards", "card", "card")) for words in ("this", "this card")),
        ]
    }

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._names = IdentityIndex(data).names()
        super().__init__(data)
        self._readings: dict[tuple[_Card, Part], Any] = {}

    def language_of(self, data: Mapping[str, Any]) -> Language:
        language = super().language_of(data)
        language.names = self._names
        return language

    def names(self) -> Phrases:
        known = self._names.known
        return {
            "type_noun": [
                each for name in (*(kind.value for kind in PLAYABLE), "Support") for each in _type_nouns(name)
            ],
            "keyword": [(word, word.lower()) for word in KEYWORDS],
            "element": [(each, each) for each in known["element"]],
            "name": [(each, each) for each in known["card"]],
            "line": [(each, each) for each in known["line"]],
        }

    def type_phrases(self, name: str) -> Phrases:
        return {"type_noun": _type_nouns(name)}

    def cards(self) -> Iterator[tuple[str, Draft, Draft]]:
        for table, entry in self.entries(TABLES):
            within = (entry.get(key) for key in ("pl9", "pl10") if table == "line")
            yield from ((table, each, entry) for each in (entry, *within) if isinstance(each, dict))

    def _described(self, table: str, entry: Draft, outer: Draft) -> _Card | None:
        name = str(entry.get("name") or outer.get("name") or "")
        name *= name.casefold() in entry[
            "printed"
        ].casefold() and not self.reader.lexicon.is_made_of_rule_words(name)
        if table != "other":
            return _Card(table, TABLES[table].kind.value, "vt" * (table == "ally"), name)
        key = as_key(str(entry.get("type", "")))
        spec = next((each for word, each in tables(self.data, "type") if as_key(word) == key), None)
        if spec is None or is_only_printed(spec) or key not in self.language.types:
            return None
        return _Card(table, self.language.types[key], str(spec.get("sits")), name)

    def read_card(self, table: str, entry: Draft, outer: Draft) -> Sequence[Unread]:
        if (card := self._described(table, entry, outer)) is None:
            return ()
        text, timing = entry["printed"], str(entry.get("timing", ""))
        found: Draft = {}
        unread: list[Unread] = []
        by_hand: list[Part] = []
        for part in parts_of(text, timing, table, partial(self._is_a_fact, card)):
            reading = self._read(card, part)
            by_hand += [] if reading.abilities else [part]
            unread += [
                each._replace(suggestion=each.suggestion and text.replace(part.text, each.suggestion, 1))
                for each in reading.unread
            ]
            if not _add(found, _as_entry(part.slot, reading.abilities)):
                return self._all_by_hand(table, entry, [Unread(text, "it has two abilities of one timing")])
        if by_hand:
            left = sheet_abilities.of_card(table, "\n".join(each.text for each in by_hand), by_hand[0].timing)
            if not found or not _add(found, left):
                return self._all_by_hand(table, entry, unread)
        if why := self._conflict(card, entry, found):
            return self._all_by_hand(table, entry, [Unread(text, why)])
        _replace_abilities(entry, found)
        return unread

    def _all_by_hand(self, table: str, entry: Draft, unread: list[Unread]) -> list[Unread]:
        if not entry.keys() & _SLOTS:
            _replace_abilities(
                entry, sheet_abilities.of_card(table, entry["printed"], str(entry.get("timing", "")))
            )
        return unread

    def _conflict(self, card: _Card, entry: Draft, found: Draft) -> str:
        for key, column in (("pl", "PL"), ("host", "Host")):
            if key in found and entry.get(key, found[key]) != found[key]:
                return f"its text and its {column} column disagree"
        if _may_replace_its_pl(entry["printed"], found):
            return "it does not say whether its second bonus is “additional” or “instead”"
        needed = {"boost": "snap", "reinforcement": "response"}.get(card.table)
        return "it does not say what playing it does" if needed and needed not in found else ""

    def _is_a_fact(self, card: _Card, sentence: str) -> bool:
        return bool(self._read(card, Part("fact", sentence, sentence)).abilities)

    def _read(self, card: _Card, part: Part) -> Any:
        if (card, part) not in self._readings:
            target = Target(
                _PHRASES.get(part.slot, "timed_effect"),
                partial(self._check, card, part.slot),
                partial(completed, part, card.type_name),
                has_cost=lambda ability: "spend" not in ability,
                supplied=_own_words(card.type_name, card.name, on_a_vt=card.sits == "vt"),
                in_part=part.slot != "fact",
            )
            read = self.reader.read if target.in_part else self.reader.try_to_read
            self._readings[card, part] = read(part.lead + part.body, target)
        return self._readings[card, part]

    def _check(self, card: _Card, slot: str, abilities: list[Draft]) -> str:
        model = TABLES[card.table]
        filler = {
            "name": "Card",
            "element": "fire",
            "type": card.type_name,
            "snap": [{"draw": 1}],
            "response": [{"draw": 1}],
        }
        needed = {key: filler[key] for key, field in model.model_fields.items() if field.is_required()}
        written = _as_entry(slot, abilities)
        entry = model.model_validate(needed | written, context=self.language.copy())
        voice = card_text.voice_of(model.kind, card.sits)
        for problem in checks.problems(voice, (), entry):
            raise ValueError(problem.text)
        lines = card_text.lines_of(entry, voice)
        return "\n".join(lines[: len(lines) - len((needed.keys() - written.keys()) & _SLOTS)])


def _may_replace_its_pl(text: str, found: Draft) -> bool:
    """In "+1 PL. +2 PL if …", the VT may get 2 or 3."""
    is_clear = {"additional", "more", "extra", "another", "further", "also", "passive"}.intersection(
        words_of(text)
    )
    return not is_clear and any(
        "if" in each
        and each.get("to", _HOST) == _HOST
        and type(bonus := each.get("grant", {}).get("pl")) is int
        and bonus > found.get("pl", bonus) > 0
        for each in found.get("passive", ())
    )


def _as_entry(slot: str, abilities: list[Draft]) -> Draft:
    if not abilities:
        return {}
    first = abilities[0]
    if slot == "fact":
        host = first.get("attach_to", {})
        is_of_an_element = (
            host.keys() == {"type", "element"} and first.get("is_ally") and isinstance(host["element"], str)
        )
        return (
            {"host": host["element"]}
            if is_of_an_element
            else {key: each for key, each in first.items() if key != "is_ally"}
        )
    if "slot" in first:
        return {first["slot"]: {key: each for key, each in first.items() if key != "slot"}}
    return {"passive": abilities} if slot in ("passive", "") else {slot: first}


def _add(found: Draft, more: Draft) -> bool:
    """False if both have an ability of a timing that a card can have only once."""
    for key, value in more.items():
        if key in found and key != "passive":
            return False
        found[key] = [*found.get(key, ()), *as_list(value)] if key == "passive" else value
    return True


def _replace_abilities(entry: Draft, found: Draft) -> None:
    from_column = _SHIELD in as_list(entry.get("passive", []))
    for key in (*_SLOTS, "text"):
        entry.pop(key, None)
    entry |= found
    passives = as_list(entry.get("passive", []))
    if from_column and not any(
        isinstance(each, dict) and _SHIELD.items() <= each.items() for each in passives
    ):
        entry["passive"] = [*passives, _SHIELD]


def read_printed(data: Mapping[str, Any]) -> Draft:
    return VCardReader(data).read()
