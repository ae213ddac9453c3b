"""Players, zones and noun phrases: what is meant, before it is said how many."""

from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    NOUN,
    PLURAL,
    PRONOUN,
    SIDE,
    BySide,
    Draft,
    Side,
    merged,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import CONTROLLED, DISTINCT, FAMILY, LISTED, MANY, RANDOM, SAID_IN_PLAY
from rules.core.reading.selectors import AMONG, HOW, IN_PLAY, as_filter
from rules.core.reading.style import Style
from rules.core.reading.tokens import literal


def _add_owners(g: Grammar) -> None:
    g.add("opponent", "[your/the] opponent | the enemy [player]", Side.OPPONENT)
    g.table(
        "owner",
        {
            "your [own]": Side.YOU,
            "[your/the/a] opponent 's | [your/the] enemy 's": Side.OPPONENT,
            "their [own] | his or her | that player 's": Side.THEY,
            "their opponent 's": Side.THEIR_OPPONENT,
            "each/either/any player 's | both players ['s]": Side.BOTH,
        },
    )
    g.table("player", {"you": Side.YOU, "<opponent>": Side.OPPONENT, "they | that player": Side.THEY})
    g.add(
        "both_players",
        "each player | both players | all players | you and [your] opponent [each/both]",
        Side.BOTH,
    )


def _add_zones(g: Grammar, style: Style) -> None:
    g.add("zone_owner", "<owner>")
    g.add("zone_owner", "[the] enemy", Side.OPPONENT)
    for name, zone in style.vocabulary.zones.items():
        g.add(
            "pile_name" if zone.pile_of else "zone_name",
            style.patterns("zone", name, literal(zone.words)),
            name,
        )
    g.add(
        "zone",
        "[<zone_owner> | the] <zone_name>",
        lambda side, name: {"in": name, "of": BySide(side or Side.ACTOR, both="any")},
    )
    g.add("zone", "both/each <zone_name>", lambda name: {"in": name, "of": BySide(Side.BOTH, both="any")})
    g.add("zone", "<holders> <pile_name>", lambda of, name: {"in": name, "of": of})
    g.add("zone", "the <pile_name> of <selector>", lambda name, of: {"in": name, "of": of})
    g.add("zone", "[the/your] <pile_name>", lambda name: {"in": name})
    g.add("holders", "<selector> 's", lambda of: of if of.get(DEFINITE) or of.get("pick") == 1 else None)
    g.table("end", {"top": "top", "bottom": "bottom"})

    def from_end(at: int, end: str, count: Any, zone: Draft, tail: Draft | None) -> Draft | None:
        count = with_tail(1 if count is None else count, tail)
        side = {SIDE: zone["of"]} if isinstance(zone.get("of"), BySide) else {}
        return count and {**zone, end: count, AT: at, NOUN: "card", PLURAL: count != 1, **side}

    g.add(
        "end_cards",
        "[the] <end> [<plain_count>] card/cards of/from/in <zone> [<tail>]",
        from_end,
        placed=True,
    )
    g.add(
        "end_cards",
        "(a | <plain_count>) card/cards from/off the <end> of <zone> [<tail>]",
        lambda at, count, end, zone, tail: from_end(at, end, count, zone, tail),
        placed=True,
    )
    g.add(
        "end_cards",
        "<owner> top [<plain_count>] card/cards",
        lambda at, side, count: from_end(
            at, "top", count, {"in": "deck", "of": BySide(side, both="any")}, None
        ),
        placed=True,
    )
    g.add(
        "zone",
        "<zone_owner> entire/whole <zone_name>",
        lambda side, name: {"in": name, "of": BySide(side, both="any")},
    )
    g.add(
        "whole_zone",
        "[the rest of | all of] <zone>",
        lambda at, zone: {
            **zone,
            AT: at,
            NOUN: "card",
            PLURAL: True,
            **({SIDE: zone["of"]} if isinstance(zone.get("of"), BySide) else {}),
        },
        placed=True,
    )


def _either_noun(first: Draft, second: Draft) -> Draft | None:
    names = [
        each
        for noun in (first, second)
        for each in (noun[NOUN] if isinstance(noun[NOUN], list) else [noun[NOUN]])
    ]
    family = {FAMILY: first[FAMILY]} if first.get(FAMILY, 1) == second.get(FAMILY) else {}
    return None if "card" in names else {NOUN: names, PLURAL: second[PLURAL], **family}


def _any_of(first: Draft | None, rest: Draft) -> Draft | None:
    if first is None:
        return None
    options = [first, *(rest["any_of"] if rest.get(LISTED) else [rest])]
    return {"any_of": options, LISTED: True} if all(options) else None


def _both_said(first: Draft, rest: Draft | None) -> Draft | None:
    if not (rest and "counters" in first and "counters" in rest):
        return merged(first, rest)
    counters = merged(first["counters"], rest["counters"])
    return counters and merged({**first, "counters": counters}, without(rest, "counters"))


def _add_noun_phrases(g: Grammar) -> None:
    g.table("noun", {"card": {NOUN: "card", PLURAL: False}, "cards | card 's": {NOUN: "card", PLURAL: True}})
    g.add("noun", "<type_noun>")
    g.add("noun", "<type_noun> 's", lambda noun: None if noun[PLURAL] else noun | {PLURAL: True})
    g.add("noun", "<type_noun> card", lambda noun: noun | {PLURAL: False})
    g.add("noun", "<type_noun> cards", lambda noun: noun | {PLURAL: True})
    g.add(
        "either_noun",
        "<noun> [,] (or | and \\/ or) <noun:2> | <noun> , <either_noun>",
        lambda a, b, rest: _either_noun(a, b or rest),
    )
    g.table(
        "premodifier",
        {
            "other": {"other": True},
            "different": {"other": True, DISTINCT: True},
            "random": {RANDOM: True},
            "enemy/opposing | opponent ['s]": {SIDE: Side.OPPONENT},
            "friendly/allied": {SIDE: Side.YOU},
        },
    )
    g.add("bare_phrase", "<noun>")
    g.add("bare_phrase", "<either_noun>")
    g.add("bare_phrase", "<premodifier> <bare_phrase>", merged)
    g.add(
        "bare_phrase",
        "non <type_noun> <bare_phrase>",
        lambda noun, rest: merged({"not": {"type": noun[NOUN]}}, rest),
    )
    g.add(
        "qualifier",
        "[that] <player> control~/own~ | [that] <player> have~ in play",
        lambda side: {SIDE: side, IN_PLAY: True, CONTROLLED: True},
    )
    g.add(
        "qualifier",
        "on/from <owner> side/board/field [of the board/field]",
        lambda side: {SIDE: side, IN_PLAY: True},
    )
    g.add("qualifier", "[that] <player> have~", lambda side: {SIDE: side})
    g.add("qualifier", "on the field/board | out", {IN_PLAY: True})
    g.add("qualifier", "in play", {IN_PLAY: True, SAID_IN_PLAY: True})
    g.add("qualifier", "on either/each side | on both sides", {SIDE: Side.BOTH, IN_PLAY: True})
    g.add("qualifier", "(in | [back] from) <zone>")
    g.add(
        "qualifier",
        "([from] among/amongst | from) (<several> | <end_cards>)",
        lambda named, end: {AMONG: (named or end) | {MANY: True}},
    )
    g.add("qualifier", "among <earlier>", lambda named: {AMONG: named | {MANY: False, EXACT: True}})
    g.add("qualifier", "from/in it | there", {AMONG: {PRONOUN: "seen"}})
    g.table(
        "done",
        {
            "discarded/milled": "discard",
            "drawn": "draw",
            "revealed": "show",
            "returned/moved/sent/taken/shuffled/searched/found": "send",
        },
    )
    g.add(
        "qualifier",
        "[that were~ | you | they] <done> [this way]",
        lambda how: {AMONG: {PRONOUN: "sent", HOW: how}},
    )
    g.add("qualifiers", "<qualifier> [[and] <qualifiers>]", _both_said)
    g.add("phrase", "<bare_phrase> [<qualifiers>]", merged)
    g.add("a_phrase", "a <phrase>")
    g.add("a_phrase", "another <phrase>", lambda phrase: merged(phrase, {"other": True}))
    g.add("one_like", "<a_phrase>", as_filter)
    g.add("one_like", "\\( <card_like> \\)")
    g.add("card_like", "<one_like>", lambda like: like or None)
    g.add("card_like", "<one_like> ([,] or | ,) <card_like>", _any_of)


def add_to(g: Grammar, style: Style) -> None:
    _add_owners(g)
    _add_zones(g, style)
    _add_noun_phrases(g)
