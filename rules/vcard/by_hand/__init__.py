"""Abilities that are only text, and the tools that their player carries them out with."""

from rules.core.effects import by_hand
from rules.vcard.by_hand.delayed import with_text_position
from rules.vcard.by_hand.tools import TOOLS
from rules.vcard.model.fields import Prose
from rules.vcard.model.state import Fx


class ByHand(by_hand.ByHand):
    """Show the printed text, and let the player carry it out with the game's own verbs."""

    tools = TOOLS

    by_hand: Prose
    """The words on the card."""

    def run(self, fx: Fx) -> None:
        super().run(with_text_position(fx))


TERMS = (ByHand,)
