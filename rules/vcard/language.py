"""VCard's effect language."""

from rules.core import control
from rules.core.language import Language
from rules.vcard import by_hand, conditions
from rules.vcard.verbs import cards, coins, deck, locks, marks, moves, responses, timing

LANGUAGE = Language(
    term
    for module in (control, conditions, cards, coins, deck, marks, locks, moves, responses, timing, by_hand)
    for term in module.TERMS
)
