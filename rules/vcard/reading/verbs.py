"""Steps that move, lock and answer cards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    AT,
    EXACT,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    exact,
    without,
)
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.moves import TO_SIDE, from_hand
from rules.core.reading.notes import OWNER, PROPER, SAID_IN_PLAY, TARGETED, THEIR
from rules.core.reading.selectors import ANY, UNSAID, assuming, in_play, is_in_a_zone, picks, selector_of
from rules.core.reading.steps import follower
from rules.core.reading.style import Style
from rules.vcard.reading.notes import FUEL, LIKE_THE_MISSING, NOT_ITSELF

ITS_EFFECT = "its effect"
"""What is cancelled, until it is known what was answered."""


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


def _add_positions(g: Grammar, style: Style) -> None:
    own = partial(assuming, side=Side.ACTOR, style=style)

    def swap(first: Draft, second: Draft | None) -> Draft:
        side = first.get(SIDE) or (second or {}).get(SIDE)
        same = partial(assuming, side=side.side if isinstance(side, BySide) else Side.ACTOR, style=style)
        return {"swap": same(first), "with": second and same(second)}

    g.add(
        "step",
        "swap~/switch~ [[the] position/positions/spots/places of/between] <vts> [with/and <vts:2>]",
        swap,
    )
    g.add("step", "<vts> swap~ position/positions/spots/places with <vts:2>", swap)
    g.add(
        "step",
        "swap~ [2 of yours]",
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
            sides = {each[SIDE].side for each in (to, ally) if SIDE in each}
            same_side = UNSAID in to or len(sides) == 1 or sides == {Side.YOU, Side.ACTOR}
            return Several(
                [{"move_ally": ally} if plain and same_side else None, exact({"move_ally": ally, "to": to})]
            )
        return {
            "move_ally": ally,
            "to": to and assuming(to, ally[SIDE].side if SIDE in ally else Side.ACTOR, style),
        }

    g.add("step", "move~ <selector> to (<vts> | another vt on its side)", move_ally)

    def attach(card: Draft, host: Draft | None) -> Draft | None:
        if card.get(SELF) == "both":
            card = {**without(card, "vts"), "cards": "this"}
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
    g.add(
        "step",
        "mills <count_or_a> [card/cards]",
        lambda at, count: {
            "send": {
                "in": "deck",
                "of": BySide(Side.ACTOR),
                "top": count,
                AT: at,
                NOUN: "card",
                PLURAL: count != 1,
            },
            "to": "discard",
        },
        placed=True,
    )
    g.add(
        "wanted",
        "<named> 's [next] evolution [card] | (the | a) [next] evolution [card] of/for <related>",
        lambda named, related: {"evolves": named or related, "pick": 1},
    )
    g.add(
        "step",
        "swap~ <vts> into/to (the | <owner>) active spot",
        lambda at, vts, side: swap(
            vts,
            selector_of(
                style, at, {NOUN: "VT", PLURAL: False, "spot": "active"} | ({SIDE: side} if side else {})
            ),
        ),
        placed=True,
    )
    g.add("wanted", "1", {"pick": 1, LIKE_THE_MISSING: True})
    g.add("discarded", "<selector>", _discarded)


def _discarded(cards: Draft) -> Draft:
    """A card or a Support is discarded from the hand. Any other type might be either there or in play."""
    if TARGETED in cards:
        return in_play(cards) if cards[NOUN] == "card" else cards
    cards = from_hand(cards, ("Support", "Boost", "Reinforcement"))
    unsaid = (
        UNSAID in cards
        and picks(cards)
        and not cards.keys()
        & {ANY, SAID_IN_PLAY, "attached_to", "spot", "status", "locked", "highest", "lowest"}
    )
    return {**cards, EXACT: "it does not say whether the card is in a hand or in play"} if unsaid else cards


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
    g.add("quietly", "without triggering/activating its/their [lock] effect/effects/ability", True)
    g.add("step", "lock~ <pieces> [[,] <quietly> | \\( <quietly> \\)]", lambda cards, _: {"lock": cards})
    g.add("step", "undertow~ <count> [<tail>]", undertow, placed=True)
    g.add("step", "undertow~", lambda at: undertow(at, 1, None), placed=True)
    g.add("step", "undertow~ <pieces>", lambda cards: {"lock": assuming(cards, Side.OTHER, style)})
    g.add(
        "step",
        "force~ <pieces> to lock [[,] <quietly> | \\( <quietly> \\)]",
        lambda cards, _: {"lock": cards},
    )
    g.add("step", "unlock~ <pieces>", partial(_not_itself, lambda cards: {"unlock": cards}))
    g.table("usable", {word: word for word in ("positive", "negative", "snap", "echo", "lock")})

    def use(which: str, cards: Draft) -> Draft:
        return {"use": which, "of": assuming(cards, Side.ACTOR, style)}

    g.add("step", "use~/trigger~/activate~/copy/repeat~ the <usable> effect/ability of <pieces> [again]", use)
    g.add(
        "step",
        "use~/trigger~/activate~/copy/repeat~ <pieces> 's <usable> [effect/ability] [again]",
        lambda cards, which: use(which, cards),
    )
    g.add("step", "use~ the boost effect of <selector>", lambda cards: {"replay": cards})
    g.add(
        "step",
        "use~/copy/trigger~ the effect of <selector>"
        " | choose~ <selector> and use~/copy/trigger~ its effect [as your own]",
        lambda cards: (
            {"replay": cards} if cards.get("type") == "Boost" and cards.get("in") == "discard" else None
        ),
    )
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
    g.add(
        "open",
        "if there is a attached (ally | support) [card] , you may discard it to <clauses>",
        lambda steps: [{"may": [{"fuel": True}], "then": steps}],
    )


def _add_responses(g: Grammar) -> None:
    g.add("answered", "it | that/the card | that/the <type_noun>", True)
    g.add(
        "step",
        "cancel~/negate~/counter~ (<answered> [and discard~ it] | its effect and discard~ it)",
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


def add_to(g: Grammar, style: Style) -> None:
    g.add("vts", "<selector>", as_vts)
    g.add(
        "some_vts",
        "<recipients>",
        lambda found: (
            vts if all(vts := [isinstance(each, dict) and as_vts(each) for each in found]) else None
        ),
    )
    _add_positions(g, style)
    _add_locks(g, style)
    _add_responses(g)
