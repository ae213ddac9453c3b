"""Verbs of the Coin Pile."""

from collections.abc import Mapping

from pydantic import Field

from rules.core.effects.language import Block, Step, clauses
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Choice, Option, Tone
from rules.core.text.wording import Voice, counted
from rules.vcard.effects.conditions import side_of
from rules.vcard.model.state import MOST_COINS, Fx


def _pay(fx: Fx, coins: int) -> None:
    side_of(fx).coins -= coins
    fx.match.say(f"{PLAYER[fx.seat]} pays {counted(coins, 'Coin')}.")


class GainCoins(Step):
    """Add to the Coin Pile."""

    coins: int = Field(ge=1, le=99)
    """How many. A pile holds 99 at most."""

    def run(self, fx: Fx) -> None:
        gained = min(self.coins, MOST_COINS - side_of(fx).coins)
        side_of(fx).coins += gained
        fx.match.say(f"{PLAYER[fx.seat]} gains {counted(gained, 'Coin')}.")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('gain')} {counted(self.coins, 'Coin')}"


class Pay(Step):
    """A cost in Coins."""

    pay: int = Field(ge=1, le=99)
    """How many Coins."""

    def run(self, fx: Fx) -> None:
        _pay(fx, min(self.pay, side_of(fx).coins))

    def possible(self, fx: Fx) -> bool:
        return side_of(fx).coins >= self.pay

    def words(self, voice: Voice) -> str:
        return f"{voice.does('pay')} {counted(self.pay, 'Coin')}"


def _payment(option: Option) -> Choice:
    return (
        Choice(f"Pay {counted(option.ref, 'Coin')}") if option.ref else Choice("Pay nothing", tone=Tone.PLAIN)
    )


class Spend(Step):
    """Pay Coins in lots of this size, and do `each` once a lot."""

    spend: int = Field(ge=1, le=99)
    """The Coins in a lot."""
    each: Block
    """The steps for each lot."""

    def run(self, fx: Fx) -> None:
        amounts = reversed(range(0, side_of(fx).coins + 1, self.spend))
        (pick,) = fx.ask((Option("coins", ref=amount) for amount in amounts), labeller=_payment)
        if pick.ref:
            _pay(fx, pick.ref)
        for _ in range(pick.ref // self.spend):
            fx.enter("each")

    def possible(self, fx: Fx) -> bool:
        return side_of(fx).coins >= self.spend

    def blocks(self) -> Mapping[str, Block]:
        return {"each": self.each}

    def words(self, voice: Voice) -> str:
        reward = clauses(self.each, voice)
        return f"{voice.does('pay')} any number of Coins. For every {self.spend} paid, {reward}"


class KeepCoins(Step):
    """Keep up to this many more Coins past this round's combat."""

    keep_coins: int = Field(ge=1, le=99)
    """How many."""

    def run(self, fx: Fx) -> None:
        side = side_of(fx)
        side.coins_kept += self.keep_coins
        fx.match.say(f"{PLAYER[fx.seat]} will keep up to {counted(side.coins_kept, 'Coin')} after combat.")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('keep')} up to {counted(self.keep_coins, 'Coin')} after the next combat"


TERMS = (GainCoins, Pay, Spend, KeepCoins)
