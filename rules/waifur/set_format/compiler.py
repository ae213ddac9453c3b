"""A PROJECT:WAIFUR set file, checked and compiled into cards."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.effects.abilities import Program
from rules.core.engine.cards import CardSet, as_source
from rules.core.set_format.problems import read_set
from rules.core.text.wording import Voice
from rules.waifur.model.abilities import (
    USES_BY_HAND,
    AttackSpec,
    ManualAbility,
    StaticModifier,
    TriggeredAbility,
    UntimedAbility,
)
from rules.waifur.model.cards import Type, WaifurCard, number_of
from rules.waifur.set_format import card_text, checks
from rules.waifur.set_format.ability_schema import ManualEffect, StandingEffect, UntimedEffect
from rules.waifur.set_format.language import LANGUAGE
from rules.waifur.set_format.schema import (
    TABLES,
    Entry,
    OtherEntry,
    ProgramEntry,
    SetFile,
    WaifurEntry,
)


def _stats(entry: WaifurEntry | ProgramEntry) -> dict[str, Any]:
    if isinstance(entry, WaifurEntry):
        return {
            "type": Type.WAIFUR,
            "character": entry.character or entry.name,
            "hp": entry.hp,
            "mastery": entry.mastery,
        }
    return {
        "type": Type(entry.type),
        "extra_cost": tuple(entry.extra_cost.items()),
        "infects": entry.host == "enemy",
        **entry.model_dump(include={"character", "cost", "pp", "crit", "pwr", "tags"}),
    }


def _playable(entry: WaifurEntry | ProgramEntry, **shown: Any) -> WaifurCard:
    voice = Voice(this=card_text.calls_itself(entry))
    lines, keys, by_hand = card_text.opening_lines(entry), [], False
    manuals: list[ManualAbility] = []
    untimed: list[UntimedAbility] = []
    triggers: dict[str, tuple[TriggeredAbility, ...]] = {}
    grants: dict[str, tuple[StaticModifier, ...]] = {}
    for kind, effects in (("Manual", entry.manual), ("Auto", entry.auto), ("Global", entry.globals)):
        is_global = kind == "Global"
        for number, effect in enumerate(effects):
            key = f"{entry.id}/{kind.lower()}{number}"
            keys.append(key)
            lines.append(card_text.effect_line(effect, voice, kind))
            if isinstance(effect, StandingEffect):
                grant = StaticModifier(
                    key=key,
                    is_global=is_global,
                    in_any_zone=is_global and effect.where == "any",
                    conditions=effect.conditions,
                    amounts=effect.amounts,
                    to=effect.to,
                )
                grants |= {stat: (*grants.get(stat, ()), grant) for stat in effect.amounts}
                continue
            by_hand |= effect.by_hand
            limited = effect.by_hand and isinstance(effect, ManualEffect | UntimedEffect)
            shared: dict[str, Any] = {
                "program": Program(key, effect, key),
                "text": lines[-1].partition(" — ")[2],
                "use_limit": f"{entry.name}: {lines[-1]}" if effect.unique or limited else "",
                "uses": 1 if effect.unique else USES_BY_HAND,
            }
            if isinstance(effect, ManualEffect):
                step = effect.attack
                attack = AttackSpec(step.attack, step.targets, step.hits) if step else None
                plain = bool(attack) and not (effect.conditions or effect.cost or effect.unique)
                manuals.append(
                    ManualAbility(**shared, quick=effect.quick, attack=attack, is_plain_attack=plain)
                )
            elif isinstance(effect, UntimedEffect):
                anywhere = is_global and effect.zone == "any"
                untimed.append(UntimedAbility(**shared, is_global=is_global, in_any_zone=anywhere))
            else:
                trigger = TriggeredAbility(
                    **shared,
                    is_global=is_global,
                    by=effect.by,
                    zone=effect.where if is_global else "field",
                    asks_first=effect.zone == "hand" and effect.by_hand,
                )
                triggers[effect.on] = (*triggers.get(effect.on, ()), trigger)
    return WaifurCard(
        **entry.model_dump(include={"id", "name", "level", "mb", "shield"}),
        **_stats(entry),
        **shown,
        type_line=card_text.type_line(entry),
        text="\n".join(lines),
        calls_itself=voice.this,
        ability_keys=tuple(keys),
        by_hand=by_hand,
        manual=tuple(manuals),
        quick=tuple(manual for manual in manuals if manual.quick),
        untimed=tuple(untimed),
        triggers=triggers,
        grants=grants,
    )


def _compile(entry: Entry, **shown: Any) -> WaifurCard:
    if isinstance(entry, WaifurEntry | ProgramEntry):
        return _playable(entry, **shown)
    assert isinstance(entry, OtherEntry)
    return WaifurCard(
        **entry.model_dump(include={"id", "name", "character"}),
        **shown,
        type=Type.OTHER,
        type_line=entry.type,
        level=0,
        text=f"{entry.text}\nFor look-up only: there are no rules here for its type.".lstrip(),
        ability_keys=(),
        look_up_only=True,
        triggers={},
        grants={},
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


def compile_set(data: Mapping[str, Any]) -> CardSet[WaifurCard]:
    header, found = read_set(data, LANGUAGE, SetFile, TABLES, checks.problems, checks.repeated_ids(data))
    entries = [entry for _, entry in found]
    compiled = tuple(
        _compile(entry, title=title, notice=header.notice)
        for entry, title in zip(entries, _titles(entries), strict=True)
    )
    programs = {
        name: block for card in compiled for each in card.effects for name, block in each.program.blocks()
    }
    return CardSet(header.name, as_source(data), compiled, programs)
