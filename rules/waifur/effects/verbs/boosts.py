"""Changing a card's stats."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.core.effects.language import Step
from rules.core.text.wording import Voice, listed, signed
from rules.waifur.effects.selectors import Amount, Selector, amount_words
from rules.waifur.effects.verbs.in_play import report
from rules.waifur.model.state import Fx, Modifier

Stat = Literal["crit", "pwr", "shield", "mb"]


def stat_words(amounts: Mapping[str, Amount], voice: Voice) -> str:
    def words(stat: str, amount: Amount) -> str:
        number, scale = amount_words(amount, voice)
        return f"{signed(number)} {stat.upper()}{scale}"

    return listed([words(stat, amount) for stat, amount in amounts.items()])


class Modify(Step):
    """Change stats until the turn ends."""

    modify: dict[Stat, Annotated[int, Field(ge=-99, le=99)]] = Field(min_length=1)
    """How much to add to each stat, or below zero to take off."""
    on: Selector
    """The cards that it is done to."""

    def run(self, fx: Fx) -> None:
        units = self.on.choose(fx)
        fx.match.state.modifiers += tuple(
            Modifier(unit.uid, stat, amount) for unit in units for stat, amount in self.modify.items()
        )
        change = f"{self._change(Voice())} this turn"
        report(fx.match, fx.origin.seat, units, f"has {change}", f"have {change}")

    def _change(self, voice: Voice) -> str:
        return stat_words({str(stat): amount for stat, amount in self.modify.items()}, voice)

    def possible(self, fx: Fx) -> bool:
        return bool(self.on.matches(fx))

    def words(self, voice: Voice) -> str:
        return f"{self.on.words(voice)} gets {self._change(voice)} this turn"


TERMS = (Modify,)
