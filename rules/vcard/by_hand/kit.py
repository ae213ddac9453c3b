"""What the shared by-hand tools need to know of VCard."""

from rules.core.effects.tools.changes import Changer
from rules.core.effects.tools.moving import Mover, add_sorting
from rules.core.effects.tools.steps import ManualContext, Toolkit
from rules.vcard.effects.vocabulary import VOCABULARY
from rules.vcard.mechanics import statuses
from rules.vcard.views.build import distinct_name


def _values(fx: ManualContext, trait: str) -> dict[str, str]:
    fixed = {"wins": ["ties"], "tide_is": ["low", "high"]}
    values = fixed.get(trait) or sorted({card.element for card in fx.match.cards.values()} - {""})
    return {value: value.title() for value in values}


KIT = Toolkit(
    prefix="vcard.by_hand",
    vocabulary=VOCABULARY,
    in_play={"cards": "any"},
    chosen="that_card",
    name=distinct_name,
)
MOVER = Mover(zones=("hand", "deck", "discard", "removed"), revealed={"hand": "Hand, revealed"})
CHANGER = Changer(
    common={"pl": "PL"},
    moments={"Until after combat": "after_combat"},
    values=_values,
    expire=statuses.expire,
)
add_sorting(KIT, MOVER)
