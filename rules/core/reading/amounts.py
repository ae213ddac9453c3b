"""Numbers, counts and sums."""

from typing import Any

from rules.core.reading.drafts import AT, DEFINITE, FOLLOWS, BySide, Draft, Side, merged
from rules.core.reading.filters import unit_pattern
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import BARE
from rules.core.reading.style import Style
from rules.core.reading.tokens import literal

X = "X"
"""An amount that is named somewhere else in the text."""
OF_STEP = "@of_step"
"""For "that": the keys of the steps that the words could be about."""
PER = "@per"
"""On a tail: it multiplies the number before it."""


def with_tail(number: Any, tail: Draft | None) -> Any:
    """None for 0, or if the two do not go together. A tail is "for each …", or says what X is."""
    if tail is None:
        return None if number == 0 else number
    if isinstance(number, dict) and "up_to" in number:
        inner = with_tail(number["up_to"], tail)
        return inner and {"up_to": inner}
    if PER not in tail:
        return tail if number == X else None
    if type(number) is not int and number not in ("$n", "-$n"):
        return None
    return {**tail, "times": number} if number != 1 else tail


def negative(amount: Any) -> Any:
    if amount in (X, "$n"):
        return f"-{amount}"
    if isinstance(amount, dict):
        return None if "up_to" in amount else {**amount, "times": negative(amount.get("times", 1))}
    return -amount if isinstance(amount, int) else None


def signed(sign: int, number: Any, tail: Draft | None) -> Any:
    amount = with_tail(number, tail)
    return amount if sign > 0 or amount is None else negative(amount)


def that(at: int, *steps: str) -> Draft:
    return {"count": "that", AT: at, OF_STEP: steps}


def _players(side: Side) -> BySide:
    return BySide(side, both="each_player")


def _add_things(g: Grammar, style: Style) -> None:
    """What there can be a number of. Its meaning is the table of a count."""
    for name, quantity in style.vocabulary.quantities.items():
        if quantity.shared:
            g.add("tally", style.patterns("quantity", name, literal(quantity.shared)), {"count": name})
        elif not quantity.zone:
            g.add("quantity", style.patterns("quantity", name, unit_pattern(quantity.unit)), name)
    g.add(
        "things",
        "<quantity> [[that] (<player> | <both_players>) have~/control~]",
        lambda name, side, both: (
            {"count": name, "of": _players(side or both or Side.ACTOR)}
            | ({} if side or both else {BARE: True})
        ),
    )
    g.add("things", "of <owner> <quantity>", lambda side, name: {"count": name, "of": _players(side)})
    g.add("counted_unit", "<countable_unit>")
    g.add("counted_unit", "<counter>")
    g.add(
        "things",
        "<counted_unit> on/in <group> | <counted_unit> [that] <group> have~",
        lambda unit, of: {"count": unit, "of": of},
    )
    g.add(
        "things",
        "<counter> (<player> | <both_players>) have~",
        lambda unit, side, both: {"count": unit, "of": _players(side or both)},
    )
    g.add("things", "time/times <happened>", lambda did: {"count": did})
    g.add(
        "things",
        "different/unique <category_unit> among/of <group>",
        lambda name, among: {"count": among, "different": name},
    )
    g.add(
        "things",
        "<counter> [you] removed/spent/discarded [this way]",
        lambda at, _: that(at, "remove"),
        placed=True,
    )
    g.add("things", "<counted_cards>", lambda cards: {"count": cards})
    g.add("things", "1", that, placed=True)


def add_to(g: Grammar, style: Style) -> None:
    g.add("plain_count", "<number>")
    g.add("plain_count", "x", X)
    g.add("plain_count", "that many/much | (a equal | the same) (number/amount [of/as])", that, placed=True)
    g.add("count", "<plain_count>")
    g.add("count", "up to <plain_count>", lambda most: {"up_to": most})
    g.add("count_or_a", "<count>")
    g.add("count_or_a", "a/another | a additional/extra", 1)
    g.add("times", "<count> time/times")
    g.table("times", {"once": 1, "twice": 2, "thrice": 3})
    g.table("sign", {"+ | plus": 1, "- | minus": -1})
    _add_things(g, style)

    g.add(
        "cap",
        "(at most | max [of] | up to [a max of] | to a max of) [+/-] <number> [<unit>"
        " | card/cards/times | <quantity>]",
        lambda most, *_: {"most": most},
    )
    g.add("capped", "[,] <cap> | \\( <cap> \\)")
    g.add(
        "tail",
        "(for each/every | per) <things> [<capped>]",
        lambda things, cap: {**things, **(cap or {}), PER: True},
    )
    g.add(
        "tail",
        "(for every/each | per) <number> <things> [<capped>]",
        lambda every, things, cap: {
            **things,
            **(cap or {}),
            **({"every": every} if every != 1 else {}),
            PER: True,
        },
    )
    g.add("tail", "\\( [where] x is/= [equal to] <sum> \\) | [,] where x is [equal to] <sum>")
    g.add("sentence", "x is/= [equal to] <sum>", lambda amount: [{FOLLOWS: "x", "amount": amount}])
    g.add("equal_to", "equal to <sum>")

    g.add("tally", "the number/amount [of] <things>")
    g.add("tally", "that amount/number | the result/roll", that, placed=True)
    g.add("tally", "the [total/combined] <stat_unit> of <group>", lambda unit, of: {"count": unit, "of": of})
    g.add("tally", "<possessor> [current] <unit>", lambda of, unit: {"count": unit, "of": of})
    g.add("tally", "<possessor> <counter>", lambda of, unit: {"count": unit, "of": of})
    g.add("tally", "<owner> <quantity>", lambda side, name: {"count": name, "of": _players(side)})
    g.add("possessor", "<group> 's", lambda of: of if of.get(DEFINITE) else None)
    g.add("term", "<tally>")
    g.add("term", "\\( <sum> \\)")
    g.add(
        "term",
        "half [of] <tally> [[,] rounded down | \\( rounded down \\)]",
        lambda tally: {**tally, "every": 2},
    )
    g.add("term", "twice/double <tally>", lambda tally: {**tally, "times": 2})
    g.add("difference", "<term>")
    g.add(
        "difference",
        "<tally> minus (<number> | <term>)",
        lambda tally, n, term: {**tally, "beyond": term or n},
    )
    g.add("difference", "<number> minus <tally>", lambda n, tally: {**tally, "short_of": n})
    g.add("difference", "\\( <sum> \\) minus <tally>", lambda term, tally: {**tally, "short_of": term})
    g.add(
        "sum",
        "<difference> [[,] divided by <number>] [[,] times <number:2>] [[,] (plus"
        " | +) <number:3>] [<capped>]",
        lambda base, every, times, plus, cap: merged(
            base,
            {key: n for key, n in (("every", every), ("times", times), ("plus", plus)) if n is not None},
            cap,
        ),
    )
