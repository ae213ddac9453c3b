"""Verbs that bring cards onto the field outside the usual phase."""

from typing import Any, Literal

from pydantic import Field

from rules.core.effects.terms import Step
from rules.core.engine.questions import PASS
from rules.core.text.voice import Voice
from rules.waifur.effects.verbs.cards import TAKE_NOTHING, side_of
from rules.waifur.model.state import Fx
from rules.waifur.turn import updating


class Summon(Step):
    """Turn one of the player's face-down waifur up."""

    example = '"summon"'

    summon: Literal[True]
    """Written as just its name."""

    def run(self, fx: Fx) -> None:
        for pick in fx.ask(updating.summons(fx.match, fx.seat)):
            updating.carry_out(fx.match, fx.seat, pick)

    def possible(self, fx: Fx) -> bool:
        return any(updating.summons(fx.match, fx.seat))

    def words(self, voice: Voice) -> str:
        return f"{voice.does('SUMMON')} an ally waifur"


class Upgrade(Step):
    """Upgrade or cross-upgrade one of the player's waifur from the HAND."""

    example = '"upgrade"'

    upgrade: Literal[True]
    """Written as just its name."""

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

    example = "{ install = 2 }"

    install: int = Field(ge=1, le=3)
    """The highest LEVEL."""

    def means(self) -> Any:
        kinds = {"type": ["weapon", "support", "virus"], "level_at_most": self.install}
        return {"put_into_play": {"in": "hand", **kinds, "pick": 1}}


TERMS = (Summon, Upgrade, Install)
