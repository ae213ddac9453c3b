"""Every step and condition that a VCard set file may use."""

from rules.core.effects import control
from rules.core.effects.language import Language
from rules.vcard import by_hand
from rules.vcard.effects import conditions
from rules.vcard.effects.verbs import cards, coins, deck, in_play, locks, moves, responses, timing

LANGUAGE = Language(
    term
    for module in (control, conditions, cards, coins, deck, in_play, locks, moves, responses, timing, by_hand)
    for term in module.TERMS
)
