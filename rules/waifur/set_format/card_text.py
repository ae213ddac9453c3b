"""A card's type line and rules text. Enforced steps word themselves, and printed words stay as they are."""

from dataclasses import replace

from rules.core.effects.by_hand import ByHand
from rules.core.text.wording import Voice, capitalised, listed, one
from rules.waifur.effects.selectors import THIS_VIRUS, THIS_WAIFUR, own_waifur_words
from rules.waifur.effects.verbs.boosts import stat_words
from rules.waifur.mechanics.triggers import EVENT_TYPES
from rules.waifur.set_format.ability_schema import AbilitySpec, ManualEffect, StandingEffect, TriggeredEffect
from rules.waifur.set_format.schema import Passive, PlayableEntry, ProgramEntry, WaifurEntry

_ZONES = {
    "any": "face up in any zone",
    "field": "on the field",
    "hand": "from your HAND",
    "cooldown": "face up in COOLDOWN",
}


def _headed(kind: str, notes: list[str], text: str) -> str:
    return f"{kind} ({', '.join(notes)}) — {text}" if notes else f"{kind} — {text}"


def _lowered(text: str) -> str:
    return text if text[:2].isupper() else text[0].lower() + text[1:]


def _printed(effect: AbilitySpec) -> str:
    """Its words as they were given, if they are all that there is to it but an attack."""
    *before, last = effect.do
    alone = not (effect.conditions or effect.cost) and before in ([], [effect.attack])
    return last.by_hand if alone and isinstance(last, ByHand) else ""


def _notes(effect: AbilitySpec, *others: str) -> list[str]:
    return [note for note in ("UNIQUE" * effect.unique, *others, "by hand" * effect.by_hand) if note]


def _manual(effect: ManualEffect, voice: Voice) -> str:
    notes = _notes(effect, "quick" * effect.quick)
    if _printed(effect):
        first = f"{effect.attack.words(voice)}, then " if effect.attack else ""
        return _headed("Manual", [*notes[:-1], first + notes[-1]], _printed(effect))
    if not (effect.conditions and effect.cost):
        return _headed("Manual", notes, effect.words(voice))
    # The condition is checked before anything is paid, so it is read first too.
    tests = listed([condition.words(voice) for condition in effect.conditions])
    paid = effect.model_copy(update={"conditions": ()}).words(voice)
    return _headed("Manual", notes, f"If {tests}, {_lowered(paid)}")


def _when(effect: TriggeredEffect, voice: Voice) -> str:
    subject, happens, _ = EVENT_TYPES[effect.on]
    if subject == "player":
        whose = "your opponent's" if effect.by == "enemy" else "your"
        return f"At the {happens} of {whose} turn"
    hers = own_waifur_words(voice) if subject == "waifur" else f"a program on {own_waifur_words(voice)}"
    who = {"this": hers, "own": hers, "another_ally": f"another ally {subject}"}
    if subject == "program" and voice.this == THIS_WAIFUR:
        who["another_ally"] = "an ally program on another waifur"
    elif subject == "program":
        who["this"] = voice.this
    return f"When {who.get(effect.by) or one(f'{effect.by} {subject}')} {happens}"


def _triggered(effect: TriggeredEffect, voice: Voice, kind: str) -> str:
    leaving = effect.awaits_own_leaving(on_waifur=voice.this == THIS_WAIFUR)
    where = _ZONES[effect.where] if kind == "Global" and not leaving else ""
    if _printed(effect):
        return _headed(kind, _notes(effect, where, _lowered(_when(effect, voice))), _printed(effect))
    body = effect.words(replace(voice, it=EVENT_TYPES[effect.on].it or voice.it))
    if effect.conditions or not isinstance(effect.do[0], ByHand):
        body = _lowered(body)
    return _headed(kind, _notes(effect, where), f"{_when(effect, voice)}, {body}")


def _standing(effect: StandingEffect, voice: Voice, kind: str) -> str:
    stats = stat_words({str(stat): amount for stat, amount in effect.grant.items()}, voice)
    gifts = listed([gift for gift in (stats, effect.tag and f"[{effect.tag.upper()}]") if gift])
    tests = listed([condition.words(voice) for condition in effect.conditions])
    text = f"{f'while {tests}, ' if tests else ''}{effect.to.words(voice)} has {gifts}."
    return _headed(kind, [_ZONES[effect.where]] if kind == "Global" else [], capitalised(text))


def effect_line(effect: ManualEffect | Passive, voice: Voice, kind: str) -> str:
    """`kind` is "Manual", "Auto" or "Global"."""
    if isinstance(effect, ManualEffect):
        return _manual(effect, voice)
    if isinstance(effect, TriggeredEffect):
        return _triggered(effect, voice, kind)
    if isinstance(effect, StandingEffect):
        return _standing(effect, voice, kind)
    where = _ZONES["field"] if kind == "Global" and effect.zone == "field" else ""
    return _headed(kind, _notes(effect, where), _printed(effect) or effect.words(voice))


def opening_lines(entry: PlayableEntry) -> list[str]:
    """Its SHIELD, tags and host, which come before its effects."""
    tags, host = (entry.tags, entry.host) if isinstance(entry, ProgramEntry) else ((), "ally")
    marks = [f"{entry.shield}×[SHIELD]"] * bool(entry.shield) + [f"[{tag.upper()}]" for tag in tags]
    return [line for line in (" ".join(marks), host == "enemy" and "Installs on an enemy waifur.") if line]


def type_line(entry: WaifurEntry | ProgramEntry) -> str:
    if isinstance(entry, WaifurEntry):
        icons = f" · MASTERY {', '.join(icon.title() for icon in entry.mastery)}" if entry.mastery else ""
        return f"LEVEL{entry.level} waifur · HP {entry.hp} · MB {entry.mb}{icons}"
    extras = "".join(f" +{amount} {icon.title()}" for icon, amount in entry.extra_cost.items())
    attacks = any(effect.attack for effect in entry.manual)
    facts = (
        f"LEVEL{entry.level} {entry.type}, COST {entry.cost}{extras}",
        entry.pp and f"MB {entry.mb} · PP {entry.pp}",
        (attacks or entry.crit or entry.pwr) and f"CRIT {entry.crit} · PWR {entry.pwr}",
    )
    return " · ".join(fact for fact in facts if fact)


def calls_itself(entry: PlayableEntry) -> str:
    if isinstance(entry, ProgramEntry):
        return THIS_VIRUS if entry.host == "enemy" else "this program"
    return THIS_WAIFUR
