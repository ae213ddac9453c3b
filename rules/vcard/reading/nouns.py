"""VCard's own ways to name and describe cards, and to count things."""

from rules.core.reading.amounts import that
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    FALLBACK,
    NOUN,
    PLURAL,
    PRONOUN,
    SIDE,
    BySide,
    Draft,
    Side,
    merged,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import OF_NOUN, PROPER
from rules.core.reading.selectors import IN_PLAY, SCOPE, selector_of
from rules.core.reading.style import Style
from rules.vcard.reading.notes import ITS_VT, NEW, POLAR


def _add_places(g: Grammar, style: Style) -> None:
    g.table(
        "spot_of",
        {
            "[on/in] [the] backstage | in/on a backstage spot": "backstage",
            "in/on the active spot/position": "active",
        },
    )
    g.add("state", "<spot_of>", lambda spot: {"spot": spot})
    g.add("state", "on/in <owner> backstage", lambda side: {"spot": "backstage", SIDE: side})
    g.add("state", "in/on <owner> active spot", lambda side: {"spot": "active", SIDE: side})
    g.add("state", "<owner> active [vt]", lambda side: {"spot": "active", SIDE: side})
    g.add("state", "the active [vt]", {"spot": "active"})
    g.add("host", "<related>", lambda vt: vt if vt.get(NOUN) == "VT" else None)
    g.add("had", "<hosted> attached [to it/them]", lambda ally: {"hosts": ally})
    g.add(
        "had",
        "[a/any] ally/allies (attached [to it/them] | on it/them) | [a/any] attached ally/allies",
        {"ally_count_at_least": 1},
    )
    g.add(
        "had",
        "<bound> (ally/allies (attached [to it/them] | on it/them) | attached ally/allies)",
        lambda bound: {"ally_count" + f"_{bound[0]}" * (bound[0] != "exactly"): bound[1]},
    )
    g.add("hosted", "<name>", lambda name: {"allies": "any", "name": name})
    g.add("premodifier", "attached", {SCOPE: "attached"})
    g.add("bare_phrase", "ally attached <clause_end>", {NOUN: "Ally", PLURAL: False, SCOPE: "attached"})
    g.add("premodifier", "discarded", {"in": "discard", "of": BySide(Side.ACTOR)})
    g.table("marked", {"decayed/decaying": "decay", "submerged": "submerge", "bolstered": "bolster"})
    g.add("adjective", "fed", {"food": True})
    g.add("adjective", "burned/burning", {"burned": True})
    g.add("adjective", "neighbouring/neighboring", {"adjacent": True})
    g.add("adjective", "<element_list> element/type", lambda each: {"element": each if each[1:] else each[0]})
    g.add(
        "premodifier",
        "<polarity>",
        lambda half: {
            "spot": {"positive": "active", "negative": "backstage"}[half],
            POLAR: half,
            FALLBACK: True,
        },
    )
    g.table("polarity", {"positive": "positive", "negative": "negative"})
    g.add(
        "predicate",
        "share~ (a | the same) element with <related> | match~ <possessor> element",
        lambda other, owner: {"same_element_as": other or owner},
    )

    def host_of(named: Draft) -> Draft | None:
        return (
            {**named, ITS_VT: True, NOUN: "VT", OF_NOUN: named[NOUN] or "Ally"} if PRONOUN in named else None
        )

    g.add("named", "the vt of <earlier> | <earlier> 's vt | the vt <earlier> (is | was) attached to", host_of)
    g.add(
        "named",
        "the vt of <itself>",
        lambda at, it: {
            **it,
            "cards": None,
            "vts": "it",
            NOUN: "VT",
            AT: at,
            DEFINITE: True,
            EXACT: True,
        },
        placed=True,
    )
    g.add("delay", "after this combat", "after_combat")
    g.add("delay", "at the start/beginning of your next turn [,] before you draw [a card]", "next_turn_start")
    g.add("several", "the vts of <several_earlier>", host_of)
    g.add("bare_phrase", "<name>", lambda name: {NOUN: "card", PLURAL: False, "name": name, PROPER: True})
    g.add("bare_phrase", "<line> vt", lambda line: {NOUN: "VT", PLURAL: False, "line": line})
    g.add("bare_phrase", "<line> vts", lambda line: {NOUN: "VT", PLURAL: True, "line": line})
    g.add("bare_phrase", "<level_rank>", lambda level: {NOUN: "VT", PLURAL: False, "level": level})
    g.add(
        "a_phrase",
        "<name> [<qualifiers>]",
        lambda name, more: merged({NOUN: "card", PLURAL: False, "name": name, PROPER: True}, more),
    )
    g.add(
        "every",
        "both (active vts | actives) | each active vt",
        lambda at: selector_of(
            style, at, {NOUN: "VT", PLURAL: True, "spot": "active", SIDE: Side.BOTH, IN_PLAY: True}
        ),
        placed=True,
    )
    active = {NOUN: "VT", "spot": "active"}
    g.add("bare_phrase", "active", {**active, PLURAL: False})
    g.add("bare_phrase", "actives", {**active, PLURAL: True})
    g.add("bare_phrase", "backstage _", {NOUN: "VT", PLURAL: False, "spot": "backstage"})
    g.add("bare_phrase", "(whole | entire) backstage", {NOUN: "VT", PLURAL: True, "spot": "backstage"})
    g.add(
        "bare_phrase",
        "pl <number> 's",
        lambda level: {NOUN: "VT", PLURAL: True, "level": level} if 8 <= level <= 10 else None,
    )
    g.add("premodifier", "new", {NEW: True, "spot": "active"})
    g.add("premodifier", "back stage", {"spot": "backstage"})
    g.add("premodifier", "strongest", {"highest": "pl"})
    g.add("premodifier", "weakest", {"lowest": "pl"})
    g.add(
        "state",
        "(of | with) (the same | a matching) element as/to <related>",
        lambda other: {"same_element_as": other},
    )
    g.add(
        "every",
        "both <phrase>",
        lambda at, phrase: (
            selector_of(style, at, phrase)
            if phrase[PLURAL] and phrase.keys() & {"adjacent", "next_to"}
            else None
        ),
        placed=True,
    )


def _add_amounts(g: Grammar) -> None:
    g.add("things", "[coin/coins [you]] spent/paid [this way]", lambda at: that(at, "pay"), placed=True)
    g.add("things", "coin/coins [they] lost [this way]", lambda at: that(at, "lose_coins"), placed=True)
    g.add(
        "things",
        "(status [effect/effects] | statuses | burn/burns) removed [this way]",
        lambda at: that(at, "cleanse", "remove"),
        placed=True,
    )
    g.add("things", "coin/coins in <owner> coin pile", lambda side: {"count": "coins", "of": BySide(side)})
    g.add(
        "things",
        "(burn/burns | burned spot/spots) on <owner> side/board [of the board]",
        lambda side: {"count": "burns", "of": BySide(side, both="each_player")},
    )
    g.add(
        "things",
        "empty spot/spots on <owner> side/board [of the board]",
        lambda side: {"count": "empty_spots", "of": BySide(side, both="each_player")},
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_places(g, style)
    _add_amounts(g)
