"""A card's type line and rules text. Enforced steps word themselves, and printed words stay as they are."""

from rules.core.effects.abilities import Effect
from rules.core.effects.by_hand import ByHand
from rules.core.text.voice import Voice
from rules.waifur.effects.vocabulary import THIS_WAIFUR
from rules.waifur.effects.vocabulary.selecting import A_PROGRAM, A_WAIFUR
from rules.waifur.set_format.ability_schema import (
    AbilitySpec,
    ManualEffect,
    StandingEffect,
    TriggeredEffect,
    UntimedEffect,
)
from rules.waifur.set_format.schema import PlayableEntry, ProgramEntry, WaifurEntry

_ZONES = {
    "any": "face up in any zone",
    "field": "on the field",
    "hand": "from your HAND",
    "cooldown": "face up in COOLDOWN",
}


def _headed(kind: str, notes: list[str], text: str) -> str:
    return f"{kind} ({', '.join(notes)}) — {text}" if notes else f"{kind} — {text}"


def _printed(effect: AbilitySpec) -> str:
    """Its words as they were given, if they are all that there is to it but an attack."""
    *before, last = effect.do
    alone = not (effect.conditions or effect.cost or effect.once_per) and before in ([], [effect.attack])
    return last.by_hand if alone and isinstance(last, ByHand) else ""


def _notes(effect: AbilitySpec, *others: str) -> list[str]:
    return [note for note in ("UNIQUE" * effect.unique, *others, "by hand" * effect.by_hand) if note]


def _manual(effect: ManualEffect, voice: Voice) -> str:
    notes = _notes(effect, "quick" * effect.quick, _ZONES[effect.zone] * (effect.zone != "field"))
    if _printed(effect):
        first = f"{effect.attack.words(voice)}, then " if effect.attack else ""
        return _headed("Manual", [*notes[:-1], first + notes[-1]], _printed(effect))
    return _headed("Manual", notes, effect.words(voice))


def _triggered(effect: TriggeredEffect, voice: Voice, kind: str) -> str:
    leaving = effect.awaits_own_leaving(on_waifur=voice.this == THIS_WAIFUR)
    where = _ZONES[effect.where] if kind == "Global" and not leaving else ""
    optional = effect.asks_to_use or (effect.asks_to_reveal and (effect.optional or not effect.by_hand))
    how = (where, "optional" * optional, "skips the QUEUE" * effect.at_once)
    if _printed(effect):
        return _headed(kind, _notes(effect, *how, effect.when_words(voice)), _printed(effect))
    return _headed(kind, _notes(effect, *how), effect.words(voice))


def effect_line(effect: Effect, voice: Voice, kind: str) -> str:
    """`kind` is "Manual", "Auto" or "Global"."""
    if effect.keyword:
        return _headed(kind, [], f"{effect.keyword}.")
    if isinstance(effect, ManualEffect):
        return _manual(effect, voice)
    if isinstance(effect, TriggeredEffect):
        return _triggered(effect, voice, kind)
    if isinstance(effect, StandingEffect):
        placed = kind == "Global" and not effect.is_about_its_own_download
        return _headed(kind, [_ZONES[effect.where]] * placed, effect.words(voice))
    assert isinstance(effect, UntimedEffect)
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


def voice_of(entry: PlayableEntry) -> Voice:
    """On a virus, "this waifur" would read as one of the player's own."""
    if not isinstance(entry, ProgramEntry):
        return Voice(this=THIS_WAIFUR, host=THIS_WAIFUR, kinds=A_WAIFUR)
    return (
        Voice(this="this virus", host="its host", kinds=A_PROGRAM)
        if entry.host == "enemy"
        else Voice("this program", THIS_WAIFUR, kinds=A_PROGRAM)
    )
