"""Finds the problems that no single field shows: fields that conflict, and repeated ids."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from rules.core.effects.abilities import Effect
from rules.core.effects.changes import Change
from rules.core.effects.conditions import Did
from rules.core.effects.filters import Filter
from rules.core.effects.patterns import EventPattern
from rules.core.effects.selectors import Selector
from rules.core.effects.vocabulary import EventType
from rules.core.set_format.problems import SetProblem, Where
from rules.core.text.models import parts
from rules.core.text.voice import MeaninglessError, Voice
from rules.waifur.effects.conditions import Was
from rules.waifur.effects.verbs.attack import Attack
from rules.waifur.model.events import ARRIVALS, OF_ATTACKERS
from rules.waifur.set_format import card_text
from rules.waifur.set_format.ability_schema import ONLY_ITS_OWN, ManualEffect, StandingEffect, TriggeredEffect
from rules.waifur.set_format.schema import TABLES, Entry, PlayableEntry, ProgramEntry, WaifurEntry

_FOR_OTHERS = {"cost": "download_cost", "cost_to_cancel": "cancel_cost", "be_downloaded": "download"}


def problems(where: Where, entry: Entry) -> Iterator[SetProblem]:
    if isinstance(entry, PlayableEntry):
        yield from (SetProblem((*where, *path), text) for path, text in _conflicts(entry))


def _misnames_target(effect: Effect) -> bool:
    """An ATTACK that is not aimed on declaring has a target only in its own bonus and on_hit."""
    if isinstance(effect, ManualEffect) and effect.attack:
        return False
    within = list(parts(effect))
    aimed = {
        id(part)
        for step in within
        if isinstance(step, Attack)
        for part in parts((*step.bonus.values(), *step.on_hit))
    }
    return any(
        isinstance(part, Selector) and part.given.get("card") == "target" and id(part) not in aimed
        for part in within
    )


def _misnames_attacker(effect: Effect) -> bool:
    """By the time that damage has set a trigger off, the ATTACK has left the QUEUE."""
    if not (isinstance(effect, TriggeredEffect) and effect.kind == "attack"):
        return False
    return any(
        isinstance(part, Selector)
        and (part.given.get("card") in ("attacker", "defender") or part.given.get("waifur") == "attacking")
        for part in parts(effect)
    )


def _events_of(part: object) -> list[EventType]:
    """Those that a filter looks back on."""
    events = (part.did_this_turn, part.did_last_turn, part.did_this_round) if isinstance(part, Filter) else ()
    return [each for each in events if each]


def _events_asked_about(within: list[Any]) -> set[str]:
    """By anything but an effect's own trigger."""
    patterns = (each for each in within if isinstance(each, EventPattern) and not isinstance(each, Effect))
    return {each.event.name for each in patterns} | {e.name for part in within for e in _events_of(part)}


def _asks_the_impossible(part: object, voice: Voice) -> str:
    if not isinstance(part, Selector):
        return ""
    kinds = voice.kinds if part.given.get("card") == "this" else part.kinds
    for event in _events_of(part):
        subject = event.piece.singular if event.piece else "card"
        if subject not in ("card", *kinds) and event.name not in OF_ATTACKERS:
            return f"{event.name} happens only to a {subject}"
    return ""


def _meaningless(entry: PlayableEntry) -> Iterator[tuple[Where, str]]:
    voice = replace(card_text.voice_of(entry), strict=True)
    for table, effects in (("manual", entry.manual), ("auto", entry.auto), ("global", entry.globals)):
        for at, effect in enumerate(effects):
            within = list(parts(effect))
            try:
                effect.words(voice)
            except MeaninglessError as error:
                yield (table, at), str(error)
            own = [
                key
                for part in within
                if isinstance(part, Change)
                for key in part.amounts()
                if key in ONLY_ITS_OWN
            ]
            if own and not (isinstance(effect, StandingEffect) and effect.is_about_its_own_download):
                name = own[0].removeprefix("cannot:")
                yield (
                    (table, at),
                    f'{name} is for a standing effect with to = "this": for others, use {_FOR_OTHERS[name]}',
                )
            patterns = [part for part in within if isinstance(part, EventPattern)]
            if any(each.event.name in ARRIVALS and not isinstance(each, Effect) for each in patterns):
                yield (
                    (table, at),
                    "nobody else knows which card reached a HAND, so only its own trigger can ask",
                )
            if "discharged" in _events_asked_about(within) or (
                isinstance(entry, WaifurEntry) and any(each.event.name == "discharged" for each in patterns)
            ):
                yield (
                    (table, at),
                    "CHARGE is face down, so only a program's own trigger can ask about discharged",
                )
            yield from (((table, at), why) for part in within if (why := _asks_the_impossible(part, voice)))
            for kind in (part.was for part in within if isinstance(part, Was)):
                if not any(kind in each.event.kinds for each in patterns if not isinstance(each, Did)):
                    yield (table, at), f"was is for a trigger whose event has the kind {kind!r}"
            if _misnames_attacker(effect):
                yield (table, at), "this event does not say who attacked: use was_hit or program_was_hit"
            if _misnames_target(effect):
                yield (table, at), '"target" is for an effect that attacks: in a trigger, say "it"'


def _conflicts(entry: PlayableEntry) -> Iterator[tuple[Where, str]]:
    yield from _meaningless(entry)
    is_skill = isinstance(entry, ProgramEntry) and not entry.pp
    for at, effect in enumerate(entry.auto):
        if isinstance(effect, TriggeredEffect | StandingEffect) and effect.zone in ("hand", "cooldown"):
            yield ("auto", at, "in"), "only a global effect works from the HAND or from COOLDOWN"
        if isinstance(effect, TriggeredEffect) and effect.awaits_own_leaving(
            on_waifur=isinstance(entry, WaifurEntry)
        ):
            yield ("auto", at, "on"), "only a global effect works once its card has left the field"
    for at, manual in enumerate(entry.manual):
        # A SKILL leaves the field once it is used, so it needs no limit.
        if not ((is_skill and manual.zone == "field") or manual.is_limited or manual.by_hand):
            yield (
                ("manual", at, "unique"),
                "a manual effect needs unique or a cost, or it could be used for ever",
            )
    if is_skill and entry.mb:
        yield ("mb",), "a skill has no MB"
    if is_skill and isinstance(entry, ProgramEntry) and entry.host == "enemy":
        yield ("host",), "a skill runs on the waifur who downloads it"


def repeated_ids(data: Mapping[str, Any]) -> Iterator[SetProblem]:
    """Reads the raw data, so that a card's other problems do not hide this one."""
    seen = set()
    for table in TABLES:
        for at, written in enumerate(data[table] if isinstance(data.get(table), list) else ()):
            if isinstance(written, dict) and isinstance(card := written.get("id"), str):
                if card.lower() in seen:
                    yield SetProblem((table, at, "id"), f"another card has the id {card[:40]!r}")
                seen.add(card.lower())
