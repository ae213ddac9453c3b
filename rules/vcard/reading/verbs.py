"""VCard's own steps."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    Steps,
    exact,
    without,
)
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.moves import TO_SIDE, from_hand
from rules.core.reading.notes import GRANT, OWNER, PROPER, THEIR
from rules.core.reading.selectors import ANY, UNSAID, assuming, in_play, is_in_a_zone, picks
from rules.core.reading.steps import follower
from rules.core.reading.style import Style

FUEL = "@fuel"
"""Fuel with no reminder, which is the player's choice."""
NOT_ITSELF = "@not_itself"
"""The card whose ability it is cannot be picked, if it is of that kind."""
ITS_EFFECT = "its effect"
"""What is cancelled, until it is known what was answered."""
ANY_NUMBER = {"up_to": 99}


def as_vts(selector: Draft) -> Draft | None:
    """For a step that does nothing to any other card."""
    if is_in_a_zone(selector):
        return None
    if PRONOUN in selector and selector[NOUN] in ("", "VT"):
        return {**selector, NOUN: "VT"}
    if selector.get(PROPER) and "cards" in selector:
        return {**without(in_play(selector), "cards"), "vts": selector["cards"], NOUN: "VT"} | (
            {UNSAID: "vts"} if UNSAID in selector else {}
        )
    return selector if selector[NOUN] == "VT" or selector.get(SELF) == "target" else exact(in_play(selector))


def _not_itself(make: Callable[[Draft], Draft], cards: Draft) -> Any:
    """Ruling 57."""
    theirs = isinstance(side := cards.get(SIDE), BySide) and side.side is Side.OPPONENT
    if not picks(cards) or theirs or cards.keys() & {PRONOUN, "in", "other"}:
        return make(cards)
    return Several([make({**cards, NOT_ITSELF: True}), exact(make(cards))])


def _add_coins(g: Grammar) -> None:
    def coins(key: str, count: Any, tail: Draft | None) -> Draft | None:
        amount = with_tail(1 if count is None else count, tail)
        return amount and {key: amount}

    g.add(
        "step", "gain~/get~ <count_or_a> [more/extra/additional] coin/coins [<tail>]", partial(coins, "coins")
    )
    g.add(
        "step",
        "(add~/put~ | +) <count_or_a> [coin/coins] to/in/into [your/their/the] coin pile [<tail>]",
        partial(coins, "coins"),
    )
    g.add(
        "step",
        "coin pile/piles [<times> | <number>] [<tail>]",
        lambda times, n, tail: coins("coins", times or n, tail),
    )
    g.add("step", "gain~/get~ [a number of] coins <equal_to>", lambda amount: {"coins": amount})
    g.add("step", "pay~/spend~ <count_or_a> coin/coins [<tail>]", partial(coins, "pay"))
    g.add("step", "pay~/spend~ any number/amount of coins", {"pay": ANY_NUMBER})
    g.add("step", "pay~/spend~ all [of] [your/their] coins", {"pay": {"count": "coins"}})
    g.add("step", "lose~ <count_or_a> coin/coins [<tail>]", partial(coins, "lose_coins"))
    g.add("step", "lose~ all [of] [your/their] coins", {"lose_coins": {"count": "coins"}})
    g.add(
        "open",
        "pay~ any number of coins ; for every <number> paid , <clauses>",
        lambda lot, steps: [{"spend": lot, "each": steps}],
    )
    g.add("step", "score~/gain~/get~ (<number> | a) point/points", lambda points: {"points": points or 1})
    g.add(
        "kept",
        "store~/keep~ [up to] (<number> | a) coin/coins (for | until) after combat"
        " | store~ [up to] (<number> | a) coin/coins",
        lambda count: count or 1,
    )
    g.add("step", "<kept>", lambda count: {"keep_coins": count})
    g.add("lasting", "<kept>", lambda count: [{"grant": {"coins_kept": count}, "to": "you"}])
    g.add("step", "double~ your/their (coin pile | coins)", {"coins": {"count": "coins"}})
    g.add(
        "steps",
        "steal~/take~ <count_or_a> coin/coins from <opponent> ['s coin pile]"
        " | steal~ <count_or_a> coin/coins",
        lambda at, count, _: [{"opponent": [{"lose_coins": count}], AT: at}, {"coins": {"count": "that"}}],
        placed=True,
    )


def _add_statuses(g: Grammar, style: Style) -> None:
    def each(make: Callable[..., Draft | None]) -> Callable[..., Steps | None]:
        def action(at: int, targets: list[Draft], *more: Any) -> Steps | None:
            steps = [make(target, *more) for target in targets]
            return [{**step, AT: at} for step in steps if step] if all(steps) else None

        return action

    def add(pattern: str, make: Callable[..., Draft | None]) -> None:
        g.add("steps", pattern, each(make), placed=True)

    enemy = partial(assuming, side=Side.OTHER, style=style)

    def feed(vts: Draft, times: Any, tail: Draft | None) -> Draft | None:
        count = with_tail(1 if times is None else times, tail)
        return count and {"feed": vts, "times": None if count == 1 else count}

    def decay(vts: Draft, count: Any, tail: Draft | None) -> Draft | None:
        amount = with_tail(count, tail)
        return amount and {"decay": amount, "to": enemy(vts)}

    add("feed~ <some_vts> [<times>] [<tail>]", feed)
    add(
        "decay~ <some_vts> by <count> [<tail>] | give~ <some_vts> decay <count> [<tail>]"
        " | <some_vts> get~/gain~ decay <count> [<tail>]",
        decay,
    )
    g.add(
        "steps",
        "give~/apply/applies decay <count> to <some_vts> [<tail>]",
        lambda at, count, targets, tail: each(decay)(at, targets, count, tail),
        placed=True,
    )
    add("submerge~ <some_vts> | <some_vts> become~ submerged", lambda vts: {"submerge": enemy(vts)})
    add(
        "bolster~ <some_vts> | give~ <some_vts> bolster | <some_vts> gain~/get~ bolster",
        lambda vts: {"bolster": vts},
    )
    g.add(
        "open",
        "<steps> ; when that food is discarded , <clauses>",
        lambda first, later: (
            [{**first[0], "when_discarded": later}] if "feed" in first[0] and not first[1:] else None
        ),
    )
    g.add(
        "sentence",
        "when that/this/the food is discarded , <clauses>",
        lambda later: follower("fields", [], of="feed", fields={"when_discarded": later}),
    )

    g.table("spot_kind", {"occupied": "occupied", "empty/open/unoccupied": "empty", "backstage": "backstage"})
    g.table(
        "spot_has",
        {
            "[that] a vt is on | with a vt [on it]": "occupied",
            "with no vt [on it] | without a vt [on it]": "empty",
        },
    )
    g.add(
        "spot",
        "(a/any/target | <number>) [<spot_kind>] [enemy"
        " | <opponent> 's] [<spot_kind:2>] [vt/board] spot/spots [<spot_has>]",
        lambda count, kind, _, after, has: (
            None
            if sum(map(bool, (kind, after, has))) > 1
            else (count or 1, {"burn": kind or after or has or "any"})
        ),
    )
    g.add(
        "spot",
        "<number> of <owner> [<spot_kind>] [vt/board] spots [<spot_has>]",
        lambda count, side, kind, has: (
            None if kind and has else (count, {"burn": kind or has or "any", "of": BySide(side)})
        ),
    )
    g.add(
        "step", "burn~ <spot>", lambda spot: spot[1] if spot[0] == 1 else {"repeat": spot[0], "do": [spot[1]]}
    )
    g.add(
        "step",
        "burn~ (the spot/spots of <vts> | the spot/spots [that] <vts> are~ on/in | <vts> 's spot)",
        lambda vts: {"burn_spot_of": enemy(vts)},
    )
    g.add(
        "step",
        "burn~ its spot",
        lambda at: {"burn_spot_of": {PRONOUN: "any", AT: at, NOUN: "VT", PLURAL: False, DEFINITE: True}},
        placed=True,
    )
    g.add(
        "step",
        "move~ a burn on <owner> side to another spot [there]",
        lambda side: {"move_burn": BySide(side)},
    )

    g.table(
        "cleansed",
        {
            "a/1 status [effect]": True,
            "every status [effect] | all (statuses | status effects)": "all",
            "a/1 burn": "burn",
            "every burn | all burn/burns": "all_burn",
        },
    )
    g.add(
        "step",
        "remove~ <cleansed> [from/on <owner> (side/board | vts and [board] spots)]",
        lambda what, side: {"cleanse": what, "of": side and BySide(side, both="any")},
    )
    g.add("step", "remove~ <cleansed> at the spot of <group>", lambda what, at: {"cleanse": what, "at": at})
    g.add(
        "step",
        "remove~ <cleansed> from [1 of | all [of]] <owner> spot/spots",
        lambda what, side: (
            {"cleanse": what, "of": BySide(side, both="any")} if what in ("burn", "all_burn") else None
        ),
    )
    g.add(
        "step",
        "burn~ (<owner> | the enemy) active spot",
        lambda side: {"burn": "active", "of": BySide(side or Side.OTHER)},
    )
    g.add(
        "step",
        "burn~ (a/any/target) spot on <owner> backstage",
        lambda side: {"burn": "backstage", "of": BySide(side)},
    )
    g.add(
        "step",
        "move~ a burn to (a different/new | another) [<opponent> 's | enemy] spot",
        {"move_burn": BySide(Side.OTHER)},
    )
    add("increase~ the decay on/of <some_vts> by <count> [<tail>]", decay)
    g.add(
        "steps",
        "remove~ a/1 status [effect] from <vts>",
        lambda at, vts: (
            [{"select": vts, AT: at}, {"cleanse": True, "at": {"vts": "it"}}]
            if picks(vts)
            else [{"cleanse": True, "at": vts}]
        ),
        placed=True,
    )


def _add_positions(g: Grammar, style: Style) -> None:
    own = partial(assuming, side=Side.ACTOR, style=style)

    def swap(first: Draft, second: Draft | None) -> Draft:
        side = first.get(SIDE) or (second or {}).get(SIDE)
        same = partial(assuming, side=side.side if isinstance(side, BySide) else Side.ACTOR, style=style)
        return {"swap": same(first), "with": second and same(second)}

    g.add("step", "swap~/switch~ [the position/positions/spots of] <vts> [with/and <vts:2>]", swap)
    g.add(
        "step",
        "swap~",
        lambda at: {"swap": {"vts": BySide(Side.ACTOR), "pick": 2, AT: at, NOUN: "VT", PLURAL: True}},
        placed=True,
    )
    g.add(
        "step",
        "move~ <vts> to (a | any | another | a different/new) empty/open [backstage] spot",
        lambda vts: {"move": own(vts)},
    )

    def move_ally(ally: Draft, to: Draft | None) -> Draft | Several | None:
        if is_in_a_zone(ally) or ally[NOUN] == "VT":
            return None
        ally = own(in_play(ally))
        if to and to.get("other") and to.get("pick") == 1:
            # "A different VT" is one other than the Ally's, as it must be.
            plain = {key for key in to if key[0] != "@"} == {"vts", "pick", "other"}
            same_side = UNSAID in to or to.get(SIDE) == ally.get(SIDE)
            return Several(
                [{"move_ally": ally} if plain and same_side else None, exact({"move_ally": ally, "to": to})]
            )
        return {
            "move_ally": ally,
            "to": to and assuming(to, ally[SIDE].side if SIDE in ally else Side.ACTOR, style),
        }

    g.add("step", "move~ <selector> to (<vts> | another vt on its side)", move_ally)

    def attach(card: Draft, host: Draft | None) -> Draft | None:
        return (
            {"put_into_play": card, "onto": host and own(host)}
            if card.keys() & {"in", PRONOUN, SELF}
            else None
        )

    g.add("step", "attach~ <selector> to <vts> | put~ <selector> into play [on <vts>]", attach)
    g.add("step", "put~/place~ <selector> <backstage>", lambda card, _: attach(card, None))
    g.add(
        "backstage",
        "on/onto/in/into/to (your backstage | (a | 1 of your) empty/open backstage spot/spots"
        " | a empty/open spot on your backstage)",
        True,
    )
    g.add(
        "sentence",
        "(its snap [effect] does not trigger | do not trigger its snap [effect])",
        follower("fields", [], of="put_into_play", fields={}),
    )
    g.add(
        "fate",
        "attach~ <found> to <vts> | put~ <found> into play [on <vts>]",
        lambda _, host: {"put_into_play": True, "onto": host and own(host)},
    )
    g.add("fate", "put~/place~ <found> <backstage>", {"put_into_play": True})

    def devolve(vts: Draft, place: Draft | None) -> Draft | None:
        return {
            "devolve": vts,
            "to": place["to"] if place else "discard",
            OWNER: vts.get(SIDE),
            TO_SIDE: place and place.get(TO_SIDE),
            THEIR: place and place.get(THEIR),
        }

    top = "the top (card | evolution [card]) of/from <vts>"
    g.add("step", f"shuffle~/return~/put~ {top} <place>", devolve)
    g.add("step", f"discard~ {top}", lambda vts: devolve(vts, None))
    g.add("step", "remove~ <cards> from the game", lambda cards: {"send": cards, "to": "removed"})
    g.add(
        "step",
        "mill~ <count_or_a> [card/cards] from <zone>",
        lambda at, count, deck: {
            "send": {**deck, "top": count, AT: at, NOUN: "card", PLURAL: count != 1},
            "to": "discard",
        },
        placed=True,
    )
    g.add("discarded", "<selector>", _discarded)


def _discarded(cards: Draft) -> Draft:
    """A card or a Support is discarded from the hand. Any other type might be either there or in play."""
    cards = from_hand(cards, ("Support", "Boost", "Reinforcement"))
    unsaid = (
        UNSAID in cards
        and picks(cards)
        and not cards.keys() & {ANY, "attached_to", "spot", "status", "locked", "highest", "lowest"}
    )
    return exact(cards) or cards if unsaid else cards


def _add_locks(g: Grammar, style: Style) -> None:
    def undertow(at: int, count: Any, tail: Draft | None) -> Draft | None:
        amount = with_tail(count, tail)
        picked = amount if isinstance(amount, dict) and "up_to" in amount else {"pick": amount}
        return amount and {
            "lock": {
                "cards": BySide(Side.OTHER),
                **picked,
                AT: at,
                NOUN: "card",
                PLURAL: amount != 1,
                SIDE: BySide(Side.OTHER),
            }
        }

    g.add("pieces", "<selector>", lambda cards: None if is_in_a_zone(cards) else in_play(cards))
    g.add("quietly", "without triggering its/their effect/effects", True)
    g.add("step", "lock~ <pieces> [[,] <quietly> | \\( <quietly> \\)]", lambda cards, _: {"lock": cards})
    g.add("step", "undertow~ <count> [<tail>]", undertow, placed=True)
    g.add("step", "undertow~ <pieces>", lambda cards: {"lock": assuming(cards, Side.OTHER, style)})
    g.add("step", "unlock~ <pieces>", partial(_not_itself, lambda cards: {"unlock": cards}))
    g.table("usable", {word: word for word in ("positive", "negative", "snap", "echo", "lock")})

    def use(which: str, cards: Draft) -> Draft:
        return {"use": which, "of": assuming(cards, Side.ACTOR, style)}

    g.add("step", "use~/trigger~/activate~ the <usable> effect/ability of <pieces> [again]", use)
    g.add(
        "step",
        "use~/trigger~/activate~ <pieces> 's <usable> [effect/ability] [again]",
        lambda cards, which: use(which, cards),
    )
    g.add("step", "use~ the boost effect of <selector>", lambda cards: {"replay": cards})
    g.table("waiting", {"grow": "grow", "aftershock": "aftershock"})
    g.add(
        "waiting_effects",
        "[all [of]] <owner> [waiting/pending] <waiting> effects",
        lambda side, which: {"waiting": which, "of": BySide(side)},
    )
    g.add("step", "resolve~/trigger~ <waiting_effects> now/immediately")
    g.add("step", "cancel~ <waiting_effects>", lambda waiting: {**waiting, "cancelled": True})
    g.add("step", "fuel", {"fuel": True, FUEL: True})
    g.add(
        "step",
        "fuel \\( discard~ a ally from <named> \\)",
        lambda vt: {"fuel": True} if vt.get(SELF) in ("both", "host") else None,
    )


def _add_responses(g: Grammar) -> None:
    g.add("answered", "it | that/the card | that/the <type_noun>", True)
    g.add(
        "step",
        "cancel~/negate~ (<answered> [and discard~ it] | its effect and discard~ it)",
        {"cancel": True},
    )
    g.add(
        "step",
        "cancel~/negate~ its/that/the effect | cancel~/negate~ that <type_noun> 's effect",
        {"cancel": ITS_EFFECT},
    )
    g.add("step", "cancel~/negate~ the rest of that ability", {"cancel": "ability"})
    g.add("step", "cancel~/negate~ its snap [effect]", {"cancel": "snap"})
    g.add("step", "cancel~/negate~ that effect for that card", {"cancel": "effect"})
    g.add("step", "play~ this [card] as a copy of <answered> [immediately]", {"duplicate": True})
    g.add(
        "step",
        "(redirect~ (that/the effect | it) | change~ the/its target) to <vts>",
        lambda vt: {"redirect": vt},
    )


def _add_pl(g: Grammar) -> None:
    g.add("pl_of", "the pl of <vts> | <vts> 's pl")
    g.add(
        "pl_of",
        "its pl",
        lambda at: {PRONOUN: "any", AT: at, NOUN: "VT", PLURAL: False, DEFINITE: True},
        placed=True,
    )
    g.add(
        "step",
        "set~ <pl_of> to (<number> | <term>) | <pl_of> becomes [equal to] (<number> | <term>)",
        lambda vts, n, term: {"set_pl": term or n, "to": vts},
    )
    g.add(
        "step",
        "set~ <pl_of> to its level | reset~ <pl_of> [to its printed/base pl]",
        lambda vts: {"reset_pl": vts},
    )
    g.add(
        "step",
        "exchange~/swap~ the pl of <vts> (with that of | and) <vts:2>",
        lambda first, second: {"exchange_pl": first, "with": second},
    )
    g.table("raise_or_lower", {"increase~/raise~": 1, "reduce~/lower~/decrease~": -1})
    g.add(
        "changed",
        "<raise_or_lower> <pl_of> by <number>",
        lambda sign, vts, n: [{"grant": {"pl": sign * n}, "to": vts, GRANT: True}],
    )
    g.add(
        "steps",
        "(set~ <pl_of> to | <pl_of> becomes [equal to]) the pl of <vts:2>",
        lambda at, vts, model: (
            [{"select": model, AT: at}, {"set_pl": {"count": "pl", "of": {"vts": "it"}}, "to": vts}]
            if model.get("pick") == 1 and vts.get(SELF)
            else None
        ),
        placed=True,
    )
    g.add(
        "step",
        "remove~ all (+ pl and - pl effects | pl (buffs and debuffs | changes/modifiers"
        " | bonuses and penalties)) from <vts>",
        lambda vts: {"clear_pl": vts},
    )


def add_to(g: Grammar, style: Style) -> None:
    g.add("vts", "<selector>", as_vts)
    g.add(
        "some_vts",
        "<recipients>",
        lambda found: (
            vts if all(vts := [isinstance(each, dict) and as_vts(each) for each in found]) else None
        ),
    )
    _add_coins(g)
    _add_statuses(g, style)
    _add_positions(g, style)
    _add_locks(g, style)
    _add_responses(g)
    _add_pl(g)
