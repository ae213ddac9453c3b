"""How sentences and headings make up the steps of an ability."""

from functools import partial

from rules.core.reading.drafts import EXACT, FALLBACK, Steps, exact, tables
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import BRACKETED
from rules.core.reading.steps import HEADING, closes, follower, keyword_step, paid_for, under_heading
from rules.core.reading.style import Style


def _priced(style: Style, price: Steps, steps: Steps) -> Steps:
    is_a_price = all(each.keys() & style.prices for each in price)
    is_an_offer = (
        len(price) == 1 and price[0].get("may") and not (price[0].get("then") or price[0].get("else"))
    )
    if is_an_offer and all(each.keys() & style.prices for each in price[0]["may"]):
        return [{**price[0], "then": steps}]
    return [{**paid_for(price, steps)[0], **({} if is_a_price else {EXACT: True})}]


def _run_on(first: Steps, rest: Steps) -> Steps | None:
    """Brackets within a sentence may hold what happens in its place."""
    if any(BRACKETED in each for each in tables(rest[0])) and "if" in rest[0]:
        return None
    return [*first, {**rest[0], FALLBACK: True}, *rest[1:]]


def add_to(g: Grammar, style: Style) -> None:
    """A heading, such as a keyword and its colon, takes in all the rest of the ability."""
    g.add("sentence", "[then/also/afterwards/additionally [,]] <clauses>")
    for kind, opening in {
        "agreed": "if you do/did [so]",
        "declined": "if you do/did not",
        "unable": "if you/she/it cannot",
        "they_agreed": "if (they | [your] opponent) do~ [so]",
        "they_declined": "if (they | [your] opponent) do~ not",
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
        "block",
        "<clause> ,/; <test> (<replacement> instead | instead [,] <replacement>)",
        lambda first, tests, steps: [*first, *follower("instead", steps, tests=tests)],
    )
    g.add(
        "block",
        "<timed> (,/; <replacement> instead | [,] or <replacement> instead) if <conditions>",
        lambda first, steps, tests: [*first, *follower("instead", steps, tests=tests)],
    )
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
    g.add("test", "if <conditions> ,/_")
    g.add("test", "<keyword_test> :/./,/_", lambda test: [test])
    g.add("block", "<sentence> [. <block>]", lambda first, rest: [*first, *(rest or ())])
    g.add(
        "block",
        "<closed_sentence> <block>",
        _run_on,
    )
    g.add("closed_sentence", "<timed>")
    # With no punctuation, an "if" between two steps could be about either.
    g.add("closed_sentence", "<clause> _")
    g.add("block", "<headed>")
    g.add("block", "<clause> (<comma_then> | and) <headed>", lambda first, _, rest: [*first, *rest])
    g.add(
        "block",
        "if <conditions> ,/_ [<clauses> (<comma_then> | and)] <headed>",
        lambda tests, first, _, rest: [{"if": tests, "then": [*(first or ()), *rest]}],
    )
    g.add(
        "headed",
        "<keyword_test> :/./,/_ <block>",
        lambda test, steps: under_heading("test", {"if": [test], "then": steps}, steps),
    )
    g.add(
        "block",
        "<headed> ./,/_ <block>",
        lambda first, rest: [*first, *rest] if closes(first[0].get(HEADING), rest[0]) else None,
    )
    g.add(
        "block",
        "<keyword_test> :/./,/_ <clauses> ./,/;/_ (otherwise | if not) [,] <clauses:2>",
        lambda test, then, otherwise: [{"if": [test], "then": then, "else": otherwise}],
    )
    g.add("keyword_test", "<condition_keyword>")
    g.add("headed", "if <conditions> : <block>", lambda tests, steps: [{"if": tests, "then": steps}])
    g.add("headed", "<clauses> : <block>", partial(_priced, style))
    g.add(
        "headed",
        "<step_keyword> [<number>] [<selector>] :/,/./_ <block>",
        lambda keyword, n, to, steps: (step := keyword_step(keyword, n, to, steps)) and [step],
    )
    g.add(
        "open",
        "<step_keyword> [<number>] [<selector>] : <clauses>",
        lambda keyword, n, to, steps: (step := exact(keyword_step(keyword, n, to, steps))) and [step],
    )
    g.add("condition_keyword", "<test_keyword> [<number>]", lambda keyword, n: keyword_step(keyword, n, None))
