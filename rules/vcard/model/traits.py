"""Facts about a whole pool, computed once."""

from typing import NamedTuple

from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.vcard.model.cards import ACTION, BASIC_LEVEL, Trigger, VCard

RESTRICTIONS = frozenset(
    {
        "cannot:play",
        "cannot:evolve",
        "cannot:lock",
        "cannot:use_lock",
        "cannot:use_abilities",
        "limit:cards_played",
    }
)


class Traits(NamedTuple):
    text_passives: bool
    evolutions_lock: bool
    evolutions_listen: bool
    """Some PL9 or PL10 has an ability, which an event might set off."""
    actions: bool
    restricts: bool
    """Listing a turn's options is the hottest code, and skips these checks for a pool without them."""
    answered: frozenset[str]
    """The events that some Reinforcement answers."""
    answers_vts: bool
    heard_from_discards: bool
    """Some passive is set off while its card is in a discard pile."""


@once_each
def traits_of(pool: Pool[VCard]) -> Traits:
    cards = pool.cards.values()
    patterns = [pattern for card in cards for pattern in card.answers]
    types = [getattr(each.what, "type", None) or ("VT",) for each in patterns if each.event.name == "play"]
    abilities = [program.ability for card in cards for program in card.abilities.values()]
    return Traits(
        restricts=not pool.standing_keys.isdisjoint(RESTRICTIONS)
        or any(card.play_if or card.play_cost for card in cards),
        actions=any(ACTION in card.abilities for card in cards),
        answered=frozenset(pattern.event.name for pattern in patterns),
        answers_vts=any(not {"Mascot", "Support"}.issuperset(each) for each in types),
        text_passives=any(Trigger.ALWAYS in card.abilities for card in cards),
        heard_from_discards=any(
            getattr(each, "itself", False) or getattr(each, "zone", "") == "discard" for each in abilities
        ),
        evolutions_listen=any(card.abilities and card.level > BASIC_LEVEL for card in cards),
        evolutions_lock=any(card.lock and card.level > BASIC_LEVEL for card in cards),
    )
