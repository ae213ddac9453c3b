"""The steps that every game has, and how long they last."""

from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.changes import HAS
from rules.core.reading.drafts import (
    AT,
    FOLLOWS,
    BySide,
    Draft,
    Side,
    Steps,
    as_quoted,
    merged,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import BRACKETED, OF_YOU
from rules.core.reading.selectors import in_play, is_in_a_zone
from rules.core.reading.style import Style

COST = "@cost"
"""On a `try`: it is the ability's cost, if it comes first."""
HEADING = "@heading"
"""It was written as a keyword and a colon, and this is the kind of keyword."""
TRAILING = "@trailing"
"""The step ended in words that might also be about the step before it."""


def follower(kind: str, steps: Steps, **more: Any) -> Steps:
    return [{FOLLOWS: kind, "do": steps, **more}]


def paid_for(price: Steps, steps: Steps) -> Steps:
    return [{"try": price, "then": steps, COST: True}]


def lasting_for(steps: Steps, span: Draft | None, uses: Draft | None = None) -> Steps | None:
    timed = [merged(step, span, uses) for step in steps]
    return [without(each, HAS) if span else each for each in timed if each] if all(timed) else None


def _trailing(steps: Steps | None) -> Steps | None:
    return steps and [{**steps[0], TRAILING: True}, *steps[1:]]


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
    g.add("step", f"{verbs} <count_or_a> <spent_counter>", lambda count, held: remove(count, *held))


def keyword_step(keyword: Draft, number: Any, target: Any, steps: Steps | None = None) -> Draft | None:
    takes = keyword["takes"]
    if (
        (number is None) == ("$n" in takes)
        or (target is None) == ("$target" in takes)
        or (steps is None) == ("$steps" in takes)
    ):
        return None
    return {keyword["key"]: True if number is None else number, "to": target, "do": steps}


def add_to(g: Grammar, style: Style) -> None:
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
    g.add("step", "<step_keyword> [<number>] [<selector>]", keyword_step)
    g.add(
        "step",
        "<step_keyword> <selector> <number> [times] | <step_keyword> <selector> by <number>",
        lambda keyword, to, n: keyword_step(keyword, n, to),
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
    g.add(
        "timed",
        "<steps> <span> [<uses>]",
        lambda steps, span, uses: _trailing(lasting_for(steps, span, uses)),
    )
    g.add("timed", "<steps> <uses>", lambda steps, uses: lasting_for(steps, None, uses))
    g.add("timed", "<span> ,/_ <steps>", lambda span, steps: lasting_for(steps, span))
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
        lambda steps: steps if steps[0].keys() & {"coins", "draw", "feed", "decay", "burn", "swap"} else None,
    )
    g.add("simple", "\\( <clauses> \\)", lambda steps: [{**steps[0], BRACKETED: True}, *steps[1:]])
    g.add(
        "simple",
        '<doer> [must/then] do~ this : " <clauses> "',
        lambda doer, steps: [{doer: as_quoted(steps)}],
    )


def _said_of_you(steps: Steps) -> Steps:
    """It stays the card's player's, even after "your opponent"."""
    return [{**steps[0], OF_YOU: True}, *steps[1:]]


def closes(family: str | None, following: Draft) -> bool:
    """A heading ends at the next one of its kind, and a delay at any."""
    other = following.get(HEADING)
    return other in ("test", "delay") and family in (other, "delay")


def under_heading(family: str, step: Draft, steps: Steps) -> Steps | None:
    return None if any(closes(family, each) for each in steps[1:]) else [{**step, HEADING: family}]
