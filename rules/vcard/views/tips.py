"""Terms that VCard's lesson leaves for a match."""

from collections.abc import Iterator

from rules.core.engine.views import Tip, View
from rules.vcard.model.state import HAND_SIZE

_TIDE = Tip("Tide", "It is Low Tide on turns 1 to 3 of a round, and High Tide on 4 to 6.")
_HAND_LIMIT = Tip("hand limit", f"After each combat, you discard down to {HAND_SIZE} cards.")


def tips(view: View) -> Iterator[Tip]:
    if view.decision and view.decision.mentions(_TIDE.term):
        yield _TIDE
    if len(view.visible.hand) > HAND_SIZE:
        yield _HAND_LIMIT
