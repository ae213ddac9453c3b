"""The steps that every game has, and how steps join into clauses and sentences."""

from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.changes import HAS
from rules.core.reading.drafts import (
    AT,
    EXACT,
    FALLBACK,
    FOLLOWS,
    BySide,
    Draft,
    Side,
    Steps,
    as_each_player,
    as_opponent,
    as_quoted,
    as_said_to_both,
    exact,
    merged,
    tables,
    without,
)
from rules.core.reading.events import TESTS, as_pattern
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.selectors import in_play, is_in_a_zone
from rules.core.reading.style import Style

COST = "@cost"
"""On a `try`: it is the ability's cost, if it comes first."""
HEADING = "@heading"
"""It was written as a keyword and a colon, and this is the kind of keyword."""
_TRAILING = "@trailing"
"""The step ended in words that might also be about the step before it."""


def follower(kind: str, steps: Steps, **more: Any) -> Steps:
    return [{FOLLOWS: kind, "do": steps, **more}]


def paid_for(price: Steps, steps: Steps) -> Steps:
    return [{"try": price, "then": steps, COST: True}]


def _priced(style: Style, price: Steps, steps: Steps) -> Steps:
    is_a_price = all(each.keys() & style.prices for each in price)
    is_an_offer = (
        len(price) == 1 and price[0].get("may") and not (price[0].get("then") or price[0].get("else"))
    )
    if is_an_offer and all(each.keys() & style.prices for each in price[0]["may"]):
        return [{**price[0], "then": steps}]
    return [{**paid_for(price, steps)[0], **({} if is_a_price else {EXACT: True})}]


def _timed(steps: Steps, span: Draft | None, uses: Draft | None = None) -> Steps | None:
    timed = [merged(step, span, uses) for step in steps]
    return [without(each, HAS) if span else each for each in timed if each] if all(timed) else None


def _trailing(steps: Steps | None) -> Steps | None:
    return steps and [{**steps[0], _TRAILING: True}, *steps[1:]]


def _and(first: Steps, rest: Steps) -> Steps | None:
    """In "A and B this turn" or "A and B if …", the ending may or may not be about A."""
    ending = rest[0].get(_TRAILING)
    if "@grant" in first[-1] and "@grant" in rest[0] and "to" not in rest[0]:
        return None
    if (
        ending
        and not first[-1].get(_TRAILING)
        and ("if" in rest[0] or "later" in rest[0] or first[-1].keys() & _CAN_LAST)
    ):
        return None
    return [*first, *rest]


_CAN_LAST = frozenset({"pl", "grant", "give", "cannot", "decay", "submerge", "bolster", "disable", "burn"})


def _add_marks(g: Grammar, style: Style) -> None:
    def give(mark: str, count: Any, to: Any, tail: Draft | None, *, is_status: bool = False) -> Draft | None:
        amount = with_tail(1 if count is None else count, tail)
        to = style.status_bearer(to) if is_status and isinstance(to, dict) else to
        return amount and {"give": mark, "to": to, **({"amount": amount} if amount != 1 else {})}

    verbs = "give~/put~/place~/add~/apply/applies/inflict~"
    g.add(
        "step",
        f"{verbs} <count_or_a> <own_counter> to/on/onto <recipient> [<tail>]",
        lambda n, mark, to, tail: give(mark, n, to, tail),
    )
    g.add(
        "step",
        f"{verbs} [a] <own_status> to/on <recipient>",
        lambda mark, to: give(mark, 1, to, None, is_status=True),
    )
    g.add(
        "step",
        "give~ <recipient> <count_or_a> <own_counter> [<tail>]"
        " | <recipient> get~/gain~ <count_or_a> <own_counter> [<tail>]",
        lambda to, n, mark, tail: give(mark, n, to, tail),
    )
    g.add(
        "step",
        "gain~/get~ <count_or_a> <own_counter> [<tail>]",
        lambda n, mark, tail: give(mark, n, BySide(Side.ACTOR), tail),
    )
    g.add(
        "step",
        "(give~ <recipient> | <recipient> get~/gain~) <own_status>",
        lambda to, mark: give(mark, 1, to, None, is_status=True),
    )
    g.add(
        "step",
        "<recipient> (become~/get~ | are~ [now]) <own_marked>",
        lambda to, mark: give(mark, 1, to, None, is_status=True),
    )
    g.add("step", "<status_verb> <recipient>", lambda mark, to: give(mark, 1, to, None, is_status=True))

    def remove(count: Any, mark: str, holder: Any, tail: Draft | None = None) -> Draft | None:
        amount = "all" if count is None else with_tail(count, tail)
        return (
            {"remove": mark, "from": holder, "amount": None if count is None else amount} if amount else None
        )

    verbs = "remove~/discard~/clear~/spend~/pay~"
    g.add("step", f"{verbs} <count_or_a> <counter> from/on <recipient> [<tail>]", remove)
    g.add(
        "step",
        f"{verbs} any number of <counter> from <recipient>",
        lambda mark, holder: remove({"up_to": 99}, mark, holder),
    )
    g.add(
        "step",
        "remove~/clear~/discard~ [all/the] <mark> from/on <recipient>",
        lambda mark, holder: remove(None, mark, holder),
    )
    g.add("step", "remove~ all [of] <possessor> <mark>", lambda holder, mark: remove(None, mark, holder))
    g.add(
        "step",
        "<recipient> lose~ [all] [its/her/their] <mark>",
        lambda holder, mark: remove(None, mark, holder),
    )
    g.add(
        "step", "<recipient> lose~ <count> <counter>", lambda holder, count, mark: remove(count, mark, holder)
    )
    g.add("step", f"{verbs} <count_or_a> <own_counter>", lambda count, mark: remove(count, mark, "this_card"))


def _keyword(keyword: Draft, number: Any, target: Any, steps: Steps | None = None) -> Draft | None:
    takes = keyword["takes"]
    if (
        (number is None) == ("$n" in takes)
        or (target is None) == ("$target" in takes)
        or (steps is None) == ("$steps" in takes)
    ):
        return None
    return {keyword["key"]: True if number is None else number, "to": target, "do": steps}


def _add_simple_steps(g: Grammar, style: Style) -> None:
    _add_marks(g, style)
    g.add(
        "step",
        "choose~/select~/target~/pick~ <selector>",
        lambda cards: None if is_in_a_zone(cards) else {"select": cards},
    )
    g.add(
        "step",
        "roll~ a (die/dice [with <number> sides] | <number> sided die/dice | d <number>)",
        lambda sides: {"roll": sides or 6},
    )
    g.add("step", "flip~/toss~ a coin", {"heads": []})
    g.add("step", "win~ the game/match", {"win": True})
    g.add("step", "<step_keyword> [<number>] [<selector>]", _keyword)
    g.add(
        "step",
        "<step_keyword> <selector> <number> [times] | <step_keyword> <selector> by <number>",
        lambda keyword, to, n: _keyword(keyword, n, to),
    )
    g.add("step", "<by_hand>", lambda text: {"by_hand": text})
    g.add("steps", "[also] <step>", lambda at, step: [{**step, AT: at}], placed=True)
    g.add("steps", "<changed>", lambda at, changes: [{**each, AT: at} for each in changes], placed=True)
    g.add(
        "steps",
        "[give~/gain~/get~] <bonuses>",
        lambda at, changes: [{**each, AT: at} for each in changes],
        placed=True,
    )
    g.add("timed", "<steps>")
    g.add(
        "timed",
        "[<selector>] permanently <changes>",
        lambda at, to, changes: [
            {**each, "until": "forever", AT: at, **({"to": in_play(to)} if to else {})} for each in changes
        ],
        placed=True,
    )
    g.add("timed", "<steps> <span> [<uses>]", lambda steps, span, uses: _trailing(_timed(steps, span, uses)))
    g.add("timed", "<steps> <uses>", lambda steps, uses: _timed(steps, None, uses))
    g.add("timed", "<span> , <steps>", lambda span, steps: _timed(steps, span))
    g.add("simple", "<timed>")
    g.add(
        "simple",
        "you <steps>",
        lambda steps: (
            None
            if "to" in steps[0] and isinstance(steps[0]["to"], BySide) and "give" not in steps[0]
            else _said_of_you(steps)
        ),
    )
    g.add(
        "simple",
        "<steps> <times>",
        lambda steps, times: None if steps[0].keys() & style.take_times else [{"repeat": times, "do": steps}],
    )
    g.add(
        "simple",
        "<steps> (again | 1 more time | a additional time)",
        lambda steps: steps if steps[0].keys() & {"coins", "draw"} else None,
    )
    g.add("simple", "\\( <clauses> \\)")
    g.add(
        "simple",
        '<doer> [must/then] do~ this : " <clauses> "',
        lambda doer, steps: [{doer: as_quoted(steps)}],
    )


def _said_of_you(steps: Steps) -> Steps:
    """It stays the card's player's, even after "your opponent"."""
    return [{**steps[0], "@you": True}, *steps[1:]]


def _by_another(doer: str, steps: Steps) -> Steps | None:
    if any("@you" in each or "@third" in each for each in tables(steps)):
        return None
    if doer == "each_player" and any(
        type(leaf) is BySide and leaf.side in (Side.YOU, Side.OPPONENT)
        for each in tables(steps)
        for leaf in each.values()
    ):
        return None
    return [{doer: as_opponent(steps) if doer == "opponent" else as_each_player(steps), "@third": True}]


def _may(steps: Steps, then: Steps | None = None, otherwise: Steps | None = None) -> Steps | Several:
    first = steps[0]
    if len(steps) == 1 and first.get(COST) and not (then or otherwise):
        return [{"may": first["try"], "then": first["then"]}]
    # Leaving the cards as they lie is one of the orders.
    if len(steps) == 1 and first.get("reorder") in ("top", "either") and not (then or otherwise):
        return Several([steps, [exact({"may": steps})]])
    return [{"may": steps, "then": then, "else": otherwise}]


def _add_clauses(g: Grammar, style: Style) -> None:
    """An open clause takes in all the rest of its sentence."""
    g.add("comma_then", "(, [and] [then] | ; [and] [then] | then | and then) [,]", True)
    g.add("clause", "<simple>")
    g.add("clause", "<simple> (afterwards | as well | too)")
    g.add(
        "clause",
        "<timed> [only] if <conditions>",
        lambda steps, tests: [{"if": tests, "then": steps, _TRAILING: True}],
    )
    g.add(
        "clause",
        "<timed> unless <conditions>",
        lambda steps, tests: [{"if": [{"not": tests}], "then": steps, _TRAILING: True}],
    )
    g.add(
        "clause",
        "<timed> unless <opponent_does>",
        lambda steps, price: [{"unless": price, "do": steps, _TRAILING: True}],
    )
    g.add("clause", "<timed> <delay>", lambda steps, at: [{"later": steps, "at": at, _TRAILING: True}])
    g.add("clauses", "<clause>")
    g.add("clauses", "<clause> <comma_then> <clauses>", lambda first, _, rest: [*first, *rest])
    g.add("clauses", "<clause> and <clauses>", _and)
    g.add("clauses", "<open>")

    g.table(
        "doer", {"<opponent> | they | that player": "opponent", "<both_players> [each] | each": "each_player"}
    )
    g.add(
        "third",
        "you and [your] opponent [each/both] <own_clauses>",
        lambda steps: _by_another("each_player", as_said_to_both(steps)),
    )
    g.add("third", "<doer> [must/then/also] <own_clauses>", _by_another)
    g.add(
        "own_clauses",
        "<timed> [(<comma_then> | and) <conjugated> <own_clauses>]",
        lambda first, _, __, rest: [*first, *(rest or ())],
    )
    g.add("own_clauses", "may/can <may_steps>", lambda offer: offer)
    g.longest.add("third")
    g.add("clause", "<third>")
    g.add("opponent_does", "<opponent> <timed> | they <timed>", lambda _, steps: as_opponent(steps))
    g.add("opponent_does", '<opponent> do~ this : " <clauses> "', lambda _, steps: as_quoted(steps))

    g.add(
        "may_steps",
        "[choose to | have this happen :] <clauses> [;/, if you do , <clauses:2>] [;/, if you do not ,"
        " <clauses:3>]",
        _may,
    )
    g.add("open", "[you] may/can <may_steps>")
    g.add(
        "open",
        "if <conditions> ,/then [then] <clauses> [;/, otherwise/else [,] <clauses:2>]",
        lambda tests, then, otherwise: [{"if": tests, "then": then, "else": otherwise}],
    )
    g.add(
        "open",
        "unless <conditions> , <clauses>",
        lambda tests, then: [{"if": [{"not": tests}], "then": then}],
    )
    g.add("open", "unless <opponent_does> , <clauses>", lambda price, steps: [{"unless": price, "do": steps}])
    g.add(
        "open",
        "if you can , <clauses> [; if you do , <clauses:2>] [; if you cannot , <clauses:3>]",
        lambda steps, then, otherwise: [{"try": steps, "then": then, "else": otherwise}],
    )
    g.add("open", "<price> to <clauses>", paid_for)
    g.add(
        "price",
        "<timed> [and <price>]",
        lambda first, rest: [*first, *(rest or ())] if first[0].keys() & style.prices else None,
    )
    g.add("open", "<delay> ,/: <clauses>", lambda at, steps: [{"later": steps, "at": at}])
    g.add("open", "for <selector> , <clauses>", _for_each)
    g.add(
        "open",
        "<tail> , <clauses>",
        lambda tail, steps: (
            None if _is_of_pieces(tail) else (n := with_tail(1, tail)) and [{"repeat": n, "do": steps}]
        ),
    )
    g.add(
        "open",
        "do~ this/that <times> [<tail>] : <clauses>",
        lambda n, tail, steps: (n := with_tail(n, tail)) and [{"repeat": n, "do": steps}],
    )
    g.add("open", "flip~ a coin : <faces>", lambda faces: [faces])
    g.add("face", "(on/if [it is] <coin> [,/:] | <coin> :) <clauses>", lambda face, steps: {face: steps})
    g.table("coin", {"heads": "heads", "tails": "tails"})
    g.add("faces", "<face> [;/, <face:2>]", merged)
    g.add(
        "open",
        "<steps> [<span>] [<uses>] ; instead , <clauses>",
        lambda steps, span, uses, instead: _timed(steps, span, merged(uses, {"instead": instead})),
    )
    _add_choices(g)
    _add_passing_triggers(g)


def _is_of_pieces(tail: Draft) -> bool:
    counted = tail.get("count")
    return isinstance(counted, dict) and not (
        is_in_a_zone(counted) or "did" in counted or tail.keys() & {"every", "most", "different"}
    )


def _for_each(pieces: Draft, steps: Steps) -> Steps | None:
    return None if is_in_a_zone(pieces) else [{"for_each": pieces, "do": steps}]


def _add_choices(g: Grammar) -> None:
    g.add("mode", "<simple>")
    g.add("mode", "<third>")
    g.add(
        "modes",
        "<mode> [,/;] or <mode:2> | <mode> [,/;] [or] <modes>",
        lambda first, last, rest: [first, *(rest or [last])],
    )
    g.add("open", "[either] <modes>", lambda modes: [{"choose": modes}])
    g.add(
        "long_modes",
        "[•] <clauses> (. • | • | [,/./;] or [•]) (<clauses:2> | <long_modes>)",
        lambda first, last, rest: [first, *(rest or [last])],
    )
    g.add(
        "open",
        "choose~ <number> [of the following] :/. (<modes> | <long_modes>)",
        lambda pick, modes, long: (
            None
            if long and any("choose" in mode[0] or "choose" in mode[-1] for mode in long)
            else [{"choose": modes or long, "pick": pick if pick != 1 else None}]
        ),
    )


def _add_passing_triggers(g: Grammar) -> None:
    def whenever(span: Draft | None, event: Draft, uses: Draft | None, steps: Steps) -> Steps | None:
        return (
            [{**as_pattern(event, "whenever"), **(span or {}), **(uses or {}), "do": steps}]
            if (span or uses) and TESTS not in event
            else None
        )

    g.add("open", "[<span> ,] <trigger> [<uses>] , <clauses>", whenever)
    g.add(
        "open", "<trigger> <span> , <clauses>", lambda event, span, steps: whenever(span, event, None, steps)
    )
    g.add(
        "open",
        "the next time <event> [<span>] , <clauses>",
        lambda event, span, steps: whenever(span, event, {"uses": 1}, steps),
    )


def _closes(family: str | None, following: Draft) -> bool:
    """A heading ends at the next one of its kind, and a delay at any."""
    other = following.get(HEADING)
    return other in ("test", "delay") and family in (other, "delay")


def under_heading(family: str, step: Draft, steps: Steps) -> Steps | None:
    return None if any(_closes(family, each) for each in steps[1:]) else [{**step, HEADING: family}]


def _add_sentences(g: Grammar, style: Style) -> None:
    """A heading, such as a keyword and its colon, takes in all the rest of the ability."""
    g.add("sentence", "[then/also/afterwards/additionally [,]] <clauses>")
    for kind, opening in {
        "agreed": "if you do/did [so]",
        "declined": "if you do/did not",
        "unable": "if you/she/it cannot",
        "they_agreed": "if they/<opponent> do~ [so]".replace("they/<opponent>", "(they | your opponent)"),
        "they_declined": "if (they | your opponent) do~ not",
        "otherwise": "otherwise/else | if not",
    }.items():
        g.add(
            "sentence",
            f"(({opening}) [,/:] | \\( ({opening}) \\) :) <clauses>",
            lambda steps, kind=kind: follower(kind, steps),
        )
    g.add("sentence", "<faces>", lambda faces: follower("faces", [], faces=faces))
    g.add("replacement", "<clauses>")
    g.add(
        "sentence",
        "<test> (<replacement> instead | instead [,] <replacement>)",
        lambda tests, steps: follower("instead", steps, tests=tests),
    )
    g.add(
        "sentence",
        "<replacement> instead if <conditions>",
        lambda steps, tests: follower("instead", steps, tests=tests),
    )
    g.add("test", "if <conditions> ,")
    g.add("test", "<keyword_test> :", lambda test: [test])
    g.add("block", "<sentence> [. <block>]", lambda first, rest: [*first, *(rest or ())])
    g.add(
        "block",
        "<closed_sentence> <block>",
        lambda first, rest: [*first, {**rest[0], FALLBACK: True}, *rest[1:]],
    )
    g.add("closed_sentence", "<timed>")
    g.add("block", "<headed>")
    g.add("block", "<clause> (<comma_then> | and) <headed>", lambda first, _, rest: [*first, *rest])
    g.add(
        "block",
        "if <conditions> , [<clauses> (<comma_then> | and)] <headed>",
        lambda tests, first, _, rest: [{"if": tests, "then": [*(first or ()), *rest]}],
    )
    g.add(
        "headed",
        "<keyword_test> :/./, <block>",
        lambda test, steps: under_heading("test", {"if": [test], "then": steps}, steps),
    )
    g.add(
        "block",
        "<headed> . <block>",
        lambda first, rest: [*first, *rest] if _closes(first[0].get(HEADING), rest[0]) else None,
    )
    g.add("keyword_test", "<condition_keyword>")
    g.add("headed", "if <conditions> : <block>", lambda tests, steps: [{"if": tests, "then": steps}])
    g.add("headed", "<clauses> : <block>", partial(_priced, style))
    g.add(
        "headed",
        "<step_keyword> [<number>] [<selector>] : <block>",
        lambda keyword, n, to, steps: (step := _keyword(keyword, n, to, steps)) and [step],
    )
    g.add(
        "open",
        "<step_keyword> [<number>] [<selector>] : <clauses>",
        lambda keyword, n, to, steps: (step := exact(_keyword(keyword, n, to, steps))) and [step],
    )
    g.add("condition_keyword", "<test_keyword> [<number>]", lambda keyword, n: _keyword(keyword, n, None))


def add_to(g: Grammar, style: Style) -> None:
    _add_simple_steps(g, style)
    _add_clauses(g, style)
    _add_sentences(g, style)
