"""What a sandbox needs from a game: ways to lay out a position, with no card played and no cost paid."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from rules.core.effects.by_hand import Tool
from rules.core.engine.cards import Blanks, Card, Pool
from rules.core.engine.machine import Machine
from rules.core.engine.questions import IllegalChoiceError
from rules.core.engine.state import Frame, State, Thing

Table = Machine[Any, Any]

EDITOR = "sandbox-editor"
"""The card that every edit is an effect of. Like `BLANKS`, it is in each game's `sandbox/cards.toml`."""
BLANKS = Blanks(card="sandbox-blank", piece="sandbox-stand-in")
DECK_SIZE = 30
FIRST_UID = 100
"""Above any other number in an option, such as a spot's, so that a script can tell which name pieces."""

_WHEN_MENTIONED, _OTHERWISE = 0.8, 0.06


class LayoutError(IllegalChoiceError):
    """A card cannot go there."""


class Use(NamedTuple):
    """A card that a seat plays or uses whenever it can, once in each way."""

    seat: int
    card: str = ""
    verb: str = ""
    """For a move that is no card's, such as a CANCEL."""


@dataclass(frozen=True, eq=False)
class Prop:
    """One part of a position."""

    lay: Callable[[Any], object]
    uses: tuple[Use, ...] = ()
    subject: int | None = None
    """Which of the cards or keywords that were asked about it is."""
    needed: bool = False
    """It stays even if it makes no difference."""


class Role(NamedTuple):
    """A card or a keyword that was asked about, and whose it is in one position."""

    seat: int
    card: Any
    """None for one of `Layout.keywords`."""
    keyword: str = ""
    in_hand: bool = False


class Needs:
    """Draws the other parts of a position at random, favouring what the cards' texts mention."""

    def __init__(self, pool: Pool[Any], cards: Iterable[Card], rng: Random) -> None:
        self.pool, self.rng, self._cards = pool, rng, list(cards)
        self._text = "\n".join(
            text for card in self._cards for text in (card.text, *(word.meaning for word in card.definitions))
        )

    def apart_from(self, card: Card) -> "Needs":
        """Those of the other cards."""
        return Needs(self.pool, [each for each in self._cards if each.name != card.name], self.rng)

    def mentions(self, pattern: str) -> bool:
        return bool(re.search(rf"(?<!\w)(?:{pattern})", self._text))

    def names(self, word: str) -> bool:
        return bool(word) and word.casefold() in self._text.casefold()

    def wants(self, pattern: str, otherwise: float = _OTHERWISE) -> bool:
        return self.chance(_WHEN_MENTIONED if self.mentions(pattern) else otherwise)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, cards: Sequence[Any], words: Callable[[Any], Iterable[str]] = lambda card: ()) -> Any:
        """A card that is named, or else one with the most of its `words` mentioned, is likeliest."""
        weights = [50 * self.names(card.name) + 8 ** sum(map(self.names, words(card))) for card in cards]
        return self.rng.choices(cards, weights)[0]


@dataclass(frozen=True, eq=False, kw_only=True)
class Layout:
    empty: Callable[[Any], State]
    """Takes the house rules. It is the first seat's turn, and the decks are blank."""
    put_in_play: Callable[[Table, int, Any, Any], Thing]
    """By seat and card. It goes on the last argument if it can: what the card before it in a list became."""
    put_at_hand: Callable[[Table, int, Any], None]
    """In the hand, with all that the rules need for it to be played."""
    is_host: Callable[[Any], bool]
    """Whether other cards go on this one."""
    starts_in_play: Callable[[Table, int, Sequence[Any]], Any]
    """Of a seat's cards, or a stand-in: the one that must be in play for the others to be tried, if any."""
    with_lower_levels: Callable[[Pool[Any], Any], Sequence[str]] = lambda pool, card: (card.id,)
    """The cards whose abilities it has in play."""
    as_placeholder: Callable[[Any], Any] = lambda card: card
    """Takes off one of the sandbox's own cards what the set format made it have."""
    copy_board: Callable[[Table, Any], None]
    """Onto an empty table. What a board only counts, it fills with blanks."""
    props: Callable[[Needs, Sequence[Role]], list[Prop]]
    """A position with these subjects, in the order in which it is laid out."""
    unprinted: Mapping[str, object]
    """The fields of a card that work on other cards with no ability, and the values that make them idle."""
    keywords: frozenset[str]
    """The rulebook entries that `props` can lay out with no card, such as a status."""
    tools: Sequence[Tool]
    """The by-hand buttons, and one for the turn and the points."""
    after_an_edit: Sequence[Frame] = ()
    piles: Mapping[str, str]
    """What people call the places that cards can be added to, with each one's name in the vocabulary."""
    other_pile_names: Mapping[str, str]
    """More of those, which are understood but never suggested."""
    example: str
    """Of a list of cards in play."""
