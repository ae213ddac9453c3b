"""How a PROJECT:WAIFUR set defines its own keywords, statuses, counters and card types."""

from rules.core.reading.abilities import standing, triggered
from rules.core.reading.amounts import PER, with_tail
from rules.core.reading.drafts import AT, DEFINITE, NOUN, PLURAL, SELF, Draft, Steps
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import KEYWORD
from rules.core.reading.steps import keyword_step
from rules.core.reading.style import Style
from rules.waifur.effects.vocabulary.selecting import plural_of

_ITSELF = {"card": "this", SELF: "card", PLURAL: False, DEFINITE: True}


def _passives(found: list[Draft] | None) -> Draft | None:
    is_passive = found and all(EVENT in each or "do" not in each for each in found)
    return {"passive": found} if is_passive else None


def _add_marks(g: Grammar) -> None:
    def bearer(at: int, noun: Draft) -> Draft | None:
        return None if noun[PLURAL] else {**_ITSELF, AT: at, NOUN: noun[NOUN]}

    def per_counter(mark: str, _: Draft, changes: Steps) -> Draft | None:
        each = {"count": mark, "of": {"card": "this"}, PER: True}
        stats = {stat: with_tail(amount, each) for stat, amount in changes[0].get("grant", {}).items()}
        is_plain = len(changes) == 1 and stats and None not in stats.values()
        return {"passive": standing([{"grant": stats, "to": {"card": "this"}}])} if is_plain else None

    def on_reaching(at: int, _: Draft, bound: tuple[str, int], mark: str, steps: Steps) -> Draft | None:
        event = {EVENT: "gain_status", AT: at, "by": "this", "kind": mark}
        test = {"count": mark, "of": {"card": "this"}, bound[0]: bound[1]}
        return {"passive": [triggered(event, steps, [test])]} if bound[0] in ("at_least", "above") else None

    g.add("bearer", "a/the <noun>", bearer, placed=True)
    g.add("bearer", "it | her | she | this [card]", _ITSELF)
    g.add(
        "mark_rule",
        "a <noun> <changes>",
        lambda at, noun, changes: (
            (to := bearer(at, noun)) and {"passive": standing([{**each, "to": to} for each in changes])}
        ),
        placed=True,
    )
    g.add("mark_rule", "each <own_counter> gives [<bearer>] <bonuses>", per_counter)
    g.add(
        "mark_rule", "when/if <bearer> has/reaches <bound> <own_counter> , <block>", on_reaching, placed=True
    )


def _add_types(g: Grammar) -> None:
    g.table(
        "counts_as",
        {
            f"[a] {kind}/{plural_of(kind)} [program/programs]": kind
            for kind in ("weapon", "support", "skill", "virus")
        },
    )
    g.add(
        "type_rule",
        "[<one_of_type>] (count~/work~ as/like | are~ [treated as] | are~ a kind/type of) <counts_as>",
        lambda _, kind: {"counts_as": kind},
    )
    g.table(
        "sits", {"a ally waifur | your waifur | 1 of your waifur": "waifur", "a enemy waifur": "enemy_waifur"}
    )
    g.add(
        "type_rule",
        "[<one_of_type>] (install~ | are~ installed | go~) on/to <sits>",
        lambda _, sits: {"sits": sits},
    )
    g.table(
        "next_of_type",
        {
            "the next <this_type> on that waifur": "same_waifur",
            "your next <this_type>": "own",
            "the next <this_type> of either player": "any",
            "nothing": "nothing",
        },
    )
    g.add("type_rule", "<next_of_type> replaces it", lambda which: {"replaced_by": which})
    g.add("just_one", "only 1 [<this_type>]", True)
    g.add(
        "renewed",
        "(./,/;/: [and/so] | and) (a new/second (1 | <this_type>) | installing (another | a new/second 1))"
        " (replaces | deletes) (it | the old/first/previous [1])",
        True,
    )
    for which, pattern in {
        "same_waifur": "a/each waifur can/may (only have 1 <this_type> | have <just_one>)"
        " | [only] 1 [<this_type>] per waifur",
        "own": "you can/may (only have 1 <this_type> | have <just_one>) [in play | installed]",
        "any": "<just_one> can/may be (in play | on the field)",
    }.items():
        g.add("type_rule", f"({pattern}) [at a time] <renewed>", {"replaced_by": which})
    g.add("type_rule", "(up to | at most) <number> per/in [a] deck", lambda copies: {"copies": copies})


def add_to(g: Grammar, style: Style) -> None:
    _add_marks(g)
    _add_types(g)
    g.add("marker", "\\\\ \\\\ [\\\\] [auto/global [:]]", True)
    g.add("in_notation", "<marker> <first_effect>", lambda _, found: _passives(found))
    g.add("in_notation", "<noted_effect>", _passives)
    for phrase in ("keyword_meaning", "mark_rule"):
        g.add(phrase, "<in_notation>")
    g.add("note", "[if] <condition_keyword>", lambda test: {"if": [test]})
    g.add(
        "condition_keyword",
        "<number> <test_keyword>",
        lambda count, keyword: keyword_step(keyword, count, None),
    )
    g.add(
        "passive",
        "<number> <passive_keyword>",
        lambda count, keyword: [{keyword["key"]: count, KEYWORD: True}] if "$n" in keyword["takes"] else None,
    )
