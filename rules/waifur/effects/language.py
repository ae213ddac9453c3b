"""The steps and conditions of PROJECT:WAIFUR that the engine carries out."""

from rules.core.effects.language import Language
from rules.waifur.effects import conditions
from rules.waifur.effects.verbs import answering, attack, cards, in_play, team
from rules.waifur.effects.vocabulary import VOCABULARY

EFFECTS = Language(
    VOCABULARY,
    (term for module in (conditions, attack, answering, cards, in_play, team) for term in module.TERMS),
)
