"""Verbs of the hand and the discard pile."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, ValidatorFunctionWrapHandler, field_validator

from rules.core.effects.language import Step
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options, hand_is_secret
from rules.core.engine.questions import PASS, passing
from rules.core.text.models import Model
from rules.core.text.wording import Voice, counted, one, top_cards
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.selectors import Selector
from rules.vcard.mechanics import zones
from rules.vcard.model.cards import SUPPORTS
from rules.vcard.model.state import Fx

MOST_DRAWN = 20


class Count(Model):
    """An amount: how many pieces match."""

    count: Selector
    """Which pieces to count."""


class Draw(Step):
    """Draw a number of cards, or one for each piece that matches."""

    draw: Count | Annotated[int, Field(ge=1, le=MOST_DRAWN)]
    """How many."""

    @field_validator("draw", mode="wrap")
    @classmethod
    def _as_one_form(cls, written: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        """Otherwise pydantic reports one error for each member of the union."""
        if isinstance(written, dict):
            return Count.model_validate(written, context=info.context)
        if type(written) is not int or not 1 <= written <= MOST_DRAWN:
            raise ValueError(f"draw takes a number from 1 to {MOST_DRAWN}, or a count")
        return validate(written)

    def _amount(self, fx: Fx) -> int:
        return self.draw if isinstance(self.draw, int) else len(self.draw.count.matches(fx))

    def run(self, fx: Fx) -> None:
        zones.draw(fx.match, fx.seat, self._amount(fx), fx.origin.serial)

    def possible(self, fx: Fx) -> bool:
        return self._amount(fx) > 0

    def words(self, voice: Voice) -> str:
        if isinstance(self.draw, int):
            return f"{voice.does('draw')} {counted(self.draw, 'card')}"
        return f"{voice.does('draw')} 1 card for {self.draw.count.words(voice)}"


_HAVE_NONE = passing("I have none")


class Discard(Step):
    """The player discards cards of their choice from hand."""

    discard: int = Field(ge=1, le=9)
    """How many."""
    only: Literal["support"] | None = None
    """The only kind of card that will do."""

    def run(self, fx: Fx) -> None:
        hand = side_of(fx).hand
        fitting = [card for card in hand if not self.only or fx.match.cards[card].type in SUPPORTS]
        picks = fx.ask(
            card_options(fitting, self.discard) if fitting else [PASS],
            count=self.discard,
            secret=hand_is_secret(hand, 0 if self.only else self.discard),
            labeller=_HAVE_NONE,
        )
        if picks == (PASS,):
            fx.match.say(f"{PLAYER[fx.seat]} has no {'Support' if self.only else 'card'} to discard.")
        else:
            zones.discard(fx.match, fx.seat, [pick.card for pick in picks])

    def possible(self, fx: Fx) -> bool:
        return len(side_of(fx).hand) >= self.discard

    def words(self, voice: Voice) -> str:
        return f"{voice.does('discard')} {counted(self.discard, 'Support' if self.only else 'card')}"


class ShuffleAway(Step):
    """The player shuffles cards of their choice from hand into their deck, unseen."""

    shuffle_away: int = Field(ge=1, le=9)
    """How many."""

    def run(self, fx: Fx) -> None:
        side, count, who = side_of(fx), self.shuffle_away, PLAYER[fx.seat]
        picks = fx.ask(card_options(side.hand, count), count=count, secret=hand_is_secret(side.hand, count))
        if cards := [pick.card for pick in picks]:
            for card in cards:
                zones.take_from_hand(side, card)
            zones.shuffle_in(fx.match, side, cards)
            fx.match.log_private(
                fx.seat,
                f"{who} shuffles {fx.match.titles(cards)} into their deck.",
                f"{who} shuffles {counted(len(cards), 'card')} from hand into their deck.",
            )

    def possible(self, fx: Fx) -> bool:
        return len(side_of(fx).hand) >= self.shuffle_away

    def words(self, voice: Voice) -> str:
        cards = counted(self.shuffle_away, "card")
        return f"{voice.does('shuffle')} {cards} from {voice.your} hand into {voice.your} deck"


class Retrieve(Step):
    """Take a card from the discard pile into hand. With `frozen`, it cannot be played until after combat."""

    retrieve: Literal[True]
    """Written as just its name."""
    frozen: bool = False
    """The card cannot be played until after combat."""

    def run(self, fx: Fx) -> None:
        side = side_of(fx)
        for pick in fx.ask(card_options(side.discard)):
            side.discard.remove(pick.card)
            side.hand.append(pick.card)
            fx.match.end_pass_ahead(fx.seat)
            if self.frozen:
                side.frozen += (pick.card,)
            fx.match.say(f"{PLAYER[fx.seat]} takes back {fx.match.cards[pick.card].title}.")

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).discard)

    def words(self, voice: Voice) -> str:
        limit = ". It cannot be played until after combat" if self.frozen else ""
        return (
            f"{voice.does('take')} {one('card')} from {voice.your} discard pile into {voice.your} hand{limit}"
        )


class Recycle(Step):
    """Shuffle the top of the discard pile into the deck."""

    recycle: int = Field(ge=1, le=50)
    """How many cards."""

    def run(self, fx: Fx) -> None:
        side = side_of(fx)
        if cards := side.discard[-self.recycle :]:
            del side.discard[-self.recycle :]
            zones.shuffle_in(fx.match, side, cards)
            fx.match.say(f"{PLAYER[fx.seat]} shuffles {fx.match.titles(cards)} back into their deck.")

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).discard)

    def words(self, voice: Voice) -> str:
        cards = top_cards(self.recycle)
        return f"{voice.does('shuffle')} {cards} of {voice.your} discard pile into {voice.your} deck"


class LimitSupports(Step):
    """The opponent may play only this many Supports on their next turn."""

    limit_supports: int = Field(ge=0, le=1)
    """How many."""

    def run(self, fx: Fx) -> None:
        enemy = side_of(fx, "opponent")
        enemy.support_cap = (enemy.turns + 1, self.limit_supports)
        fx.match.say(
            f"{PLAYER[1 - fx.seat]} may play only {counted(self.limit_supports, 'Support')} next turn."
        )

    def words(self, voice: Voice) -> str:
        limit = counted(self.limit_supports, "Support")
        return f"{voice.your} opponent may play only {limit} on their next turn"


TERMS = (Draw, Discard, ShuffleAway, Retrieve, Recycle, LimitSupports)
