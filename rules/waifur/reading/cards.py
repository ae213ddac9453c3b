"""A PROJECT:WAIFUR card's printed text, split into its effects and read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rules.core.effects.language import as_key
from rules.core.effects.terms import as_list
from rules.core.engine.cards import Unread
from rules.core.reading.drafts import NOUN, PLURAL, Draft, Side, UnreadableError, tables, without
from rules.core.reading.notes import EITHER, FAMILY, KEYWORD, RESULT
from rules.core.reading.selectors import picks
from rules.core.reading.sets import SetReader
from rules.core.reading.targets import Phrases, Reading, Target
from rules.core.set_format.printed import is_only_printed
from rules.waifur.effects.vocabulary.selecting import TYPE_NAMES, plural_of
from rules.waifur.model.cards import HIDDEN, PRIORITY, REMOTE, REVERSAL
from rules.waifur.reading.card import Card, itself_as
from rules.waifur.reading.placing import KIND, placed
from rules.waifur.reading.splitting import Part, parts_of
from rules.waifur.reading.style import STYLE
from rules.waifur.set_format import card_text, checks, sheet_timings
from rules.waifur.set_format.language import LANGUAGE
from rules.waifur.set_format.schema import TABLES, CardType, PlayableEntry

_EFFECTS = ("manual", "auto", "global")
_LINKS_TO_A_WAIFUR = re.compile(r"\blinks?\b[^.]{0,60}?(?:waifu|leader|ally\W*$|ally\s*[.;])", re.IGNORECASE)
_ICON = re.compile(r"([^\W\d_][\w-]{0,15})[}\]]? (?:MASTERY|EXTRA.COST)", re.IGNORECASE)
_ICONS_IN_A_LIST = re.compile(r"(?:[A-Z][a-z]+(?:,| or) )+(?=[A-Z][a-z]+ (?:MASTERY|EXTRA-COST))")


def _type_nouns(name: str) -> list[tuple[str, Draft]]:
    notes: Draft = {EITHER: True} if name == "waifur" else {FAMILY: "program"}
    return [
        (words, {NOUN: name, PLURAL: plural, **notes})
        for words, plural in ((name, False), (plural_of(name), True))
    ]


def _can_have_a_cost(ability: Draft) -> bool:
    """A cost's pick is forgotten by the time that the effect resolves."""
    first = ability["do"][0]
    picked = [each for each in tables(first.get("try")) if picks(each) and "in" not in each]
    return not (
        picked
        and any(
            each.get(RESULT) == "it" and each[NOUN] == picked[-1][NOUN] for each in tables(first.get("then"))
        )
    )


class WaifurReader(SetReader):
    style, game_language, type_spec = STYLE, LANGUAGE, CardType
    type_rules = {  # noqa: RUF012
        "counts_as": "what it counts as (“It counts as a support.”)",
        "sits": "where it goes (“It installs on an ally waifur.”)",
    }
    bearer = {  # noqa: RUF012
        "whose_turn": [(f"{whose} owner's", Side.YOU) for whose in ("her", "its", "this waifur's")],
        "itself": [
            *(
                (words, itself_as("card", "card", "card"))
                for words in ("this", "this card", "this program", "the program", "the bearer")
            ),
            *((words, itself_as("waifur", "waifur", "host")) for words in ("this waifur", "its host")),
        ],
    }

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self._own_words = {as_key(word) for kind, word, _ in self._definitions() if kind != "type"}
        self._tags = {
            as_key(str(tag)) for _, each in self.entries(TABLES) for tag in as_list(each.get("tags", []))
        }
        self._readings: dict[tuple[Card, Part], Reading] = {}

    def names(self) -> Phrases:
        entries = [entry for _, entry in self.entries(TABLES)]
        tags = {PRIORITY, HIDDEN, REVERSAL, REMOTE} | {
            str(tag) for each in entries for tag in as_list(each.get("tags", []))
        }
        texts = "\n".join(str(each.get("printed", "")) for each in entries)
        icons = [
            *_ICON.findall(texts),
            *re.findall(r"[A-Z][a-z]+", " ".join(_ICONS_IN_A_LIST.findall(texts))),
        ]
        is_taken = self.reader.lexicon.is_made_of_rule_words
        return {
            "type_noun": [each for name in TYPE_NAMES for each in _type_nouns(name)],
            "tag": [
                (tag, tag)
                for tag in sorted(tags)
                if tag in (PRIORITY, HIDDEN, REVERSAL, REMOTE) or not is_taken(tag)
            ],
            "icon": [(icon, icon.lower()) for icon in dict.fromkeys(icons) if not is_taken(icon)],
            "name": [(name, name) for each in entries if isinstance(name := each.get("name"), str)],
        }

    def type_phrases(self, name: str) -> Phrases:
        return {"type_noun": _type_nouns(name.lower())}

    def type_defaults(self, rules: Draft) -> Draft:
        """The rules of the type that it counts as. Only a virus might go on either side."""
        return {"replaced_by": "nothing"} | ({} if rules.get("counts_as") == "virus" else {"sits": "waifur"})

    def respelt(self, entries: Sequence[tuple[str, Any]]) -> list[tuple[str, Any]]:
        """As a tag is written."""
        return [
            (re.sub(r"^(.*?)( (?:counter|token)s?)?$", r"[\1]\2", text), meaning) for text, meaning in entries
        ]

    def _check_keyword(self, name: str, meaning: Draft) -> str:
        for step in meaning.get("do", ()):
            if step.keys() & {"grant", "cannot", "prevent", "ignore"} and not step.keys() & {
                "until",
                "during",
                "uses",
            }:
                raise UnreadableError("it does not say how long it lasts")
        return super()._check_keyword(name, meaning)

    def cards(self) -> Iterator[tuple[str, Draft, Draft]]:
        return ((table, entry, entry) for table, entry in self.entries(("waifur", "program")))

    def _described(self, table: str, entry: Draft) -> Card | None:
        type_name = "waifur" if table == "waifur" else str(entry.get("type", "")).lower()
        spec = self.language.type_tables.get(as_key(type_name), {})
        if type_name not in TYPE_NAMES and (not spec or is_only_printed(spec)):
            return None
        name = str(entry.get("name", ""))
        name *= name.casefold() in entry[
            "printed"
        ].casefold() and not self.reader.lexicon.is_made_of_rule_words(name)
        attack = next((each for each in tables(entry.get("manual")) if "attack" in each), {})
        on_enemy = entry.get("host") == "enemy" or spec.get("sits") == "enemy_waifur"
        kind, links = str(spec.get("counts_as", type_name)), bool(_LINKS_TO_A_WAIFUR.search(entry["printed"]))
        return Card(kind, type_name, on_enemy, name, tuple(attack.items()), links)

    def read_card(self, table: str, entry: Draft, outer: Draft) -> Sequence[Unread]:
        if (card := self._described(table, entry)) is None:
            return ()
        text = entry["printed"]
        try:
            parts = list(parts_of(text, str(entry.get("timing", "")), partial(self._is_a_fact, card)))
        except sheet_timings.TimingError as error:
            return [Unread(text, str(error))]
        facts = [fact for part in parts if part.kind == "fact" for fact in self._read(card, part).abilities]
        card = card._replace(on_enemy=card.on_enemy or {"host": "enemy"} in facts)
        effects: dict[str, list[Draft]] = {each: [] for each in _EFFECTS}
        unread: list[Unread] = []
        for part in (each for each in parts if each.kind != "fact"):
            reading = self._read(card, part)
            unread += [
                each._replace(suggestion=each.suggestion and text.replace(part.text, each.suggestion, 1))
                for each in reading.unread
            ]
            for effect in reading.abilities or self._by_hand(card, part):
                effects[effect[KIND]].append(without(effect, KIND))
        if card.attack and not any("attack" in each for each in tables(effects["manual"])):
            effects["manual"].insert(0, {"do": [dict(card.attack)]})
        for key, found in effects.items():
            entry.pop(key, None)
            entry |= {key: found} if found else {}
        for fact in facts:
            entry |= (
                {"tags": list(dict.fromkeys([*entry.get("tags", ()), *fact["tags"]]))}
                if "tags" in fact
                else fact
            )
        return unread

    def _by_hand(self, card: Card, part: Part) -> Iterator[Draft]:
        for line in sheet_timings.abilities(part.text.replace("\n", " "), part.timing, card.kind):
            table, effect = line.effect(card.kind, dict(card.attack) or None)
            yield {**effect, KIND: table}

    def _is_a_fact(self, card: Card, sentence: str) -> bool:
        return bool(self._read(card, Part(sentence, sentence, "fact")).abilities)

    def _read(self, card: Card, part: Part) -> Reading:
        if (card, part) not in self._readings:
            is_a_fact = part.kind == "fact"
            target = Target(
                "fact" if is_a_fact else "line",
                partial(self._check_facts if is_a_fact else self._check, card),
                partial(placed, part, card, self._as_written),
                has_cost=_can_have_a_cost,
                supplied=card.own_words,
                unnamed=card.unnamed,
            )
            self._readings[card, part] = (self.reader.try_to_read if is_a_fact else self.reader.read)(
                part.body, target
            )
        return self._readings[card, part]

    def _as_written(self, effect: Draft) -> Draft:
        """For a keyword that stands for passives, the first of them."""
        macro = (
            next(filter(None, map(self.language.keywords.get, effect)), None) if KEYWORD in effect else None
        )
        return as_list(macro.body)[0] if macro else effect

    def _entry(self, card: Card, written: Draft) -> PlayableEntry:
        stats: Draft = (
            {"hp": 1}
            if card.kind == "waifur"
            else {
                "type": card.type_name,
                "cost": 0,
                "pp": int(card.kind != "skill"),
                "host": "enemy" if card.on_enemy else "ally",
            }
        )
        table = TABLES["waifur" if card.kind == "waifur" else "program"]
        entry = table.model_validate(
            {"id": "P", "name": "Card", "level": 1} | stats | written, context=self.language.copy()
        )
        tags = (
            tag for each in tables(written) for key in ("tags", "tag") for tag in as_list(each.get(key, []))
        )
        if taken := next((tag for tag in tags if as_key(tag) in self._own_words - self._tags), ""):
            raise UnreadableError(f"{taken.title()} is one of the set's own words, and no tag")
        for problem in checks.problems((), entry):
            raise ValueError(problem.text)
        assert isinstance(entry, PlayableEntry)
        return entry

    def _check_facts(self, card: Card, facts: list[Draft]) -> str:
        for fact in facts:
            self._entry(card, fact)
        return str(facts)

    def _check(self, card: Card, effects: list[Draft]) -> str:
        entry = self._entry(
            card, {key: [without(each, KIND) for each in effects if each[KIND] == key] for key in _EFFECTS}
        )
        tables_ = (("Manual", entry.manual), ("Auto", entry.auto), ("Global", entry.globals))
        voice = card_text.voice_of(entry)
        return "\n".join(
            card_text.effect_line(each, voice, kind)
            for kind, found in tables_
            for each in found
            if each.has_own_line
        )


def read_printed(data: Mapping[str, Any]) -> Draft:
    return WaifurReader(data).read()
