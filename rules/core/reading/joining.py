"""Joins each sentence such as "If you do, …" to the step that it belongs to."""

from collections.abc import Iterator
from math import inf

from rules.core.reading.amounts import X, negative
from rules.core.reading.drafts import (
    AT,
    EXACT,
    FOLLOWS,
    NOT_STEPS,
    NOUN,
    PLURAL,
    PRONOUN,
    Draft,
    Steps,
    UnreadableError,
    tables,
)
from rules.core.reading.notes import OPENS, REPLACED
from rules.core.reading.steps import COST, HEADING

_LAST_BLOCKS = ("else", "then", "do", "later", "may", "negative", "positive", "high_tide", "low_tide")


def blocks_in(step: Draft) -> Iterator[Steps]:
    for key, value in step.items():
        if type(value) is list and value and key not in NOT_STEPS and key not in ("tests", "type"):
            yield from (
                each
                for each in (value if type(value[0]) is list else [value])
                if each and type(each[0]) is dict
            )


def all_blocks(step: Draft) -> Iterator[Steps]:
    for block in blocks_in(step):
        yield block
        for each in block:
            yield from all_blocks(each)


def last_block(step: Draft) -> Steps | None:
    return next((step[key] for key in _LAST_BLOCKS if step.get(key)), None)


def _latest(steps: Steps, *keys: str) -> Draft | None:
    """The last step if it is one of these, or else the last step within it."""
    step = steps[-1] if steps else None
    if step is None or any(key in step for key in keys):
        inner = step and last_block(step)
        return (inner and _latest(inner, *keys)) or step
    inner = last_block(step)
    return _latest(inner, *keys) if inner else None


def _fill(step: Draft | None, key: str, steps: Steps) -> bool:
    if step is None or step.get(key):
        return False
    step[key] = steps
    return True


def _after_the_players_step(steps: Steps, kind: str, more: Steps) -> bool:
    if kind == "otherwise":
        return _fill(_latest(steps, "if", "may", "try"), "else", more)
    if offer := _latest(steps, "may", "try"):
        fits = kind == "agreed" or ("may" in offer) == (kind == "declined")
        return fits and _fill(offer, "then" if kind == "agreed" else "else", more)
    if kind == "declined" or any(blocks_in(steps[-1])):
        return False
    steps[-1] = {"try": [steps[-1]], "then" if kind == "agreed" else "else": more}
    return True


def _after_the_opponents_step(steps: Steps, kind: str, more: Steps) -> bool:
    last = _latest(steps, "opponent")
    offer = last and last["opponent"][-1]
    if not last or not offer or "may" not in offer:
        return False
    if kind == "they_declined" and len(last["opponent"]) == 1 and not offer.get("then"):
        del last["opponent"]
        last |= {"unless": offer["may"], "do": more}
        return True
    return _fill(offer, "then" if kind == "they_agreed" else "else", [{"opponent": more}])


def _verbs(step: Draft) -> set[str]:
    return {key for key, value in step.items() if key[0] != "@" and value is not None} - {
        "to",
        "on",
        "until",
        "during",
    }


def _instead(steps: Steps, follower: Draft) -> bool:
    """Only a step of the same kind, or the only step, is sure to be the one that is replaced."""
    last, (first, *others) = steps[-1], follower["do"]
    is_alike = _verbs(first) == _verbs(last) and not others
    if any(blocks_in(last)) or not (is_alike or len(steps) == 1):
        return False
    key = next((key for key in ("to", "on", "feed") if isinstance(last.get(key), dict)), "")
    if is_alike:
        first = {**{key: last[key] for key in (key, "until", "during") if key in last}, **first}
    is_named_again = any(PRONOUN in each for each in tables([follower["tests"], first]))
    before: Steps = []
    if is_named_again and key and last[key].get("pick"):
        # The card is picked before the test can be made of it.
        picked = last[key]
        it = {PRONOUN: "any", AT: inf, NOUN: picked[NOUN], PLURAL: picked[PLURAL]}
        before, last = [{"select": picked}], {**last, key: it}
        first |= {key: dict(it)} if first.get(key) is picked else {}
    for each in tables(last):
        each |= {REPLACED: True} if "pick" in each else {}  # noqa: PLW2901
    steps[-1:] = [*before, {"if": follower["tests"], "then": [first, *others], "else": [last]}]
    return True


def _name_x(steps: Steps, amount: Draft) -> bool:
    places = [
        (table, key) for table in tables(steps[-1]) for key, value in table.items() if value in (X, f"-{X}")
    ]
    for table, key in places:
        table[key] = amount if table[key] == X else negative(amount)
    return bool(places)


def _attach(steps: Steps, follower: Draft) -> bool:
    kind, more = follower[FOLLOWS], follower.get("do", [])
    if kind == "x":
        return _name_x(steps, follower["amount"])
    if kind in ("agreed", "declined", "unable", "otherwise"):
        return _after_the_players_step(steps, kind, more)
    if kind in ("they_agreed", "they_declined"):
        return _after_the_opponents_step(steps, kind, more)
    if kind == "faces":
        flip = _latest(steps, "heads")
        return all(_fill(flip, face, block) for face, block in follower["faces"].items())
    if kind == "instead":
        return _instead(steps, follower)
    step = _latest(steps, follower["of"])
    fields = follower["fields"]
    if step is None or any(step.get(key) and key != follower["of"] for key in fields):
        return False
    step |= fields
    return True


def join(steps: Steps) -> None:
    """In place, and within each step too."""
    joined: Steps = []
    for step in steps:
        for block in blocks_in(step):
            join(block)
        if FOLLOWS not in step:
            joined.append(step)
        elif not (joined and _attach(joined, step)):
            raise UnreadableError("it is unclear which step one of its sentences is about")
    steps[:] = joined


def gather_under_cost(ability: Draft) -> None:
    """All that follows an opening price is paid for by it."""
    first, *rest = ability["do"]
    if first.get(COST) and rest and FOLLOWS not in rest[0]:
        ability["do"] = [{**first, "then": [*first["then"], *rest]}]


def hoist(ability: Draft, *, has_cost: bool) -> None:
    """A condition and a price that cover all of an ability decide whether it can be used at all."""
    while len(ability["do"]) == 1:
        (step,) = ability["do"]
        if step.get("if") and step.get("then") and not step.get("else") and not ability.get("cost"):
            ability["if"], ability["do"] = [*(ability.get("if") or ()), *step["if"]], step["then"]
            if not step.keys() & {HEADING, OPENS}:
                break
        else:
            break
    first, *rest = ability["do"]
    if has_cost and first.get(COST) and not first.get("else") and not ability.get("cost"):
        ability["cost"], ability["do"] = first["try"], [*first["then"], *rest]
        ability |= {EXACT: True} if EXACT in first else {}
