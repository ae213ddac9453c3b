"""Where everything is in a match of VCard. Hidden zones hold bare card ids; only pieces have identity."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import Field

from rules.core.effects.lasting import ANYWHERE
from rules.core.effects.terms import EffectContext
from rules.core.engine.machine import Machine
from rules.core.engine.state import Held, State, Thing, shallow_copy
from rules.core.text.models import Frozen
from rules.vcard.model.cards import VCard

ACTIVE = 0
SPOTS = range(5)
BACKSTAGE = range(1, 5)
TURNS_EACH = 6
POINTS_TO_WIN = 3
HAND_SIZE = 7
SUPPORTS_A_TURN = 2
ACTIONS_A_TURN = 200
MOST_COINS = 99
NEVER = -9
"""A turn number that is neither this turn nor the last."""


class HouseRules(Frozen):
    evolve_any_line: bool = Field(default=False, description="A VT may evolve into any line")
    tie_alternates_first: bool = Field(default=False, description="A full tie changes who goes first")
    max_ties: int = Field(default=10, ge=1, le=100, description="Full ties in a row that end the match")


class Phase(StrEnum):
    SETUP = "setup"
    TURNS = "turns"
    COMBAT = "combat"
    """Combat and the steps after it."""


_COMBAT = Phase.COMBAT  # looking a member up is slow before Python 3.12


@dataclass(slots=True)
class Piece:
    """A card in play. A Mascot is a plain `Piece`."""

    kind: ClassVar[str] = "mascot"

    uid: int
    seat: int
    card: str
    """Whose abilities it has: a VT's PL8, or the Ally that a Doppelganger copies."""
    locked: bool = False

    @property
    def top(self) -> str:
        return self.card

    @property
    def shown(self) -> bool:
        return True


@dataclass(slots=True)
class Ally(Piece):
    kind: ClassVar[str] = "ally"

    host: int = 0
    printed: str = ""


@dataclass(slots=True)
class Other(Piece):
    """A card of one of a set's own types."""

    kind: ClassVar[str] = "other"

    host: int = 0
    """The VT that it is on, if its type sits on one."""


@dataclass(slots=True)
class VT(Piece):
    kind: ClassVar[str] = "vt"

    spot: int = ACTIVE
    evolutions: tuple[str, ...] = ()
    face_down: bool = False
    modifier: int = 0
    food: int = 0
    decay: int = 0
    submerged: bool = False
    bolstered: bool = False
    spared_by: int = 0
    """The serial of the effect that used up its Bolster, and so cannot touch it."""
    evolved_on: int = NEVER

    @property
    def top(self) -> str:
        return self.evolutions[-1] if self.evolutions else self.card

    @property
    def shown(self) -> bool:
        return not self.face_down


def cards_of(piece: Piece) -> tuple[str, ...]:
    """Those whose abilities it has. An evolution's are added to its PL8's."""
    if isinstance(piece, VT):
        return () if piece.face_down else (piece.card, *piece.evolutions)
    return (piece.card,)


class Play(NamedTuple):
    """A Support that has left the hand and has not yet resolved."""

    uid: int
    seat: int
    card: str
    answers: int = 0
    """The play or the VT that a Reinforcement responds to."""
    host: int = 0


@dataclass(slots=True)
class Side:
    deck: list[str]
    """The top card is the last."""
    hand: list[str] = field(default_factory=list)
    discard: list[str] = field(default_factory=list)
    spots: list[VT | None] = field(default_factory=lambda: [None for _ in SPOTS])
    allies: list[Ally] = field(default_factory=list)
    mascot: Piece | None = None
    burned: tuple[int, ...] = ()
    coins: int = 0
    points: int = 0
    turns: int = 0
    last_turn: int = 0
    """The match's number for the latest turn that this side has ended, or 0 if none is recorded."""
    known_top: tuple[int, ...] = (0, 0)
    """How many of the deck's top cards each seat has seen."""
    penalised_by: int = 0
    others: tuple[Other, ...] = ()
    removed: tuple[str, ...] = ()
    """Face up, and out of the game."""

    @property
    def vts(self) -> list[VT]:
        return [*filter(None, self.spots)]

    def pieces(self) -> list[Piece]:
        """In the order of the after-combat steps: Mascot, Active, then Backstage, each VT with its Allies."""
        found = [self.mascot] if self.mascot else []
        for vt in self.spots:
            if vt:
                found.append(vt)
                for ally in self.allies:
                    if ally.host == vt.uid:
                        found.append(ally)  # noqa: PERF401 - a comprehension costs a call
        return [*found, *self.others] if self.others else found

    def copy(self) -> Side:
        copied = shallow_copy(self)
        copied.deck, copied.hand, copied.discard = self.deck[:], self.hand[:], self.discard[:]
        copied.spots = [vt and shallow_copy(vt) for vt in self.spots]
        copied.allies = [shallow_copy(ally) for ally in self.allies]
        copied.mascot = self.mascot and shallow_copy(self.mascot)
        if self.others:
            copied.others = tuple(map(shallow_copy, self.others))
        return copied


@dataclass(slots=True)
class Tally:
    """What the turn player has done this turn."""

    actions: int = 0
    cards: int = 0
    supports: int = 0
    mascots: int = 0
    passives: tuple[str, ...] = ()
    """The cards whose passives were applied by hand, once for each time."""


@dataclass(slots=True)
class VCardState(State):
    sides: list[Side] = field(default_factory=list)
    house: HouseRules = field(default_factory=HouseRules)
    phase: Phase = Phase.SETUP
    round: int = 0
    turns_taken: int = 0
    """Turns begun this round, by both players."""
    first: int = 0
    ties: int = 0
    last_winner: int | None = NEVER
    """Of the latest combat. None for a full tie."""
    tally: Tally = field(default_factory=Tally)
    plays: tuple[Play, ...] = ()

    @property
    def turn_of_six(self) -> int:
        return (self.turns_taken + 1) // 2

    @property
    def high_tide(self) -> bool:
        return self.turn_of_six > TURNS_EACH // 2

    def copy(self) -> Self:
        copied = State.copy(self)
        copied.sides = [side.copy() for side in self.sides]
        copied.tally = shallow_copy(self.tally)
        return copied

    def piece(self, uid: int) -> Piece | None:
        for side in self.sides:
            for vt in side.spots:
                if vt and vt.uid == uid:
                    return vt
            for ally in side.allies:
                if ally.uid == uid:
                    return ally
            if side.mascot and side.mascot.uid == uid:
                return side.mascot
            for other in side.others:
                if other.uid == uid:
                    return other
        return None

    def round_number(self) -> int:
        return self.round

    def is_turn_of(self, seat: int) -> bool:
        return self.player == seat and self.phase is not _COMBAT

    def turn_now(self) -> int:
        return -self.round if self.phase is _COMBAT else self.turn

    def last_turn_of(self, seat: int) -> int:
        """Not always the turn before this: a player who ends one round can begin the next."""
        return self.sides[seat].last_turn or self.turn - 1

    def at_work(self, effects: Mapping[str, Sequence[Any]], anywhere: bool) -> list[tuple[Any, str, Thing]]:
        found: list[tuple[Any, str, Thing]] = [
            (effect, card, piece)
            for side in self.sides
            for piece in side.pieces()
            for card in cards_of(piece)
            for effect in effects.get(card, ())
            if effect.works != ANYWHERE
        ]
        for seat, side in enumerate(self.sides) if anywhere else ():
            found += [
                (effect, card, Held(card, seat, "discard"))
                for card in side.discard
                for effect in effects.get(card, ())
                if effect.works == ANYWHERE
            ]
        return found

    def vt(self, uid: int, likely_seat: int = 0) -> VT | None:
        """The VT with this uid, or the host of the card with it."""
        for side in self.sides[::-1] if likely_seat else self.sides:
            for ally in side.allies:
                if ally.uid == uid:
                    uid = ally.host
            for other in side.others:
                if other.uid == uid:
                    uid = other.host
            for vt in side.spots:
                if vt and vt.uid == uid:
                    return vt
        return None

    def play(self, uid: int) -> Play | None:
        for play in self.plays:
            if play.uid == uid:
                return play
        return None


VCardMatch = Machine[VCardState, VCard]
Fx = EffectContext[VCardMatch]
