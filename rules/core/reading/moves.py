"""Steps that draw, move and show cards."""

from functools import partial
from typing import Any

from rules.core.reading.amounts import that, with_tail
from rules.core.reading.drafts import (
    AT,
    EXACT,
    FALLBACK,
    NOUN,
    PLACELESS,
    PLURAL,
    PRONOUN,
    SIDE,
    BySide,
    Draft,
    Side,
    exact,
    merged,
    without,
)
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.notes import DRAWN, LISTED, REORDERED, SHOWN, TARGETED, THEIR, UNPLACED
from rules.core.reading.selectors import ANY, UNSAID, as_filter, assuming, is_in_a_zone, picks
from rules.core.reading.style import Style
from rules.core.reading.tokens import literal

TO_SIDE = "@to_side"
"""Whose zone the text sends them to. A card can only go to its owner's."""
_OWN_DECK = {"in": "deck", "of": BySide(Side.ACTOR, both="any")}


def from_hand(selector: Draft, types_in_hand: tuple[str, ...] = ()) -> Draft:
    """For a verb that takes cards from the hand, unless it is told of another place."""
    if UNSAID not in selector or not (PLACELESS in selector or selector.get("type") in types_in_hand):
        return selector
    return without(selector, UNSAID, PLACELESS, selector[UNSAID]) | {
        "in": "hand",
        SIDE: BySide(Side.ACTOR),
        UNPLACED: True,
    }


def sent(style: Style, cards: Draft, place: Draft, reveal: Any = None) -> Draft:
    side = place.get(TO_SIDE)
    if UNSAID in cards:
        cards = {UNPLACED: True, **cards}
    if side and side.side is not Side.BOTH and PLACELESS not in cards:
        cards = assuming(cards, side.side, style)
    zone = style.vocabulary.zones.get(cards.get("in", ""))
    if (
        zone
        and not zone.owner_sees
        and "pick" in cards
        and {key for key in cards if key[0] != "@"} <= {"in", "of", "pick"}
    ):
        # Nobody picks among cards that they cannot see, and a search would say so.
        cards = {**without(cards, "pick"), "top": cards["pick"]} | (
            {EXACT: True} if zone.name == "deck" else {}
        )
    return {"send": cards, **place, **({"reveal": True} if reveal else {})}


def _add_places(g: Grammar, style: Style) -> None:
    g.add("home", "<zone_owner>", lambda side: {TO_SIDE: BySide(side, both="any"), THEIR: side is Side.THEY})
    g.add("home", "its/their/her owner/owners ['s] | the", {})
    deck, hand = style.patterns("zone", "deck", "deck"), style.patterns("zone", "hand", "hand/hands")
    for name, pattern in {
        "hand": f"to/into/in [<home>] {hand}",
        "deck": f"to/into/in [<home>] {deck}",
        "deck_top": f"on/to/onto/at [the] top [of [<home>] {deck}]",
        "deck_bottom": f"on/to/onto/at [the] bottom [of [<home>] {deck}] | under/underneath [<home>] {deck}",
    }.items():
        g.add("place", pattern, lambda home, name=name: {"to": name, **(home or {})})
    for name, place in style.vocabulary.places.items():
        if place.zone.name not in ("hand", "deck") and not place.zone.pile_of:
            zone = style.patterns("zone", place.zone.name, literal(place.zone.words))
            g.add(
                "place", f"to/into/in [<home>] {zone}", lambda home, name=name: {"to": name, **(home or {})}
            )


def _search(style: Style, at: int, zone: Draft, wanted: Draft, fate: Draft | None) -> Any:
    cards = {**zone, **wanted, AT: at, NOUN: "card", PLURAL: wanted.get("pick") != 1, SIDE: zone.get("of")}
    fate = fate or {}
    if "put_into_play" in fate:
        return {**fate, "put_into_play": cards}
    step = {"send": cards, "to": "hand", **without(fate, SHOWN)}
    shown, filtered = fate.get(SHOWN, style.searches_reveal), wanted.keys() - {"pick", "up_to", LISTED}
    if filtered and fate.get(SHOWN) is False:
        return exact(step)
    if filtered or style.vocabulary.places[step["to"]].zone.public:
        return Several([step, exact({**step, "reveal": True})])
    return {**step, "reveal": shown or None}


def _usual(meaning: Any) -> Draft:
    return dict(meaning[0] if isinstance(meaning, Several) else meaning)


def _add_search(g: Grammar, style: Style) -> None:
    def wanted(count: Draft, phrase: Draft, tail: Draft | None) -> Draft | None:
        ((key, number),) = without(count, ANY, TARGETED).items()
        like, number = as_filter(phrase), number if number == "any" else with_tail(number, tail)
        return None if like is None or number is None or "other" in like else {**like, key: number}

    g.add("wanted", "<how_many> <phrase> [<tail>]", wanted)
    g.add("wanted", "<card_like>", lambda like: {**like, "pick": 1})
    g.add("found", "it/them/her | that card | those cards", True)
    g.add("then", ",/./; [and/then] [then] | and [then] | then", True)
    g.add("showing", "<then> reveal~/show~ <found> [to your opponent] | , revealed", {SHOWN: True})
    g.add("showing", "[,] without revealing it/them", {SHOWN: False})
    g.add("fate", "put~/add~/place~/send~/return~/shuffle~ <found> <place>", lambda _, place: place)
    g.add("fate", "take~/draw~ <found>", {})
    g.add("fate", "discard~ <found>", {"to": style.vocabulary.discard_place})
    g.add(
        "fates",
        "<showing> [<then> <fate>] | <then> <fate> [<showing>]",
        lambda shown, _, fate: merged(shown, fate),
    )
    g.add("shuffling", "<then> shuffle~ [<zone> | it] [after/afterwards/afterward] <clause_end>", True)
    g.add(
        "search",
        "((search~ [through] | look~ through) <zone>"
        " | search~) for <wanted> [[<shuffling>] <fates>] [<deck_shuffling>]",
        lambda at, zone, wanted, _, fate, __: _search(style, at, zone or _OWN_DECK, wanted, fate),
        placed=True,
    )
    g.longest.add("search")
    g.add("deck_shuffling", "<then> shuffle~ (<zone> | it) [after/afterwards/afterward]", True)
    # A bare "shuffle" may begin the next step.
    g.add("step", "<search> [<then> shuffle~ [after/afterwards/afterward]]", lambda search, _: search)

    def then_moved(at: int, zone: Draft, wanted: Draft, rest: list[Draft]) -> list[Draft] | None:
        """Duelhall's own words for a search into the hand, and a second move from there."""
        search = {**_usual(_search(style, at, zone, wanted, None)), AT: at, EXACT: True}
        return (
            [search, *rest]
            if PRONOUN in (rest[0].get("send") or rest[0].get("put_into_play") or ())
            else None
        )

    g.add("block", "search~ <zone> for <wanted> . <block>", then_moved, placed=True)
    g.add("clauses", "search~ <zone> for <wanted> , then <clauses>", then_moved, placed=True)
    g.add(
        "steps",
        "search~ <zone> for <wanted> and <wanted:2> [<shuffling>] [<fates>] [<shuffling:2>]",
        lambda at, zone, first, second, _, fate, __: [
            {**_usual(_search(style, at, zone, each, fate)), AT: at} for each in (first, second)
        ],
        placed=True,
    )


def _picked_for(style: Style, cards: Draft, fate: Draft) -> Draft | None:
    """Not of cards in play. If it does not say where they are, a game may find them among those seen."""
    if UNSAID in cards and picks(cards):
        cards = {**cards, PLACELESS: True, UNPLACED: True}
    elif not is_in_a_zone(cards):
        return None
    return (
        {**fate, "put_into_play": cards}
        if "put_into_play" in fate
        else sent(style, cards, {"to": "hand", **fate})
    )


def _reorder(cards: Draft, end: str) -> Draft | None:
    """The pronoun stays, to be checked."""
    return (
        {"reorder": end, REORDERED: {**cards, PRONOUN: "seen"}}
        if PRONOUN in cards and "pick" not in cards and "up_to" not in cards
        else None
    )


def add_to(g: Grammar, style: Style) -> None:
    send, discard = partial(sent, style), {"to": style.vocabulary.discard_place}
    _add_places(g, style)
    _add_search(g, style)

    def draw(at: int, count: Any, tail: Draft | None = None) -> Draft | None:
        count = with_tail(count, tail)
        return count and {
            "draw": count,
            DRAWN: {AT: at, NOUN: "card", PLURAL: count != 1, SIDE: BySide(Side.ACTOR)},
        }

    g.add(
        "step",
        "draw~ <count_or_a> [more/additional/extra] [card/cards] [from your/their deck] [<tail>]",
        draw,
        placed=True,
    )
    g.add("step", "draw~ [a number of] cards <equal_to>", draw, placed=True)
    g.add(
        "step",
        "draw~ [cards] until (you/they have <number> [card/cards] in [your/their] hand"
        " | you/they have <number> cards | your/their hand has <number> cards)",
        lambda at, size: draw(at, {"count": "hand", "short_of": size}),
        placed=True,
    )
    g.add(
        "step",
        "discard~ [cards] down to <number> [card/cards] [in hand]"
        " | discard~ [cards] until you/they have <number> [card/cards] [in [your/their] hand]",
        lambda at, size: send(
            {
                "in": "hand",
                "of": BySide(Side.ACTOR),
                "pick": {"count": "hand", "beyond": size},
                AT: at,
                NOUN: "card",
                PLURAL: True,
            },
            discard,
        ),
        placed=True,
    )
    g.add("cards", "<selector>")
    g.add("cards", "<whole_zone>")
    g.add("revealed", ", revealed", True)
    g.add("step", "put~/place~/add~/take~ <cards> [back] <place> [<revealed>]", send)
    g.add(
        "step",
        "move~/send~/return~/bounce~ <cards> [back] <place> [<revealed>]",
        lambda cards, *rest: send({**cards, UNPLACED: "returned"} if UNSAID in cards else cards, *rest),
    )
    g.add(
        "step",
        "keep~ <selector>",
        lambda cards: (
            send(cards, {"to": "hand", TO_SIDE: BySide(Side.ACTOR)})
            if PRONOUN in cards and picks(cards)
            else None
        ),
    )
    g.add(
        "step",
        "take~ <selector>",
        lambda cards: _picked_for(style, cards, {TO_SIDE: BySide(Side.ACTOR)}) if UNSAID in cards else None,
    )
    g.add("step", "mill~ <end_cards>", lambda cards: send(cards, discard))
    g.add(
        "step",
        "shuffle~ <cards> [back] <place> [<revealed>]",
        lambda cards, place, shown: send(cards, place, shown) if place["to"] == "deck" else None,
    )
    g.add(
        "step",
        "shuffle~ <selector> (back [in] | in)",
        lambda cards: send(cards, {"to": "deck"}) if PRONOUN in cards else None,
    )
    g.add(
        "step",
        "take~/recover~/retrieve~/get~/grab~ [back] <selector>",
        lambda cards: (
            send(cards, {"to": "hand", TO_SIDE: BySide(Side.ACTOR)}) | {FALLBACK: True}
            if cards.keys() & {"in", PRONOUN}
            else None
        ),
    )
    g.add(
        "step",
        "take~ <selector> and put~/place~/add~ it/them <place>",
        lambda cards, place: send(cards, place) if "in" in cards else None,
    )
    g.add("step", "discard~ <discarded> [<revealed>]", lambda cards, shown: send(cards, discard, shown))
    g.add(
        "step",
        "choose~ and discard~ <discarded> | choose~ <discarded> to discard",
        lambda cards: send(cards, discard),
    )
    g.add(
        "step",
        "choose~/pick~/select~ <selector> (and | ,/. [and/then] | _) [they | [your] opponent] <fate>",
        partial(_picked_for, style),
    )
    g.add(
        "step",
        "reveal~ <selector> (and | , [and/then]) <fate>",
        lambda cards, fate: _picked_for(style, cards, {**fate, "reveal": True}) if UNSAID in cards else None,
    )
    g.add("discarded", "<whole_zone>")
    g.add("step", "look~ at <cards>", lambda cards: {"look_at": cards})
    g.add("step", "reveal~/show~ <cards> [to your opponent]", lambda cards: {"show": cards})
    g.table("order", {"in any order | in the order of your choice | in any order you like/choose/want": True})
    g.table("either_end", {"on/to/at [the] top or [on/at] [the] bottom [of [<home>] deck]": "either"})
    g.add(
        "step",
        "put~/place~/return~ <selector> [back] <either_end> [[,] <order>]",
        lambda cards, end, _: _reorder(cards, end),
    )
    g.add(
        "step",
        "put~/place~/return~ <selector> back [<order>]",
        lambda cards, order: _reorder(cards, "top") if order or not cards[PLURAL] else None,
    )
    g.add("step", "rearrange~/reorder~ <selector> [<order>]", lambda cards, _: _reorder(cards, "top"))
    g.add(
        "step",
        "put~/place~/return~ <selector> [back] <place> [,] <order>",
        lambda cards, place, _: _reorder(cards, place["to"][5:]) if place["to"][:5] == "deck_" else None,
    )
    g.add("step", "put~ <selector> back on the <end>", lambda cards, end: exact(_reorder(cards, end)))
    g.add("step", "shuffle~ <owner> deck", lambda side: {"shuffle": BySide(side, both="any")})
    g.add(
        "step",
        "draw~ [cards] until you/they have (as many [cards]"
        " | the same number [of cards]) [in hand] as <player>",
        lambda at, side: draw(at, {"count": "hand", "short_of": {"count": "hand", "of": BySide(side)}}),
        placed=True,
    )
    g.add("step", "draw~ that many [cards] <capped>", lambda at, cap: draw(at, that(at) | cap), placed=True)
    g.add(
        "step",
        "draw~ that many [cards] plus <number>",
        lambda at, more: draw(at, that(at) | {"plus": more}),
        placed=True,
    )
    g.add(
        "steps",
        "put~/place~/add~/return~ <cards> <place> (, [and] | and) <cards:2> <place:2>",
        lambda at, first, here, second, there: [
            {**send(*each), AT: at} for each in ((first, here), (second, there))
        ],
        placed=True,
    )
    g.add(
        "steps",
        "put~/place~/add~/return~ <cards> <place> (, [and] | and) <selector> [back] <place:2> [,] <order>",
        lambda at, first, here, rest, there, _: (
            [{**send(first, here), AT: at}, {**ordered, AT: at}]
            if there["to"][:5] == "deck_" and (ordered := _reorder(rest, there["to"][5:]))
            else None
        ),
        placed=True,
    )
    g.add(
        "step",
        "draw~ <end_cards>",
        lambda cards: send(cards, {"to": "hand", TO_SIDE: BySide(Side.ACTOR)}) if "bottom" in cards else None,
    )
    g.add(
        "timed",
        "<steps> <then> (put~ (the rest | the others) back | leave~ (the rest"
        " | the others) [on top]) [in the same order]",
        lambda steps, _: steps if PRONOUN in steps[-1].get("send", ()) else None,
    )
    g.add(
        "open",
        "[you] may/can (leave~/keep~ it [there | on top] | put it back) or <clauses>",
        lambda steps: [{"may": steps}],
    )
