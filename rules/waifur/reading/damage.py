"""Dealing, repairing and moving damage."""

from collections.abc import Callable
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import AT, NOUN, PLURAL, WORD, Draft, Steps, tables, without
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import OF_YOU
from rules.core.reading.selectors import picks
from rules.core.reading.style import Style
from rules.waifur.reading.notes import DAMAGE_OF, ON_ITSELF, SUBJECTLESS
from rules.waifur.reading.nouns import host
from rules.waifur.reading.verbs import for_each_recipient

ALL_DAMAGE = 99
_TAKERS = {"cdmg": "waifur", "pdmg": "program", "damage": ""}


def add_to(g: Grammar, style: Style) -> None:
    def damage(count: Any, kind: str, to: Draft, tail: Draft | None = None) -> Draft | None:
        amount = with_tail(count, tail)
        if to.get(PLURAL) and not picks(to) and any(each.get(WORD) == "her" for each in tables(amount)):
            return {"for_each": to, "do": [{kind: amount, "to": {"card": "it", NOUN: to[NOUN]}}]}
        return amount and {kind: amount, "to": to}

    def add(pattern: str, make: Callable[..., Draft | None]) -> None:
        g.add("steps", pattern, for_each_recipient(make), placed=True)

    g.table(
        "damage_kind", {"cdmg | critical damage": "cdmg", "pdmg | program damage": "pdmg", "damage": "damage"}
    )
    add("deal~/inflict~ <count> [additional/extra/more] <damage_kind> to/on <some_units> [<tail>]", damage)
    add(
        "deal~ <count> <damage_kind> <tail> to <some_units>",
        lambda count, kind, tail, to: damage(count, kind, to, tail),
    )
    add("deal~ <damage_kind> <equal_to> to <some_units>", lambda kind, amount, to: damage(amount, kind, to))
    add("deal~ <damage_kind> to <some_units> <equal_to>", lambda kind, to, amount: damage(amount, kind, to))
    add(
        "<some_units> take~ <count> <damage_kind> [<tail>]",
        lambda to, count, kind, tail: damage(count, kind, to, tail),
    )
    add("<some_units> take~ <damage_kind> <equal_to>", lambda to, kind, amount: damage(amount, kind, to))

    def repair(count: Any, kind: str | None, on: Draft, tail: Draft | None = None) -> Draft | None:
        amount = with_tail(count, tail)
        return amount and {"repair": amount, "on": on, DAMAGE_OF: _TAKERS[kind or "damage"]}

    g.add("repaired", "<count>")
    g.add("repaired", "all", ALL_DAMAGE)
    add("repair~/heal~ <repaired> [<damage_kind>] on/from/to/of <some_units> [<tail>]", repair)
    add(
        "<some_units> repair~/heal~/recover~ <repaired> <damage_kind> [<tail>]",
        lambda on, count, kind, tail: repair(count, kind, on, tail),
    )
    add("remove~ <repaired> <damage_kind> from <some_units> [<tail>]", repair)
    add(
        "repair~/heal~ <some_units> by/for <count> [<damage_kind>] [<tail>]",
        lambda on, count, kind, tail: repair(count, kind, on, tail),
    )
    add(
        "repair~/heal~ <damage_kind> <equal_to> on/from <some_units>",
        lambda kind, amount, on: repair(amount, kind, on),
    )
    add(
        "repair~/heal~ <damage_kind> on/from <some_units> <equal_to>",
        lambda kind, on, amount: repair(amount, kind, on),
    )
    add("fully repair~/heal~ <some_units>", lambda on: repair(ALL_DAMAGE, None, on))

    def on_itself(at: int, count: Any, kind: str | None, tail: Draft | None = None) -> Draft | None:
        """Ruling 38."""
        itself = host(at) if kind == "cdmg" else {"card": "this", AT: at, NOUN: "program"}
        step = repair(count, kind, itself, tail)
        return step and without(step, "on") | ({ON_ITSELF: itself} if kind in ("cdmg", "pdmg") else {})

    g.add("step", "repair~/heal~ <repaired> [<damage_kind>] [<tail>]", on_itself, placed=True)
    g.add(
        "step",
        "repair~/heal~ <damage_kind> <equal_to>",
        lambda at, kind, amount: on_itself(at, amount, kind),
        placed=True,
    )
    g.add(
        "replacement",
        "deal~ <count> [<damage_kind>]",
        lambda at, count, kind: [{kind or "damage": count, AT: at}],
        placed=True,
    )

    def twice(
        at: int, first: Any, kind: str, to: Draft, second: Any, other: str | None, also: Draft
    ) -> Steps:
        return [{kind: first, "to": to, AT: at}, {other or kind: second, "to": also, AT: also[AT] - 1}]

    g.add(
        "steps",
        "deal~ <count> <damage_kind> to <units> [,] and <count:2> [<damage_kind:2>] to <units:2>",
        twice,
        placed=True,
    )

    def twice_repaired(at: int, *said: Any) -> Steps | None:
        first, second = repair(*said[:3]), repair(said[3], said[4] or said[1], said[5])
        return [{**first, AT: at}, {**second, AT: said[5][AT] - 1}] if first and second else None

    g.add(
        "steps",
        "repair~/heal~ <count> <damage_kind> on/from <units> [,] and"
        " <count:2> [<damage_kind:2>] on/from <units:2>",
        twice_repaired,
        placed=True,
    )

    def move(count: Any, kind: str, source: Draft, to: Draft, tail: Draft | None) -> Draft | None:
        amount, noun = with_tail(count, tail), _TAKERS[kind]
        fits = all((each[NOUN] == "waifur") == (noun == "waifur") for each in (source, to)) if noun else True
        return {"move_damage": amount, "from": source, "to": to} if amount and fits else None

    g.add("step", "move~/transfer~ <repaired> <damage_kind> from <units> to <units:2> [<tail>]", move)
    g.add(
        "step",
        "take~ <count> <damage_kind> [<tail>]",
        lambda count, kind, tail: (
            (
                (
                    step := kind != "damage"
                    and damage(
                        count,
                        kind,
                        {"waifur" if kind == "cdmg" else "card": "this", NOUN: _TAKERS[kind]},
                        tail,
                    )
                )
                and step | {SUBJECTLESS: True, OF_YOU: True}
            )
            or None
        ),
    )
