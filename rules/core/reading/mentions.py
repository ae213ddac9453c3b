"""Where an ability's draft names cards, and how those places lie to each other."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.core.reading.amounts import OF_STEP
from rules.core.reading.drafts import (
    AT,
    NAMED,
    NOT_STEPS,
    NOUN,
    SELF,
    Draft,
    Steps,
    UnreadableError,
    mapped,
    tables,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.joining import blocks_in
from rules.core.reading.notes import DRAWN, RESULT
from rules.core.reading.style import Style

RESULTS = {"send": "those", DRAWN: "those", "look_at": "seen", "show": "seen"}
"""By the key of a step's cards: what later steps call them."""

Path = tuple[tuple[Steps, Draft], ...]
"""The blocks that hold something, from the outermost, each with the step in it that does."""


class Mention(NamedTuple):
    table: Draft
    path: Path
    key: str
    """Its key in the innermost step, or nothing if it lies deeper, as in a condition."""
    within: bool = False
    """It only helps to describe another card."""


class Antecedent(NamedTuple):
    at: int
    noun: Any
    plural: bool | None
    side: Any
    selector: Draft | None
    """None if the language has no way to name it."""
    result: str = ""
    """"it", "those", "seen" or "subject", if that is how it is named."""
    mention: Mention | None = None


def mentions_in(
    table: Draft, path: Path = (), *, direct: bool = True, within: bool = False
) -> Iterator[Mention]:
    blocks = list(blocks_in(table)) if direct else []
    for key, value in table.items():
        for each in value if type(value) is list else [value] * (key != NAMED):
            if type(each) is dict and not any(block is value for block in blocks):
                if AT in each and (NOUN in each or OF_STEP in each or EVENT in each):
                    yield Mention(each, path, key if direct and key not in NOT_STEPS else "", within)
                yield from mentions_in(each, path, direct=False, within=within or NOUN in each)
            elif type(each) is list and key in NOT_STEPS:
                yield from mentions_in({key: each}, path, direct=False, within=within)
    for block in blocks:
        for step in block:
            here = (*path, (block, step))
            if EVENT in step and AT in step:
                yield Mention(step, here, "")
            yield from mentions_in(step, here)


def holds(path: Path, block: Steps) -> bool:
    """What follows a price knows what was picked to pay it."""
    return any(each is block for each, _ in path) or any(
        block is (step.get("try") or step.get("may")) and inner is step.get("then")
        for (_, step), (inner, _) in itertools.pairwise(path)
    )


def how_moved(mention: Mention | None) -> str:
    """What the mention's step does with its cards."""
    if mention is None or mention.key not in RESULTS:
        return ""
    if mention.key != "send":
        return {DRAWN: "draw", "show": "show"}.get(mention.key, "")
    return "discard" if mention.path[-1][1]["to"] in ("discard", "cooldown") else "send"


def step_of(mention: Mention) -> Draft | None:
    return mention.path[-1][1] if mention.path else None


def comes_after(mention: Mention, pronoun: Mention) -> bool:
    """In "do this if it is …", the test is made first."""
    return any(step is step_of(pronoun) for _, step in mention.path[:-1])


def is_an_aside(mention: Mention, pronoun: Mention) -> bool:
    """What only helps to describe or count something is not what its step is about."""
    step = step_of(mention)
    if mention.key == "onto" and SELF in mention.table:
        return True
    is_a_test = step is None or bool(step.keys() & {"if", EVENT})
    return (mention.within or not (mention.key or is_a_test)) and step is not step_of(pronoun)


def _turns(path: Path) -> list[str]:
    """The steps on the way that hand over to another player."""
    holders = itertools.pairwise(path)
    return [
        key
        for (_, step), (block, _) in holders
        for key in ("opponent", "unless", "each_player")
        if step.get(key) is block
    ]


def seen_from(style: Style, pronoun: Mention, mention: Mention, found: Antecedent) -> Antecedent:
    """The opponent's steps are read from their side."""
    here, there = _turns(pronoun.path), _turns(mention.path)
    if here == there:
        return found
    if "each_player" in (*here, *there):
        return found._replace(selector=None)
    if (len(here) + len(there)) % 2 == 0:
        return found

    def flipped(draft: Any, own: str = "own") -> Any:
        if type(draft) is dict:
            heads = style.vocabulary.heads
            return {
                key: flipped(each, style.vocabulary.own if key in heads else "own")
                for key, each in draft.items()
            }
        return {own: "enemy", "enemy": own}.get(draft, draft) if isinstance(draft, str) else draft

    return found._replace(side=flipped(found.side), selector=flipped(found.selector))


def is_within(other: Mention, pronoun: Mention) -> bool:
    """Whether a later mention's pick is out of the pronoun's sight, or made in the pronoun's own step."""
    if not other.path:
        return False
    block, step = other.path[-1]
    return (other.key not in RESULTS and not holds(pronoun.path, block)) or bool(
        pronoun.path and step is pronoun.path[-1][1] and other.key not in RESULTS
    )


def index_in(block: Steps, step: Draft) -> int:
    return next(at for at, each in enumerate(block) if each is step)


def named_again(table: Draft) -> Draft:
    """The same cards again. A condition on them is no part of which they are."""
    named = table.get(NAMED)
    return {
        **mapped(named or without(table, RESULT), lambda leaf: leaf),
        **({SELF: True, NAMED: named} if table.get(SELF) else {}),
    }


def is_from_hand(number: Mention, latest: Antecedent) -> bool:
    """In "draw 3, then discard 2", they are any 2. Raises `UnreadableError` if they may or may not be."""
    discards, named = how_moved(number) == "discard", latest.mention
    is_gone = how_moved(named) == "discard" or (latest.selector or {}).get("in") in ("discard", "cooldown")
    if discards and (latest.at < 0 or is_gone or how_moved(named) == "draw"):
        return True
    is_the_opponents = latest.side == "enemy" and (latest.selector or {}).get("in") == "hand"
    if (
        how_moved(named) == "draw"
        or is_the_opponents
        or (named and latest.result == "it" and named.key != "select")
    ):
        raise UnreadableError("it does not say which cards its number is of")
    return False


def is_around(mention: Mention, pronoun: Mention) -> bool:
    """The pronoun helps to describe it."""
    return EVENT not in mention.table and any(each is pronoun.table for each in tables(mention.table))
