"""Verbs that act on cards on the field."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal

from pydantic import Field

from rules.core.effects import lasting, memory
from rules.core.effects.amounts import Positive, Signed, chosen, spelt, value_of
from rules.core.effects.changes import NamedStat, reached
from rules.core.effects.durations import NamedMoment, Timed, moment_words
from rules.core.effects.selectors import Pieces, Selector
from rules.core.effects.terms import Step, TargetedStep
from rules.core.engine.events import Reason
from rules.core.engine.state import Frame, Lasting
from rules.core.text.voice import THAT, Voice
from rules.waifur.effects.vocabulary.selecting import A_PROGRAM, A_WAIFUR
from rules.waifur.mechanics import board, damage, reasons, stats, triggers
from rules.waifur.model.names import name_for, names_for
from rules.waifur.model.state import USUAL_COOLDOWN, Fx, Installed, Unit, Waifur, WaifurMatch
from rules.waifur.turn import legality


def _report(
    fx: Fx, units: Sequence[Unit], singular: str, plural: str, entries: str = "", why: Sequence[Reason] = ()
) -> None:
    if units:
        fx.match.say(
            f"{names_for(fx.match, units, fx.origin.seat)} {singular if len(units) == 1 else plural}.",
            entries=entries,
            about=tuple([unit.uid for unit in units]),
            reasons=tuple(why),
        )


def damageable(match: WaifurMatch, unit: Unit) -> bool:
    return isinstance(unit, Waifur) or bool(match.cards[unit.card].pp)


def _units(fx: Fx, selector: Selector) -> list[Unit]:
    return [unit for unit in selector.matches(fx) if unit.uid]


def _programs(fx: Fx, selector: Selector) -> list[Installed]:
    return [unit for unit in selector.matches(fx) if isinstance(unit, Installed)]


class _OnUnits(TargetedStep):
    def _affected(self, fx: Fx, selector: Selector, action: str = "", words: str = "") -> list[Any]:
        """Those that are chosen, and that nothing protects."""
        units = reached(self.vocabulary, fx, selector.choose(fx, list(self.candidates(fx))))  # type: ignore[call-overload]
        return [
            unit for unit in units if not (action and board.is_stopped(fx.match, action, unit, fx, words))
        ]


class _Damage(_OnUnits):
    """Damage that is not an attack, so it ignores SHIELD, PRIORITY and HIDDEN. The step's key is its kind."""

    takes: ClassVar[frozenset[str]]

    to: Pieces
    """The cards that take it."""

    @cached_property
    def amount(self) -> Any:
        return getattr(self, self.key())

    def candidates(self, fx: Fx) -> list[Unit]:
        return [
            unit for unit in self.to.matches(fx) if unit.kind in self.takes and damageable(fx.match, unit)
        ]

    def run(self, fx: Fx) -> None:
        by_amount: dict[int, list[Unit]] = {}
        kind = self.key().upper()
        if amount := chosen(self.amount, fx):
            for unit in self._affected(fx, self.to):
                by_amount.setdefault(damage.deal(fx.match, unit, amount, fx), []).append(unit)
        for dealt, units in by_amount.items():
            why = reasons.of_an_effect(fx, kind, amount, units) if dealt != amount else ()
            _report(fx, units, f"takes {dealt} {kind}", f"take {dealt} {kind}", self.key(), why)
        memory.remember_amount(fx, sum([dealt * len(units) for dealt, units in by_amount.items()]))
        board.settle(fx.match, fx.seat)

    def possible(self, fx: Fx) -> bool:
        return value_of(self.amount, fx) > 0 and bool(self.candidates(fx))

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).naming(THAT)

    def words(self, voice: Voice) -> str:
        self.to.must_be(self.takes, voice, self.key())
        number, kind = spelt(self.amount, voice), self.key().upper()
        return f"{voice.does('deal')} {number.number} {kind} to {self.to.words(voice)}{number.tail}"


class DealCDMG(_Damage):
    """Deal damage to waifur. It is no attack, so SHIELD does not lessen it. Later steps call it "that"."""

    written_as, takes = "cdmg", A_WAIFUR
    example = '{ cdmg = 2, to = { waifur = "enemy", pick = 1 } }'

    cdmg: Positive
    """How much."""


class DealPDMG(_Damage):
    """Deal damage to programs, whatever their tags. Later steps call it "that"."""

    written_as, takes = "pdmg", A_PROGRAM
    example = '{ pdmg = 2, to = { programs = "enemy", pick = 1 } }'

    pdmg: Positive
    """How much."""


class Repair(_OnUnits):
    """Remove damage, down to none. Later steps call how much "that"."""

    example = '{ repair = 2, on = "host" }'

    repair: Positive
    """How much. 99 is all."""
    on: Pieces
    """The cards that it is done to."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return [unit for unit in _units(fx, self.on) if unit.damage]

    def run(self, fx: Fx) -> None:
        amount, total = chosen(self.repair, fx), 0
        for unit in self._affected(fx, self.on, "be_repaired", "being repaired") if amount else ():
            repaired = min(lasting.allowance(fx.match, "repair_taken", unit.uid, amount), unit.damage)
            unit.damage, total = unit.damage - repaired, total + repaired
            _report(fx, [unit], f"is repaired by {repaired}", "")
            self.vocabulary.emit(fx, "repair", unit, amount=repaired)
        memory.remember_amount(fx, total)

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).naming(THAT)

    def words(self, voice: Voice) -> str:
        number = spelt(self.repair, voice)
        amount = "all damage" if self.repair == 99 else number.number
        return f"{voice.does('REPAIR')} {amount} on {self.on.words(voice)}{number.tail}"


class MoveDamage(Step):
    """Take damage off one card and put it on another. It is neither repaired nor dealt."""

    written_as = "move_damage"
    example = '{ move_damage = 2, from = "host", to = { waifur = "another_ally", pick = 1 } }'

    move_damage: Positive
    """How much, if there is so much. 99 is all."""
    source: Pieces = Field(alias="from")
    """The card that loses it."""
    to: Pieces
    """The card that gets it."""

    def _givers(self, fx: Fx) -> list[Unit]:
        return [unit for unit in _units(fx, self.source) if unit.damage and self._takers(fx, unit)]

    def _takers(self, fx: Fx, giver: Unit) -> list[Unit]:
        return [unit for unit in _units(fx, self.to) if unit is not giver and damageable(fx.match, unit)]

    def possible(self, fx: Fx) -> bool:
        return value_of(self.move_damage, fx) > 0 and bool(self._givers(fx))

    def run(self, fx: Fx) -> None:
        before, moved = fx.copy(), 0
        for giver in self.source.choose(fx, self._givers(fx))[:1]:
            for taker in self.to.choose(fx, self._takers(before, giver), "Move the damage to which card?")[
                :1
            ]:
                amount = min(chosen(self.move_damage, before, giver.damage), giver.damage)
                if amount > 0 and all(self.vocabulary.touches(fx, each) for each in (giver, taker)):
                    giver.damage, taker.damage, moved = giver.damage - amount, taker.damage + amount, amount
                    _report(
                        fx, [giver], f"passes {amount} damage to {name_for(fx.match, taker, fx.seat)}", ""
                    )
        memory.remember_amount(fx, moved)
        board.settle(fx.match, fx.seat)

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).naming(THAT)

    def words(self, voice: Voice) -> str:
        if not all(each.definite or each.count == 1 for each in (self.source, self.to)):
            voice.refuse("damage moves from one card to one other: give pick = 1, or use for_each")
        number = spelt(self.move_damage, voice)
        amount = "all" if self.move_damage == 99 else number.number
        between = f"from {self.source.words(voice)} to {self.to.words(voice)}"
        return f"{voice.does('move')} {amount} damage {between}{number.tail}"


class Modify(Timed, Step):
    """Change stats, until the turn ends unless `until` or `during` says otherwise."""

    written_as = "modify"
    example = '{ modify = { crit = 1 }, on = { programs = "own", type = "weapon" } }'

    modify: dict[NamedStat, Signed] = Field(min_length=1)
    """How much to add to each stat, or below zero to take off."""
    on: Pieces
    """The cards that it is done to."""

    def means(self) -> Any:
        given = self.given
        return {"grant": given.pop("modify"), "to": given.pop("on"), **(given or {"until": "turn_end"})}


class Enable(_OnUnits):
    """Let a disabled card work again."""

    example = '{ enable = { programs = "own", pick = 1 } }'

    enable: Pieces
    """The cards to ENABLE."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return [unit for unit in _units(fx, self.enable) if not unit.enabled]

    def run(self, fx: Fx) -> None:
        units = self._affected(fx, self.enable, "be_enabled", "being enabled")
        _report(fx, units, "is enabled", "are enabled")
        for unit in units:
            unit.enabled = True
            self.vocabulary.emit(fx, "enable", unit)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('ENABLE')} {self.enable.words(voice)}"


class Disable(_OnUnits):
    """Stop a card's manual and auto effects until the next turn starts."""

    example = '{ disable = { programs = "enemy", pick = 1 } }'

    disable: Pieces
    """The cards to DISABLE."""
    until: NamedMoment | None = None
    """They cannot be enabled before this."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return [unit for unit in _units(fx, self.disable) if unit.enabled or self.until]

    def run(self, fx: Fx) -> None:
        match, span = fx.match, ""
        if self.disable.is_bare("this"):
            units = self.candidates(fx)  # nothing may spare it a cost
        else:
            units = self._affected(fx, self.disable, "be_disabled", "being disabled")
        if self.until:
            end, source = self.until.seen_from(fx), Frame("", fx.seat, origin=fx.origin)
            match.state.lasting += tuple(
                Lasting("cannot:be_enabled", u.uid, 0, end, source, "cannot be enabled") for u in units
            )
            span = f" {moment_words(self.vocabulary, end, match.cards[fx.origin.card].name)}"
        if span or not self.disable.is_bare("this"):
            _report(fx, units, f"is disabled{span}", f"are disabled{span}")
        for unit in units:
            unit.enabled = False
            self.vocabulary.emit(fx, "disable", unit)

    def words(self, voice: Voice) -> str:
        words = f"{voice.does('DISABLE')} {self.disable.words(voice)}"
        return Timed.model_construct(until=self.until).for_so_long(words, voice)


class Delete(_OnUnits):
    """Send programs to their owner's COOLDOWN, or delete waifur as damage would."""

    example = '{ delete = { programs = "enemy", pick = 1 } }'

    delete: Pieces
    """The cards to DELETE."""
    zone: Literal[1, 2, 3, 4] = 3
    """The COOLDOWN zone that programs go to."""

    def candidates(self, fx: Fx) -> list[Unit]:
        return _units(fx, self.delete)

    def payable(self, fx: Fx) -> bool:
        return len(self.candidates(fx)) >= max(1, value_of(self.delete.pick or 1, fx))

    def run(self, fx: Fx) -> None:
        match = fx.match
        if self.delete.is_bare("this"):
            units = self.candidates(fx)  # nothing may spare it a cost
        else:
            units = self._affected(fx, self.delete, "leave", "being deleted")
            units = [
                unit for unit in units if lasting.unprevented(match, ("deletion",), unit, 1, fx, "effect")
            ]
        programs = [unit for unit in units if isinstance(unit, Installed)]
        _report(fx, programs, f"is deleted{self._where}", f"are deleted{self._where}")
        for program in programs:
            board.delete_program(match, program, self.zone, fx.origin.seat, "effect")
        memory.remember_amount(fx, len(units))
        board.settle(match, deleted=[unit for unit in units if isinstance(unit, Waifur)])

    @property
    def _where(self) -> str:
        return "" if self.zone == USUAL_COOLDOWN else f" to COOLDOWN{self.zone}"

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).naming(THAT)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('DELETE')} {self.delete.words(voice)}{self._where}"


class Flip(_OnUnits):
    """Turn programs face down until the player's next turn. They keep only their PP, MB and damage."""

    example = '{ flip = { programs = "enemy", pick = 1 } }'

    flip: Pieces
    """The programs to turn."""

    def candidates(self, fx: Fx) -> list[Installed]:
        return [program for program in _programs(fx, self.flip) if program.face_up]

    def run(self, fx: Fx) -> None:
        programs = self._affected(fx, self.flip)
        _report(fx, programs, "is turned face down", "are turned face down")
        for program in programs:
            program.face_up, program.flipped_by = False, fx.seat
            self.vocabulary.emit(fx, "flip", program)

    def words(self, voice: Voice) -> str:
        self.flip.must_be(A_PROGRAM, voice, "flip")
        return f"{voice.does('turn')} {self.flip.words(voice)} FACE-DOWN until {voice.your} next turn"


class FlipUp(_OnUnits):
    """Turn face-down programs up again."""

    example = '{ flip_up = { programs = "ally", pick = 1 } }'

    flip_up: Pieces
    """The programs to turn."""

    def candidates(self, fx: Fx) -> list[Installed]:
        return [program for program in _programs(fx, self.flip_up) if not program.face_up]

    def run(self, fx: Fx) -> None:
        programs = self._affected(fx, self.flip_up)
        for program in programs:
            program.face_up, program.flipped_by = True, -1
            fx.match.mark_revealed(program.seat)
        _report(fx, programs, "is turned face up", "are turned face up")

    def words(self, voice: Voice) -> str:
        self.flip_up.must_be(A_PROGRAM, voice, "flip_up")
        return f"{voice.does('turn')} {self.flip_up.words(voice)} FACE-UP"


class Transfer(_OnUnits):
    """Move an installed program to another waifur on the same side, who must have the MB for it."""

    example = '{ move = { programs = "ally", pick = 1 }, to = { waifur = "ally", pick = 1 } }'

    move: Pieces
    """The program."""
    to: Pieces
    """The waifur."""

    def _new_hosts(self, fx: Fx, program: Installed) -> list[Waifur]:
        match, old = fx.match, fx.match.state.waifur[program.slot]
        room, others = (
            stats.free_room(match),
            (each for each in self.to.matches(fx) if isinstance(each, Waifur)),
        )
        return [
            w
            for w in others
            if w.seat == old.seat
            and w is not old
            and room[w.slot] >= stats.size(match, program)
            and (not program.face_up or legality.may_host(match, w, program.card, program.seat))
        ]

    def candidates(self, fx: Fx) -> list[Installed]:
        return [program for program in _programs(fx, self.move) if self._new_hosts(fx, program)]

    def run(self, fx: Fx) -> None:
        before = fx.copy()
        for program in self.move.choose(fx, self.candidates(fx))[:1]:
            for host in self.to.choose(fx, self._new_hosts(before, program), "Move it to whom?")[:1]:
                if self.vocabulary.touches(fx, program):
                    program.slot = host.slot
                    _report(fx, [program], f"moves to {name_for(fx.match, host, fx.origin.seat)}", "")
                    self.vocabulary.emit(fx, "move", program)

    def words(self, voice: Voice) -> str:
        self.move.must_be(A_PROGRAM, voice, "move")
        self.to.must_be(A_WAIFUR, voice, "to")
        if not all(each.definite or each.count == 1 for each in (self.move, self.to)):
            voice.refuse("one program moves to one waifur at a time: give pick = 1, or use for_each")
        # Only a program that is installed on its owner's enemy can do what such words seem to offer.
        crosses = (self.move.whose == "enemy") != (self.to.whose == "enemy") and not (
            self.move.definite or self.to.is_bare("it") or "any" in (self.move.whose, self.to.whose)
        )
        limit = " (it cannot change sides)" * crosses
        to = self.to.words(voice.naming_sides())
        return f"{voice.does('move')} {self.move.words(voice)} to {to}{limit}"


class Link(Step):
    """This program is deleted once all that it is linked to have left the field."""

    example = '{ link = { programs = "another", pick = 1 } }'

    link: Pieces
    """The cards to LINK to."""

    def run(self, fx: Fx) -> None:
        source = fx.match.state.unit(fx.origin.piece)
        if isinstance(source, Installed):
            units = self.link.choose(fx)
            source.links += tuple(unit.uid for unit in units)
            if units:
                names = names_for(fx.match, units, fx.seat)
                fx.match.say(f"{name_for(fx.match, source, fx.seat)} links to {names}.")
                triggers.emit(fx.match, "link", source, it=tuple(unit.uid for unit in units))

    def possible(self, fx: Fx) -> bool:
        return bool(self.link.matches(fx))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('LINK')} to {self.link.words(voice)}"


TERMS = (
    DealCDMG,
    DealPDMG,
    Repair,
    MoveDamage,
    Modify,
    Enable,
    Disable,
    Delete,
    Flip,
    FlipUp,
    Transfer,
    Link,
)
