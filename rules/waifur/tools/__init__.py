"""Text-only effects: the verbs that a player may carry one out with."""

from pydantic import field_validator

from rules.core import by_hand
from rules.core.by_hand import Tool
from rules.waifur.tools import marks
from rules.waifur.writing import visible_lines


class ByHand(by_hand.ByHand):
    """Show this printed text, and let the player carry it out with the game's verbs."""

    tools = (
        Tool("Deal damage", marks.damage),
        Tool("Repair", marks.repair, marks.any_damaged),
        Tool("Stat or tag", marks.modify),
        Tool("Enable or disable", marks.switch),
        Tool("Delete", marks.delete),
    )

    @field_validator("by_hand")
    @classmethod
    def _is_visible(cls, text: str) -> str:
        return visible_lines(text)


TERMS = (ByHand,)
