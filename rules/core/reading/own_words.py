"""A set's own keywords, statuses, counters and card types: how they are defined, and then used."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rules.core.effects.keywords import NUMBER, STEPS, TARGET, Macro
from rules.core.reading.amounts import X
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    NOUN,
    PLACEHOLDER,
    PLURAL,
    SELF,
    BySide,
    Draft,
    Side,
    UnreadableError,
    as_each_player,
    mapped,
    merged,
    tables,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import DOUBT, OF_ANOTHER, TARGETED
from rules.core.reading.selectors import UNSAID
from rules.core.reading.targets import Check, Phrases, Target
from rules.core.reading.tokens import words_of
from rules.core.text.wording import listed, third_person


def _participles(name: str) -> list[str]:
    return [name, f"{name}d", f"{name}ed", f"{name}{name[-1]}ed", f"{name[:-1]}ied"]


def _spent_from(name: str, texts: Sequence[str]) -> list[Any]:
    """Who has the counters that "spend 2" is of: the card, unless the set's cards give them to players."""
    counters = rf"(?:a|another|x|\d+) (?:more )?{re.escape(' '.join(words_of(name)))}s?\b"
    said = [" ".join(words_of(text)) for text in texts if name.casefold() in text.casefold()]
    gained = rf"(?:^|[.,:;] |\b(?:you|and|then|to|may) )(?:gain|get) {counters}"
    put_on = rf"{counters}(?: counters?| tokens?)? (?:on|to|onto) (?:this|a|each|your|its|it)\b"
    to_player = any(re.search(gained, each) for each in said)
    to_card = any(re.search(rf"{put_on}|(?:gains|gets) {counters}", each) for each in said)
    return [] if to_player and to_card else [BySide(Side.ACTOR) if to_player else "this_card"]


def of_mark(name: str, kind: str, texts: Sequence[str]) -> Phrases:
    """`texts` are those of the set's cards."""
    if kind == "counter":
        said = [(f"{name} {noun}", name) for noun in ("counter", "counters", "token", "tokens")]
        said += [(name, name), (third_person(name), name)]
        return {
            "counter": said,
            "own_counter": said,
            "spent_counter": [
                (words, (name, holder)) for holder in _spent_from(name, texts) for words, _ in said
            ],
        }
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


def _is_the_target(draft: Any) -> bool:
    """It is "target VT" or the like, with nothing more said."""
    if type(draft) is not dict or TARGETED not in draft or draft.get("pick") != 1:
        return False
    return sum(key[0] != "@" for key in draft) == 2


def _with_arguments(meaning: Draft) -> list[Draft]:
    """An X that the text never explains, and a lone target, are what follows the keyword on a card."""
    meaning = mapped(
        meaning,
        lambda leaf: {X: NUMBER, f"-{X}": f"-{NUMBER}"}.get(leaf, leaf) if isinstance(leaf, str) else leaf,
    )
    targets = [each for each in tables(meaning) if TARGETED in each]
    if len(targets) == 1 and _is_the_target(target := targets[0]) and UNSAID in target:
        notes = {key: target[key] for key in (AT, NOUN, PLURAL)}
        target.clear()
        target |= {**notes, PLACEHOLDER: TARGET, SELF: "target", DEFINITE: True}
    return [meaning]


def _of_a_status(rules: Draft) -> Draft:
    """The rulebook words one for the player who gives it, but its passives are its bearer's."""
    players = (
        leaf
        for each in tables(rules)
        if SELF not in each and not _is_the_target(each)
        for leaf in each.values()
        if type(leaf) is BySide and leaf.side in (Side.YOU, Side.OPPONENT)
    )
    if any(players) or any("opponent" in each for each in tables(rules)):
        return {DOUBT: "“you” and “your opponent” could each be either player, so write “its owner”"}
    return rules or {"passive": []}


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
            "keyword_number": [(each, X) for each in ("n", "x", "x #", "x # of")],
            "keyword_steps": [(each, True) for each in ("effect", "ability")],
        },
    )


def _about_its_bearer(kind: str, name: str, itself: Draft, meaning: Draft) -> list[Draft] | None:
    """Each card that has it has these passives, so "a card with it" or "target card" is that card."""

    def rewritten(draft: Any) -> Any:
        if type(draft) is list:
            return [rewritten(each) for each in draft]
        if type(draft) is not dict:
            return draft
        said = {key for key in draft if key[0] != "@"} - {draft.get(UNSAID), "pick"}
        if UNSAID in draft and said == {"status"} and draft["status"] == name and draft.get("pick", 1) == 1:
            return {**itself, AT: draft[AT], NOUN: draft[NOUN]}
        if _is_the_target(draft) and draft[NOUN] == itself[NOUN]:
            return {**itself, AT: draft[AT]}
        if draft.get("what") == {"status": name} and draft.get("by") == "any":
            return rewritten(without(draft, "what") | {"by": "this"})
        return {key: rewritten(each) for key, each in draft.items()}

    meaning = rewritten(meaning)
    if kind == "status" and meaning.get("most") == 1:
        del meaning["most"]
    return (
        None
        if any(each.get("status") == name and SELF not in each for each in tables(meaning))
        else [meaning]
    )


def mark_target(kind: str, name: str, check: Check, bearer: Phrases) -> Target:
    itself = bearer["itself"][0][1]
    return Target(
        "mark_meaning",
        check,
        partial(_about_its_bearer, kind, name, itself),
        has_cost=lambda ability: False,
        supplied={
            **bearer,
            "its_player": [(f"its {each}", True) for each in ("owner", "player", "controller")],
        },
        unnamed=itself,
    )


def add_to(g: Grammar) -> None:
    g.add("plain_count", "<keyword_number>")
    g.add("bound", "<keyword_number> [or more | +] | at least <keyword_number>", lambda n: ("at_least", n))
    g.add("bound", "<keyword_number> or fewer/less | at most <keyword_number>", lambda n: ("at_most", n))
    g.add("the_effect", "(this/the/its/that | the following) <keyword_steps>")
    g.add("step", "trigger~/do~/resolve~/activate~/use~/get~ <the_effect> [once]", {PLACEHOLDER: STEPS})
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
        "keyword_meaning", "when <conditions> , trigger~ <the_effect> [once]", lambda tests, _: {"if": tests}
    )
    g.add(
        "keyword_meaning",
        "([<the_effect> | effect] [only] (triggers/activates/works/applies | [is] active/met"
        " | can [only] be used)"
        " | only) [only] if/when/while <conditions>",
        lambda _, tests: {"if": tests},
    )
    g.add(
        "keyword_meaning",
        "[[this/the] effect] triggers/activates [once] <delay>",
        lambda at: {"do": [{"later": [{PLACEHOLDER: STEPS}], "at": at}]},
    )
    g.add("keyword_meaning", "[passive :] <passives>", lambda found: {"passive": found})

    g.add("mark_rule", "<passive>", lambda found: {"passive": found})
    g.add(
        "mark_rule",
        "[it | this status] lasts <span> | [it | this status] (ends | wears off) <ending>",
        lambda span, end: span if end is None else {"until": end},
    )
    g.add(
        "mark_rule",
        "([it | this [status]] (wears off | goes away | expires) | removed | remove (it"
        " | this [status])) <ending>",
        lambda end: {"until": end},
    )
    g.add(
        "mark_rule",
        "[<the_mark>] [are~/get~] lost/discarded/removed/cleared <ending>",
        lambda _, end: {"until": end},
    )
    g.add("the_mark", "it | they | this (status [effect] | effect) | <own_counter> | <own_status>", True)
    g.add("mark_rule", "start~ at 0 | spent on/by [specific/certain/some] [card] effects/cards", {})
    g.add("mark_rule", "[it] does not stack", {"most": 1})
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

    g.add("mark_rules", "<mark_rule> [./, <mark_rules> | \\( <mark_rules> \\)]", together)
    g.add("mark_meaning", "<mark_rules>", lambda rules: rules or {"passive": []})
    g.add("mark_meaning", "status [effect] : <mark_rules>", _of_a_status)
    g.add(
        "keyword_meaning",
        "status [effect] : <mark_rules>",
        {DOUBT: "it is a status, so give it the type Status"},
    )
    g.add(
        "clause",
        "<its_player> <own_clauses>",
        lambda _, steps: None if any(OF_ANOTHER in each for each in tables(steps)) else as_each_player(steps),
    )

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
    g.add(
        "type_rule",
        "[a] max [of] <number> copy/copies of each (<this_type> [card] | card) [per deck | in a/your deck]",
        lambda copies, _: {"copies": copies},
    )
