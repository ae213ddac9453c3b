"""A PROJECT:WAIFUR set file, checked and compiled into cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.effects.abilities import Program, blocks_of, by_key
from rules.core.effects.language import as_key
from rules.core.effects.lasting import Standing
from rules.core.engine.cards import CardSet, as_source
from rules.core.set_format import definitions
from rules.core.set_format.problems import read_set
from rules.waifur.model.abilities import (
    USES_BY_HAND,
    AttackSpec,
    ManualAbility,
    TriggeredAbility,
    UntimedAbility,
)
from rules.waifur.model.cards import Type, TypeRules, WaifurCard, number_of
from rules.waifur.set_format import card_text, checks
from rules.waifur.set_format.ability_schema import (
    AbilitySpec,
    ManualEffect,
    StandingEffect,
    TriggeredEffect,
    UntimedEffect,
)
from rules.waifur.set_format.language import LANGUAGE
from rules.waifur.set_format.schema import (
    TABLES,
    CardType,
    Entry,
    OtherEntry,
    ProgramEntry,
    SetFile,
    WaifurEntry,
)


def _stats(entry: WaifurEntry | ProgramEntry, own_type: CardType | None) -> dict[str, Any]:
    if isinstance(entry, WaifurEntry):
        return {
            "type": Type.WAIFUR,
            "character": entry.character or entry.name,
            "hp": entry.hp,
            "mastery": entry.mastery,
        }
    return {
        "type": Type(own_type.counts_as if own_type else entry.type),
        "rules": own_type and TypeRules(entry.type, own_type.replaced_by, own_type.copies),
        "extra_cost": tuple(entry.extra_cost.items()),
        "infects": entry.host == "enemy",
        **entry.model_dump(include={"character", "cost", "pp", "crit", "pwr", "tags"}),
    }


def _playable(entry: WaifurEntry | ProgramEntry, own_type: CardType | None, **shown: Any) -> WaifurCard:
    if own_type:
        entry = entry.model_copy(update={"host": "ally" if own_type.sits == "waifur" else "enemy"})
    voice = card_text.voice_of(entry)
    lines, keys, by_hand = card_text.opening_lines(entry), [], False
    manuals: list[ManualAbility] = []
    untimed: list[UntimedAbility] = []
    triggers: dict[str, tuple[TriggeredAbility, ...]] = {}
    standing: list[Standing] = []
    for kind, effects in (("Manual", entry.manual), ("Auto", entry.auto), ("Global", entry.globals)):
        is_global = kind == "Global"
        for number, effect in enumerate(effects):
            key = f"{entry.id}/{kind.lower()}{number}"
            keys.append(key)
            line = card_text.effect_line(effect, voice, kind)
            lines += [line] * effect.has_own_line
            if isinstance(effect, StandingEffect):
                standing.append(effect.compiled(key, key, effect.where if is_global else "enabled"))
                continue
            assert isinstance(effect, AbilitySpec)
            by_hand |= effect.by_hand
            limited = effect.by_hand and isinstance(effect, ManualEffect | UntimedEffect)
            # Each of a keyword's passives has its own limit.
            said = line if effect.has_own_line else f"{line} {effect.words(voice)}"
            shared: dict[str, Any] = {
                "program": Program(key, effect, key),
                "text": line.partition(" — ")[2],
                "use_limit": f"{entry.name}: {said}" if effect.unique or limited else "",
                "uses": 1 if effect.unique else USES_BY_HAND,
            }
            if isinstance(effect, ManualEffect):
                step = effect.attack
                attack = AttackSpec(step.attack, step.targets, step.hits, step) if step else None
                plain = bool(attack) and not (
                    effect.conditions or effect.cost or effect.unique or effect.once_per
                )
                manuals.append(
                    ManualAbility(
                        **shared, quick=effect.quick, attack=attack, is_plain_attack=plain, zone=effect.zone
                    )
                )
            elif isinstance(effect, UntimedEffect):
                anywhere = is_global and effect.zone == "any"
                untimed.append(UntimedAbility(**shared, is_global=is_global, in_any_zone=anywhere))
            elif isinstance(effect, TriggeredEffect):
                trigger = TriggeredAbility(
                    **shared,
                    is_global=is_global,
                    by=effect.whose,
                    details=effect if effect.what or effect.kind or effect.cause else None,
                    zone=effect.where if is_global else "field",
                    asks_first=effect.asks_to_reveal,
                    optional=effect.asks_to_use,
                    at_once=effect.at_once,
                )
                triggers[effect.on.name] = (*triggers.get(effect.on.name, ()), trigger)
    return WaifurCard(
        **entry.model_dump(include={"id", "name", "level", "mb", "shield"}),
        **_stats(entry, own_type),
        **shown,
        **entry.card_fields((*entry.manual, *entry.auto, *entry.globals)),
        type_line=card_text.type_line(entry),
        text="\n".join(lines),
        voice=voice,
        ability_keys=tuple(keys),
        by_hand=by_hand,
        manual=tuple(manual for manual in manuals if manual.zone == "field"),
        off_field=tuple(manual for manual in manuals if manual.zone != "field"),
        quick=tuple(manual for manual in manuals if manual.quick),
        untimed=tuple(untimed),
        triggers=triggers,
        standing=by_key(standing),
    )


def _compile(entry: Entry, header: SetFile, words: definitions.OwnWords, **shown: Any) -> WaifurCard:
    if isinstance(entry, WaifurEntry | ProgramEntry):
        kind = entry.type if isinstance(entry, ProgramEntry) else ""
        own_type = next((spec for name, spec in header.type.items() if as_key(name) == as_key(kind)), None)
        shown["definitions"] = words.used_in(entry, kind)
        if not isinstance(own_type, definitions.PrintedType):
            return _playable(entry, own_type, **shown)
        assert isinstance(entry, ProgramEntry)
        return _look_up_only(entry, card_text.type_line(entry), entry.printed, **shown)
    assert isinstance(entry, OtherEntry)
    return _look_up_only(entry, entry.type, entry.text, **shown)


def _look_up_only(entry: Entry, type_line: str, text: str, **shown: Any) -> WaifurCard:
    return WaifurCard(
        **entry.model_dump(include={"id", "name", "character"}),
        **shown,
        type=Type.OTHER,
        **entry.card_fields(()),
        type_line=type_line,
        level=0,
        text=f"{text}\nFor look-up only: there are no rules here for its type.".lstrip(),
        ability_keys=(),
        look_up_only=True,
        triggers={},
    )


def _titles(entries: Sequence[Entry]) -> list[str]:
    """Cards that share a name get their numbers, or failing that their whole ids."""
    titles = [entry.title for entry in entries]
    for mark in (lambda card: number_of(card) or card, str):
        counts = Counter(map(str.casefold, titles))
        titles = [
            title if counts[title.casefold()] == 1 else f"{entry.title} ({mark(entry.id)})"
            for entry, title in zip(entries, titles, strict=True)
        ]
    return titles if len(set(titles)) == len(titles) else [f"{e.title} ({e.id})" for e in entries]


def compile_set(data: Mapping[str, Any], *, stored: bool = False) -> CardSet[WaifurCard]:
    language = definitions.for_set(LANGUAGE, data, stored=stored)
    header, found = read_set(data, language, SetFile, TABLES, checks.problems, checks.repeated_ids(data))
    entries, words = [entry for _, entry in found], definitions.OwnWords(header, language)
    compiled = tuple(
        _compile(entry, header, words, title=title, notice=header.notice)
        for entry, title in zip(entries, _titles(entries), strict=True)
    )
    programs = {
        name: block for card in compiled for each in card.effects for name, block in each.program.blocks()
    }
    programs |= dict([*words.blocks(), *(named for card in compiled for named in blocks_of(card.standing))])
    return CardSet(
        header.name,
        as_source(data),
        compiled,
        programs,
        words.definitions,
        words.watches(entries),
        words.kept_numbers(entries),
    )
