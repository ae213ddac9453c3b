"""The verbs of VCard's effect language."""

from rules.core import control
from rules.core.language import Language
from rules.vcard import conditions
from rules.vcard.verbs import cards, coins, deck, marks, moves, responses, timing

LANGUAGE = Language(
    term
    for module in (control, conditions, cards, coins, deck, marks, moves, responses, timing)
    for term in module.TERMS
)
