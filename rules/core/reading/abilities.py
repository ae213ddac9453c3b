"""Whole abilities: steps, a trigger and its steps, or a standing change."""

from typing import Any

from rules.core.reading.changes import HAS
from rules.core.reading.drafts import PRONOUN, BySide, Draft, Steps, without
from rules.core.reading.events import TESTS, as_pattern
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import KEYWORD
from rules.core.reading.style import Style

MIGHT_BE_A_STEP = "@might_be_a_step"
"""A standing change whose words, after a trigger, could be one more of its steps."""


def triggered(
    event: Draft, steps: Steps, tests: list[Draft] | None = None, once_per: str | None = None
) -> Draft:
    return {
        **without(as_pattern(event, "on"), TESTS),
        "if": _both(event.get(TESTS), tests),
        "do": steps,
        "once_per": once_per,
    }


def standing(
    changes: Steps,
    tests: list[Draft] | None = None,
    once_per: str | None = None,
    instead: Steps | None = None,
) -> list[Draft]:
    plain = not (tests or changes[0].get(HAS) or "to" not in changes[0])
    return [
        {
            **each,
            "if": tests,
            "once_per": each.get("once_per", once_per),
            "instead": each.get("instead", instead),
            MIGHT_BE_A_STEP: plain,
        }
        for each in changes
    ]


def _both(first: list[Draft] | None, second: list[Draft] | None) -> list[Draft] | None:
    return [*(first or ()), *(second or ())] or None


def _then(first: list[Draft], rest: list[Draft] | None) -> list[Draft] | None:
    return None if rest and "do" in first[-1] and rest[0].get(MIGHT_BE_A_STEP) else [*first, *(rest or ())]


def only_if(tests: list[Draft], found: list[Draft]) -> list[Draft] | None:
    """Jolt and Chain are about playing a card, which a passive is not."""
    if tests[0].keys() & {"jolt", "chain"}:
        return None
    return [{**each, "if": _both(tests, each.get("if")), MIGHT_BE_A_STEP: False} for each in found]


def _either(usual: Steps, tests: list[Draft], other: Steps) -> list[Draft] | None:
    if len(usual) != len(other):
        return None
    replacing = [
        {
            **old,
            **new,
            "to": old.get("to")
            if isinstance(new.get("to"), dict) and PRONOUN in new["to"]
            else new.get("to", old.get("to")),
        }
        for old, new in zip(usual, other, strict=True)
    ]
    return [*standing(usual, [{"not": tests}]), *standing(replacing, tests)]


def add_to(g: Grammar, style: Style) -> None:
    g.add(
        "limit_note",
        "[.] \\( <once_per> [.] \\) | ./, [use/activate | this [effect/ability] [can only] (trigger~"
        " | be used)] [this] [effect/ability] [only] <once_per>",
    )
    g.add("effect", "<block> [<limit_note>]", lambda steps, once: {"do": steps, "once_per": once})
    g.add("effect", "<block> _ <once_per>", lambda steps, once: {"do": steps, "once_per": once})
    g.add("effect", "<once_per> ,/:/_ <block>", lambda once, steps: {"do": steps, "once_per": once})

    def with_effect(
        event: Draft, effect: Draft, tests: Any = None, once: str | None = None
    ) -> list[Draft] | None:
        return (
            None
            if once and effect["once_per"]
            else [triggered(event, effect["do"], tests, once or effect["once_per"])]
        )

    g.add("while", "(while | as long as) <conditions>")
    g.add("while", "during <owner> turn", lambda side: [{"turn": BySide(side)}])
    g.add("proviso", "<while>")
    g.add("proviso", "[only] if <conditions>")
    g.add(
        "passive",
        "[<once_per> ,/:/_] <trigger> [<while>] ,/:/_ <effect>",
        lambda once, event, tests, effect: with_effect(event, effect, tests, once),
    )
    g.add(
        "passive",
        "[<once_per> ,/:/_] <proviso> [,] <trigger> ,/:/_ <effect>",
        lambda once, tests, event, effect: with_effect(event, effect, tests, once),
    )
    g.add(
        "passive",
        "the first time [each/per/a <period>] <event> [[in/during] each/per/a <period>] ,/_ <effect>",
        lambda once, event, effect: once and with_effect(event, effect, None, once),
    )
    g.add(
        "passive",
        "[<proviso> ,/_] <clause> <trigger> [<limit_note>]",
        lambda tests, steps, event, once: [triggered(event, steps, tests, once)],
    )
    g.add("passive", "you may <clause> <trigger>", lambda steps, event: [triggered(event, [{"may": steps}])])
    g.add("all_changed", "<changed> [[,] and/but <all_changed>]", _both)
    g.add("lasting", "<all_changed>")
    g.add("lasting", "<bonuses> [([,] and | ,) <all_changed>]", _both)
    g.add(
        "passive",
        "[<proviso> ,/:/_] <lasting> [<proviso:2>] [\\( <once_per> \\)] [; instead , <clauses>]",
        lambda before, changes, after, once, instead: standing(changes, _both(before, after), once, instead),
    )
    g.add(
        "passive",
        "<passive_keyword> [<number>]",
        lambda keyword, n: (
            None
            if (n is None) == ("$n" in keyword["takes"])
            else [{keyword["key"]: True if n is None else n, KEYWORD: True}]
        ),
    )
    g.add("passives", "<passive> [. <passives>]", _then)
    g.add("passive", "<lasting> ./,/_ <test> (<lasting:2> instead | instead [,] <lasting:2>)", _either)
    g.add(
        "passive",
        "<lasting> (./,/_ <lasting:2> instead | [,] or <lasting:2> [instead]) <proviso>",
        lambda usual, other, tests: _either(usual, tests, other),
    )
    g.add(
        "passive",
        "<lasting> ./,/_ <lasting:2> <proviso> instead",
        lambda usual, other, tests: _either(usual, tests, other),
    )
    g.add(
        "passive",
        "<proviso> ,/_ <lasting> ./,/;/_ otherwise [,] <lasting:2>",
        lambda tests, first, second: _either(second, tests, first),
    )
    g.add("passive", "<keyword_test> :/./,/_ <passive>", lambda test, found: only_if([test], found))
