"""Everything that a VCard set file may use."""

from rules.vcard import by_hand
from rules.vcard.effects.language import EFFECTS
from rules.vcard.set_format import abilities

LANGUAGE = EFFECTS.extended(by_hand.TERMS, passive=abilities.passive)
