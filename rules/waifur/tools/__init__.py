"""Text-only effects: the verbs that a player may carry one out with."""

from pydantic import field_validator

from rules.core import by_hand
from rules.core.by_hand import Tool
from rules.waifur.tools import actions, cards, marks
from rules.waifur.writing import visible_lines


class ByHand(by_hand.ByHand):
    """Show this printed text, and let the player carry it out with the game's verbs."""

    tools = (
        Tool("Draw", cards.draw),
        Tool("Search or look", cards.search, cards.has_a_deck),
        Tool("Deal damage", marks.damage),
        Tool("Repair", marks.repair, marks.any_damaged),
        Tool("Stat or tag", marks.modify),
        Tool("Enable or disable", marks.switch),
        Tool("Delete", marks.delete),
        Tool("Charge or cache", cards.stow, cards.can_stow),
        Tool("Discharge or flush", cards.spend, cards.can_spend),
        Tool("Move or install", cards.move),
        Tool("Enemy HAND", cards.enemy_hand, cards.opponent_has_a_hand),
        Tool("Stop an action", actions.stop, actions.anything_queued),
        Tool("Summon or upgrade", actions.update),
        Tool("More", actions.more),
    )

    @field_validator("by_hand")
    @classmethod
    def _is_visible(cls, text: str) -> str:
        return visible_lines(text)


TERMS = (ByHand,)
