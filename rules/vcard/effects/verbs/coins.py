"""Verbs of the Coin Pile, and of points."""

from collections.abc import Mapping

from pydantic import Field

from rules.core.effects import lasting, memory
from rules.core.effects.amounts import Positive, UpTo, chosen, spelt, value_of
from rules.core.effects.terms import Block, Step, clauses
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.questions import Choice, Option, Tone
from rules.core.text.voice import THAT, Voice
from rules.core.text.wording import counted
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.vocabulary.zones import COINS
from rules.vcard.mechanics import triggers
from rules.vcard.model.state import MOST_COINS, POINTS_TO_WIN, Fx


def _pay(fx: Fx, coins: int) -> None:
    side_of(fx).coins -= coins
    memory.remember_amount(fx, coins)
    fx.match.say(f"{PLAYER[fx.seat]} pays {counted(coins, 'Coin')}.", about=(~fx.seat,))
    if coins:
        triggers.emit_for(fx.match, "pay_coins", fx.seat, amount=coins)


def _with_coins(verb: str, amount: object, voice: Voice) -> str:
    number = spelt(amount, voice)
    return f"{voice.does(verb)} {number.of(COINS)}{number.tail}"


class GainCoins(Step):
    """Add to the Coin Pile."""

    example = "{ coins = 2 }"

    coins: Positive
    """How many. A pile holds 99 at most."""

    def run(self, fx: Fx) -> None:
        gained = min(chosen(self.coins, fx), MOST_COINS - side_of(fx).coins)
        if source := lasting.forbidder(fx.match, "gain_coins", ~fx.seat):
            fx.match.say_stopped(source, f"{PLAYER[fx.seat]} from gaining Coins")
            return
        side_of(fx).coins += gained
        fx.match.say(f"{PLAYER[fx.seat]} gains {counted(gained, 'Coin')}.", about=(~fx.seat,))
        if gained:
            triggers.emit_for(fx.match, "gain_coins", fx.seat, amount=gained)

    def possible(self, fx: Fx) -> bool:
        return value_of(self.coins, fx) > 0

    def words(self, voice: Voice) -> str:
        return _with_coins("gain", self.coins, voice)


class Pay(Step):
    """A cost in Coins. Later steps call how many were paid "that"."""

    example = "{ pay = 2 }"

    pay: Positive
    """How many Coins."""

    def _price(self, fx: Fx) -> int:
        return lasting.allowance(fx.match, "coin_cost", ~fx.seat, value_of(self.pay, fx))

    def run(self, fx: Fx) -> None:
        held = side_of(fx).coins
        if isinstance(self.pay, UpTo):
            _pay(fx, chosen(self.pay, fx, held))
        else:
            _pay(fx, min(self._price(fx), held))
            lasting.use_up(fx.match, "coin_cost", ~fx.seat)

    def possible(self, fx: Fx) -> bool:
        return side_of(fx).coins >= (1 if isinstance(self.pay, UpTo) else self._price(fx))

    def leaves(self, voice: Voice) -> Voice:
        return voice.naming(THAT)

    def words(self, voice: Voice) -> str:
        in_part = isinstance(self.pay, int) and not voice.of_a_price
        return _with_coins("pay", self.pay, voice) + " (or as many as possible)" * in_part


class LoseCoins(Step):
    """Lose Coins, or as many as there are. Later steps call how many "that"."""

    example = "{ opponent = { lose_coins = 2 } }"

    lose_coins: Positive
    """How many."""

    def run(self, fx: Fx) -> None:
        side = side_of(fx)
        lost = min(chosen(self.lose_coins, fx, side.coins), side.coins)
        side.coins -= lost
        memory.remember_amount(fx, lost)
        fx.match.say(f"{PLAYER[fx.seat]} loses {counted(lost, 'Coin')}.", about=(~fx.seat,))
        if lost:
            triggers.emit_for(fx.match, "lose_coins", fx.seat, amount=lost)

    def possible(self, fx: Fx) -> bool:
        return side_of(fx).coins > 0 < value_of(self.lose_coins, fx)

    def leaves(self, voice: Voice) -> Voice:
        return voice.naming(THAT)

    def words(self, voice: Voice) -> str:
        return _with_coins("lose", self.lose_coins, voice)


def _payment(option: Option) -> Choice:
    return (
        Choice(f"Pay {counted(option.ref, 'Coin')}") if option.ref else Choice("Pay nothing", tone=Tone.PLAIN)
    )


class Spend(Step):
    """Pay Coins in lots of this size, and do `each` once a lot."""

    example = "{ spend = 2, each = { draw = 1 } }"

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
        return f"{voice.does('pay')} any number of Coins; for every {self.spend} paid, {reward}"


class KeepCoins(Step):
    """Keep up to this many more Coins past this round's combat."""

    example = "{ keep_coins = 3 }"

    keep_coins: Positive
    """How many."""

    def means(self) -> object:
        return {"grant": {"coins_kept": self.keep_coins}, "to": "you", "until": "after_combat"}


class Score(Step):
    """Score points, as for winning a combat."""

    example = "{ points = 1 }"

    points: int = Field(ge=1, le=POINTS_TO_WIN)
    """How many."""

    def run(self, fx: Fx) -> None:
        side, name = side_of(fx), fx.match.cards[fx.origin.card].name
        side.points = min(POINTS_TO_WIN, side.points + self.points)
        fx.match.say(
            f"{PLAYER[fx.seat]} scores {counted(self.points, 'point')}.", LogKind.SCORE, about=(~fx.seat,)
        )
        if side.points == POINTS_TO_WIN:
            fx.match.finish(fx.seat, f"{PLAYER[fx.seat]} wins by the effect of {name}.")

    def words(self, voice: Voice) -> str:
        return f"{voice.does('score')} {counted(self.points, 'point')}"


TERMS = (GainCoins, Pay, LoseCoins, Spend, KeepCoins, Score)
