"""Joins each sentence such as "If you do, …" to the step that it belongs to."""

from collections.abc import Iterator

from rules.core.reading.drafts import NOT_STEPS, Draft, Steps, UnreadableError, tables, without
from rules.core.reading.steps import COST, FOLLOWS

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


def _instead(steps: Steps, follower: Draft) -> bool:
    """Only a step of the same kind is sure to be the one that it replaces."""
    last, (first, *others) = steps[-1], follower["do"]
    key = next(iter(without(first, "@at")))
    if "@amount" in first:
        if key not in last:
            return False
        first = {**last, key: first[key]}
    elif others or (len(steps) > 1 and key not in last) or any(blocks_in(last)):
        return False
    # What the replaced step would have picked has not been picked yet.
    for each in tables(last):
        if "pick" in each:
            each["@replaced"] = True
    steps[-1] = {"if": follower["tests"], "then": [first, *others], "else": [last]}
    return True


def _attach(steps: Steps, follower: Draft) -> bool:
    kind, more = follower[FOLLOWS], follower["do"]
    if kind in ("agreed", "declined", "unable", "otherwise"):
        return _after_the_players_step(steps, kind, more)
    if kind in ("they_agreed", "they_declined"):
        return _after_the_opponents_step(steps, kind, more)
    if kind == "faces":
        flip = _latest(steps, "heads")
        return all(_fill(flip, face, block) for face, block in follower["faces"].items())
    if kind == "instead":
        return _instead(steps, follower)
    if kind == "before":
        # It says more about a step, and has to be in force by then.
        at = next((at for at in reversed(range(len(steps))) if follower["of"] in steps[at]), None)
        steps[at:at] = more if at is not None else []
        return at is not None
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
            if FOLLOWS in block[0] and block[0][FOLLOWS] == "before" and joined and block is step.get("then"):
                # "If …, this attack gets …" comes before the attack as a whole.
                step = {**block[0], "do": [{**step, "then": block[0]["do"]}]} if len(block) == 1 else step  # noqa: PLW2901
            else:
                join(block)
        if FOLLOWS not in step:
            joined.append(step)
        elif not (joined and _attach(joined, step)):
            raise UnreadableError("it is unclear which step one of its sentences is about")
    steps[:] = joined


def hoist(ability: Draft, *, has_cost: bool) -> None:
    """A condition and a price that cover all of an ability decide whether it can be used at all."""
    while len(ability["do"]) == 1:
        (step,) = ability["do"]
        if step.get("if") and step.get("then") and not step.get("else") and not ability.get("cost"):
            ability["if"], ability["do"] = [*(ability.get("if") or ()), *step["if"]], step["then"]
        else:
            break
    first, *rest = ability["do"]
    if has_cost and first.get(COST) and not first.get("else") and not ability.get("cost"):
        ability["cost"], ability["do"] = first["try"], [*first["then"], *rest]
