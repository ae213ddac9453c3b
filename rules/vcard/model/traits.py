"""Facts about a whole pool, computed once."""

from typing import NamedTuple

from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.vcard.model.cards import BASIC_LEVEL, Trigger, VCard


class Traits(NamedTuple):
    text_passives: bool
    evolutions_lock: bool
    """Listing a turn's options is the hottest code, and skips these two checks for a pool without them."""


@once_each
def traits_of(pool: Pool[VCard]) -> Traits:
    cards = pool.cards.values()
    return Traits(
        text_passives=any(Trigger.ALWAYS in card.abilities for card in cards),
        evolutions_lock=any(card.lock and card.level > BASIC_LEVEL for card in cards),
    )
