"""How steps join into clauses: conditions, offers, choices and what another player does."""

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import (
    WORD,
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
)
from rules.core.reading.events import TESTS, as_pattern
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.notes import GRANT, OF_ANOTHER, OF_YOU, QUOTED
from rules.core.reading.selectors import is_in_a_zone
from rules.core.reading.steps import COST, TRAILING, lasting_for, paid_for
from rules.core.reading.style import Style

_SPLICED = "@spliced"
"""On an `if`: only a comma comes before it."""
_DOER = "@doer"
"""It is "they", so the text must name the opponent."""
_CAN_LAST = frozenset({"pl", "grant", "give", "cannot", "decay", "submerge", "bolster", "disable", "burn"})


def _and(first: Steps, rest: Steps) -> Steps | None:
    """In "A and B this turn" or "A and B if …", the ending may or may not be about A."""
    ending = rest[0].get(TRAILING)
    if GRANT in first[-1] and GRANT in rest[0] and "to" not in rest[0]:
        return None
    if (
        ending
        and not first[-1].get(TRAILING)
        and ("if" in rest[0] or "later" in rest[0] or first[-1].keys() & _CAN_LAST)
    ):
        return None
    return [*first, *rest]


def _then(first: Steps, joint: str, rest: Steps) -> Steps:
    is_spliced = joint == "," and "if" in rest[0] and TRAILING not in rest[0]
    return [*first, {**rest[0], _SPLICED: True}, *rest[1:]] if is_spliced else [*first, *rest]


def _if(tests: list[Draft], then: Steps, otherwise: Steps | None) -> Steps | None:
    """In "if A, this, if B, that", the second test may or may not be within the first."""
    *steps, last = then
    if _SPLICED not in last:
        return [{"if": tests, "then": then, "else": otherwise}]
    one, other = tests[0], last["if"][0]
    exclusive = len(tests) == 1 and len(one) == 1 and one.keys() == other.keys() and one != other
    if otherwise or not exclusive or not all(isinstance(each, str) for each in one.values()):
        return None
    return [{"if": tests, "then": steps}, last]


def _by_another(doer: str, steps: Steps) -> Steps | None:
    if any(OF_YOU in each or OF_ANOTHER in each for each in tables(steps)):
        return None
    if any(each.get(WORD) == "each" or (GRANT in each and "to" not in each) for each in tables(steps)):
        # In "they each get …" and "they gain +1 …", "they" are cards.
        return None
    if doer == "each_player" and any(
        type(leaf) is BySide and leaf.side in (Side.YOU, Side.OPPONENT)
        for each in tables(steps)
        for leaf in each.values()
    ):
        return None
    return [{doer: as_opponent(steps) if doer == "opponent" else as_each_player(steps), OF_ANOTHER: True}]


def _may(steps: Steps, then: Steps | None = None, otherwise: Steps | None = None) -> Steps | Several:
    first = steps[0]
    if len(steps) == 1 and first.get(COST) and not (then or otherwise):
        return [{"may": first["try"], "then": first["then"]}]
    # Leaving the cards as they lie is one of the orders.
    if len(steps) == 1 and first.get("reorder") in ("top", "either") and not (then or otherwise):
        return Several([steps, [exact({"may": steps})]])
    return [{"may": steps, "then": then, "else": otherwise}]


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
        "choose~ <number> [of the following] :/./,/_ (<modes> | <long_modes>)",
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

    g.add("open", "[<span> ,] <trigger> [<uses>] ,/_ <clauses>", whenever)
    g.add(
        "open",
        "<trigger> <span> ,/_ <clauses>",
        lambda event, span, steps: whenever(span, event, None, steps),
    )
    g.add(
        "open",
        "the next time <event> [<span>] ,/_ <clauses>",
        lambda event, span, steps: whenever(span, event, {"uses": 1}, steps),
    )


def add_to(g: Grammar, style: Style) -> None:
    """An open clause takes in all the rest of its sentence."""
    g.add("comma_then", "([,/;] [and] then | , and | ; [and]) [,]", "then")
    g.add("comma_then", ",", ",")
    g.add("clause", "<simple>")
    g.add("clause", "<simple> (afterwards | as well | too)")
    g.add(
        "clause",
        "<timed> [only] if <conditions>",
        lambda steps, tests: [{"if": tests, "then": steps, TRAILING: True}],
    )
    g.add(
        "clause",
        "<timed> unless <conditions>",
        lambda steps, tests: [{"if": [{"not": tests}], "then": steps, TRAILING: True}],
    )
    g.add(
        "clause",
        "<timed> unless <opponent_does>",
        lambda steps, price: [{"unless": price, "do": steps, TRAILING: True}],
    )
    g.add("clause", "<timed> <delay>", lambda steps, at: [{"later": steps, "at": at, TRAILING: True}])
    g.add("clauses", "<clause>")
    g.add("clauses", "<clause> <comma_then> <clauses>", _then)
    g.add("clauses", "<clause> and <clauses>", _and)
    g.add("clauses", "<open>")

    g.table("doer", {"<opponent>": "opponent", "<both_players> [each] | each": "each_player"})
    g.add(
        "third",
        "you and [your] opponent [each/both] <own_clauses>",
        lambda steps: _by_another("each_player", as_said_to_both(steps)),
    )
    g.add("third", "<doer> [must/then/also] <own_clauses>", _by_another)
    g.add(
        "third",
        "(they | that player) [must/then/also] <own_clauses>",
        lambda steps: (found := _by_another("opponent", steps)) and [found[0] | {_DOER: BySide(Side.THEY)}],
    )
    g.add(
        "own_clauses",
        "<timed> [(<comma_then> | and) <conjugated> <own_clauses>]",
        lambda first, _, __, rest: [*first, *(rest or ())],
    )
    g.add("own_clauses", "may/can <may_steps>", lambda offer: offer)
    g.longest.add("third")
    g.add("clause", "<third>")
    g.add("opponent_does", "(<opponent> | they) <own_clauses>", lambda _, steps: as_opponent(steps))
    g.add(
        "opponent_does",
        '<opponent> do~ this : " <clauses> "',
        lambda _, steps: as_quoted([{**each, QUOTED: True} for each in steps]),
    )

    g.add(
        "may_steps",
        "[choose to | have this happen :] <clauses> [;/,/_ if you do ,/_ <clauses:2>] [;/,/_ if you do"
        " not ,/_"
        " <clauses:3>]",
        _may,
    )
    g.add("open", "[you] may/can <may_steps>")
    g.add(
        "open",
        "if <conditions> ,/then/_ [then] <clauses> [;/,/_ (otherwise/else | if not) [,] <clauses:2>]",
        _if,
    )
    g.add(
        "open",
        "unless <conditions> ,/_ <clauses>",
        lambda tests, then: [{"if": [{"not": tests}], "then": then}],
    )
    g.add("open", "unless <opponent_does> , <clauses>", lambda price, steps: [{"unless": price, "do": steps}])
    g.add(
        "open",
        "if you can , <clauses> [; if you do , <clauses:2>] [; if you cannot , <clauses:3>]",
        lambda steps, then, otherwise: [{"try": steps, "then": then, "else": otherwise}],
    )
    g.add("open", "<price> (to | as a cost , then) <clauses>", paid_for)
    g.add(
        "price",
        "<timed> [and <price>]",
        lambda first, rest: [*first, *(rest or ())] if first[0].keys() & style.prices else None,
    )
    g.add("open", "<delay> ,/:/_ <clauses>", lambda at, steps: [{"later": steps, "at": at}])
    g.add("open", "for <selector> ,/_ <clauses>", _for_each)
    g.add(
        "open",
        "<tail> ,/_ <clauses>",
        lambda tail, steps: (
            None if _is_of_pieces(tail) else (n := with_tail(1, tail)) and [{"repeat": n, "do": steps}]
        ),
    )
    g.add(
        "open",
        "do~ this/that <times> [<tail>] : <clauses>",
        lambda n, tail, steps: (n := with_tail(n, tail)) and [{"repeat": n, "do": steps}],
    )
    g.add("open", "flip~ a coin :/, <faces>", lambda faces: [faces])
    g.add("face", "(on/if [it is] <coin> [,/:] | <coin> :/,/_) <clauses>", lambda face, steps: {face: steps})
    g.table("coin", {"heads": "heads", "tails": "tails"})
    g.add("faces", "<face> [;/,/_ <face:2>]", merged)
    g.add(
        "open",
        "<steps> [<span>] [<uses>] ; instead , <clauses>",
        lambda steps, span, uses, instead: lasting_for(steps, span, merged(uses, {"instead": instead})),
    )
    _add_choices(g)
    _add_passing_triggers(g)
