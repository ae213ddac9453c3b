"""Verbs that answer an action on the QUEUE."""

from dataclasses import replace
from typing import Literal

from rules.core.effects.selectors import Pieces
from rules.core.effects.terms import Step
from rules.core.engine.events import PLAYER
from rules.core.text.voice import Voice
from rules.waifur.effects.conditions import AboutTheQueue, Queued
from rules.waifur.effects.vocabulary.selecting import A_WAIFUR, incoming_attack
from rules.waifur.mechanics import attacking
from rules.waifur.model.names import describe, name_for, names_for
from rules.waifur.model.state import TARGETS, USUAL_COOLDOWN, Action, Fx, Item, Waifur
from rules.waifur.turn import legality, resolving


def _replace_item(fx: Fx, old: Item, new: Item) -> None:
    state = fx.match.state
    state.queue = tuple(new if item is old else item for item in state.queue)


def _targets(attack: Item) -> tuple[int, ...]:
    return attack.frame.bound[TARGETS] if attack.frame else ()


def _aim(fx: Fx, attack: Item, targets: tuple[int, ...]) -> None:
    assert attack.frame is not None
    frame = replace(attack.frame, bound={**attack.frame.bound, TARGETS: targets})
    _replace_item(fx, attack, attack._replace(frame=frame))


class Evade(Step):
    """The newest enemy attack on the QUEUE misses."""

    example = '"evade"'

    evade: Literal[True]
    """Written as just its name."""
    on: Pieces | None = None
    """It misses only these waifur, and HITs any others that it is aimed at."""

    def _candidates(self, fx: Fx, attack: Item) -> list[Waifur]:
        return [each for each in self.on.matches(fx) if each.uid in _targets(attack)] if self.on else []

    def run(self, fx: Fx) -> None:
        if (attack := incoming_attack(fx)) is None:
            return
        spared = self.on.choose(fx, self._candidates(fx, attack)) if self.on else []
        left = tuple(uid for uid in _targets(attack) if all(uid != each.uid for each in spared))
        told = f"{PLAYER[attack.seat]}'s {fx.match.cards[attack.card].name} will miss"
        if self.on is None or not left:
            _replace_item(fx, attack, attack._replace(misses=True))
            fx.match.say(f"{told}.")
        elif spared:
            _aim(fx, attack, left)
            fx.match.say(f"{told} {names_for(fx.match, spared, attack.seat)}.")

    def possible(self, fx: Fx) -> bool:
        attack = incoming_attack(fx)
        return attack is not None and (self.on is None or bool(self._candidates(fx, attack)))

    def words(self, voice: Voice) -> str:
        if self.on is None:
            return "that ATTACK misses"
        self.on.must_be(A_WAIFUR, voice, "on")
        return f"that ATTACK misses {self.on.words(voice)}"


class Redirect(Step):
    """The newest enemy attack on the QUEUE is turned to one of the player's waifur.

    It is turned from the waifur that the trigger is about, or else from its first target.
    """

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
            targets, event = _targets(attack), fx.origin.event
            spared = event.uid if event and event.uid in targets else targets[0]
            _aim(fx, attack, tuple(waifur.uid if uid == spared else uid for uid in targets))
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
    zone: Literal[1, 2, 3, 4] = 3
    """For a download: the COOLDOWN zone that its program goes to."""

    def run(self, fx: Fx) -> None:
        match, item = fx.match, self.newest(fx, self.cancel)
        if item and item.action is Action.DOWNLOAD:
            resolving.cancel_unless_prevented(match, item, fx, self.zone)
        elif item:
            match.say(f"Taken off the QUEUE: {PLAYER[item.seat]}'s {describe(match, item)}.")
            match.state.queue = tuple(each for each in match.state.queue if each is not item)
            if item.attack:
                match.then(attacking.disable_attacker(item.seat, item.unit))

    def possible(self, fx: Fx) -> bool:
        item = self.newest(fx, self.cancel)
        return item is not None and (
            item.action is not Action.DOWNLOAD or legality.can_be_cancelled(fx.match, item)
        )

    def words(self, voice: Voice) -> str:
        where = "" if self.zone == USUAL_COOLDOWN else f", sending it to COOLDOWN{self.zone}"
        if where and self.cancel != "download":
            voice.refuse("only a cancelled download goes to COOLDOWN, so leave zone out")
        return f"{voice.does('CANCEL')} the newest {self.action_words(self.cancel, voice)}{where}"


TERMS = (Evade, Redirect, Cancel)
