"""VCard's own conditions."""

from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    NAMED,
    NOUN,
    PLURAL,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    without,
)
from rules.core.reading.events import EVENT, TESTS
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import as_filter
from rules.vcard.reading.notes import NEEDS_EVENT


def _points(side: Side, comparison: str) -> Draft:
    return {
        "count": "points",
        "of": BySide(side),
        comparison: {"count": "points", "of": BySide(side, "enemy", "own")},
    }


def _at_least_so_many(side: Side, count: int, name: str) -> Draft | None:
    """With more Coins, a player still has that many. Nobody can have more than 2 points."""
    is_clear = name == "coins" or (name, count) == ("points", 2)
    return {"count": name, "of": BySide(side), "at_least": count} if is_clear and count else None


def _its_vt_is(at: int, like: Draft) -> Draft:
    host = {
        "vts": "this",
        AT: at,
        NOUN: "VT",
        PLURAL: False,
        SELF: "host",
        DEFINITE: True,
        SIDE: BySide(Side.YOU),
    }
    return {"exists": {**host, **like, NAMED: host}}


def _than_the_other_active(vt: Draft, comparison: str) -> Draft | None:
    side = vt.get(SIDE)
    if vt.get("spot") != "active" or not isinstance(side, BySide) or not vt.get(DEFINITE):
        return None
    other = {"vts": BySide(side.side, "enemy", "own"), "spot": "active"}
    return {"exists": {**vt, f"pl_{comparison}": {"count": "pl", "of": other}, NAMED: vt}}


def _tide_begins(tide: str) -> Draft:
    first_turn = {"count": "turn", "exactly": 1 if tide == "low" else 4}
    return {EVENT: "turn_start", "by": "own", TESTS: [first_turn]}


def _all_of_an_element(side: Side, element: str) -> Draft:
    vts = {"vts": BySide(side)}
    return {"all_of": [{"exists": vts}, {"not": {"exists": {**vts, "not": {"element": element}}}}]}


def add_to(g: Grammar) -> None:
    for keyword in ("jolt", "circuit", "chain"):
        g.add("condition_keyword", keyword, {keyword: True})
    g.table(
        "ash_of", {"self/you/me | \\( self \\)": "own", "opponent ['s] | \\( opponent ['s] \\)": "opponent"}
    )
    g.add(
        "condition_keyword",
        "ash (<ash_of> <number> | <number> [<ash_of>])",
        lambda of, n: {"ash": n, "of": of if of != "own" else None},
    )
    g.add(
        "condition",
        "(this is | it is) the first card [that] you (play | played | have played) (this | in a) turn",
        {"jolt": True},
    )
    g.add(
        "condition",
        "you have/control [both] a positive [vt] and [a] negative (vt | [vt] (on the board | in play))",
        {"circuit": True},
    )
    g.add(
        "condition",
        "<named> is in a chain",
        lambda vt: {"chain": True} if vt.get(SELF) in ("both", "host") else None,
    )
    g.table("tide", {"low tide": "low", "high tide": "high"})
    g.add("condition", "(it is | its | you are in/at) <tide> | <tide> _", lambda tide: {"tide": tide})
    g.add("while", "during/at/in <tide>", lambda tide: [{"tide": tide}])
    g.table("outcome", {"won": ("won", "lost"), "lost": ("lost", "won"), "tied": ("tied", "tied")})
    g.add(
        "condition",
        "<player> <outcome> [the] last/previous combat/round",
        lambda side, outcome: {"last_combat": BySide(side, *outcome)},
    )
    g.add("condition", "you went first this round", {"went_first": True})
    g.add("condition", "you went second this round", {"not": {"went_first": True}})
    g.add("condition", "<player> are~ ahead/winning (on/in points)", lambda side: _points(side, "above"))
    g.add("condition", "<player> are~ behind/losing (on/in points)", lambda side: _points(side, "below"))
    g.add(
        "condition",
        "<owner> coin pile (is | has) <bound> [coin/coins]",
        lambda side, bound: {"count": "coins", "of": BySide(side), bound[0]: bound[1]},
    )
    g.add(
        "condition",
        "<named> is <polarity>",
        lambda vt, half: {"polarity": half} if vt.get(SELF) in ("both", "host") else None,
    )
    g.add(
        "turn_of_six",
        "your/the <ordinal> turn [of the/this round] | turn <number>",
        lambda place, number: {"count": "turn", "exactly": place or number},
    )
    g.add("condition", "it is <turn_of_six> | this is <turn_of_six>")
    g.add("while", "on/during <turn_of_six>", lambda test: [test])
    g.add("condition", "<player> are~ winning/ahead", lambda side: _points(side, "above"))
    g.add("condition", "<player> are~ losing/behind", lambda side: _points(side, "below"))
    g.add(
        "condition",
        "<owner> active spot is burned | <owner> active spot has [a] burn",
        lambda at, side: {
            "exists": {
                "vts": BySide(side),
                "spot": "active",
                "burned": True,
                AT: at,
                NOUN: "VT",
                PLURAL: False,
                DEFINITE: True,
                SIDE: BySide(side),
            }
        },
        placed=True,
    )
    g.add(
        "condition",
        "<owner> backstage is full",
        lambda side: {"count": {"vts": BySide(side), "spot": "backstage"}, "at_least": 4},
    )
    g.add(
        "condition",
        "<owner> backstage is empty",
        lambda side: {"not": {"exists": {"vts": BySide(side), "spot": "backstage"}}},
    )
    g.add(
        "condition",
        "(its | this mascot 's) partner is <being>",
        lambda at, said: (
            (
                (like := as_filter({NOUN: "card", PLURAL: False, **without(said, SIDE)})) is not None
                and said.get(SIDE, Side.YOU) is Side.YOU
                and {
                    "exists": {
                        "vts": "own",
                        "partner_of": {"cards": "this"},
                        **like,
                        AT: at,
                        NOUN: "VT",
                        PLURAL: False,
                        DEFINITE: True,
                    }
                }
            )
            or None
        ),
        placed=True,
    )
    g.add("test", "<tide> :/,/_", lambda tide: [{"tide": tide}])
    g.add("condition", "<has> <number> <held>", _at_least_so_many)
    g.add(
        "condition",
        "<has> 4 backstage vts",
        lambda side: {"count": {"vts": BySide(side), "spot": "backstage"}, "at_least": 4},
    )
    g.add(
        "condition",
        "<has> a full backstage",
        lambda side: {"count": {"vts": BySide(side), "spot": "backstage"}, "at_least": 4},
    )
    g.add(
        "condition",
        "<has> a empty/open backstage spot",
        lambda side: {"count": {"vts": BySide(side), "spot": "backstage"}, "at_most": 3},
    )
    g.add("condition", "attached to <card_like>", _its_vt_is, placed=True)
    g.add("condition", "active _", lambda at: _its_vt_is(at, {"spot": "active"}), placed=True)
    g.add("condition", "<spot_of>", lambda at, spot: _its_vt_is(at, {"spot": spot}), placed=True)
    g.add("condition", "in/on active spot", lambda at: _its_vt_is(at, {"spot": "active"}), placed=True)
    g.add(
        "open",
        "during/at/in <tide> ,/_ <clauses>",
        lambda tide, steps: [{"if": [{"tide": tide}], "then": steps}],
    )
    g.add(
        "condition",
        "<group> (have~ [a] <more_or_less> pl | 's pl is <more_or_less>) than yours/theirs",
        _than_the_other_active,
    )
    g.add(
        "trigger",
        "at the start/beginning of <tide> | when/whenever (<tide> begins/starts | it becomes <tide>)",
        _tide_begins,
    )
    g.add(
        "condition",
        "[it is] placed/played next/adjacent to a (matching element | vt of the same element)",
        {"chain": True},
    )
    g.add("partner", "<named> 's (partner [mascot/vt] | mascot)", lambda card: card if SELF in card else None)
    g.add("partner", "its partner [mascot/vt]", {"cards": "this"})
    g.add(
        "condition",
        "<partner> is in play | you have/control <partner> [in play]",
        lambda card: {"exists": {"cards": BySide(Side.YOU), "partner_of": card}},
    )
    g.add("wanted", "<partner>", lambda card: {"partner_of": card, "pick": 1})
    g.add(
        "condition",
        "(this | it) is not the first card you (play | played | have played) this turn",
        {"not": {"jolt": True}},
    )
    g.add(
        "condition",
        "<player> <outcome> [the] combat",
        lambda side, outcome: {"last_combat": BySide(side, *outcome)},
    )
    g.add(
        "condition",
        "<player> <outcome>",
        lambda side, outcome: {"last_combat": BySide(side, *outcome), NEEDS_EVENT: "after_combat"},
    )
    g.add(
        "condition",
        "<has> [a/the] elemental advantage",
        lambda side: {"exists": {"vts": BySide(side), "spot": "active", "advantage": True}},
    )
    g.add(
        "condition", "<player> (only have~/control~ | have~/control~ only) <element> vts", _all_of_an_element
    )
