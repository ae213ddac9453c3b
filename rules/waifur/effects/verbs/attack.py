"""ATTACK, and the verbs that answer an action on the QUEUE."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pydantic import Field

from rules.core.effects import lasting
from rules.core.effects.selectors import Pieces
from rules.core.effects.terms import Block, Step, clauses
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.questions import Option
from rules.core.engine.state import Frame, GameEvent
from rules.core.text.voice import IT, THAT, Referent, Voice
from rules.waifur.effects.conditions import AboutTheQueue, Queued
from rules.waifur.effects.vocabulary.selecting import A_WAIFUR, incoming_attack
from rules.waifur.mechanics import board, damage, stats, triggers
from rules.waifur.model.names import describe, name_for, name_of
from rules.waifur.model.state import MISSES, TARGETS, TEAM, Action, Fx, Item, Unit, Waifur, WaifurMatch
from rules.waifur.turn import legality, resolving

MOST_HITS = 20
_STYLES = ("melee", "ranged")


class Attack(Step):
    """ATTACK with this program's CRIT and PWR. It is a step of a manual effect, and not a nested one."""

    example = '{ attack = "melee", hits = 2 }'

    attack: Literal["melee", "ranged"]
    """Its kind, which only other effects care about."""
    targets: int = Field(default=1, ge=1, le=TEAM)
    """How many enemy waifur it aims at."""
    hits: int = Field(default=1, ge=1, le=9)
    """How often it HITs each of them."""
    on_hit: Block = ()
    """Steps for after each HIT. "it" is the waifur hit, and "that" the CDMG that she took."""

    def run(self, fx: Fx) -> None:
        match, attacker = fx.match, fx.match.state.unit(fx.origin.piece)
        if attacker is None or not attacker.enabled or not attacker.face_up:
            match.say(f"{match.cards[fx.origin.card].name}'s attack fails.")
            return
        if not any(map(match.state.unit, fx.bound[TARGETS])):
            match.say(f"{name_of(match, attacker)}'s attack fails, as its target is gone.")
        elif MISSES in fx.bound:
            match.say(f"{name_of(match, attacker)} misses.")
            triggers.emit(match, "miss", attacker)
        else:
            hits = min(MOST_HITS, lasting.allowance(match, "hits", attacker.uid, self.hits))
            bound = {TARGETS: fx.bound[TARGETS] * hits, self.attack: ()}
            match.then(
                _hit(fx.seat, attacker.uid, bound=bound, held=(fx.frame("on_hit"),) * bool(self.on_hit))
            )
        match.then(_disable_attacker(fx.seat, attacker.uid))

    def blocks(self) -> Mapping[str, Block]:
        return {"on_hit": self.on_hit}

    def words(self, voice: Voice) -> str:
        targets = {1: "", TEAM: " on every enemy waifur"}.get(
            self.targets, f" on {self.targets} enemy waifur"
        )
        hits = f" that HITs {'twice' if self.hits == 2 else f'{self.hits} times'}" if self.hits > 1 else ""
        on_hit = clauses(self.on_hit, voice.naming(IT, Referent("the waifur hit")).naming(THAT))
        return f"{self.attack.upper()} ATTACK{targets}{hits}" + f"; on each HIT, {on_hit}" * bool(self.on_hit)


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
    cdmg, pdmg = damage.of_a_hit(match, attacker, target)
    exposed = stats.exposed_programs(match, attacker, target) if pdmg else []
    programs = {Option("pdmg", "", program.uid, pdmg): program for program in exposed}
    doomed = target.damage + damage.as_taken(match, target, cdmg) >= stats.toughness(match, target)
    prompt = f"Which program on {name_of(match, target)} takes the {pdmg} PDMG?"
    picks = match.ask(frame.seat, prompt, programs, has_default=doomed) if programs else ()
    style, cause = (
        next((each for each in _STYLES if each in frame.bound), ""),
        stats.dry_run_context(match, attacker),
    )
    cdmg = damage.deal(match, target, cdmg, cause, f"attack {style}")
    hurt = "".join(
        f", and {name_of(match, each)} takes {damage.deal(match, each, pdmg, cause, f'attack {style}')} PDMG"
        for each in map(programs.__getitem__, picks)
    )
    match.say(f"{name_of(match, target)} takes {cdmg} CDMG{hurt}.")
    triggers.emit(match, "hit", attacker, it=(target.uid,), amount=cdmg, kind=style)
    triggers.emit(match, "was_hit", target, it=(attacker.uid,), amount=cdmg, kind=style)
    board.settle(match)
    for on_hit in frame.held:
        origin = on_hit.origin._replace(
            serial=match.new_serial(), event=GameEvent("hit", frame.seat, amount=cdmg)
        )
        match.then(replace(on_hit, origin=origin, bound={**on_hit.bound, IT: (target.uid,)}))
    targets.remove(target)
    if targets:
        match.then(replace(frame, bound={**frame.bound, TARGETS: tuple(each.uid for each in targets)}))


_USED_BY_AN_ATTACK = ("crit", "pwr", "hits", "ignore:shield", "ignore:priority", "ignore:hidden")


@rule("waifur.tire")
def _disable_attacker(match: WaifurMatch, frame: Frame) -> None:
    state = match.state
    if attacker := state.unit(frame.at):
        if state.lasting or lasting.USED_UP in match.pool.watches:
            for key in _USED_BY_AN_ATTACK:
                lasting.use_up(match, key, attacker.uid, state.waifur[attacker.slot].uid, ~attacker.seat)
        attacker.enabled = False


def _replace_item(fx: Fx, old: Item, new: Item) -> None:
    state = fx.match.state
    state.queue = tuple(new if item is old else item for item in state.queue)


class Evade(Step):
    """The newest enemy attack on the QUEUE misses."""

    example = '"evade"'

    evade: Literal[True]
    """Written as just its name."""

    def run(self, fx: Fx) -> None:
        if attack := incoming_attack(fx):
            _replace_item(fx, attack, attack._replace(misses=True))
            fx.match.say(f"{PLAYER[attack.seat]}'s {fx.match.cards[attack.card].name} will miss.")

    def possible(self, fx: Fx) -> bool:
        return incoming_attack(fx) is not None

    def words(self, voice: Voice) -> str:
        return "that ATTACK misses"


class Redirect(Step):
    """The newest enemy attack on the QUEUE is turned from its first target to one of the player's waifur."""

    example = '{ redirect = "host" }'

    redirect: Pieces
    """Its new target."""

    def _candidates(self, fx: Fx) -> list[Waifur]:
        attack = incoming_attack(fx)
        if attack is None or attack.frame is None:
            return []
        aimed_at = attack.frame.bound[TARGETS]
        own = (
            each for each in self.redirect.matches(fx) if isinstance(each, Waifur) and each.seat == fx.seat
        )
        return [each for each in own if each.uid not in aimed_at]

    def run(self, fx: Fx) -> None:
        attack = incoming_attack(fx)
        if attack is None or attack.frame is None:
            return
        for waifur in self.redirect.choose(fx, self._candidates(fx))[:1]:
            bound = {**attack.frame.bound, TARGETS: (waifur.uid, *attack.frame.bound[TARGETS][1:])}
            _replace_item(fx, attack, attack._replace(frame=replace(attack.frame, bound=bound)))
            fx.match.say(
                f"{fx.match.cards[attack.card].name} is turned on {name_for(fx.match, waifur, fx.seat)}."
            )

    def possible(self, fx: Fx) -> bool:
        return bool(self._candidates(fx))

    def words(self, voice: Voice) -> str:
        self.redirect.must_be(A_WAIFUR, voice, "redirect")
        if not (self.redirect.definite or self.redirect.count == 1):
            voice.refuse("an attack is turned on one waifur: give pick = 1")
        return f"{voice.does('redirect')} that ATTACK to {self.redirect.words(voice)}"


class Cancel(AboutTheQueue, Step):
    """Take the newest enemy action of one kind off the QUEUE."""

    written_as = "cancel"
    example = '{ cancel = "download" }'

    cancel: Queued
    """An attack that is "melee", "ranged" or of "any" kind, a "download", or another "effect"."""

    def run(self, fx: Fx) -> None:
        match, item = fx.match, self.newest(fx, self.cancel)
        if item and item.action is Action.DOWNLOAD:
            resolving.cancel_unless_prevented(match, item, fx)
        elif item:
            match.say(f"Taken off the QUEUE: {PLAYER[item.seat]}'s {describe(match, item)}.")
            match.state.queue = tuple(each for each in match.state.queue if each is not item)
            if item.attack:
                match.then(_disable_attacker(item.seat, item.unit))

    def possible(self, fx: Fx) -> bool:
        item = self.newest(fx, self.cancel)
        return item is not None and (
            item.action is not Action.DOWNLOAD or legality.can_be_cancelled(fx.match, item)
        )

    def words(self, voice: Voice) -> str:
        return f"{voice.does('CANCEL')} the newest {self.action_words(self.cancel, voice)}"


TERMS = (Attack, Evade, Redirect, Cancel)
