"""What the grammar makes: a set file's data, with notes and with some things still to be settled.

A key that starts with "@" is a note for the reader, which is dropped at the end.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

Draft = dict[str, Any]
Steps = list[Draft]

AT = "@at"
"""The position of its first word."""
NOUN, PLURAL, SIDE = "@noun", "@plural", "@side"
"""What its cards are called, whether there are several, and whose they are said to be."""
DEFINITE = "@definite"
"""It is one particular card."""
ONE_OF = "@one_of"
"""A card that a relation names with "a"."""
PRONOUN = "@pronoun"
"""It is yet to be settled, and this is what it can stand for: "any", "among", "seen", "sent" or "subject"."""
WORD = "@word"
"""On a pronoun: "it", "her", "that" or "each"."""
SELF = "@self"
"""It is the ability's own "card", its "host", or "both" at once."""
NAMED = "@named"
"""The selector as it was before a condition said more of it."""
MUST_BE = "@must_be"
"""On a pronoun: the side that its card is said to be on."""
FOLLOWS = "@follows"
"""The step is a sentence such as "If you do, …", which belongs to the step before it."""
EXACT = "@exact"
"""The reading stands only if the text is word for word what Duelhall would write for it.

Its value may be the reason to give if the text is not."""
FALLBACK = "@fallback"
"""The reading stands only if the text has no other."""
PLACELESS = "@placeless"
"""It does not say where its cards are. A rule that knows may take this off."""
PLACEHOLDER = "@placeholder"
"""In a keyword's meaning, it stands for what a card supplies."""

NOT_STEPS = ("if", "not", "any_of", "all_of")
"""Keys whose lists hold conditions or filters. Any other list of tables is of steps."""


class UnreadableError(ValueError):
    """The words are in order, but what they mean cannot be told or cannot be done."""


class Side(Enum):
    YOU = auto()
    OPPONENT = auto()
    THEY = auto()
    THEIR_OPPONENT = auto()
    ACTOR = auto()
    """Whoever does the step."""
    OTHER = auto()
    """The actor's opponent."""
    BOTH = auto()


class BySide(NamedTuple):
    """A value that depends on whose side is meant, which is known once it is known who acts."""

    side: Side
    own: Any = "own"
    enemy: Any = "enemy"
    both: Any = None


def mapped(draft: Any, change: Callable[[Any], Any]) -> Any:
    """A copy with each leaf changed."""
    if type(draft) is dict:
        return {key: mapped(each, change) for key, each in draft.items()}
    return [mapped(each, change) for each in draft] if type(draft) is list else change(draft)


def tables(draft: Any) -> Iterator[Draft]:
    if type(draft) is dict:
        yield draft
        draft = list(draft.values())
    if type(draft) is list:
        for each in draft:
            if type(each) in (dict, list):
                yield from tables(each)


def _seen_by(draft: Any, sides: dict[Side, Side | None]) -> Any:
    def change(leaf: Any) -> Any:
        if type(leaf) is not BySide or leaf.side not in sides:
            return leaf
        side = sides[leaf.side]
        return leaf._replace(side=side) if side else BySide(Side.BOTH)

    return mapped(draft, change)


def as_opponent(draft: Any) -> Any:
    """Steps that were said of the opponent, as that player would read them."""
    own, other = Side.ACTOR, Side.OTHER
    return _seen_by(draft, {Side.THEY: own, Side.OPPONENT: own, Side.YOU: other, Side.THEIR_OPPONENT: other})


def as_each_player(draft: Any) -> Any:
    return _seen_by(
        draft, {Side.THEY: Side.ACTOR, Side.THEIR_OPPONENT: Side.OTHER, Side.YOU: None, Side.OPPONENT: None}
    )


def as_said_to_both(draft: Any) -> Any:
    """After "you and your opponent", "your" is each one's own."""
    return _seen_by(draft, {Side.YOU: Side.THEY})


def as_quoted(draft: Any) -> Any:
    """Steps that are already from their doer's side."""
    return _seen_by(draft, {Side.YOU: Side.ACTOR, Side.OPPONENT: Side.OTHER, Side.THEY: Side.OTHER})


def settled(draft: Any, *, opponent_named: bool) -> Any:
    """A copy with each side spelt out."""

    def change(leaf: Any) -> Any:
        if type(leaf) is not BySide:
            return leaf
        if leaf.side in (Side.THEY, Side.THEIR_OPPONENT) and not opponent_named:
            raise UnreadableError("it does not say who “they” are")
        own = leaf.side in (Side.YOU, Side.ACTOR, Side.THEIR_OPPONENT)
        value = leaf.both if leaf.side is Side.BOTH else leaf.own if own else leaf.enemy
        if value is None:
            raise UnreadableError("it is unclear whose cards or whose choice it means")
        return mapped(value, change)

    return mapped(draft, change)


def merged(*drafts: Draft | None) -> Draft | None:
    """None if two of them disagree."""
    whole: Draft = {}
    for draft in drafts:
        for key, value in (draft or {}).items():
            if whole.setdefault(key, value) != value:
                return None
    return whole


def without(draft: Draft, *keys: str) -> Draft:
    return {key: value for key, value in draft.items() if key not in keys}


def finished(draft: Any) -> Any:
    """Without its notes."""
    if type(draft) is dict:
        if PLACEHOLDER in draft:
            return draft[PLACEHOLDER]
        return {key: finished(each) for key, each in draft.items() if key[0] != "@" and each is not None}
    return [finished(each) for each in draft] if type(draft) is list else draft


def exact(draft: Draft | None) -> Draft | None:
    return draft and {**draft, EXACT: True}
