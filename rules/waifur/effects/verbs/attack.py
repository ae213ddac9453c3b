"""ATTACK, and making one miss."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from rules.core.effects.language import Step
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.questions import Option
from rules.core.engine.state import Frame
from rules.core.text.wording import Voice
from rules.waifur.effects.conditions import incoming_attack
from rules.waifur.mechanics import board, stats, triggers
from rules.waifur.model.names import name_of
from rules.waifur.model.state import MISSES, TARGETS, TEAM, Fx, Unit, WaifurMatch


def damage_of(match: WaifurMatch, attacker: Unit, target: Unit) -> tuple[int, int]:
    """The CDMG and the PDMG of one HIT."""
    return max(0, stats.crit(match, attacker) - stats.shield(match, target)), stats.pwr(match, attacker)


class Attack(Step):
    """ATTACK with this program's CRIT and PWR. It can only be the first step of a manual effect."""

    attack: Literal["melee", "ranged"]
    """Its kind, which only conditions care about."""
    targets: int = Field(default=1, ge=1, le=TEAM)
    """How many enemy waifur it aims at."""
    hits: int = Field(default=1, ge=1, le=9)
    """How often it HITs each of them."""

    def run(self, fx: Fx) -> None:
        match, attacker = fx.match, fx.match.state.unit(fx.origin.piece)
        if attacker is None or not attacker.enabled or not attacker.face_up:
            match.say(f"{match.cards[fx.origin.card].name}'s attack fails.")
            return
        if not any(map(match.state.unit, fx.bound[TARGETS])):
            match.say(f"{name_of(match, attacker)}'s attack fails, as its target is gone.")
        elif MISSES in fx.bound:
            match.say(f"{name_of(match, attacker)} misses.")
        else:
            match.then(_hit(fx.seat, attacker.uid, bound={TARGETS: fx.bound[TARGETS] * self.hits}))
        match.then(_disable_attacker(fx.seat, attacker.uid))

    def words(self, voice: Voice) -> str:
        targets = {1: "", TEAM: " on every enemy waifur"}.get(
            self.targets, f" on {self.targets} enemy waifur"
        )
        hits = f" that HITs {'twice' if self.hits == 2 else f'{self.hits} times'}" if self.hits > 1 else ""
        return f"{self.attack.upper()} ATTACK{targets}{hits}"


def _next_target(match: WaifurMatch, seat: int, targets: list[Unit]) -> Unit:
    if len(targets) == 1:
        return targets[0]
    # A higher LEVEL takes more SCORE with her, so hitting her first is never worse.
    ordered = {board.unit_option(t): t for t in sorted(targets, key=lambda t: -match.cards[t.card].level)}
    (pick,) = match.ask(seat, "Whom does the next HIT land on?", ordered, has_default=True)
    return ordered[pick]


@rule("waifur.hit")
def _hit(match: WaifurMatch, frame: Frame) -> None:
    state, attacker = match.state, match.state.unit(frame.at)
    targets = [target for uid in frame.bound[TARGETS] if (target := state.unit(uid))]
    if attacker is None or not targets:
        return
    target = _next_target(match, frame.seat, targets)
    cdmg, pdmg = damage_of(match, attacker, target)
    exposed = stats.exposed_programs(match, target) if pdmg else []
    programs = {Option("pdmg", "", program.uid, pdmg): program for program in exposed}
    doomed = target.damage + cdmg >= match.cards[target.card].hp
    picks = (
        match.ask(
            frame.seat,
            f"Which program on {name_of(match, target)} takes the {pdmg} PDMG?",
            programs,
            has_default=doomed,
        )
        if programs
        else ()
    )
    target.damage += cdmg
    hurt = "".join(f", and {name_of(match, programs[pick])} takes {pdmg} PDMG" for pick in picks)
    match.say(f"{name_of(match, target)} takes {cdmg} CDMG{hurt}.")
    for pick in picks:
        programs[pick].damage += pdmg
    triggers.emit(match, "hit", attacker, it=(target.uid,))
    board.settle(match)
    targets.remove(target)
    if targets:
        match.then(replace(frame, bound={TARGETS: tuple(each.uid for each in targets)}))


@rule("waifur.tire")
def _disable_attacker(match: WaifurMatch, frame: Frame) -> None:
    if attacker := match.state.unit(frame.at):
        attacker.enabled = False


class Evade(Step):
    """The newest enemy attack on the QUEUE misses."""

    evade: Literal[True]
    """Always true."""

    def run(self, fx: Fx) -> None:
        if attack := incoming_attack(fx):
            state = fx.match.state
            state.queue = tuple(
                item._replace(misses=True) if item is attack else item for item in state.queue
            )
            fx.match.say(f"{PLAYER[attack.seat]}'s {fx.match.cards[attack.card].name} will miss.")

    def possible(self, fx: Fx) -> bool:
        return incoming_attack(fx) is not None

    def words(self, voice: Voice) -> str:
        return "that ATTACK misses"


TERMS = (Attack, Evade)
