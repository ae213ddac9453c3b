"""Abilities that are only text, and the tools that their player carries them out with."""

from rules.core.effects import by_hand
from rules.waifur.by_hand.tools import TOOLS
from rules.waifur.model.fields import Prose


class ByHand(by_hand.ByHand):
    """Show this printed text, and let the player carry it out with the game's verbs."""

    tools = TOOLS
    also_changes = ("must:be_attacked",)
    by_hand: Prose
    """The words on the card."""


TERMS = (ByHand,)
