"""A card's rules text. Enforced steps word themselves, and printed words are left as they are."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.effects.abilities import Ability, Effect, Triggered
from rules.core.effects.by_hand import ByHand
from rules.core.effects.terms import all_of, clauses
from rules.core.effects.timing import Later
from rules.core.text.voice import Voice
from rules.core.text.wording import capitalised, one, signed
from rules.vcard.effects.vocabulary.selecting import VTS
from rules.vcard.model.cards import Type
from rules.vcard.set_format import sheet_timings
from rules.vcard.set_format.abilities import Response
from rules.vcard.set_format.schema import AllyEntry, BoostEntry, Identified, OtherEntry

_NEVER_IN_PLAY = Voice(host="", in_play=False)
_ON_A_VT = Voice(host="its VT")
VOICES = {
    Type.VT: Voice(this="this VT", host="this VT"),
    Type.ALLY: _ON_A_VT,
    Type.BOOST: _NEVER_IN_PLAY,
    Type.REINFORCEMENT: _NEVER_IN_PLAY,
}


def voice_of(kind: Type, sits: object = "") -> Voice:
    return VOICES.get(kind) or (_ON_A_VT if sits == "vt" else Voice(host=""))


def badge(entry: Identified, slot: str) -> str:
    return "" if slot == "response" or (slot == "snap" and isinstance(entry, BoostEntry)) else slot.title()


def ally_lines(host: str | None, pl: int) -> tuple[str | int | None, ...]:
    return host and f"Attach only to {one(host.title())} VT.", pl and f"Its VT has {signed(pl)} PL."


def _standing(entry: Identified) -> tuple[str | int | None, ...]:
    if isinstance(entry, AllyEntry):
        return ally_lines(entry.host, entry.pl)
    return (entry.text,) if isinstance(entry, OtherEntry) else ()


def requirements(entry: Identified, *, strict: bool = False) -> Iterator[str]:
    """They are tested before the card is in play."""
    voice = replace(_NEVER_IN_PLAY, strict=strict)
    if conditions := getattr(entry, "play_if", ()):
        yield f"Play only if {all_of(conditions, voice)}."
    if cost := getattr(entry, "play_cost", ()):
        yield f"To play this card, {clauses(cost, voice.paying())}."
    if host := getattr(entry, "attach_to", None):
        yield f"Attach only to {host.a(voice, VTS)}."


def _printed(ability: Effect) -> str:
    """The words of an ability that is nothing but text."""
    if not isinstance(ability, Ability):
        return ""
    steps, delay = ability.do, ""
    if len(steps) == 1 and isinstance(first := steps[0], Later) and first.at.keyword:
        steps, delay = first.later, first.at.keyword
    if (
        ability.conditions
        or ability.cost
        or ability.once_per
        or len(steps) != 1
        or not isinstance(steps[0], ByHand)
    ):
        return ""
    words = steps[0].by_hand
    return f"{delay}: {words}" if delay and sheet_timings.delay_of(words) != delay.lower() else words


def _says_when(text: str, slot: str, ability: Effect) -> bool:
    """Whether printed words name the timing that they were given."""
    if isinstance(ability, Response):
        return ability.on in ("any", sheet_timings.response_timing(text))
    if isinstance(ability, Triggered):
        return sheet_timings.piece_timing(text) == ability.on.name and ability.given.keys() == {"on", "do"}
    return sheet_timings.piece_timing(text) == ("always" if slot == "passive" else slot)


def _ability(entry: Identified, slot: str, ability: Effect, voice: Voice) -> str:
    if not (text := _printed(ability)):
        text = f"{ability.keyword}." if ability.keyword else ability.words(voice)
    elif _says_when(text, slot, ability):
        return text
    elif isinstance(ability, Triggered | Response):
        text = f"{capitalised(ability.when_words(voice))}: {text}"
    return " — ".join(filter(None, (badge(entry, slot), text)))


def lines_of(entry: Identified, voice: Voice) -> list[str]:
    return [str(line) for line in (*requirements(entry), *_standing(entry)) if line] + [
        _ability(entry, slot, ability, voice) for slot, ability in entry.slots() if ability.has_own_line
    ]
