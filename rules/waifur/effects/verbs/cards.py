"""Verbs of the deck, the HAND, CHARGE, CACHE and the COOLDOWN track."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from rules.core.effects.language import Step, TargetedStep
from rules.core.engine import chance
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options, hand_is_secret
from rules.core.engine.questions import PASS, passing
from rules.core.text.wording import Voice, counted, one, top_cards
from rules.waifur.effects.selectors import THIS_VIRUS, Selector, own_waifur
from rules.waifur.mechanics import zones
from rules.waifur.model.cards import Playable
from rules.waifur.model.names import name_for, name_of
from rules.waifur.model.state import Fx, Side, Unit, Waifur

Source = Literal["hand", "deck"]

_HOST = Selector(waifur="this")


def side_of(fx: Fx) -> Side:
    return fx.match.state.sides[fx.seat]


def has_own_waifur(fx: Fx) -> bool:
    return own_waifur(fx).face_up and own_waifur(fx).seat == fx.seat


TAKE_NOTHING = passing("Nothing")


class Draw(Step):
    """A required draw, which loses the game if the deck runs out."""

    draw: int = Field(ge=1, le=20)
    """How many cards."""

    def run(self, fx: Fx) -> None:
        zones.draw(fx.match, fx.seat, self.draw)

    def worth_offering(self, fx: Fx) -> bool:
        return len(side_of(fx).deck) >= self.draw

    def words(self, voice: Voice) -> str:
        return f"{voice.does('DRAW')} {self.draw}"


class Search(Step):
    """Find a card of one type in the deck, reveal it and take it. Then shuffle."""

    search: Playable
    """The type of card to find."""

    def run(self, fx: Fx) -> None:
        match, side = fx.match, side_of(fx)
        if match.first_time():
            match.mark_irreversible()
            side.searched = True
        found = card_options(card for card in side.deck if match.cards[card].type == self.search)
        (pick,) = fx.ask([*found, PASS], secret=bool(side.deck), labeller=TAKE_NOTHING)
        if pick != PASS:
            match.mark_revealed(fx.seat)
            side.deck.remove(pick.card)
            side.hand.append(pick.card)
            match.end_pass_ahead(fx.seat)
        chance.shuffle(match.state, side.deck)
        match.say(
            f"{PLAYER[fx.seat]} searches and takes {match.titles([pick.card]) if pick.card else 'nothing'}."
        )

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).deck)

    def words(self, voice: Voice) -> str:
        taking = f"{voice.does('reveal')} it and {voice.does('take')} it"
        return f"{voice.does('search')} {voice.your} deck for {one(self.search)}, {taking}"


class Escalation(Step):
    """COOLDOWN1 returns to the HAND."""

    escalation: Literal[True]
    """Always true."""

    def run(self, fx: Fx) -> None:
        zones.escalate(fx.match, fx.seat)

    def possible(self, fx: Fx) -> bool:
        return bool(side_of(fx).cooldown[0])

    def words(self, voice: Voice) -> str:
        return f"{voice.does('perform')} ESCALATION"


class Cooldown(Step):
    """ESCALATION, and then the rest of the track moves down one."""

    cooldown: Literal[True]
    """Always true."""

    def run(self, fx: Fx) -> None:
        fx.match.say(f"{PLAYER[fx.seat]}'s COOLDOWN advances.")
        zones.advance_cooldown(fx.match, fx.seat)

    def possible(self, fx: Fx) -> bool:
        return any(side_of(fx).cooldown)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('perform')} COOLDOWN"


class _PutUnder(Step):
    """Puts cards face down under this waifur. The step's key names the pile, and its value is the count."""

    if TYPE_CHECKING:
        source: Source  # each subclass declares it, since a term's first field is its key

    @cached_property
    def _count(self) -> int:
        return int(getattr(self, self.key()))

    def run(self, fx: Fx) -> None:
        if not has_own_waifur(fx):
            return
        match, waifur, hand = fx.match, own_waifur(fx), side_of(fx).hand
        pile, count = self.key(), self._count
        if self.source == "deck":
            cards = zones.take_from_deck(match, fx.seat, count)
        else:
            picks = fx.ask(card_options(hand, count), count=count, secret=hand_is_secret(hand, count))
            cards = [pick.card for pick in picks]
            hand[:] = zones.without(tuple(hand), cards)
        if cards:
            setattr(waifur, pile, (*getattr(waifur, pile), *cards))
            match.log_cards(fx.seat, f"{name_of(match, waifur)} {pile}s ", cards)

    def possible(self, fx: Fx) -> bool:
        side = side_of(fx)
        return has_own_waifur(fx) and len(side.deck if self.source == "deck" else side.hand) >= self._count

    def words(self, voice: Voice) -> str:
        top = f"{top_cards(self._count)} of {voice.your} deck"
        cards = top if self.source == "deck" else f"{counted(self._count, 'card')} from {voice.your} HAND"
        return f"{voice.does(self.key().upper())} {cards}"


class Charge(_PutUnder):
    """Add to this waifur's CHARGE."""

    charge: int = Field(ge=1, le=9)
    """How many cards."""
    source: Source = Field(default="hand", alias="from")
    """The HAND, or the top of the deck."""


class Cache(_PutUnder):
    """Add to this waifur's CACHE."""

    cache: int = Field(ge=1, le=9)
    """How many cards."""
    source: Source = Field(default="hand", alias="from")
    """The HAND, or the top of the deck."""


class Discharge(TargetedStep):
    """Send CHARGE to COOLDOWN3. Its owner picks the cards."""

    discharge: int = Field(ge=1, le=9)
    """How many cards."""
    of: Selector = Field(default=_HOST, alias="from")
    """Whose CHARGE, if not this waifur's."""

    def run(self, fx: Fx) -> None:
        match, chosen = fx.match, self.of.choose(fx, self.candidates(fx) if self.of.pick else None)
        payers = [waifur for waifur in chosen if isinstance(waifur, Waifur) and waifur.charge]
        purpose = f"for {match.cards[fx.origin.card].name}"
        payments = [zones.ask_charge(match, waifur, self.discharge, purpose) for waifur in payers]
        for waifur, payment in zip(payers, payments, strict=True):
            zones.discharge(match, waifur, payment)
            match.say(f"{name_for(match, waifur, fx.origin.seat)} discharges {len(payment)}.")

    def candidates(self, fx: Fx) -> list[Unit]:
        """One's own waifur has to pay in full, while an enemy loses what she has."""
        return [
            waifur
            for waifur in self.of.matches(fx)
            if isinstance(waifur, Waifur)
            and len(waifur.charge) >= (self.discharge if waifur.seat == fx.seat else 1)
        ]

    def words(self, voice: Voice) -> str:
        whose = "" if self.of == _HOST and voice.this != THIS_VIRUS else f" from {self.of.words(voice)}"
        return f"{voice.does('DISCHARGE')} {self.discharge}{whose}"


class Flush(Step):
    """Send this waifur's oldest CACHE to COOLDOWN3."""

    flush: int = Field(ge=1, le=9)
    """How many cards."""

    def run(self, fx: Fx) -> None:
        waifur = own_waifur(fx)
        if cards := waifur.cache[: self.flush]:
            waifur.cache = waifur.cache[self.flush :]
            zones.cool(fx.match.state.sides[waifur.seat], cards, face_up=False)
            fx.match.say(f"{name_of(fx.match, waifur)} spends {len(cards)} CACHE.")

    def possible(self, fx: Fx) -> bool:
        return len(own_waifur(fx).cache) >= self.flush

    def words(self, voice: Voice) -> str:
        return f"{voice.does('send')} {self.flush} CACHE to COOLDOWN3"


TERMS = (Draw, Search, Escalation, Cooldown, Charge, Cache, Discharge, Flush)
