"""What a VCard card's abilities amount to, wherever it is. It knows no card by name."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.effects.abilities import Ability
from rules.core.effects.control import Opponent
from rules.core.effects.moving import Send
from rules.core.effects.selectors import Selector
from rules.core.effects.terms import Block, Step
from rules.vcard.model.cards import Trigger, Type, VCard

UNSURE = 0.5
"""The share of an ability that counts if it has a condition or a cost."""
OTHER_STEP = 0.2
"""In PL, for a step that is not in the tables."""
USUAL_TARGETS, USUAL_AMOUNT, MOST_AMOUNT = 1.5, 1.5, 3

_IN_PL = {"pl": 1.0, "feed": 0.6, "decay": 0.9, "burn": 1.5, "devolve": 0.5, "cancel": 1.0, "duplicate": 1.0}
_IN_CARDS = {"draw": 1.0, "coins": 0.2}


class Power(NamedTuple):
    pl: float = 0.0
    """What it adds to its player's lead."""
    cards: float = 0.0


class Traits(NamedTuple):
    played: Power
    """What playing it does at once."""
    lock: Power
    each_round: Power
    """What its Lock and its passives do in a round."""


def _amount(step: Step) -> float:
    amount = getattr(step, step.key(), 1) if step.key() in ("pl", "decay", "draw", "coins") else 1
    return min(abs(amount), MOST_AMOUNT) if isinstance(amount, int) else USUAL_AMOUNT


def _targets(step: Step) -> float:
    target = getattr(step, "to", None) or getattr(step, step.key(), None)
    if not isinstance(target, Selector) or target.definite:
        return 1.0
    return min(target.count, MOST_AMOUNT) if target.picks and isinstance(target.count, int) else USUAL_TARGETS


def _of_step(step: Step) -> Power:
    key = step.key()
    if key in _IN_PL:
        return Power(pl=_IN_PL[key] * _amount(step) * _targets(step))
    if key in _IN_CARDS:
        return Power(cards=_IN_CARDS[key] * _amount(step))
    if isinstance(step, Send) and step.to.name == "hand":
        return Power(cards=1.5 if step.send.searches else 0.7)
    if (blocks := step.blocks().values()) and not isinstance(step, Opponent):
        return _total([_of_block(block) for block in blocks], 1 / len(blocks))
    return Power(pl=OTHER_STEP)


def _of_block(block: Block) -> Power:
    return _total([_of_step(step) for step in block])


def _total(powers: list[Power], share: float = 1.0) -> Power:
    return Power(share * sum(each.pl for each in powers), share * sum(each.cards for each in powers))


def _of_ability(ability: Ability) -> Power:
    return _total([_of_block(ability.do)], UNSURE if ability.conditions or ability.cost else 1.0)


@lru_cache(maxsize=4096)
def traits(card: VCard) -> Traits:
    powers = {key: _of_ability(program.ability) for key, program in card.abilities.items()}
    stays = card.type not in (Type.BOOST, Type.REINFORCEMENT)
    at_once = [power for key, power in powers.items() if key == Trigger.SNAP or not stays]
    again = [power for key, power in powers.items() if key != Trigger.SNAP and stays]
    return Traits(
        played=_total([*at_once, Power(card.host_pl)]),
        lock=powers.get(Trigger.LOCK, Power()),
        each_round=_total(again),
    )
