"""A set's own keywords, statuses, counters and card types: how they are defined, and then used."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules.core.effects.keywords import NUMBER, STEPS, TARGET, Macro
from rules.core.reading.amounts import X
from rules.core.reading.drafts import (
    AT,
    NOUN,
    PLACEHOLDER,
    PLURAL,
    SELF,
    Draft,
    UnreadableError,
    mapped,
    merged,
    tables,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import UNSAID
from rules.core.reading.targets import Check, Phrases, Target
from rules.core.text.wording import listed, third_person


def _participles(name: str) -> list[str]:
    return [name, f"{name}d", f"{name}ed", f"{name}{name[-1]}ed", f"{name[:-1]}ied"]


def of_mark(name: str, kind: str) -> Phrases:
    if kind == "counter":
        said = [(f"{name} {noun}", name) for noun in ("counter", "counters", "token", "tokens")]
        said += [(name, name), (third_person(name), name)]
        return {"counter": said, "own_counter": said}
    nouns = [(each, name) for each in (name, f"{name} status", f"the {name} status")]
    marked = [(each, name) for each in _participles(name)]
    verbs = [name, third_person(name), *[name[:-2], name[:-1]] * name.endswith("ed")]
    return {
        "status": nouns,
        "own_status": nouns,
        "marked": marked,
        "own_marked": marked,
        "status_verb": [(each, name) for each in verbs],
    }


def of_keyword(key: str, macro: Macro) -> Phrases:
    keyword = {"key": key, "takes": frozenset(each.lstrip("-") for each in macro.takes)}
    phrase = {"do": "step_keyword", "if": "test_keyword", "passive": "passive_keyword"}[macro.form]
    return {
        phrase: [(macro.name, keyword), (third_person(macro.name), keyword)],
        "keyword": [(macro.name, macro.name.lower())],
    }


def require(rules: Draft, needed: Mapping[str, str]) -> None:
    if missing := [words for key, words in needed.items() if key not in rules]:
        raise UnreadableError(f"it does not say {listed(missing, 'or')}")


def _with_arguments(meaning: Draft) -> list[Draft]:
    """An X that the text never explains is the number that follows the keyword on a card."""
    return [
        mapped(
            meaning,
            lambda leaf: (
                {X: NUMBER, f"-{X}": f"-{NUMBER}"}.get(leaf, leaf) if isinstance(leaf, str) else leaf
            ),
        )
    ]


def keyword_target(check: Check, bearer: Phrases) -> Target:
    target = [
        (words, {PLACEHOLDER: TARGET, NOUN: "", PLURAL: False, SELF: "target"})
        for words in ("the target", "that target")
    ]
    return Target(
        "keyword_meaning",
        check,
        _with_arguments,
        has_conditions=False,
        supplied={
            **bearer,
            "itself": [*bearer["itself"], *target],
            "keyword_number": [("n", X)],
            "keyword_steps": [(each, True) for each in ("effect", "ability")],
        },
    )


def _about_its_bearer(name: str, itself: Draft, meaning: Draft) -> list[Draft] | None:
    """Each card that has it has these passives, so "a card with it" can only be that card."""

    def rewritten(draft: Any) -> Any:
        if type(draft) is list:
            return [rewritten(each) for each in draft]
        if type(draft) is not dict:
            return draft
        said = {key for key in draft if key[0] != "@"} - {draft.get(UNSAID), "pick"}
        if UNSAID in draft and said == {"status"} and draft["status"] == name and draft.get("pick", 1) == 1:
            return {**itself, AT: draft[AT], NOUN: draft[NOUN]}
        if draft.get("what") == {"status": name} and draft.get("by") == "any":
            return rewritten(without(draft, "what") | {"by": "this"})
        return {key: rewritten(each) for key, each in draft.items()}

    meaning = rewritten(meaning)
    return (
        None
        if any(each.get("status") == name and SELF not in each for each in tables(meaning))
        else [meaning]
    )


def mark_target(name: str, check: Check, bearer: Phrases) -> Target:
    itself = bearer["itself"][0][1]
    return Target(
        "mark_meaning",
        check,
        partial(_about_its_bearer, name, itself),
        has_cost=lambda ability: False,
        supplied=bearer,
        unnamed=itself,
    )


def add_to(g: Grammar) -> None:
    g.add("plain_count", "<keyword_number>")
    g.add("the_effect", "(this/the/its/that | the following) <keyword_steps>")
    g.add("step", "trigger~/do~/resolve~/activate~/use~/get~ <the_effect>", {PLACEHOLDER: STEPS})
    g.add("step", "[this/the/its] <keyword_steps> triggers/happens/resolves [once]", {PLACEHOLDER: STEPS})

    def of_steps(steps: list[Draft]) -> Draft:
        first, *others = steps
        only_asks = (
            not others
            and "if" in first
            and not first.get("else")
            and all(PLACEHOLDER in each for each in first["then"])
        )
        return {"if": first["if"]} if only_asks else {"do": steps}

    g.add("keyword_meaning", "<block>", of_steps)
    g.add(
        "keyword_meaning",
        "([<the_effect>] [only] (triggers/works/applies | [is] active/met | can [only] be used)"
        " | only) [only] if/when/while <conditions>",
        lambda _, tests: {"if": tests},
    )
    g.add(
        "keyword_meaning",
        "triggers [once] <delay>",
        lambda at: {"do": [{"later": [{PLACEHOLDER: STEPS}], "at": at}]},
    )
    g.add("keyword_meaning", "[passive :] <passives>", lambda found: {"passive": found})

    g.add("mark_rule", "<passive>", lambda found: {"passive": found})
    g.add(
        "mark_rule",
        "[it | this status] lasts <span> | [it | this status] ends <ending> | [it"
        " | this status] is removed <ending>",
        lambda span, end: span if end is None else {"until": end},
    )
    g.add(
        "mark_rule",
        "([it | this [status]] (wears off | goes away | expires) | removed | remove (it"
        " | this [status])) <ending>",
        lambda end: {"until": end},
    )
    g.add("ending", "[at] <moment>")
    g.add(
        "mark_rule",
        "a card or a player can have at most <number> | max <number>",
        lambda most: {"most": most},
    )
    g.add("mark_rule", "[it] (does nothing | has no effect) [by itself | on its own]", {})

    def together(first: Draft, rest: Draft | None) -> Draft | None:
        passives = [*first.get("passive", ()), *(rest or {}).get("passive", ())]
        whole = merged(without(first, "passive"), without(rest or {}, "passive"))
        return whole if whole is None or not passives else whole | {"passive": passives}

    g.add("mark_rules", "<mark_rule> [. <mark_rules>]", together)
    g.add("mark_meaning", "[status [effect] :] <mark_rules>", lambda rules: rules or {"passive": []})

    g.add("type_rules", "<type_rule> [(./,/; [and] | and) <type_rules>]", merged)
    g.add("one_of_type", "it | they | this [card] | [a/the] <this_type> [card/cards]", True)
    g.add(
        "type_rule",
        "(a/your/each deck may/can hold/have/contain/include | you may/can have/include) [up to"
        " | at most | only] <number> [copy/copies] [of each/1/a [<this_type> | card]"
        " | <this_type>] [in a/your deck]",
        lambda copies, of: None if of and of[PLURAL] else {"copies": copies},
    )
    g.add(
        "type_rule",
        "[max | up to | at most | limit] <number> copy/copies [of each] (per | in a/your) deck | [max"
        " | limit] <number> per deck",
        lambda copies: {"copies": copies},
    )
