"""Verbs of CHARGE, CACHE and the COOLDOWN track."""

from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from rules.core.effects import memory
from rules.core.effects.amounts import Positive, UpTo, chosen, spelt, value_of
from rules.core.effects.selectors import Pieces, Selector
from rules.core.effects.shorthands import picked
from rules.core.effects.terms import Step, TargetedStep
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import passing
from rules.core.text.voice import THAT, Voice
from rules.waifur.effects.vocabulary import THIS_WAIFUR
from rules.waifur.effects.vocabulary.selecting import A_WAIFUR
from rules.waifur.mechanics import board, zones
from rules.waifur.model.names import name_for
from rules.waifur.model.state import Fx, Side, Waifur

TAKE_NOTHING = passing("Nothing")


def side_of(fx: Fx) -> Side:
    return fx.match.state.sides[fx.seat]


class Escalation(Step):
    """COOLDOWN1 returns to the HAND."""

    example = '"escalation"'

    escalation: Literal[True]
    """Written as just its name."""

    def run(self, fx: Fx) -> None:
        zones.escalate(fx.match, fx.seat)

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).cooldown[0])

    def words(self, voice: Voice) -> str:
        return f"{voice.does('perform')} ESCALATION"


class Cooldown(Step):
    """ESCALATION, and then the rest of the track moves down one."""

    example = '"cooldown"'

    cooldown: Literal[True]
    """Written as just its name."""

    def run(self, fx: Fx) -> None:
        fx.match.say(f"{PLAYER[fx.seat]}'s COOLDOWN advances.")
        zones.advance_cooldown(fx.match, fx.seat)

    def possible(self, fx: Fx) -> bool:
        return any(side_of(fx).cooldown)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('perform')} COOLDOWN"


class _PutUnder(Step):
    source: Literal["hand", "deck", "cooldown"] = Field(default="hand", alias="from")
    """The HAND, the top of the deck, or COOLDOWN."""
    onto: Pieces | None = None
    """Whose, if not this waifur's."""

    def means(self) -> Any:
        cards = picked(getattr(self, self.key()), "top" if self.source == "deck" else "pick")
        return {
            "send": {"in": self.source, **cards},
            "to": self.key(),
            **({"onto": self.onto} if self.onto else {}),
        }


class Charge(_PutUnder):
    """Add to a waifur's CHARGE."""

    written_as = "charge"
    example = '{ charge = 1, from = "deck" }'

    charge: Positive
    """How many cards."""


class Cache(_PutUnder):
    """Add to a waifur's CACHE."""

    written_as = "cache"
    example = '{ cache = 1, from = "deck" }'

    cache: Positive
    """How many cards."""


class Discharge(TargetedStep):
    """Send CHARGE to COOLDOWN3. Its owner picks the cards. Later steps call how many "that"."""

    example = '{ discharge = 1, from = { waifur = "enemy", pick = 1 } }'

    discharge: Positive
    """How many cards."""
    source: Pieces | None = Field(default=None, alias="from")
    """Whose CHARGE, if not this waifur's."""

    @cached_property
    def of(self) -> Selector:
        return self.source or self.vocabulary.host

    def run(self, fx: Fx) -> None:
        before = fx.copy()
        match, picks = fx.match, self.of.choose(fx, self.candidates(fx) if self.of.picks else None)
        payers = [waifur for waifur in picks if isinstance(waifur, Waifur) and waifur.charge]
        count = chosen(self.discharge, before, max((len(waifur.charge) for waifur in payers), default=0))
        purpose, total = f"for {match.cards[fx.origin.card].name}", 0
        payments = [zones.ask_charge(match, waifur, count, purpose) for waifur in payers]
        for waifur, payment in zip(payers, payments, strict=True):
            if payment and self._gets_through(fx, waifur):
                match.say(f"{name_for(match, waifur, fx.origin.seat)} discharges {len(payment)}.")
                zones.discharge(match, waifur, payment, fx.origin.seat)
                total += len(payment)
        memory.remember_amount(fx, total)

    def _gets_through(self, fx: Fx, waifur: Waifur) -> bool:
        """Nothing spares a player's own waifur, or a cost could be dodged."""
        if waifur.seat == fx.seat:
            return True
        stopped = board.is_stopped(fx.match, "be_discharged", waifur, fx, "being discharged")
        return not stopped and self.vocabulary.touches(fx, waifur)

    def candidates(self, fx: Fx) -> list[Waifur]:
        """One's own waifur has to pay in full, while an enemy loses what she has."""
        price = 1 if isinstance(self.discharge, UpTo) else value_of(self.discharge, fx)
        return [
            waifur
            for waifur in self.of.matches(fx)
            if isinstance(waifur, Waifur) and len(waifur.charge) >= (price if waifur.seat == fx.seat else 1)
        ]

    def payable(self, fx: Fx) -> bool:
        """A price that the player chooses may be nothing."""
        return isinstance(self.discharge, UpTo) or self.possible(fx)

    def leaves(self, voice: Voice) -> Voice:
        return super().leaves(voice).naming(THAT)

    def words(self, voice: Voice) -> str:
        self.of.must_be(A_WAIFUR, voice, "discharge")
        number, plain = (
            spelt(self.discharge, voice),
            self.of.is_bare("host") and (voice.host, voice.your) == (THIS_WAIFUR, "your"),
        )
        whose = "" if plain else f" from {self.of.words(voice)}"
        count = "any number of cards" if number.number == "up to 99" else number.number
        return f"{voice.does('DISCHARGE')} {count}{whose}{number.tail}"


class Flush(Step):
    """Send this waifur's oldest CACHE to COOLDOWN3."""

    example = "{ flush = 2 }"

    flush: Positive
    """How many cards."""

    def means(self) -> Any:
        return {"send": {"in": "cache", **picked(self.flush, "bottom")}, "to": "cooldown3"}


TERMS = (Escalation, Cooldown, Charge, Cache, Discharge, Flush)
