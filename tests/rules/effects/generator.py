"""Seeded random sets, in which each card has one random valid ability."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, NamedTuple

from rules.core.effects.abilities import Ability, Triggered
from rules.core.effects.changes import Change
from rules.core.effects.keywords import NUMBER, STEPS, TARGET
from rules.core.effects.properties import Category
from rules.core.effects.terms import Condition, Step
from rules.core.engine.state import Held
from rules.core.set_format import definitions
from rules.core.text.voice import Voice
from rules.vcard.model.cards import KEYWORDS, Type
from rules.vcard.set_format.abilities import Response
from rules.vcard.set_format.card_text import voice_of
from rules.vcard.set_format.identities import IdentityIndex
from rules.vcard.set_format.schema import CardType as VCardType
from rules.waifur.set_format import card_text
from rules.waifur.set_format.ability_schema import ManualEffect, TriggeredEffect
from rules.waifur.set_format.schema import TABLES as WAIFUR_TABLES
from rules.waifur.set_format.schema import CardType as WaifurType
from tests.rules.core.random_play import dealt
from tests.rules.effects.drafting import Drafter, fields_of

SIZES = (1, 2, 2, 3, 3, 4, 5, 12)
"""Roughly how many parts an ability has."""
SLOTS = ("snap", "echo", "lock", "passive", "response", "manual", "auto", "global")
OWN_TYPE = "Relic"


def random_set(game, rng, cards=20, *, own_words=False):
    """The data of a set that compiles, and can join the game's own. With `own_words`, it also defines and
    uses keywords, statuses, counters and a card type."""
    writer = _WRITERS[game.key](game, rng)
    if own_words:
        writer.define_words()
    data = dict(writer.header)
    for number in range(1, cards + 1):
        table, entry = writer.card(number)
        data.setdefault(table, []).append(entry)
    return data


def entries(data):
    """Each card's table, its entry and the key of its ability."""
    for table, written in data.items():
        for entry in written if isinstance(written, list) else ():
            yield table, entry, next(key for key in SLOTS if key in entry)


def header_of(data):
    return {key: value for key, value in data.items() if not isinstance(value, list)}


@cache
def _values(game):
    """By key: the words that the built-in cards give a meaning to."""
    match, _ = dealt(game, 0)
    cards = [Held(card, 0, "hand") for card in game.pool.cards]
    return {
        each.name: sorted({str(value) for card in cards for value in each.values(match, card)})
        for each in game.language.vocabulary.properties
        if isinstance(each, Category) and "card" in each.kinds
    }


def places(written):
    """Each table within, with each of its keys."""
    if isinstance(written, dict | list):
        for key, each in written.items() if isinstance(written, dict) else enumerate(written):
            yield from [(written, key)] * isinstance(written, dict)
            yield from places(each)


class _Draft(NamedTuple):
    table: str
    entry: dict[str, Any]
    slot: str
    ability: Callable[[], Any]


class _Writer:
    triggered: type[Triggered]
    card_type: type

    def __init__(self, game, rng: Random):
        self.game, self.rng = game.built_in, rng
        self.header = {"name": "Random Cards"}
        self._reload()

    def _reload(self):
        self.language = definitions.for_set(self.game.language, self.header, stored=False)
        self.drafter = Drafter(self.language, self.rng, self.words)

    def words(self, key):
        own = list(self.language.types.values()) if key == "type" else []
        return (
            _values(self.game).get(key) or _values(self.game).get(key.rpartition("_")[2], ["spare"])
        ) + own

    def blank(self, number) -> _Draft:
        raise NotImplementedError

    def card(self, number):
        def attempt(draft):
            self.drafter.room = self.rng.choice(SIZES)
            entry = draft.entry | {draft.slot: draft.ability()}
            self.game.compile_set(self.header | {draft.table: [entry]})
            return draft.table, entry

        def of_one_kind():
            draft = self.blank(number)
            return self.drafter.retried(lambda: attempt(draft), 4)

        return self.drafter.retried(of_one_kind, 50)

    def ability(self, part, voice, **how):
        voice = replace(voice, strict=True)
        return self.drafter.table(
            part, voice, lambda table: self.language.copy().build(part, table).words(voice), **how
        )

    def passive(self, voice: Voice, *, leave_out=()):
        drafter, strict = self.drafter, replace(voice, strict=True)
        own = {key: macro for key, macro in self.language.keywords.items() if macro.form == "passive"}
        if own and drafter.chance(0.1):
            return drafter.keyword(*drafter.any_of(own.items()), strict)
        if drafter.chance(0.6):
            return self.ability(self.triggered, voice, leave_out=leave_out)
        change = drafter.term(Change, strict)
        return change | ({"if": drafter.term(Condition, strict)} if drafter.chance(0.35) else {})

    def _define(self, kind, word, draft):
        def attempt():
            self.drafter.room = self.rng.choice((1, 2))
            header = self.header | {kind: self.header.get(kind, {}) | {word: draft()}}
            self.game.compile_set(header)
            return header

        self.header = self.drafter.retried(attempt, 200)
        self._reload()

    def define_words(self):
        bare = Voice(host="", strict=True)
        self._define("type", OWN_TYPE, self._type)
        for kind, word in (
            ("counter", "Spark"),
            ("status", "Dazed"),
            ("counter", "Ember"),
            ("status", "Omen"),
        ):
            self._define(kind, word, self._mark)
        self._define("keyword", "Poised", lambda: {"if": self.drafter.term(Condition, bare)})
        self._define("keyword", "Rally", lambda: {"do": self._taking(NUMBER, self.drafter.block(bare))})
        self._define("keyword", "Smite", lambda: {"do": self._taking(TARGET, self.drafter.block(bare))})
        self._define("keyword", "Ritual", lambda: {"do": self._taking(STEPS, self.drafter.block(bare))})
        self._define("keyword", "Vigil", lambda: {"passive": self.passive(bare, leave_out=("in",))})

    def _type(self):
        needed = {key: field for key, field in fields_of(self.card_type).items() if field.is_required()}
        return {key: self.drafter.field(key, field, Voice(), {}) for key, field in needed.items()}

    def _mark(self):
        drafter, mark = self.drafter, {}
        if drafter.chance(0.7):
            mark["passive"] = [self.passive(self.language.vocabulary.bearer, leave_out=("in", "cost"))]
        if drafter.chance(0.3):
            mark["until"] = drafter.any_of(self.language.entries("moment"))
        return mark

    def _taking(self, argument, steps):
        """The steps, with one of their values left to whoever uses the keyword."""
        heads = self.language.vocabulary.heads.keys()
        fits = {
            NUMBER: lambda key, value: type(value) is int and value > 0,
            TARGET: lambda key, value: isinstance(value, dict) and value.keys() & heads,
            STEPS: lambda key, value: isinstance(value, list) and key in ("do", "then", "later", "may"),
        }[argument]
        table, key = self.drafter.any_of(each for each in places(steps) if fits(each[1], each[0][each[1]]))
        table[key] = [STEPS] if argument == STEPS else argument
        return steps


class _VCardWriter(_Writer):
    triggered, card_type = Triggered, VCardType

    def _reload(self):
        super()._reload()
        self.language.names = IdentityIndex(self.header).names()

    def words(self, key):
        known = self.language.names.known
        return {
            "on": ["any", "enemy_mascot", "enemy_support", "enemy_lock", "play"] * 3
            + list(self.language.vocabulary.events),
            "name": list(known["card"]),
            "line": list(known["line"]),
            "keyword": [word.lower() for word in KEYWORDS] + list(self.language.keywords),
        }.get(key) or super().words(key)

    def blank(self, number):
        rng, types = self.rng, self.header.get("type", {})
        table = rng.choice(
            ["line", "line", "mascot", "ally", "boost", "reinforcement", *["other"] * len(types)]
        )
        entry = {"number": 3 * number, "name": f"Card {number}"}
        if table in ("line", "mascot"):
            entry["element"] = rng.choice(self.words("element"))
        if table == "other":
            entry["type"] = OWN_TYPE
        kind = Type.VT if table == "line" else Type[table.upper()]
        voice = voice_of(kind, types[OWN_TYPE]["sits"] if table == "other" else "")
        if table == "reinforcement":
            return _Draft(table, entry, "response", lambda: self._response(voice))
        slot = "snap" if table == "boost" else rng.choice(("snap", "echo", "lock", *["passive"] * 4))
        if slot == "passive":
            return _Draft(table, entry, slot, lambda: [self.passive(voice)])
        return _Draft(table, entry, slot, lambda: self.ability(Ability, voice))

    def _response(self, voice):
        response = self.ability(Response, voice, keys=("on",))
        if self.drafter.chance(0.3):
            response["do"].append(self.rng.choice(("cancel", "duplicate")))
        return response


class _WaifurWriter(_Writer):
    triggered, card_type = TriggeredEffect, WaifurType

    def words(self, key):
        cards = self.game.pool.cards.values()
        if key in ("name", "character"):
            return sorted({getattr(card, key) for card in cards} - {""})
        return super().words(key)

    def blank(self, number):
        rng, types = self.rng, self.header.get("type", {})
        kind = rng.choice(["waifur", "weapon", "support", "support", "skill", "virus", *types])
        entry = {"id": f"R{number:03}", "name": f"Card {number}", "level": 1}
        if kind == "waifur":
            entry |= {"hp": rng.randint(6, 12), "mb": rng.randint(4, 6)}
        else:
            entry |= {"type": kind, "cost": rng.randint(0, 2)}
            if types.get(kind, {}).get("counts_as", kind) != "skill":
                entry |= {"mb": 1, "pp": rng.randint(1, 4)}
            if kind == "weapon":
                entry |= {"crit": rng.randint(1, 3), "pwr": rng.randint(0, 2)}
            if kind == "virus" or types.get(kind, {}).get("sits") == "enemy_waifur":
                entry["host"] = "enemy"
        table = "waifur" if kind == "waifur" else "program"
        voice = card_text.voice_of(WAIFUR_TABLES[table].model_validate(entry, context=self.language))
        slot = "manual" if kind in ("skill", "weapon") else rng.choice(("manual", "auto", "auto", "global"))
        if slot == "manual":
            return _Draft(table, entry, slot, lambda: [self._manual(voice, kind)])
        leave_out = ("cost", *["in"] * (slot == "auto"))
        return _Draft(table, entry, slot, lambda: [self.passive(voice, leave_out=leave_out)])

    def _manual(self, voice, kind):
        given = {}
        if kind == "weapon" and self.drafter.chance(0.7):
            given["do"] = [self.drafter.term(Step, replace(voice, strict=True), "attack")]
        effect = self.ability(ManualEffect, voice, given=given)
        limited = kind == "skill" or self.language.read("manual", effect).is_limited
        return effect if limited else effect | {"unique": True}


_WRITERS = {"vcard": _VCardWriter, "waifur": _WaifurWriter}
