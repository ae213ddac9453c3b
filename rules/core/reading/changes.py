"""Changes to stats and to the rules, and how long they last."""

from typing import Any

from rules.core.effects.vocabulary import Action, Stat
from rules.core.reading.amounts import X, signed, with_tail
from rules.core.reading.drafts import FALLBACK, NOUN, SELF, BySide, Draft, Side, Steps, merged, without
from rules.core.reading.filters import unit_pattern
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import GRANT
from rules.core.reading.selectors import as_filter, in_play, picks
from rules.core.reading.style import Style
from rules.core.reading.tokens import conjugated, filled, literal

HAS = "@has"
"""It was said with "has", as only a passive is unless it says for how long."""
_FOLDED = {"each turn": "[(each/per/a/every turn)]", "after each combat": "after [each] combat"}


def _joined(first: Steps, rest: Steps | None) -> Steps | None:
    """Stats and tags that are given together are one change."""
    if not rest:
        return first
    last, following = first[-1], rest[0]
    if not (last.get(GRANT) and following.get(GRANT)) or last.get("what") != following.get("what"):
        return [*first, *rest]
    stats = merged(last.get("grant"), following.get("grant"))
    one = merged(without(last, "grant"), without(following, "grant", HAS))
    return (
        None
        if stats is None or one is None
        else [*first[:-1], one | ({"grant": stats} if stats else {}), *rest[1:]]
    )


def granting(stat: str, amount: Any, **more: Any) -> Steps | None:
    return None if amount is None else [{"grant": {stat: amount}, GRANT: True, **more}]


def _add_labelled_stats(g: Grammar, style: Style) -> None:
    for name, stat in style.vocabulary.stats.items():
        if stat.label:
            g.add("label", style.patterns("stat", name, literal(stat.label)), name)
    g.add(
        "bonus",
        "[a additional/extra/further"
        " | another] <sign> <plain_count> [more/additional/extra] <label> [<tail>]",
        lambda sign, n, stat, tail: granting(stat, signed(sign, n, tail)),
    )
    g.add("bonus", "<trait>")
    g.add("bonuses", "<bonus> [[,] and <bonuses> | , <bonuses>]", _joined)
    g.add("change", "[also/each] get~/gain~/receive~ <bonuses>")
    g.add("change", "[also/each] have~ <bonuses>", lambda changes: [{**each, HAS: True} for each in changes])
    for name, verb, sign, mark in (("gained", "gain~/get~", 1, ""), ("lost", "lose~", -1, "[-]")):
        g.add(
            name,
            f"[a additional/extra | another] {mark} <plain_count> [more/additional/extra] <label> [<tail>]"
            f" [and <{name}>]",
            lambda n, stat, tail, rest, sign=sign: (
                (first := granting(stat, signed(sign, n, tail))) and _joined(first, rest)
            ),
        )
        g.add("change", f"[also/each] {verb} <{name}>")
    g.add(
        "change",
        "gain~/get~/have~ [extra/additional] <label> <equal_to>",
        granting,
    )
    g.add("change", "lose~ <label> <equal_to>", lambda stat, amount: granting(stat, signed(-1, X, amount)))


def _with_ending(pattern: str) -> str:
    for ending, folded in _FOLDED.items():
        if pattern.endswith(ending):
            return pattern.removesuffix(ending) + folded
    return pattern


def _add_worded_stat(g: Grammar, style: Style, stat: Stat) -> None:
    name, unit = stat.name, style.patterns("unit", stat.name, unit_pattern(stat.unit))

    def pattern(kind: str, amount: str) -> str:
        usual = conjugated(stat.does, amount, what="<cards_like>").replace("may/may", "may/can [only]", 1)
        return style.patterns(kind, name, _with_ending(usual)).replace("{}", amount)

    if "grant" in stat.changes:
        g.add(
            f"{name}_change",
            f"<count_or_a> <direction> {unit} [<tail>]",
            lambda n, sign, tail: signed(sign, n, tail),
        )
        g.add(f"{name}_change", f"(a additional/extra | another) {unit}", 1)
        amount = f"<{name}_change>"
        written = pattern("stat", amount)
        if "<cards_like>" in written and written.index("<cards_like>") < written.index(amount):
            raise ValueError(f"the amount must come first in the patterns of {name}")
        g.add("change", written, lambda n, what=None: granting(name, n, **({"what": what} if what else {})))
        if stat.does.endswith("after each combat"):
            once = conjugated(stat.does.replace("each combat", "the next combat"), amount)
            g.add("change", once, lambda n: granting(name, n, until="after_combat"))
    if "limit" in stat.changes:
        g.add(
            f"{name}_limit",
            f"(at most | only | no more than) <plain_count> {unit} [<tail>]",
            lambda n, tail: with_tail(n, tail) if tail else n,
        )
        g.add(f"{name}_limit", f"no {unit}", 0)

        def limit(most: Any, **more: Any) -> Steps:
            return [{"limit": {name: most}, **more}]

        g.add("change", pattern("limit", f"<{name}_limit>"), limit)
        if stat.does.startswith("may "):
            for opening, amount in (("can/may only", "[up to] <number>"), ("cannot", "more than <number>")):
                g.add("change", f"{opening} {_with_ending(filled(stat.does[4:], f'{amount} {unit}'))}", limit)
        if stat.does.endswith("after each combat"):
            once = conjugated(stat.does.replace("each combat", "the next combat"), f"<{name}_limit>")
            g.add("change", once, lambda most: limit(most, until="after_combat"))


def _add_action(g: Grammar, style: Style, action: Action) -> None:
    name, pattern = action.name, style.patterns("action", action.name, filled(action.words, "<cards_like>"))
    if action.card:
        g.add("action", pattern, lambda what=None: {"cannot": name, **({"what": what} if what else {})})
    else:
        g.add(
            "action",
            pattern + " [by/from <sources>]" * action.caused,
            lambda sources=None: {"cannot": name, **(sources or {})},
        )
    if action.of_card:
        g.add("action", literal(action.of_card), {"cannot": name})


def _add_harm(g: Grammar, style: Style, harm: Action) -> None:
    name = harm.name
    g.table(
        f"{name}_sort",
        {style.patterns("sort", sort, literal(words)): sort for sort, words in harm.sorts.items()},
    )
    g.add(
        "harm",
        f"{style.patterns('harm', name, literal(harm.words))} [by/from <{name}_sort>] [from/by <sources>]",
        lambda kind, sources: {"prevent": name, **({"kind": kind} if kind else {}), **(sources or {})},
    )
    if harm.sorts_are_harms:
        g.add(
            "harm",
            f"<{name}_sort> [from/by <sources>]",
            lambda kind, sources: {"prevent": name, "kind": kind, **(sources or {})},
        )
    g.add("befalling", literal(harm.onto), True)


def _add_rules(g: Grammar, style: Style) -> None:
    vocabulary = style.vocabulary
    g.add("cards_like", "[any [more]] <phrase> | <a_phrase>", lambda phrase, one: as_filter(phrase or one))
    g.add("sources", "<cards_like>", lambda what: {"what": what} if what else None)
    g.add(
        "sources",
        "(<owner> | enemy/opposing) (<cards_like> | [card] effect/effects/abilities)",
        lambda side, what: {"by": BySide(side or Side.OPPONENT), **({"what": what} if what else {})},
    )
    g.add("sources", "<opponent>", {"by": BySide(Side.OPPONENT)})
    g.add("sources", "[any] [card] effects/abilities", {})
    for action in vocabulary.actions.values():
        _add_action(g, style, action)
    for harm in vocabulary.harms.values():
        _add_harm(g, style, harm)
    for name, obstacle in vocabulary.ignorable.items():
        pattern = style.patterns("obstacle", name, filled(obstacle.words, "<cards_like>"))
        if obstacle.card:
            g.add(
                "change",
                f"ignore~ {pattern}",
                lambda what, name=name: [{"ignore": name, "what": what or None}],
            )
        else:
            g.add("obstacle", pattern, name)
    g.add(
        "change",
        "(do~ not | will not) <action>",
        lambda action: [action] if action.get("cannot") in style.happen_by_themselves else None,
    )
    g.add("actions", "<action> [(or | [,] or | ,) <actions>]", lambda first, rest: [first, *(rest or ())])
    g.add("change", "(cannot | may not | can no longer) <actions>")
    g.add(
        "change",
        "ignore~ <obstacle> [and <obstacle:2>]",
        lambda *names: [{"ignore": name} for name in names if name],
    )
    g.add(
        "change",
        "are~ (immune to | unaffected by | not affected by) <sources> | cannot be affected by <sources>",
        lambda sources: [{"prevent": "effects", **sources}],
    )
    g.add("prevention", "prevent all/any <harm> [dealt/done]")
    g.add(
        "prevention",
        "prevent <plain_count> [<tail>] of any <harm>",
        lambda n, tail, harm: (n := with_tail(n, tail)) and {**harm, "amount": n},
    )
    g.add("changed", "<prevention> <befalling> <recipient>", lambda harm, _, to: [{**harm, "to": to}])


def _add_spans(g: Grammar, style: Style) -> None:
    moments = style.vocabulary.moments
    for name, moment in moments.items():
        if moment.whose is not None and "your" not in moment.words:
            g.add("moment", literal(moment.words), name)
        elif moment.whose == 0:
            theirs = next(
                each.name
                for each in moments.values()
                if (each.point, each.whose) == (moment.point, 1) and "your" in each.words
            )
            words = filled(moment.words.replace("your", "{}"), "<owner>").replace("start", "start/beginning")
            pattern = style.patterns("moment", name, words.replace("the ", "[the] ", 1))
            g.add("moment", pattern, lambda side, own=name, theirs=theirs: BySide(side, own, theirs))
        elif moment.whose is None:
            if moment.words:
                g.add("moment", style.patterns("moment", name, literal(moment.words)), name)
            if moment.lasting or ("span", name) in style.also:
                g.add("span", style.patterns("span", name, literal(moment.lasting)), {"until": name})
            if moment.delayed:
                g.add("delay", literal(moment.delayed), name)
    g.add("moment", "[the] end of [the] turn | the turn ends | turn end", "turn_end")
    g.add("span", "for the rest of the/this turn | during/for this turn", {"until": "turn_end"})
    g.add("span", "permanently | for the rest of the game/match", {"until": "forever"})
    g.add("span", "until <moment>", lambda moment: {"until": moment})
    g.add(
        "span",
        "until <owner> next turn",
        lambda side: {"until": BySide(side, "next_turn_start", "enemy_turn_start")},
    )
    g.add(
        "span",
        "[during/on/for/in] <owner> next turn",
        lambda side: {"during": BySide(side, "next_turn", "enemy_turn")},
    )
    g.add("delay", "at <moment>")
    g.add("uses", "\\( <times> \\)", lambda uses: {"uses": uses})
    g.table("period", {"turn": "turn", "round": "round", "match/game": "match"})
    g.add("once_per", "[only] once a/per/each/every <period> | <period> : once")


def _both(first: Draft, second: Draft) -> list[Draft]:
    """In "this and a VT", the second is another."""
    return [
        first,
        {**second, "other": True}
        if first.get(SELF) and picks(second) and second[NOUN] == first[NOUN]
        else second,
    ]


def _given(changes: Steps, targets: list[Any], tail: Draft | None) -> Steps | None:
    if tail:
        stats = changes[0].get("grant", {}) if len(changes) == 1 else {}
        amounts = {
            stat: signed(-1, X, tail) if n == f"-{X}" else with_tail(n, tail) for stat, n in stats.items()
        }
        if not stats or None in amounts.values():
            return None
        changes = [{**changes[0], "grant": amounts}]
    return [{**each, "to": in_play(to) if isinstance(to, dict) else to} for to in targets for each in changes]


def add_to(g: Grammar, style: Style) -> None:
    g.table("direction", {"more/extra/additional": 1, "fewer/less": -1})
    _add_labelled_stats(g, style)
    for stat in style.vocabulary.stats.values():
        if not stat.label:
            _add_worded_stat(g, style, stat)
    _add_rules(g, style)
    _add_spans(g, style)
    g.add("recipient", "<selector>")
    g.add(
        "recipient", "<player> | <both_players>", lambda side, both: BySide(side or both, both="each_player")
    )
    g.add("changes", "<change> [[,] and/but <changes>]", _joined)
    g.add("recipients", "<recipient>", lambda one: [one])
    g.add("recipients", "<selector> and <selector:2>", _both)
    g.add(
        "changed",
        "[give~/add~/apply/applies/grant~] <bonuses> [each] to/on <recipients> [each] [<tail>]",
        _given,
    )
    # "+1 for each …" is a count, if it can be.
    g.add(
        "changed",
        "[give~/add~/apply/applies/grant~] <bonuses> [each] for <recipients> [each] [<tail>]",
        lambda *said: (found := _given(*said)) and [{**each, FALLBACK: True} for each in found],
    )
    g.add(
        "changed",
        "give~/grant~ <recipients> <bonuses> [each]",
        lambda targets, changes: _given(changes, targets, None),
    )
    g.add("changed", "<recipients> <changes> [each]", lambda targets, changes: _given(changes, targets, None))
    g.add(
        "changed",
        "neither player can/may <actions>",
        lambda changes: [{**each, "to": "each_player"} for each in changes],
    )
