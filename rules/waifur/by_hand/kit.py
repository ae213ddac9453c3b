"""What the shared by-hand tools need to know of PROJECT:WAIFUR."""

import re
from typing import Any, get_args

from rules.core.effects.tools.changes import Changer
from rules.core.effects.tools.moving import Mover, add_sorting
from rules.core.effects.tools.steps import ManualContext, Toolkit
from rules.waifur.effects.vocabulary import VOCABULARY
from rules.waifur.mechanics import board
from rules.waifur.model.cards import HIDDEN, PRIORITY, REMOTE, REVERSAL
from rules.waifur.model.names import zone_of
from rules.waifur.model.state import Waifur
from rules.waifur.views.labels import placed

_BRACKETED = re.compile(r"\[([a-z0-9][a-z0-9-]{0,15})\]")


def _values(fx: ManualContext, trait: str) -> dict[str, str]:
    """Any that a card has or names. Those in this card's text come first."""
    cards = fx.match.cards.values()
    if trait == "must":
        return {"be_attacked": "Be attacked first"}
    if trait == "skip":
        phases = get_args(fx.kit.vocabulary.traits[trait].annotation)
        return {phase: f"Skip the {phase.upper()}-PHASE" for phase in phases}
    if trait == "mastery":
        icons = {icon for card in cards for icon in (*card.mastery, *dict(card.extra_cost))}
        return {icon: icon.title() for icon in sorted(icons)}
    named = _BRACKETED.findall(fx.match.cards[fx.origin.card].text.lower())
    known = {tag for card in cards for tag in (*card.tags, *_BRACKETED.findall(card.text.lower()))}
    return {tag: f"[{tag.upper()}]" for tag in (*named, PRIORITY, HIDDEN, REMOTE, REVERSAL, *sorted(known))}


def _only(fx: ManualContext, waifur: Waifur) -> dict[str, Any]:
    return {"waifur": "ally" if waifur.seat == fx.seat else "enemy", "position": zone_of(waifur)}


KIT = Toolkit(prefix="waifur.tool", vocabulary=VOCABULARY, in_play={"card": "any"}, chosen="it", name=placed)
MOVER = Mover(
    zones=("hand", "deck", "score", "cooldown", "charge", "cache"),
    several=True,
    revealed={"hand": "HAND, revealed", "cooldown3": "COOLDOWN3, face up"},
    onto={"waifur": "any"},
    holder=_only,
)
CHANGER = Changer(
    common={
        **{stat: stat.upper() for stat in ("crit", "pwr", "shield", "hp", "pp", "mb")},
        "download_cost": "COST",
        "tag": "Tag",
        "mastery": "MASTERY",
    },
    standing_only=("cost", "cost_to_cancel", "be_downloaded"),
    moments={"For this ATTACK": "attack_end"},
    values=_values,
    expire=board.expire,
)
add_sorting(KIT, MOVER)
