"""Steps of CHARGE, CACHE and the COOLDOWN track."""

from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    FALLBACK,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    exact,
)
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.moves import from_hand, sent
from rules.core.reading.notes import NUMBERLESS
from rules.core.reading.selectors import assuming, in_play, is_in_a_zone, picks
from rules.core.reading.style import Style
from rules.waifur.reading.notes import ON_ENEMY, REROUTES, SAID_HOST
from rules.waifur.reading.nouns import her, host


def _add_moves(g: Grammar, style: Style) -> None:
    send = partial(sent, style)
    # The rulebook: a card that is sent to COOLDOWN goes to COOLDOWN3.
    g.add("place", "to/into/in [<home>] cooldown", lambda home: {"to": "cooldown3", **(home or {})})
    g.add("place", "on top of [<home>] score [zone/pile]", lambda home: {"to": "score", **(home or {})})
    g.add("fate", "take~ <found> <place>", lambda _, place: place)
    g.add("step", "<named> (return~/go~ [back] | are~ sent/returned) <place>", send)
    g.add(
        "steps",
        "put~/place~/send~/add~/take~ <cards> <place> [,] and <cards:2> <place:2>",
        lambda at, first, here, rest, there: [
            {**send(first, here), AT: at},
            {**send(rest, there), AT: rest[AT]},
        ],
        placed=True,
    )
    g.add(
        "clause",
        "<steps> <usual_zone>",
        lambda steps, _: [{**steps[0], REROUTES: True}] if len(steps) == 1 and "send" in steps[0] else None,
    )

    def puts_under(waifur: Draft, pile: str, cards: Draft) -> Draft | None:
        cards = from_hand(cards) if pile == "charge" else cards
        if (
            "in" not in cards
            or waifur[NOUN] != "waifur"
            or waifur.get(SIDE, BySide(Side.YOU)).side is not Side.YOU
        ):
            return None
        step = {"send": cards, "to": pile}
        if waifur.get(DEFINITE) or picks(waifur):
            return step if SELF in waifur else {**step, "onto": waifur}
        return {"for_each": waifur, "do": [{**step, "onto": {"card": "it"}}]}

    g.add("step", "<units> <pile_verb> <cards>", puts_under)
    g.add(
        "step",
        "turn~ <cards> into charge",
        lambda cards: (
            {"send": cards, "to": "charge"}
            if cards.get("in") == "cache" and SELF in cards.get("of", {SELF: True})
            else None
        ),
    )


def add_to(g: Grammar, style: Style) -> None:
    def under(pile: str, cards: Draft, onto: Draft | None, shown: bool | None) -> Draft | Several:
        if cards.get(PRONOUN) == "among":
            # A bare number is of cards that were looked at, or else from the HAND.
            cards = {**cards, PRONOUN: "seen"}
        step = {"send": from_hand(cards) if pile == "charge" else cards, "to": pile, "reveal": shown}
        if onto is None:
            return step
        if onto.get(SELF) in ("host", "both"):
            return Several([step, exact({**step, "onto": onto})])
        onto = assuming(onto, Side.ACTOR, style)
        if onto[PLURAL] and not picks(onto) and NUMBERLESS not in onto:
            return {"for_each": onto, "do": [{**step, "onto": {"card": "it"}}]}
        return {**step, "onto": onto}

    g.add(
        "step",
        "<pile_verb> <cards> [to/onto/on/under/into <holder>] [<revealed>]",
        under,
    )
    g.add("holder", "<selector>", lambda waifur: in_play(waifur) if not is_in_a_zone(waifur) else None)
    g.table("pile_verb", {"charge~": "charge", "cache~": "cache"})
    g.add(
        "step",
        "charge~ <count> [from [your] hand] [<tail>]",
        lambda at, count, tail: (
            (n := with_tail(count, tail))
            and {
                "send": {
                    "in": "hand",
                    **(n if isinstance(n, dict) and "up_to" in n else {"pick": n}),
                    AT: at,
                    NOUN: "card",
                    PLURAL: n != 1,
                },
                "to": "charge",
                FALLBACK: True,
            }
        ),
        placed=True,
    )
    g.add(
        "place",
        "to/into/in [<holders> | your/the] <pile_name>",
        lambda holder, pile: {"to": pile, "onto": None if holder is None or holder.get(SELF) else holder},
    )
    g.add(
        "place",
        "to/into/in the <pile_name> of <holder>",
        lambda pile, holder: {"to": pile, "onto": None if holder.get(SELF) else holder},
    )
    g.add("fate", "<pile_verb> <found> [onto/to <holder>]", lambda pile, _, onto: {"to": pile, "onto": onto})
    g.add(
        "step",
        "move~ <cards> to <holder>",
        lambda cards, onto: (
            {"send": cards, "to": cards["in"], "onto": onto}
            if cards.get("in") in ("charge", "cache")
            else None
        ),
    )
    g.add(
        "discarded",
        "<selector>",
        lambda cards: found if is_in_a_zone(found := from_hand(cards, ("skill",))) else None,
    )

    def discharge(count: Any, source: Draft | None, tail: Draft | None) -> Draft | None:
        amount = with_tail(count, tail)
        is_host = (
            source is None
            or source.get(SELF) == "both"
            or (source.get(SELF) == "host" and not source.get(ON_ENEMY))
        )
        return amount and {"discharge": amount, "from": None if is_host else source} | (
            {SAID_HOST: True} if source else {}
        )

    g.add("discharged", "<count_or_a> [card/cards/charge]")
    g.add("discharged", "any number of cards | any amount of charge", {"up_to": 99})
    g.add("step", "discharge~ <discharged> [from <units>] [<tail>]", discharge)
    g.add(
        "step",
        "<units> [must] discharge~ <discharged> [<tail>]",
        lambda source, count, tail: discharge(count, source, tail),
    )
    g.add("spent", "<count> charge/charges")
    g.add("step", "spend~/pay~/remove~ <spent> [from <units>] [<tail>]", discharge)
    g.add(
        "step", "<units> lose~ <spent> [<tail>]", lambda source, count, tail: discharge(count, source, tail)
    )
    g.add(
        "opponent_does",
        "(her owner | she) discharges <discharged> [from her]",
        lambda at, count: [{"discharge": count, "from": her(at), AT: at}],
        placed=True,
    )
    g.add(
        "step",
        "discharge~ all [of her] [charge/cards]",
        lambda at: {"discharge": {"count": "charge", "of": host(at)}, SAID_HOST: True},
        placed=True,
    )
    g.add("step", "[perform~/use~/trigger~ [a]] escalation", {"escalation": True})
    g.add(
        "step",
        "[perform~/use~/trigger~ [a]] cooldown | advance~ your/their cooldown [track] [once | [by] 1 [step]]",
        {"cooldown": True},
    )
    _add_moves(g, style)
