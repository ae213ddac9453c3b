"""Where everything is in a match of PROJECT:WAIFUR. Only what is on the field has identity."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import Field

from rules.core.effects.terms import EffectContext
from rules.core.engine.machine import Machine
from rules.core.engine.state import Bindings, Frame, State, Thing, shallow_copy
from rules.core.text.models import Frozen
from rules.waifur.model.cards import WaifurCard

TEAM = 3
CENTRE = 1
NO_SLOT = -1
"""The slot of a card that is on no waifur."""
SCORE_CARDS = 5
OPENING_HAND = 3
USUAL_COOLDOWN = 3
TIMEOUT_TURNS = 12
ACTIONS_A_TURN = 200

HOME = "home"
"""The binding for the slot of an effect's own waifur. Empty if it has none."""
AT_HOME: dict[int, Bindings] = {NO_SLOT: {HOME: ()}, **{slot: {HOME: (slot,)} for slot in range(2 * TEAM)}}
TARGETS = "targets"
MISSES = "misses"
ATTACK_END = "attack_end"
"""An `Until.point`, whose `after` is the attacker's uid, or 0 for whichever ATTACK ends next."""


class HouseRules(Frozen):
    timeout: bool = Field(default=False, description="End after 12 turns each, on SCORE and then CDMG")
    charge_face_down: bool = Field(default=False, description="A face-down waifur can be charged")
    replace_programs: bool = Field(default=False, description="Delete programs to make room for a download")
    cancel_uses_mastery: bool = Field(default=False, description="MASTERY makes a CANCEL cheaper too")


class Phase(StrEnum):
    SETUP = "setup"
    START = "start"
    COOLDOWN = "cooldown"
    DRAW = "draw"
    UPDATE = "update"
    CHARGE = "charge"
    ACTION = "action"
    END = "end"


@dataclass(slots=True)
class Unit:
    """A card on the field."""

    kind: ClassVar[str] = "program"

    uid: int
    seat: int
    """Its owner, who also controls it: a virus stays its owner's."""
    slot: int
    """Which of the six waifur zones it is in."""
    card: str
    face_up: bool = True
    enabled: bool = True
    damage: int = 0

    @property
    def top(self) -> str:
        return self.card

    @property
    def shown(self) -> bool:
        return self.face_up


@dataclass(slots=True)
class Waifur(Unit):
    kind: ClassVar[str] = "waifur"

    under: tuple[str, ...] = ()
    """The cards that upgrades have covered, LEVEL1 first."""
    charge: tuple[str, ...] = ()
    cache: tuple[str, ...] = ()
    cancelled_on: int = 0
    drew_on: int = 0


@dataclass(slots=True)
class Installed(Unit):
    links: tuple[int, ...] = ()
    flipped_by: int = -1


class Cooling(NamedTuple):
    card: str
    face_up: bool


class Action(StrEnum):
    DOWNLOAD = "download"
    CANCEL = "cancel"
    EFFECT = "effect"
    TRIGGER = "trigger"


class Item(NamedTuple):
    """An action on the QUEUE."""

    uid: int
    action: Action
    seat: int
    card: str
    unit: int
    """The waifur who downloads or cancels, or an effect's source if that is on the field."""
    slot: int = -1
    """Where a download takes place."""
    frame: Frame | None = None
    cancels: int = 0
    attack: str = ""
    misses: bool = False

    def as_program(self) -> Installed:
        """A download's card, for its global effects."""
        return Installed(self.uid, self.seat, self.slot, self.card)


@dataclass(slots=True)
class Side:
    deck: list[str]
    """The top card is the last, as in SCORE."""
    hand: list[str] = field(default_factory=list)
    score: list[str] = field(default_factory=list)
    cooldown: tuple[tuple[Cooling, ...], ...] = ((), (), (), ())
    """COOLDOWN1 to COOLDOWN4."""
    turns: int = 0
    searched: bool = False
    """Having seen the deck, the player can work out what is in SCORE."""

    def copy(self) -> Side:
        return Side(self.deck[:], self.hand[:], self.score[:], self.cooldown, self.turns, self.searched)


@dataclass(slots=True)
class WaifurState(State):
    sides: list[Side] = field(default_factory=list)
    house: HouseRules = field(default_factory=HouseRules)
    phase: Phase = Phase.SETUP
    actions: int = 0
    waifur: list[Waifur] = field(default_factory=list)
    """By slot: seat 0's left, centre and right, then seat 1's. They have no cards until set-up."""
    programs: list[Installed] = field(default_factory=list)
    queue: tuple[Item, ...] = ()
    waiting: tuple[Frame, ...] = ()
    """Triggers that have yet to join the QUEUE."""
    updated_on: int = 0
    """The last turn whose UPDATE-PHASE was used."""

    def copy(self) -> Self:
        copied = State.copy(self)
        copied.sides = [side.copy() for side in self.sides]
        copied.waifur = [shallow_copy(waifur) for waifur in self.waifur]
        copied.programs = [shallow_copy(program) for program in self.programs]
        return copied

    def team(self, seat: int) -> list[Waifur]:
        return self.waifur[seat * TEAM : (seat + 1) * TEAM]

    def active(self, seat: int) -> list[Waifur]:
        team = left, centre, right = self.waifur[seat * TEAM : (seat + 1) * TEAM]
        if left.face_up and centre.face_up and right.face_up:
            return team
        return [waifur for waifur in team if waifur.face_up]

    def units(self) -> list[Unit]:
        return [*self.waifur, *self.programs]

    def uninstalled(self) -> list[Installed]:
        """The other face-up cards, whose global effects work too: downloads, and those in COOLDOWN."""
        downloads = (item for item in self.queue if item.action is Action.DOWNLOAD)
        return [*(Installed(0, item.seat, NO_SLOT, item.card) for item in downloads), *self._cooling()]

    def _cooling(self) -> list[Installed]:
        return [
            Installed(0, seat, NO_SLOT, card)
            for seat, side in enumerate(self.sides)
            for zone in side.cooldown
            for card, face_up in zone
            if face_up
        ]

    def waifur_with(self, uid: int) -> Waifur:
        """One who is known to be on the field."""
        for waifur in self.waifur:
            if waifur.uid == uid:
                return waifur
        raise LookupError(uid)

    def installed_on(self, slot: int) -> list[Installed]:
        return [program for program in self.programs if program.slot == slot]

    def unit(self, uid: int) -> Unit | None:
        """A deleted waifur gets a new uid, so nothing that was aimed at her finds her again."""
        for waifur in self.waifur:
            if waifur.uid == uid:
                return waifur
        for program in self.programs:
            if program.uid == uid:
                return program
        return None

    def piece(self, uid: int) -> Unit | None:
        return self.unit(uid)

    def round_number(self) -> int:
        return (self.turn + 1) // 2

    def last_turn_of(self, seat: int) -> int:
        return self.turn - (2 if seat == self.player else 1)

    def bindings_of(self, piece: Unit | None) -> Bindings:
        return AT_HOME[piece.slot if piece else NO_SLOT]

    def at_work(self, effects: Mapping[str, Sequence[Any]], anywhere: bool) -> list[tuple[Any, str, Thing]]:
        found: list[tuple[Any, str, Thing]] = []
        for unit in (*self.waifur, *self.programs):
            if unit.card in effects and unit.face_up:
                found += [
                    (each, unit.card, unit)
                    for each in effects[unit.card]
                    if each.works != "cooldown" and (unit.enabled or each.works != "enabled")
                ]
        for works, cards in (("any", self.uninstalled), ("cooldown", self._cooling)) if anywhere else ():
            found += [
                (each, card.card, card)
                for card in cards()
                for each in effects.get(card.card, ())
                if each.works == works
            ]
        return found

    def item(self, uid: int) -> Item | None:
        return next((item for item in self.queue if item.uid == uid), None)


WaifurMatch = Machine[WaifurState, WaifurCard]
Fx = EffectContext[WaifurMatch]
