"""Everything that a PROJECT:WAIFUR set file may use."""

from rules.waifur import by_hand
from rules.waifur.effects.language import EFFECTS
from rules.waifur.set_format import ability_schema

LANGUAGE = EFFECTS.extended(by_hand.TERMS, passive=ability_schema.passive, manual=ability_schema.manual)
