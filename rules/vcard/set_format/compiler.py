"""A VCard set file, checked and compiled into cards."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rules.core.effects.abilities import Ability, Program, StandingEffect, Triggered, blocks_of, by_key
from rules.core.effects.by_hand import ByHand
from rules.core.effects.filters import Filter
from rules.core.effects.language import as_key
from rules.core.effects.lasting import ANYWHERE
from rules.core.effects.terms import block_name
from rules.core.engine.cards import CardSet, Pool, as_source
from rules.core.set_format import definitions
from rules.core.set_format.printed import is_only_printed
from rules.core.set_format.problems import SetProblem, Where, read_set
from rules.core.text.models import parts
from rules.core.text.wording import counted, did_you_mean, listed
from rules.vcard.effects.conditions import Chain, Pole
from rules.vcard.effects.verbs.responses import Copy
from rules.vcard.effects.verbs.timing import Polarity
from rules.vcard.model.cards import ACTION, BASIC_LEVEL, KEYWORDS, Trigger, Type, VCard
from rules.vcard.model.fields import folded, number_in
from rules.vcard.model.references import MOST_SUGGESTIONS
from rules.vcard.set_format import card_text, checks
from rules.vcard.set_format.abilities import Action, Response, works_out_of_play
from rules.vcard.set_format.identities import Identity, IdentityIndex
from rules.vcard.set_format.language import LANGUAGE
from rules.vcard.set_format.schema import (
    TABLES,
    AllyEntry,
    CardType,
    Entry,
    Evolution,
    Identified,
    LineEntry,
    MascotEntry,
    OtherEntry,
    SetFile,
)

_KEYWORD = re.compile(rf"\b({'|'.join(KEYWORDS)})(?:s|d|ed)?\b")
_SLOTS = (Trigger.SNAP, Trigger.ECHO, Trigger.LOCK, ACTION)


def _programs(card: str, entry: Identified) -> dict[str, Program]:
    programs: dict[str, Program] = {}
    for slot, ability in entry.slots():
        if not isinstance(ability, Ability):
            continue
        key = ability.key if isinstance(ability, Response) else slot
        if slot == "passive":
            key = ability.on.name if isinstance(ability, Triggered) else Trigger.ALWAYS.value
            while key in programs or key in _SLOTS:
                key += "+"
        programs[key] = Program(f"{card}/{key}", ability, card)
    return programs


def _from_abilities(card: str, entry: Identified) -> dict[str, Any]:
    programs, effects = _programs(card, entry), tuple(effect for _, effect in entry.slots())
    within = list(parts(effects))
    return {
        "abilities": programs,
        "answers": tuple(
            pattern for each in effects if isinstance(each, Response) for pattern in each.patterns
        ),
        "standing": by_key(
            each.compiled(f"{card}/standing{at}", card, ANYWHERE if works_out_of_play(each) else "enabled")
            for at, each in enumerate(effects)
            if isinstance(each, StandingEffect)
        ),
        "badges": tuple(
            dict.fromkeys(filter(None, (card_text.badge(entry, slot) for slot, _ in entry.slots())))
        ),
        "lock": programs[Trigger.LOCK].ability if Trigger.LOCK in programs else None,
        "play_if": getattr(entry, "play_if", ()),
        "attach_to": getattr(entry, "attach_to", None),
        "action_by": next((each.by for each in effects if isinstance(each, Action)), ""),
        "action_in": next((each.zone for each in effects if isinstance(each, Action)), ""),
        "play_cost": Program(f"{card}/play", Ability.model_construct(cost=cost, do=()), card)
        if (cost := getattr(entry, "play_cost", ()))
        else None,
        "is_polar": any(isinstance(part, Polarity | Pole) for part in within),
        "halves": {
            half: block_name(program.name, at, half)
            for program in programs.values()
            for at, step in enumerate(program.ability.do)
            if isinstance(step, Polarity)
            for half in step.blocks()
        },
        "uses_adjacency": any(
            isinstance(part, Chain)
            or (isinstance(part, Filter) and bool(part.model_fields_set & {"adjacent", "next_to"}))
            or (
                isinstance(part, ByHand)
                and any(word in part.by_hand.lower() for word in ("chain", "adjacent"))
            )
            for part in within
        ),
        "copies": any(isinstance(part, Copy) for part in within),
        "by_hand": any(isinstance(part, ByHand) for part in within),
        **entry.card_fields(effects),
    }


class _Compiler:
    def __init__(self, index: IdentityIndex, header: SetFile, words: definitions.OwnWords) -> None:
        self._index = index
        self._notice = header.notice
        self._words = words
        self._types = {
            as_key(name): spec.rules for name, spec in header.type.items() if isinstance(spec, CardType)
        }
        self._lines = index.lines_by_alias()

    def cards(self, entry: Entry, identities: Sequence[Identity]) -> Iterator[VCard]:
        if isinstance(entry, LineEntry):
            yield from self._line(entry, identities)
        else:
            yield self._card(identities[0], entry.kind, entry, **self._stats(entry))

    def _card(self, who: Identity, kind: Type, entry: Identified, lead: str = "", **stats: Any) -> VCard:
        voice = card_text.voice_of(kind, stats.get("rules") and stats["rules"].sits)
        lines, compiled = card_text.lines_of(entry, voice), _from_abilities(who.id, entry)
        if stats.get("look_up_only"):
            lines.append(f"For look-up only: Duelhall has no rules for {stats['type_line']} cards.")
        text = "\n".join(filter(None, (lead, *lines)))
        words = self._words.used_in(
            (
                *(effect for _, effect in entry.slots()),
                *compiled["play_if"],
                *getattr(entry, "play_cost", ()),
                compiled["attach_to"],
            ),
            stats["type_line"],
        )
        own = (each.name for each in words if each.kind != "type")
        return VCard(
            id=who.id,
            number=who.number,
            name=who.name,
            title=self._index.title(who),
            level=who.level,
            type=kind,
            text=text,
            keywords=tuple(dict.fromkeys((*compiled["badges"], *_KEYWORD.findall(text), *own))),
            definitions=words,
            notice=self._notice,
            ability_keys=(who.id,) if lines and not stats.get("look_up_only") else (),
            voice=voice,
            **compiled,
            **stats,
        )

    def _line(self, line: LineEntry, levels: Sequence[Identity]) -> Iterator[VCard]:
        known_as = tuple(dict.fromkeys(folded(word) for who in levels for word in (who.id, who.name)))
        entries: tuple[LineEntry | Evolution, ...] = (line, line.pl9, line.pl10)
        for step, (who, entry) in enumerate(zip(levels, entries, strict=False)):
            beats = line.strong_against if entry.strong_against is None else entry.strong_against
            against = listed([element.title() for element in dict.fromkeys(beats)])
            yield self._card(
                who,
                Type.VT,
                entry,
                f"Evolves from {levels[step - 1].title}. Draw {counted(step, 'card')}." if step else "",
                type_line=f"{line.element.title()} VT" + (against and f" · strong against {against}"),
                element=line.element,
                strong_against=beats,
                line=levels[0].id,
                line_name=line.name,
                known_as=known_as,
            )

    def _stats(self, entry: Entry) -> dict[str, Any]:
        match entry:
            case MascotEntry():
                written = entry.partner or ""
                line = self._lines.get(folded(written))
                partner = line.name if line else written
                return {
                    "type_line": f"{entry.element.title()} Mascot" + (partner and f" · partner {partner}"),
                    "element": entry.element,
                    "partner": folded(written),
                    "line": line.id if line else "",
                    "line_name": partner,
                }
            case AllyEntry():
                return {
                    "type_line": entry.kind.value,
                    "host_element": entry.host or "",
                    "host_pl": entry.pl,
                }
            case OtherEntry():
                rules = self._types.get(as_key(entry.type))
                return {
                    "type_line": entry.type,
                    "element": entry.element or "",
                    "rules": rules,
                    "look_up_only": not rules,
                }
        return {"type_line": entry.kind.value}


def _entry_problems(data: Mapping[str, Any], where: Where, entry: Entry) -> Iterator[SetProblem]:
    spec = None
    if isinstance(entry, OtherEntry):
        spec = next(
            (table for word, table in definitions.tables(data, "type") if as_key(word) == as_key(entry.type)),
            None,
        )
        if spec is not None and is_only_printed(spec):
            spec = None
        if spec is None and entry.slots():
            yield SetProblem(where, f"to give it abilities, define its type under [type.{entry.type}]")
        if entry.attach_to and (spec or {}).get("sits") != "vt":
            yield SetProblem((*where, "attach_to"), 'this is for a type that has sits = "vt"')
        if spec is not None and entry.text:
            yield SetProblem(
                (*where, "text"), "this card can be played, so write its text as abilities, or under by_hand"
            )
    yield from checks.problems(card_text.voice_of(entry.kind, spec and spec.get("sits")), where, entry)


def compile_set(data: Mapping[str, Any], *, stored: bool = False) -> CardSet[VCard]:
    index, language = IdentityIndex(data), definitions.for_set(LANGUAGE, data, stored=stored)
    language.names = index.names()
    header, entries = read_set(
        data, language, SetFile, TABLES, partial(_entry_problems, data), index.problems()
    )
    words = definitions.OwnWords(header, language)
    compiler = _Compiler(index, header, words)
    cards = [card for where, entry in entries for card in compiler.cards(entry, index.cards[where])]
    cards.sort(key=lambda card: (number_in(card.id)[0], card.number))
    blocks = [named for card in cards for program in card.abilities.values() for named in program.blocks()]
    blocks += [named for card in cards if card.play_cost for named in card.play_cost.blocks()]
    blocks += [*words.blocks(), *(named for card in cards for named in blocks_of(card.standing))]
    written = [entry for _, entry in entries]
    watches, kept = words.watches(written), words.kept_numbers(written)
    return CardSet(header.name, as_source(data), tuple(cards), dict(blocks), words.definitions, watches, kept)


def pool_problems(pool: Pool[VCard], card_set: CardSet[VCard]) -> Iterator[tuple[str, str]]:
    vts = [card for card in pool.cards.values() if card.level == BASIC_LEVEL]
    known, names = {alias for vt in vts for alias in vt.known_as}, [vt.name for vt in vts]
    unmatched = [card for card in card_set.cards if card.partner and card.partner not in known]
    for count, card in enumerate(unmatched):
        hint = did_you_mean(card.line_name, names) if count < MOST_SUGGESTIONS else ""
        yield card.id, f"its partner {card.line_name!r} is no VT of any set here{hint}"
