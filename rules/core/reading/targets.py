"""What a text is to be read as, and what comes of reading it."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from rules.core.engine.cards import Unread
from rules.core.reading.drafts import Draft


class Reading(NamedTuple):
    abilities: list[Draft]
    """Empty if the text is to be played by hand."""
    unread: tuple[Unread, ...] = ()


Phrases = Mapping[str, Sequence[tuple[str, Any]]]
"""For each phrase, some texts and their meanings."""
Check = Callable[[list[Draft]], str]
"""Returns the abilities' generated text. Raises `ValueError` if they cannot be on the card."""


class Target(NamedTuple):
    """What a text is to be read as."""

    phrase: str
    check: Check
    complete: Callable[[Any], list[Draft] | None]
    """Makes abilities of the phrase's meaning, with what the card says elsewhere, such as its timing."""
    has_cost: Callable[[Draft], bool] = lambda ability: True
    supplied: Phrases = MappingProxyType({})
    """Phrases that mean something only on this card, such as its own name."""
    unnamed: Draft | None = None
    """The selector for an "it" that follows no other card."""
    has_conditions: bool = True
    """What is read is an ability, which can have conditions of its own."""
    in_part: bool = True
    """A sentence of it can be left by hand, and the rest enforced."""
