"""What follows "if" and "while"."""

from functools import partial
from typing import Any

from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    MUST_BE,
    NAMED,
    NOUN,
    PLACELESS,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    WORD,
    BySide,
    Draft,
    Side,
    exact,
    merged,
    without,
)
from rules.core.reading.filters import negated
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.notes import RANDOM, THAN_ITSELF
from rules.core.reading.selectors import AMONG, IN_PLAY, SCOPE, in_play, pronoun, selector_of
from rules.core.reading.style import Style


def _compared(count: Draft | None, bound: tuple[str, Any]) -> Any:
    if count is None:
        return None
    comparison = {**count, bound[0]: bound[1]}
    if bound != ("exactly", 0):
        return comparison
    if count.keys() == {"count"} and isinstance(count["count"], dict):
        return Several([{"not": {"exists": count["count"]}}, exact(comparison)])
    return comparison


def described(subject: Draft, said: Draft) -> Draft | None:
    """The subject, narrowed to what is said of it."""
    side, own = said.get(SIDE), subject.get(SIDE)
    if said.keys() & {AMONG, RANDOM, "highest", "lowest"} or (SCOPE in said and SELF not in subject):
        return None
    if side and PRONOUN in subject:
        said = without(said, SIDE) | {MUST_BE: BySide(side)}
    elif side and not (isinstance(own, BySide) and own.side is side):
        return None
    named = {} if PRONOUN in subject else {NAMED: subject}
    return merged(subject, without(said, SIDE), named)


def _exists(selector: Draft | None) -> Draft | None:
    return selector and {"exists": selector}


def _is_history(said: Draft) -> bool:
    """That is read as an event, which still counts once its card has left play."""
    return all(key.startswith("did_") for key in said)


def _said_of(subject: Draft, said: Draft) -> Any:
    """Of a stat, Duelhall also has a way of its own to say it."""
    found = subject.get(DEFINITE) and described(subject, said)
    if not found:
        return None
    (key, bound), *others = said.items()
    for comparison in (
        () if others or not isinstance(bound, int) else ("at_least", "at_most", "above", "below", "")
    ):
        if key.endswith(comparison):
            name = key.removesuffix(comparison).removesuffix("_")
            return Several(
                [{"exists": found}, exact({"count": name, "of": subject, comparison or "exactly": bound})]
            )
    return {"exists": found}


def _so_many_of(bound: tuple[str, Any], group: Draft, said: Draft) -> Any:
    found = None if bound == ("at_least", 1) else described(group, said)
    return _compared(found and {"count": found}, bound)


def _is_the_only(card: Draft, kind: Draft | None) -> Draft | None:
    if kind is None or SELF not in card or card[NOUN] not in (kind[NOUN], "card"):
        return None
    like = {key: value for key, value in kind.items() if key[0] != "@" and key not in card}
    if card[NOUN] != kind[NOUN]:
        like = {key: each for key, each in like.items() if not isinstance(each, BySide)} | {
            "type": kind[NOUN]
        }
    return {
        "all_of": [
            {"exists": card | like},
            {"not": {"exists": without(kind, AT) | {"other": True, THAN_ITSELF: True}}},
        ]
    }


def add_to(g: Grammar, style: Style) -> None:
    of = partial(selector_of, style)

    def owned(at: int, side: Side, phrase: Draft) -> Draft | None:
        return of(at, merged(phrase, {SIDE: side}))

    def holding(name: str, side: Side) -> Draft:
        return {"count": name, "of": BySide(side, both="each_player")}

    g.add("counted_cards", "<phrase>", of, placed=True)
    g.add("counted_cards", "of <owned_phrase>", of, placed=True)
    g.add("counted_cards", "of <several>")
    g.add("has", "<player> [also/already/currently] have~/control~")
    g.add("lacks", "<player> do~ not have/control")
    g.add(
        "condition",
        "<player> control~ (<a_phrase> | any <phrase>)",
        lambda at, side, one, some: (
            ((it := owned(at, side, one or some)) and PLACELESS in it and {"exists": in_play(it)}) or None
        ),
        placed=True,
    )
    g.add(
        "condition",
        "<has> <phrase>",
        lambda at, side, phrase: _exists(owned(at, side, phrase)) if phrase[PLURAL] else None,
        placed=True,
    )
    g.add(
        "condition",
        "<has> <a_phrase> and <a_phrase:2>",
        lambda at, side, *both: (
            (
                (found := [owned(at, side, each) for each in both])
                and all(found)
                and {"all_of": [{"exists": each} for each in found]}
            )
            or None
        ),
        placed=True,
    )
    g.add(
        "condition",
        "<has> <a_phrase> or <a_phrase:2>",
        lambda at, side, *both: (
            (
                (found := [owned(at, side, each) for each in both])
                and all(found)
                and {"any_of": [{"exists": each} for each in found]}
            )
            or None
        ),
        placed=True,
    )
    g.add(
        "condition",
        "no <phrase> are~ in play",
        lambda at, phrase: (it := of(at, merged(phrase, {IN_PLAY: True}))) and {"not": {"exists": it}},
        placed=True,
    )
    g.add(
        "condition",
        "<has> <phrase> of <bound> different <category_unit>"
        " | <has> <bound> different <category_unit> among <group>",
        lambda at, side, phrase, bound, name, among: _compared(
            (it := among or owned(at, side, phrase)) and {"count": it, "different": name}, bound
        ),
        placed=True,
    )
    g.add(
        "condition",
        "<group> have~ the <extreme> <unit> (among/of <group:2> | in play)",
        lambda it, which, unit, among: (
            None
            if not it.get(DEFINITE) or among is None
            else {
                "not": {
                    "exists": {
                        **among,
                        f"{unit}_{'above' if which == 'highest' else 'below'}": {"count": unit, "of": it},
                    }
                }
            }
        ),
    )
    g.add(
        "condition",
        "<has> (<a_phrase> | any <phrase>)",
        lambda at, side, one, some: (it := owned(at, side, one or some)) and {"exists": it},
        placed=True,
    )
    g.add(
        "condition",
        "<lacks> (<a_phrase> | any <phrase>)",
        lambda at, side, one, some: (it := owned(at, side, one or some)) and {"not": {"exists": it}},
        placed=True,
    )
    g.add(
        "condition",
        "<has> <bound> <phrase>",
        lambda at, side, bound, phrase: _compared((it := owned(at, side, phrase)) and {"count": it}, bound),
        placed=True,
    )
    g.add(
        "condition",
        "<has> <number> <phrase> <or_beyond>",
        lambda at, side, n, phrase, beyond: _compared(
            (it := owned(at, side, phrase)) and {"count": it}, (beyond, n)
        ),
        placed=True,
    )
    g.add(
        "condition",
        "there are~ (<a_phrase> | any <phrase>)",
        lambda at, one, some: (it := of(at, one or some)) and {"exists": it},
        placed=True,
    )
    g.add(
        "condition",
        "there are~ <number> <things> <or_beyond>",
        lambda count, things, beyond: _compared(things, (beyond, count)),
    )
    g.add(
        "condition",
        "no <phrase> <predicates>",
        lambda at, phrase, said: (it := of(at, merged(phrase, said))) and {"not": {"exists": it}},
        placed=True,
    )
    g.add("condition", "there are~ <bound> <things>", lambda bound, things: _compared(things, bound))
    g.add(
        "condition",
        "(<a_phrase> | any <phrase>) <predicates>",
        lambda at, one, some, said: None if _is_history(said) else _exists(of(at, merged(one or some, said))),
        placed=True,
    )
    g.add(
        "condition",
        "(<a_phrase> | any <phrase>) are~ in play",
        lambda at, one, some: (it := of(at, merged(one or some, {IN_PLAY: True}))) and {"exists": it},
        placed=True,
    )
    g.add(
        "condition",
        "(1/any | at least 1) of <group> <predicates>",
        lambda group, said: (
            None if _is_history(said) and PRONOUN not in group else _exists(described(group, said))
        ),
    )
    g.add(
        "condition",
        "none of <group> <predicates>",
        lambda group, said: (it := described(group, said)) and {"not": {"exists": it}},
    )
    g.add(
        "condition",
        "all [of] <group> <predicate>",
        lambda group, said: (
            (it := (SIDE not in said and described(group, negated(said))) or None)
            and {"all_of": [{"exists": group}, {"not": {"exists": it}}]}
        ),
    )
    g.add("condition", "<group> [already] <predicates>", _said_of)
    g.add("condition", "<bound> of <group> <predicates>", _so_many_of)
    g.add(
        "condition",
        "its <being>",
        lambda at, said: _said_of(pronoun(at, "any") | {WORD: "it"}, said),
        placed=True,
    )
    g.add(
        "condition",
        "(either [card | of them] | any | at least 1) <predicates>",
        lambda at, said: _exists(described(pronoun(at, "any", plural=True), said)),
        placed=True,
    )
    g.add(
        "condition",
        "<has> <phrase> of <number> different <category_unit>",
        lambda at, side, phrase, n, name: (
            (it := owned(at, side, phrase)) and {"count": it, "different": name, "at_least": n}
        ),
        placed=True,
    )
    g.add(
        "condition",
        "<group> were~ <card_like>",
        lambda it, said: _said_of(it, said) if it.get(PRONOUN) else None,
    )
    g.add(
        "condition",
        "<group> are~ (in play | on the field | there)",
        lambda it: {"exists": it} if it.get(DEFINITE) else None,
    )
    g.add(
        "condition",
        "<group> are~ (not | no longer) (in play | on the field)",
        lambda it: {"not": {"exists": it}} if it.get(DEFINITE) else None,
    )
    g.add(
        "condition",
        "<group> have~ <bound> <counter>",
        lambda it, bound, mark: it.get(DEFINITE) and exact(_compared({"count": mark, "of": it}, bound)),
    )

    g.add("held", "<quantity>")
    g.add("held", "<counter>")
    g.add(
        "condition", "<has> <bound> <held>", lambda side, bound, name: _compared(holding(name, side), bound)
    )
    g.add(
        "condition",
        "<has> <number> <held> <or_beyond>",
        lambda side, n, name, beyond: {**holding(name, side), beyond: n},
    )
    g.add("condition", "<has> a/any <held>", lambda side, name: {**holding(name, side), "at_least": 1})
    g.add("condition", "<lacks> a/any <held>", lambda side, name: {**holding(name, side), "exactly": 0})
    g.add(
        "condition",
        "<owner> <zone_name> have~/contain~ <bound> card/cards",
        lambda side, zone, bound: _compared(holding(zone, side), bound),
    )
    g.add(
        "condition",
        "<zone> have~/contain~ <bound> <phrase>",
        lambda at, zone, bound, phrase: (
            None
            if phrase[NOUN] == "card" and len(phrase) == 2 and zone["in"] in style.vocabulary.quantities
            else _compared((it := of(at, merged(phrase, zone))) and {"count": it}, bound)
        ),
        placed=True,
    )
    g.add(
        "condition",
        "<zone> are~ empty",
        lambda at, zone: {"not": {"exists": {**zone, AT: at, NOUN: "card"}}},
        placed=True,
    )

    def against(side: Side, comparison: str, other: Side, count_for: Any) -> Draft | None:
        own, others = count_for(side), count_for(other)
        return (own and others and side is not other and {**own, comparison: others}) or None

    def cards_for(at: int, phrase: Draft, side: Side) -> Draft | None:
        zone = {"of": BySide(side)} if isinstance(phrase.get("of"), BySide) else {SIDE: side}
        return (found := of(at, merged(without(phrase, "of"), zone))) and {"count": found}

    g.add("than", "than <player> [do~/have~]")
    g.add(
        "condition",
        "<has> <more_or_less> <held> <than>",
        lambda side, how, name, other: against(side, how, other, partial(holding, name)),
    )
    g.add(
        "condition",
        "<has> <more_or_less> <phrase> <than>",
        lambda at, side, how, phrase, other: against(side, how, other, partial(cards_for, at, phrase)),
        placed=True,
    )
    g.add("condition", "<tally> are~ <bound>", _compared)
    g.add("condition", "<tally> are~ <number>", lambda tally, n: {**tally, "exactly": n})
    g.add("condition", "<tally> are~ <relative> <term>", lambda tally, how, other: {**tally, how: other})
    g.add("condition", "(it is | its) <owner> turn", lambda side: {"turn": BySide(side)})
    g.add("condition", "(it is | its) not <owner> turn", lambda side: {"not": {"turn": BySide(side)}})
    g.add("condition", "<condition_keyword> (is met/active | _) | you have <condition_keyword>")
    g.add("condition", "it is not true that <closed_condition>", lambda inner: {"not": inner})

    g.add("closed_condition", "<condition>", lambda one: [one])
    g.add("closed_condition", "\\( <conditions> \\)")
    g.add(
        "all_conditions",
        "<closed_condition> [[,] and [if] <all_conditions>]",
        lambda first, rest: [*first, *(rest or ())],
    )
    g.add(
        "any_conditions",
        "<closed_condition> or [if] (<closed_condition:2> | <any_conditions>)",
        lambda first, last, rest: [first, *(rest or [last])],
    )
    g.add("conditions", "<all_conditions>")
    g.add("conditions", "[either] <any_conditions>", lambda options: [{"any_of": options}])
    g.add(
        "condition",
        "<named> is the/your only <phrase>",
        lambda at, it, phrase: _is_the_only(
            it, of(at, merged(phrase, {} if SIDE in phrase else {SIDE: Side.YOU}))
        ),
        placed=True,
    )
    g.add(
        "condition",
        "you and [your] opponent have the same number of <held>",
        lambda name: against(Side.YOU, "exactly", Side.OPPONENT, partial(holding, name)),
    )
