"""The phrases that describe a card: adjectives, what follows a noun, and what is said of one.

Most come from the game's vocabulary, so they are the very words that Duelhall writes.
"""

from functools import partial
from typing import Any, Literal, get_args, get_origin

from rules.core.effects.properties import RELATIVE, Category, Flag, Number, Relation
from rules.core.reading.drafts import DEFINITE, EXACT, ONE_OF, SELF, Draft, merged
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import ALREADY, THAN_ITSELF
from rules.core.reading.style import Style
from rules.core.reading.tokens import filled, literal


def negated(described: Draft) -> Draft:
    (key, value), *others = described.items()
    return (
        {key: not value} if isinstance(value, bool) and not others and key[0] != "@" else {"not": described}
    )


def bounded(name: str, comparison: str, bound: Any) -> Draft:
    return {name if comparison == "exactly" else f"{name}_{comparison}": bound}


def unit_pattern(unit: Any) -> str:
    return f"({literal(unit.singular)} | {literal(unit.plural)})"


def _add_bounds(g: Grammar) -> None:
    """A bound is a comparison and a number."""
    for pattern, comparison in {
        "<number> or more/higher/greater/above | at least <number> | <number> +"
        " | a min of <number>": "at_least",
        "<number> or fewer/less/lower/below | (at most | no more than) <number>": "at_most",
        "(more than | greater than | higher than | over | above) <number>": "above",
        "(fewer than | less than | lower than | under | below) <number>": "below",
        "exactly/only <number>": "exactly",
    }.items():
        g.add("bound", pattern, lambda number, comparison=comparison: (comparison, number))
    g.add("bound", "no/0", ("exactly", 0))
    g.table("or_beyond", {"or more/higher/greater/above": "at_least", "or fewer/less/lower/below": "at_most"})
    g.table("relative", {literal(words): comparison for comparison, words in RELATIVE.items()})
    g.table(
        "relative",
        {
            "higher/more than": "above",
            "lower/fewer than": "below",
            "equal to or greater/higher/more than | greater than or equal to"
            " | [equal to] at least": "at_least",
            "equal to or less/lower than | less than or equal to | at most | no more/higher than": "at_most",
            "the same as": "exactly",
        },
    )
    g.table("more_or_less", {"more/higher/greater": "above", "less/fewer/lower": "below"})
    g.table("extreme", {"highest/most/greatest": "highest", "lowest/fewest/least": "lowest"})


def _add_flag(g: Grammar, style: Style, flag: Flag) -> None:
    words = flag.words
    phrase = "adjective" if words.adjective else "had" if words.verb == "have" else "state"
    g.add(phrase, style.patterns("flag", flag.name, literal(words.words)), {flag.name: True})
    if words.adjective and words.opposite:
        g.add("adjective", literal(words.opposite), {flag.name: False})


def _add_category(g: Grammar, style: Style, category: Category) -> None:
    name = category.name
    if get_origin(category.annotation) is Literal:
        g.table(name, {literal(category.words(value)): value for value in get_args(category.annotation)})
    g.add(f"{name}_list", f"<{name}>", lambda value: [value])
    g.add(f"{name}_list", f"<{name}> [,] or <{name}:2>", lambda first, last: [first, last])
    g.add(
        f"{name}_list", f"<{name}> , <{name}_list>", lambda first, rest: [first, *rest] if rest[1:] else None
    )

    def meaning(values: list[Any]) -> Draft:
        return {name: values if values[1:] else values[0]}

    if category.template:
        pattern = style.patterns("category", name, filled(category.template, f"<{name}_list>"))
        g.add("had" if category.verb == "have" else "state", pattern, meaning)
    elif not category.plural:
        g.add("adjective", f"<{name}_list>", meaning)
        g.add(f"non_{name}", f"non <{name}> [, <non_{name}>]", lambda first, rest: [first, *(rest or ())])
        g.add("adjective", f"<non_{name}>", lambda values: {"not": meaning(values)} if values[1:] else None)
    if category.unit:
        g.add("category_unit", unit_pattern(category.unit), name)


def _add_number(g: Grammar, style: Style, number: Number) -> None:
    name, unit = number.name, style.patterns("number", number.name, unit_pattern(number.unit))
    g.add("countable_unit" if number.countable else "stat_unit", unit, name)
    if number.adjective:
        level = filled(number.adjective, "<number>")
        g.add(f"{name}_rank", f"{level} | {unit} <number>")
        g.add(
            "adjective",
            f"<{name}_rank> [<or_beyond>]",
            lambda n, beyond: bounded(name, beyond or "exactly", n),
        )
        g.add(
            "adjective",
            f"<{name}_rank> or/, (<{name}_rank:2> | <number>)",
            lambda first, second, bare: {"any_of": [{name: first}, {name: second or bare}]},
        )
    if number.rank:
        g.add("state", f"of {unit} <bound>", lambda bound: bounded(name, *bound))
        g.add("state", f"of {unit} <number>", lambda n: {name: n})


def _add_number_phrases(g: Grammar) -> None:
    g.add("unit", "<countable_unit>")
    g.add("unit", "<stat_unit>")
    g.add("had", "<bound> <unit> | [a] <unit> [of] <bound>", lambda bound, unit: bounded(unit, *bound))
    g.add("had", "<number> <unit> <or_beyond>", lambda n, unit, beyond: bounded(unit, beyond, n))
    g.add("had", "<number> <stat_unit> | [a] <stat_unit> [of] <number>", lambda n, unit: {unit: n})
    g.add("had", "[a/any] <countable_unit>", lambda unit: bounded(unit, "at_least", 1))
    g.add("had", "[a | a number of] <unit> <relative> <term>", bounded)
    g.add(
        "had",
        "[a] <more_or_less> <unit> than <group>",
        lambda comparison, unit, other: (
            other.get(DEFINITE) and bounded(unit, comparison, {"count": unit, "of": other})
        ),
    )
    g.add("had", "[the] <extreme> <unit>", lambda key, unit: {key: unit})
    g.add("premodifier", "<extreme> <stat_unit>", lambda key, unit: {key: unit})


def _counters(mark: str, comparison: str, count: Any) -> Draft | None:
    if not isinstance(count, int):
        return {"counters": {mark: count}} if comparison == "at_least" else None
    fewest, beyond = {
        "at_least": (count, 0),
        "above": (count + 1, 0),
        "at_most": (0, count + 1),
        "below": (0, count),
    }.get(comparison, (count, count + 1))
    too_many = {"status": mark} if beyond == 1 else {"counters": {mark: beyond}}
    return {
        **({"counters": {mark: fewest}} if fewest else {}),
        **({"not": too_many} if beyond else {}),
    } or None


def _add_marks(g: Grammar, style: Style) -> None:
    for name, mark in style.vocabulary.marks.items():
        g.add(
            "counter" if mark.counted else "status",
            style.patterns("mark", name, unit_pattern(mark.unit)),
            name,
        )
    for kind in ("counter", "status"):
        g.add("mark", f"<{kind}>")
    g.add("marks", "[a/any] <mark>", lambda mark: [mark])
    g.add("marks", "[a] <mark> or/, <marks>", lambda mark, rest: [mark, *rest])
    g.add("had", "<marks> [on it/them/her]", lambda marks: {"status": marks if marks[1:] else marks[0]})
    g.add("had", "<number> or more <status>", lambda count, mark: {"counters": {mark: count}, EXACT: True})
    g.add("had", "the <extreme> <counter>", lambda key, mark: {key: mark})
    g.add("had", "<bound> <counter> [on it/them/her]", lambda bound, mark: _counters(mark, *bound))
    g.add("had", "no <status>", lambda mark: {"not": {"status": mark}})
    g.add("adjective", "<marked>", lambda mark: {"status": mark})
    g.add("adjective", "<mark_name>", lambda mark: {"status": mark})


def _add_predicates(g: Grammar) -> None:
    g.add("premodifier", "<adjective>")
    g.add("premodifier", "non <adjective>", negated)
    g.add("haves", "<had> [and <haves>]", merged)
    g.add("state", "other than <card_like>", lambda unlike: {"not": unlike})
    g.add("state", "other than <itself>", lambda it: {"other": True, THAN_ITSELF: True})
    # A card itself, and "other than a …", have phrases of their own.
    g.add(
        "state",
        "(other than | except) <related>",
        lambda it: other_than(it) | ({EXACT: True} if it.keys() & {SELF, ONE_OF} else {}),
    )
    g.add("state", "except <itself>", lambda it: {"other": True, THAN_ITSELF: True})
    g.add("being", "[also/currently/still] <state>")
    g.add("being", "[also/currently/still] <premodifier>")
    g.add("being", "<card_like>")
    g.add("predicate", "are~ <being>")
    g.add("predicate", "are~ not <being>", negated)
    g.add("predicate", "[also] have~ <haves>")
    g.add("predicate", "already have~ <haves>", lambda said: {**said, ALREADY: True})
    g.add(
        "being", "already (<state> | <premodifier>)", lambda state, like: {**(state or like), ALREADY: True}
    )
    g.add("predicate", "do~ not have <had>", negated)
    g.add("predicate", "<happened_to_it>")
    g.add("predicates", "<predicate> [and <predicates>]", merged)
    g.add("qualifier", "with <haves>")
    g.add("qualifier", "without <had>", negated)
    g.add("qualifier", "<state>")
    g.add("qualifier", "not <state>", negated)
    g.add("qualifier", "that/who/which <predicate>")
    g.add("qualifier", "that are each <card_like>")


def _related(key: str, *found: Draft | None) -> Draft:
    return {key: next(filter(None, found))}


def other_than(card: Draft) -> Draft:
    return {"not": {"same_card_as": card}}


def add_to(g: Grammar, style: Style) -> None:
    _add_bounds(g)
    for each in style.vocabulary.properties:
        if isinstance(each, Flag):
            _add_flag(g, style, each)
        elif isinstance(each, Category):
            _add_category(g, style, each)
        elif isinstance(each, Number):
            _add_number(g, style, each)
        elif isinstance(each, Relation):
            pattern = style.patterns("relation", each.name, filled(each.template, "<related>"))
            g.add(
                "had" if each.verb == "have" else "state",
                pattern,
                partial(_related, each.name),
            )
    _add_number_phrases(g)
    _add_marks(g, style)
    _add_predicates(g)
