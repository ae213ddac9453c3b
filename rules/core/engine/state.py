"""The part of a match's state that every game shares. It is plain data, half-done effects included."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from pydantic import TypeAdapter

from rules.core.engine.questions import Answer

SEATS = (0, 1)

Bindings = dict[str, tuple[int, ...]]
"""The values that an effect has bound, such as "it". Never changed in place, so frames can share one."""

StepKey = tuple[int, int]
"""The seat and the sequence of a step done by hand. No other step of the match has the same."""

T = TypeVar("T")


class Thing(Protocol):
    """What an effect can act on: a piece in play, a card elsewhere, or a player."""

    @property
    def kind(self) -> str: ...

    @property
    def uid(self) -> int:
        """0 for a card that is not in play, and `~seat` for a player."""

    @property
    def seat(self) -> int: ...

    @property
    def top(self) -> str:
        """The card whose name and printed facts it has."""

    @property
    def shown(self) -> bool:
        """Whether everyone knows which card it is."""


class Held(NamedTuple):
    """A card that is not in play. Its copies in one pile are alike."""

    top: str
    seat: int
    zone: str
    pile: int = 0
    """Which of the zone's piles, if it has several."""
    shown: bool = True
    uid: int = 0
    kind: str = "card"


held_card = lru_cache(maxsize=8192)(Held)
"""A cached constructor. Whole zones are listed again and again, and a lookup is faster."""


class GameEvent(NamedTuple):
    """Something that happened, as far as it is public."""

    name: str
    seat: int
    """The player that it happened to, or the owner of the card."""
    uid: int = 0
    slot: int = -1
    card: str = ""
    it: tuple[int, ...] = ()
    """What "it" is to an ability that this sets off."""
    amount: int = 0
    kind: str = ""
    """Which stat, status or sort of attack."""
    cause: int = -1
    """The seat whose card did it, if it was not the rules."""
    turn: int = 0
    round: int = 0


class Origin(NamedTuple):
    """The ability behind a frame."""

    seat: int = -1
    card: str = ""
    piece: int = 0
    serial: int = 0
    """Tells one resolution of the ability from the next."""
    event: GameEvent | None = None
    """What set it off."""


_NO_ORIGIN = Origin()


@dataclass(slots=True)
class Frame:
    """Work still to do: a rule of the game or a card's program, by its stable name.

    Never changed in place, so copies of a match share their frames. It is not frozen, which is slower.
    """

    program: str
    seat: int = 0
    at: int = 0
    """The step that a card's program has reached, or a rule's argument."""
    origin: Origin = _NO_ORIGIN
    bound: Bindings = field(default_factory=dict)
    held: tuple[Frame, ...] = ()


class Until(NamedTuple):
    """A point in the turn or the round that has yet to come."""

    point: str
    seat: int = -1
    """Whose turn it is in, if that matters."""
    after: int = -1
    """It is in a later turn than this one."""
    during: bool = False
    """What ends there is in force only for that last turn."""


class Lasting(NamedTuple):
    """A change that is in force, or an effect that waits."""

    key: str
    """What is changed, such as "pl" or "cannot:attack"."""
    target: int
    """A `Thing`'s uid."""
    amount: int
    until: Until
    frame: Frame
    """The step that made it or, if it waits, the steps to do."""
    words: str = ""
    """For the board."""
    uses: int = 0
    """How many more times it applies, if that is limited."""
    card: str = ""
    """The one card in the player's hand that it is about."""
    secret: bool = False
    """A card has left that hand unseen since, so the opponent cannot know that this one is still there."""


class Memory(NamedTuple):
    """A step's result, which later steps of the same resolution can name."""

    serial: int
    name: str
    cards: tuple[Held, ...] = ()
    amount: int = 0
    known_to: tuple[int, ...] = SEATS
    on_top: bool = False
    """The cards are the top of their pile, uppermost first."""


Rule = Callable[[Any, Frame], None]
"""Runs a frame on a match."""


@dataclass(slots=True)
class FrameStack:
    """A stack of frames, and the answers given so far to the one on top."""

    frames: list[Frame]
    answers: list[Answer] = field(default_factory=list)


class PromptSettings(NamedTuple):
    """When a player is asked. The state stores them as `habits`."""

    always_ask: bool = True
    """Pause even if the player has no real choice, so that a pause reveals nothing about their hand."""
    pick_details: bool = False
    """Be asked the small choices that have a good default."""
    standing_pass: bool = False
    pass_this_turn: bool = False
    accept_this_turn: bool = False
    """Accept what the opponent does by hand without being asked."""
    pass_ahead: bool = False
    """Skip responses from hand, until their next turn or until their hand gains a card."""


QUICK = PromptSettings(always_ask=False)
"""Asked only when there is a choice. For computer players, and for those who play one."""


class Result(NamedTuple):
    winner: int | None
    reason: str


class DoneByHand(NamedTuple):
    """The public facts of a by-hand step that the opponent may still object to."""

    seat: int
    sequence: int
    card: str
    """The card's name."""
    printed: str
    number: int
    tool: str
    effects: tuple[str, ...] = ()
    """What has come of it, as the public log has it."""
    sealed: bool = False
    """Something hidden has been seen since, so the opponent cannot simply undo it."""

    @property
    def key(self) -> StepKey:
        return self.seat, self.sequence

    @property
    def words(self) -> str:
        return f"{self.card}, step {self.number}: {self.tool}"


class OpenStep(NamedTuple):
    done: DoneByHand
    before: str
    """The whole state, as JSON. It must never reach a view."""
    waived: bool = False
    """`accept_this_turn` skipped its review. It stays open to objection until the next turn begins."""


@dataclass(slots=True)
class State:
    seed: str
    habits: tuple[PromptSettings, ...] = (PromptSettings(), PromptSettings())
    lanes: list[FrameStack] = field(default_factory=list)
    """The main frame stack, then one more for each seat while both act at once."""
    plans: tuple[tuple[Answer, ...], ...] = ((), ())
    """Answers given ahead of time, so that an action's targets survive the opponent's window."""
    sequences: list[int] = field(default_factory=lambda: [0, 0])
    rolls: int = 0
    serial: int = 0
    turn: int = 0
    """Turns begun in the whole match, by either player."""
    result: Result | None = None
    opener: int | None = None
    """The seat that was chosen to start. With none, it is drawn by lot."""
    open_steps: tuple[OpenStep, ...] = ()
    held_result: Result | None = None
    """How the match ends if the open steps are accepted."""
    player: int = 0
    """Whose turn it is."""
    lasting: tuple[Lasting, ...] = ()
    history: tuple[GameEvent, ...] = ()
    """Of this round and the last, and only the events that some card in the pool looks back on."""
    memories: tuple[Memory, ...] = ()
    spent: tuple[str, ...] = ()
    """A key for each use of something that has a limit."""
    sighted: tuple[tuple[str, ...], ...] = ((), ())
    """By seat: the cards that everyone has seen join that hand, and has not seen leave."""

    def piece(self, uid: int) -> Thing | None:
        raise NotImplementedError

    def round_number(self) -> int:
        raise NotImplementedError

    def is_turn_of(self, seat: int) -> bool:
        return self.player == seat

    def turn_now(self) -> int:
        """What "this turn" is. Between turns it is a number that no turn has."""
        return self.turn

    def last_turn_of(self, seat: int) -> int:
        """The latest turn that the seat has ended."""
        raise NotImplementedError

    def bindings_of(self, piece: Any) -> Bindings:
        """What the abilities of a piece start with."""
        return {}

    def at_work(self, effects: Mapping[str, Sequence[Any]], anywhere: bool) -> list[tuple[Any, str, Thing]]:
        """Of these standing effects by card, each that works now, with its card and its piece.

        `anywhere` says that some of them work while their card is not in play.
        """
        raise NotImplementedError

    def copy(self) -> Self:
        """An independent copy. A game extends this for the mutable fields that it adds."""
        copied = shallow_copy(self)
        copied.lanes = [FrameStack(stack.frames[:], stack.answers[:]) for stack in self.lanes]
        copied.sequences = self.sequences[:]
        return copied


codec_of: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
"""Reads and writes one game's states as JSON."""


_field_readers: dict[type, Callable[[Any], tuple[Any, ...]]] = {}


def shallow_copy(instance: T) -> T:
    """`copy.copy` for a dataclass, several times faster."""
    kind: Any = type(instance)
    if kind not in _field_readers:
        _field_readers[kind] = attrgetter(*(each.name for each in fields(kind)))
    copied: T = kind(*_field_readers[kind](instance))
    return copied


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
