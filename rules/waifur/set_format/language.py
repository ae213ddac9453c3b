"""Every step and condition that a PROJECT:WAIFUR set file may use."""

from rules.core.effects import control
from rules.core.effects.language import Language
from rules.waifur import by_hand
from rules.waifur.effects import conditions
from rules.waifur.effects.verbs import attack, boosts, cards, in_play, team

LANGUAGE = Language(
    term
    for module in (control, conditions, attack, cards, in_play, boosts, team, by_hand)
    for term in module.TERMS
)
