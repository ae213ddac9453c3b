"""A card's rules text. Enforced steps word themselves, and printed words are left as they are."""

from rules.core.effects.abilities import Ability
from rules.core.effects.by_hand import ByHand
from rules.core.text.wording import Voice, counted, one, signed
from rules.vcard.effects.verbs.timing import Aftershock, Grow
from rules.vcard.model.cards import Trigger
from rules.vcard.set_format import sheet_timings
from rules.vcard.set_format.schema import (
    AllyEntry,
    BoostEntry,
    Identified,
    MascotEntry,
    OtherEntry,
    triggers_of,
)

_EVENTS = {
    Trigger.AFTER_COMBAT: "After combat",
    Trigger.WIN: "When you win a combat",
    Trigger.MOVE: "Whenever this VT changes spots",
    Trigger.CHAIN: "Whenever one of your VTs sets off a Chain",
    Trigger.ENEMY_MASCOT: "When your opponent plays a Mascot",
    Trigger.ENEMY_SUPPORT: "When your opponent plays a Support",
    Trigger.ENEMY_LOCK: "After your opponent locks a VT or an Ally on a VT",
}
_ANY_EVENT = "When your opponent plays a Mascot or a Support, or locks a card"


def badge(entry: Identified, slot: str) -> str:
    return "" if slot == "response" or isinstance(entry, BoostEntry) else slot.title()


def _standing(entry: Identified) -> tuple[str | int | None, ...]:
    match entry:
        case MascotEntry(keeps_coins=coins):
            return (coins and f"Passive — Keep {counted(coins, 'Coin')} after combat.",)
        case AllyEntry():
            return (
                entry.host and f"Attach only to {one(entry.host.title())} VT.",
                entry.pl and f"Its VT has {signed(entry.pl)} PL.",
                entry.blocks_advantage and "The enemy gets no elemental advantage over its VT.",
            )
        case OtherEntry():
            return (entry.text, f"For look-up only: Duelhall has no rules for {entry.type} cards.")
    return ()


def _printed(ability: Ability) -> str:
    """The words of an ability that is nothing but text."""
    steps, delay = ability.do, ""
    if len(steps) == 1 and isinstance(steps[0], Grow | Aftershock):
        steps, delay = steps[0].blocks()["later"], steps[0].key()
    if ability.conditions or ability.cost or len(steps) != 1 or not isinstance(steps[0], ByHand):
        return ""
    words = steps[0].by_hand
    return f"{delay.title()}: {words}" if delay and sheet_timings.delay_of(words) != delay else words


def _ability(entry: Identified, slot: str, ability: Ability, this: str) -> str:
    trigger, *others = triggers_of(slot, ability)
    event = _ANY_EVENT if others else _EVENTS.get(trigger)
    if text := _printed(ability):
        read = sheet_timings.response_timing if slot == "response" else sheet_timings.piece_timing
        if others or read(text) is trigger:
            return text
        text = f"{event}: {text}" if event else text
    else:
        text = ability.words(Voice(this=this))
        text = f"{event}, {text[:1].lower()}{text[1:]}" if event else text
    return " — ".join(filter(None, (badge(entry, slot), text)))


def lines_of(entry: Identified, this: str) -> list[str]:
    return [str(line) for line in _standing(entry) if line] + [
        _ability(entry, slot, ability, this) for slot, ability in entry.slots().items()
    ]
