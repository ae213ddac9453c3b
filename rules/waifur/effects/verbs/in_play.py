"""Verbs that act on cards on the field."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal, cast

from pydantic import Field

from rules.core.effects.language import Step, TargetedStep
from rules.core.text.wording import Voice
from rules.waifur.effects.selectors import Amount, Damage, Selector, amount_words, value_of
from rules.waifur.mechanics import board
from rules.waifur.model.names import name_for, names_for
from rules.waifur.model.state import USUAL_COOLDOWN, Fx, Installed, Unit, Waifur, WaifurMatch


def report(match: WaifurMatch, actor: int, units: Sequence[Unit], singular: str, plural: str) -> None:
    if units:
        match.say(f"{names_for(match, units, actor)} {singular if len(units) == 1 else plural}.")


def _report(fx: Fx, units: Sequence[Unit], singular: str, plural: str) -> None:
    report(fx.match, fx.origin.seat, units, singular, plural)


def damageable(match: WaifurMatch, unit: Unit) -> bool:
    return isinstance(unit, Waifur) or bool(match.cards[unit.card].pp)


class _Damage(Step):
    """Damage that is not an attack, so it ignores SHIELD, PRIORITY and HIDDEN. The step's key is its kind."""

    takes: ClassVar[type[Unit]]
    if TYPE_CHECKING:
        to: Selector  # each subclass declares it, since a term's first field is its key

    @cached_property
    def _amount(self) -> Amount:
        return cast(Amount, getattr(self, self.key()))

    def _targets(self, fx: Fx) -> list[Unit]:
        return [
            unit
            for unit in self.to.matches(fx)
            if isinstance(unit, self.takes) and damageable(fx.match, unit)
        ]

    def run(self, fx: Fx) -> None:
        if dealt := value_of(self._amount, fx):
            units = self.to.choose(fx, self._targets(fx))
            for unit in units:
                unit.damage += dealt
            _report(fx, units, f"takes {dealt} {self.key().upper()}", f"take {dealt} {self.key().upper()}")
            board.settle(fx.match, fx.seat)

    def possible(self, fx: Fx) -> bool:
        return value_of(self._amount, fx) > 0 and bool(self._targets(fx))

    def words(self, voice: Voice) -> str:
        number, scale = amount_words(self._amount, voice)
        return f"{voice.does('deal')} {number} {self.key().upper()} to {self.to.words(voice)}{scale}"


class DealCDMG(_Damage):
    """Deal damage to waifur. It is no attack, so SHIELD does not lessen it."""

    takes = Waifur

    cdmg: Damage
    """How much."""
    to: Selector
    """The cards that take it."""


class DealPDMG(_Damage):
    """Deal damage to programs, whatever their tags."""

    takes = Installed

    pdmg: Damage
    """How much."""
    to: Selector
    """The cards that take it."""


class Repair(TargetedStep):
    """Remove damage, down to none."""

    repair: int = Field(ge=1, le=99)
    """How much."""
    on: Selector
    """The cards that it is done to."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return [unit for unit in self.on.matches(fx) if unit.damage]

    def run(self, fx: Fx) -> None:
        for unit in self.on.choose(fx, self.candidates(fx)):
            repaired = min(self.repair, unit.damage)
            unit.damage -= repaired
            _report(fx, [unit], f"is repaired by {repaired}", "")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('REPAIR')} {self.repair} on {self.on.words(voice)}"


class Enable(TargetedStep):
    """Let a disabled card work again."""

    enable: Selector
    """The cards to ENABLE."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return [unit for unit in self.enable.matches(fx) if not unit.enabled]

    def run(self, fx: Fx) -> None:
        units = self.enable.choose(fx, self.candidates(fx))
        for unit in units:
            unit.enabled = True
        _report(fx, units, "is enabled", "are enabled")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('ENABLE')} {self.enable.words(voice)}"


class Disable(TargetedStep):
    """Stop a card's manual and auto effects until the next turn starts."""

    disable: Selector
    """The cards to DISABLE."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return [unit for unit in self.disable.matches(fx) if unit.enabled]

    def run(self, fx: Fx) -> None:
        units = self.disable.choose(fx, self.candidates(fx))
        for unit in units:
            unit.enabled = False
        if self.disable.card != "this":
            _report(fx, units, "is disabled", "are disabled")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('DISABLE')} {self.disable.words(voice)}"


def _programs(fx: Fx, selector: Selector) -> list[Unit]:
    return [unit for unit in selector.matches(fx) if isinstance(unit, Installed)]


class Delete(Step):
    """Send programs to their owner's COOLDOWN."""

    delete: Selector
    """The programs to DELETE."""
    zone: Literal[1, 2, 3, 4] = 3
    """The COOLDOWN zone that they go to."""

    def run(self, fx: Fx) -> None:
        programs = [p for p in self.delete.choose(fx, _programs(fx, self.delete)) if isinstance(p, Installed)]
        _report(fx, programs, f"is deleted{self._where}", f"are deleted{self._where}")
        for program in programs:
            board.delete_program(fx.match, program, self.zone)
        board.settle(fx.match)

    @property
    def _where(self) -> str:
        return "" if self.zone == USUAL_COOLDOWN else f" to COOLDOWN{self.zone}"

    def possible(self, fx: Fx) -> bool:
        return bool(_programs(fx, self.delete))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('DELETE')} {self.delete.words(voice)}{self._where}"


class Flip(TargetedStep):
    """Turn programs face down until the player's next turn. They keep only their PP, MB and damage."""

    flip: Selector
    """The programs to turn."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return [program for program in _programs(fx, self.flip) if program.face_up]

    def run(self, fx: Fx) -> None:
        programs = [p for p in self.flip.choose(fx, self.candidates(fx)) if isinstance(p, Installed)]
        _report(fx, programs, "is turned face down", "are turned face down")
        for program in programs:
            program.face_up, program.flipped_by = False, fx.seat

    def words(self, voice: Voice) -> str:
        return f"{voice.does('turn')} {self.flip.words(voice)} FACE-DOWN until {voice.your} next turn"


class Link(Step):
    """This program is deleted once all that it is linked to have left the field."""

    link: Selector
    """The cards to LINK to."""

    def run(self, fx: Fx) -> None:
        source = fx.match.state.unit(fx.origin.piece)
        if isinstance(source, Installed):
            units = self.link.choose(fx)
            source.links += tuple(unit.uid for unit in units)
            if units:
                names = names_for(fx.match, units, fx.seat)
                fx.match.say(f"{name_for(fx.match, source, fx.seat)} links to {names}.")

    def possible(self, fx: Fx) -> bool:
        return bool(self.link.matches(fx))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('LINK')} to {self.link.words(voice)}"


TERMS = (DealCDMG, DealPDMG, Repair, Enable, Disable, Delete, Flip, Link)
