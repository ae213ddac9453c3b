"""With no legal deck of Cold Boot can either player delete a waifur, or win, on their first turn.

This is an upper bound, worked out from the cards. Until a waifur is deleted no SCORE is taken and nothing is
back from COOLDOWN, so a player has the opening HAND and at most one draw, and no CHARGE before their own
turn. A download uses up its card and its COST. CHARGE gained as the turn ends can pay only for responses, so
those count as free. Every set of cards that a player could afford is listed, and is credited with more than
it could do: all conditions hold; EXTRA-COST, MB, SHIELD and CANCEL do not exist; every bonus reaches every
HIT; and all the damage of both players' first turns lands on one waifur.
An affordable effect that this reasoning does not cover, such as one that adds cards, is an `UnboundedError`.
"""

import json
from collections import Counter
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import or_

import pytest

from rules.core.effects.selectors import Selector
from rules.core.engine.cards import Pool
from rules.waifur.deck_rules import is_starter
from rules.waifur.game import WAIFUR
from rules.waifur.model.cards import REVERSAL, Type
from rules.waifur.model.state import OPENING_HAND, TEAM, USUAL_COOLDOWN

CARDS = OPENING_HAND + 1
TURNS = 2
HARMLESS = {
    "if", "may", "choose", "evade", "repair", "disable", "flip", "link", "pdmg", "discharge",
    "escalation",
}  # fmt: skip
HOST = {"waifur": "this"}
AN_OWN_WEAPON = WAIFUR.language.read("selector", {"programs": "own", "type": "weapon", "pick": 1})


class UnboundedError(Exception):
    pass


def price(card):
    if card.hp:
        return int(card.level > 1)
    return 1 if REVERSAL in card.tags else 1 + card.cost


def effects(card):
    """With the occasion of each, which is empty for a manual effect."""
    triggers = [(occasion, power) for occasion, group in card.triggers.items() for power in group]
    return [*(("", manual) for manual in card.manual), *triggers]


def at_most(amount, card, cards):
    if isinstance(amount, int):
        return max(0, amount)
    if amount.given.keys() - {"per", "every", "most"}:
        return amount.most
    if getattr(amount.per, "name", "") == "hand":
        return min(amount.most, (CARDS - price(card)) // amount.every)
    if isinstance(amount.per, Selector) and amount.per.programs == "ally":
        unlisted = CARDS - sum(map(price, cards))
        listed = sum(not amount.per.type or each.type in amount.per.type for each in cards)
        return min(amount.most, (listed + unlisted) // amount.every)
    return amount.most


def check_bonus(card, to):
    if card.infects or to.programs == "enemy" or to.card == "it":
        raise UnboundedError(f"{card.title} may help the enemy's attacks")


def tally_step(step, card, power, cards):
    key = step.key()
    if key == "attack":
        own = sum(at_most(g.amounts()["crit"], card, cards) for g in crit_grants(card) if is_own(g))
        return Counter(cdmg=(card.crit + own) * step.hits, hits=step.hits)
    if key == "cdmg":
        theirs = step.to.card == "it" and getattr(power, "by", "") == "enemy"
        if step.to.waifur == "enemy" or theirs or (card.infects and step.to.given == HOST):
            return Counter(cdmg=at_most(step.cdmg, card, cards))
    elif key == "grant" and step.amounts().keys() <= {"crit", "pwr", "shield", "mb"}:
        check_bonus(card, step.target)
        return Counter(crit=at_most(step.amounts().get("crit", 0), card, cards))
    elif key == "enable" and step.enable.given == AN_OWN_WEAPON.given:
        return Counter(enables=1)
    elif key in ("summon", "upgrade") and not card.hp:
        return Counter(updates=1)
    return Counter() if is_harmless(step, card, power) else Counter(unbounded=1)


def is_move(step, zone, place):
    return step.key() == "send" and (getattr(step.send.zone, "name", ""), step.to.name) == (zone, place)


def is_harmless(step, card, power):
    if is_move(step, "deck", "charge") or is_move(step, "hand", "charge"):
        return power in card.triggers.get("turn_end", ()) and power.by != "enemy"
    if step.key() == "send":
        return step.to.name == "cache" or is_move(step, "cache", "cooldown3")
    return step.key() in HARMLESS or (step.key() == "delete" and step.zone >= USUAL_COOLDOWN)


def crit_grants(card):
    return [each.change for each in card.standing.get("crit", ())]


def is_own(grant):
    return grant.target.card == "this"


def tally(block, card, power, cards):
    """What one use of an effect does at most. Of a step's inner blocks only one takes place."""
    total = Counter()
    for step in block:
        branches = (tally(inner, card, power, cards) for inner in step.blocks().values())
        total += tally_step(step, card, power, cards) + reduce(or_, branches, Counter())
    return total


def uses(card, manual, spare):
    turns = TURNS if manual.quick or REVERSAL in card.tags else 1
    limits = [1] * (card.type is Type.SKILL) + [turns] * bool(manual.use_limit or manual.attack)
    for step in manual.program.ability.cost:
        if step.key() == "discharge" and step.of.given == HOST and not card.infects and turns == 1:
            limits.append(spare // step.discharge)
    return min(limits, default=None)


def firings(card, occasion, trigger):
    if occasion == "waifur_deleted":
        return 0
    if trigger.zone == "hand":
        return None
    if occasion == "turn_start":
        # Nothing but the LEADER is in play when its player's first turn starts.
        return int(is_starter(card) or trigger.by == "enemy")
    if occasion == "turn_end":
        return 1
    if trigger.use_limit:
        return TURNS
    if occasion in ("install", "delete", "cancelled", "return") and trigger.by == "this" and not card.hp:
        return 1
    return CARDS if occasion == "download" else None


def deeds(cards):
    """For each effect of these cards: what one use does, and how many uses there can be."""
    spare, spent = CARDS - sum(map(price, cards)), set()
    for card in cards:
        for occasion, power in effects(card):
            ability = power.program.ability
            once = tally((*ability.cost, *ability.do), card, power, cards)
            if once and power.use_limit not in spent:
                times = firings(card, occasion, power) if occasion else uses(card, power, spare)
                if times is None or (times and once["unbounded"]):
                    raise UnboundedError(f"{card.title}: {power.text}")
                spent |= {power.use_limit} - {""}
                yield card, once, times


def most_damage(cards):
    done, crit = list(deeds(cards)), 0
    for card in cards:
        for grant in crit_grants(card):
            check_bonus(card, grant.target)
            crit += 0 if is_own(grant) else at_most(grant.amounts()["crit"], card, cards)
    crit += sum(once["crit"] * times for _, once, times in done)
    each = [(card, once["cdmg"] + crit * once["hits"], times) for card, once, times in done]
    best_weapon = max((damage for card, damage, _ in each if card.type is Type.WEAPON), default=0)
    enables = sum(once["enables"] * times for _, once, times in done)
    return sum(damage * times for _, damage, times in each) + enables * best_weapon


@cache
def updates(program):
    return sum(
        tally(power.program.ability.do, program, power, ())["updates"]
        * ((firings(program, occasion, power) if occasion else uses(program, power, CARDS)) or 1)
        for occasion, power in effects(program)
    )


def only_swaps(card):
    """It trades itself for one card of the deck, which the HAND might as well have held all along."""
    abilities = [power.program.ability for _, power in effects(card)]
    steps = [step for ability in abilities for step in (*ability.cost, *ability.do)]
    searches = [is_move(step, "deck", "hand") and step.send.pick == 1 for step in steps]
    return card.type is Type.SKILL and not card.triggers and searches == [True]


def can_add_damage(starter):
    return "crit" in starter.standing or any(times for _, _, times in deeds((starter,)))


def multisets(cards, budget):
    yield ()
    for at, card in enumerate(cards):
        if price(card) <= budget:
            yield from ((card, *rest) for rest in multisets(cards[at:], budget - price(card)))


def openings(pool):
    """Every team and set of downloads within reach, playsets and names aside."""
    cards = list(pool.cards.values())
    for card in cards:
        if REVERSAL in card.tags and not card.cost:
            raise UnboundedError(f"{card.title} needs no CHARGE, so can come before its player's turn")
        if any(getattr(power, "zone", "") == "hand" for _, power in effects(card)):
            list(deeds((card,)))
    starters = [card for card in cards if is_starter(card) and can_add_damage(card)]
    for played in multisets([c for c in cards if price(c) and not only_swaps(c)], CARDS):
        levels = Counter(card.level for card in played if card.hp)
        summons = 1 + sum(updates(card) for card in played if not card.hp) - levels.total()
        highest = max(levels, default=1)
        if summons >= 0 and levels[3] <= levels[2] and all(card.level <= highest for card in played):
            for size in range(min(TEAM, 1 + summons) + 1):
                yield from ((*team, *played) for team in combinations_with_replacement(starters, size))


def bound(pool):
    return max(map(most_damage, openings(pool)))


def with_change(name, **stats):
    (source,) = [json.loads(each.source) for each in WAIFUR.pool.sets]
    next(entry for entry in source["program"] if entry["name"] == name).update(stats)
    return Pool([WAIFUR.compile_set(source)])


def test_no_first_turn_can_deal_the_hp_of_the_frailest_waifur():
    assert bound(WAIFUR.pool) == 9
    assert min(card.hp for card in WAIFUR.pool.cards.values() if card.hp) == 10


@pytest.mark.parametrize(
    ("name", "stats"),
    [
        ("Lunge", {"crit": 5}),
        ("Lunge", {"cost": 0}),
        ("Duskfall", {"level": 1, "auto": [], "crit": 10}),
        ("Twin Fangs", {"crit": 3}),
    ],
)
def test_a_card_that_allows_a_kill_is_noticed(name, stats):
    assert any(most_damage(cards) >= 10 for cards in openings(with_change(name, **stats)))


@pytest.mark.parametrize(
    "step",
    [
        {"draw": 3},
        {"charge": 2, "from": "deck"},
        {"install": 3},
        "cooldown",
        "win",
        {"cdmg": 1, "to": "host"},
    ],
)
def test_an_effect_that_the_bound_does_not_cover_is_noticed(step):
    with pytest.raises(UnboundedError, match="Lunge"):
        bound(with_change("Lunge", manual=[{"do": [step]}]))
