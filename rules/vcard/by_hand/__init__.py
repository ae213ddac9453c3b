"""Abilities that are only text, and the tools that their player carries them out with."""

from rules.core.effects import by_hand
from rules.vcard.by_hand.tools import TOOLS
from rules.vcard.model.fields import Prose


class ByHand(by_hand.ByHand):
    """Show the printed text, and let the player carry it out with the game's own verbs."""

    tools = TOOLS

    by_hand: Prose
    """The words on the card."""


TERMS = (ByHand,)
