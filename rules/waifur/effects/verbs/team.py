"""Verbs that bring cards onto the field outside the usual phase, and the one that wins."""

from typing import Literal

from pydantic import Field

from rules.core.effects.language import Step
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options
from rules.core.engine.questions import PASS
from rules.core.text.wording import Voice
from rules.waifur.effects.selectors import own_waifur
from rules.waifur.effects.verbs.cards import TAKE_NOTHING, has_own_waifur, side_of
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import Type
from rules.waifur.model.names import name_for
from rules.waifur.model.state import Fx
from rules.waifur.turn import installing, legality, resolving, updating


class Summon(Step):
    """Turn one of the player's face-down waifur up."""

    summon: Literal[True]
    """Always true."""

    def run(self, fx: Fx) -> None:
        for pick in fx.ask(updating.summons(fx.match, fx.seat)):
            updating.carry_out(fx.match, fx.seat, pick)

    def possible(self, fx: Fx) -> bool:
        return any(updating.summons(fx.match, fx.seat))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('SUMMON')} an ally waifur"


class Upgrade(Step):
    """Upgrade or cross-upgrade one of the player's waifur from the HAND."""

    upgrade: Literal[True]
    """Always true."""

    def run(self, fx: Fx) -> None:
        options = [*updating.upgrades(fx.match, fx.seat), PASS]
        (pick,) = fx.ask(options, secret=bool(side_of(fx).hand), labeller=TAKE_NOTHING)
        if pick != PASS:
            updating.carry_out(fx.match, fx.seat, pick)

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).hand)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('UPGRADE')} an ally waifur"


class Install(Step):
    """Install a program of up to this LEVEL from the HAND. It is no download: free, and beyond CANCEL."""

    install: int = Field(ge=1, le=3)
    """The highest LEVEL."""

    def run(self, fx: Fx) -> None:
        match, waifur, hand = fx.match, own_waifur(fx), side_of(fx).hand
        if not self.possible(fx):
            return
        room = stats.free_room(match)
        fitting = [
            card.id
            for card in map(match.cards.__getitem__, hand)
            if card.type not in (Type.WAIFUR, Type.SKILL)
            and card.level <= self.install
            and legality.hosts(match, waifur, card, room)
        ]
        (pick,) = fx.ask([*card_options(fitting), PASS], secret=True, labeller=TAKE_NOTHING)
        if pick != PASS and (placing := installing.ask_placing(match, waifur, match.cards[pick.card])):
            hand.remove(pick.card)
            match.mark_revealed(fx.seat)
            match.say(f"{match.cards[pick.card].name} installs on {name_for(match, placing.host, fx.seat)}.")
            resolving.one_by_one(match, installing.install(match, fx.seat, match.cards[pick.card], placing))

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).hand) and has_own_waifur(fx)

    def words(self, voice: Voice) -> str:
        level = f"LEVEL{self.install}{' or lower' if self.install > 1 else ''}"
        return f"{voice.does('INSTALL')} a weapon, support or virus of {level} from {voice.your} HAND"


class Win(Step):
    """The player wins the game."""

    win: Literal[True]
    """Always true."""

    def run(self, fx: Fx) -> None:
        fx.match.finish(
            fx.seat, f"{PLAYER[fx.seat]} wins by the effect of {fx.match.cards[fx.origin.card].name}."
        )

    def words(self, voice: Voice) -> str:
        return "you win the game"


TERMS = (Summon, Upgrade, Install, Win)
