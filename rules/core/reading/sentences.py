"""How sentences and headings make up the steps of an ability."""

from functools import partial

from rules.core.reading.drafts import EXACT, FALLBACK, Steps, exact
from rules.core.reading.grammar import Grammar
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


def add_to(g: Grammar, style: Style) -> None:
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
        lambda first, rest: [*first, *rest] if closes(first[0].get(HEADING), rest[0]) else None,
    )
    g.add("keyword_test", "<condition_keyword>")
    g.add("headed", "if <conditions> : <block>", lambda tests, steps: [{"if": tests, "then": steps}])
    g.add("headed", "<clauses> : <block>", partial(_priced, style))
    g.add(
        "headed",
        "<step_keyword> [<number>] [<selector>] : <block>",
        lambda keyword, n, to, steps: (step := keyword_step(keyword, n, to, steps)) and [step],
    )
    g.add(
        "open",
        "<step_keyword> [<number>] [<selector>] : <clauses>",
        lambda keyword, n, to, steps: (step := exact(keyword_step(keyword, n, to, steps))) and [step],
    )
    g.add("condition_keyword", "<test_keyword> [<number>]", lambda keyword, n: keyword_step(keyword, n, None))
