"""Verbs that go into a deck: milling, searching, looking and revealing."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations
from typing import Annotated, Literal

from pydantic import Field, field_validator

from rules.core.effects.language import Step, one_or_many
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options
from rules.core.engine.questions import PASS, Choice, Option, Tone, passing
from rules.core.engine.state import with_item
from rules.core.text.models import Model
from rules.core.text.wording import Voice, listed, one, top_cards
from rules.vcard.effects.conditions import Player, owner_words, seat_of, side_of
from rules.vcard.mechanics import board, zones
from rules.vcard.model.cards import Type, VCard
from rules.vcard.model.references import KnownElement
from rules.vcard.model.state import Fx


class Mill(Step):
    """Discard from the top of a deck."""

    mill: int = Field(ge=1, le=50)
    """How many cards."""
    deck: Player = "opponent"
    """Whose deck."""

    def run(self, fx: Fx) -> None:
        zones.mill(fx.match, seat_of(fx, self.deck), self.mill, fx.origin.serial)

    def words(self, voice: Voice) -> str:
        return f"{voice.does('discard')} {top_cards(self.mill)} of {owner_words(voice, self.deck)} deck"


class Wanted(Model):
    """A kind of card to search for."""

    type: Type
    """Its type."""
    element: KnownElement | None = None
    """Its element."""
    level: Literal[8, 9, 10] | None = None
    """Its printed PL."""
    evolves_backstage: bool = False
    """It must be the next level of one of the player's Backstage VTs."""

    @field_validator("type")
    @classmethod
    def _can_be_in_a_deck(cls, kind: Type) -> Type:
        if kind is Type.OTHER:
            raise ValueError("no deck holds a card that is for look-up only")
        return kind

    def among(self, fx: Fx, cards: list[VCard]) -> list[VCard]:
        kind, element, level = self.type, self.element, self.level
        found = [card for card in cards if card.type is kind and element in (None, card.element)]
        if self.evolves_backstage:
            bench = [vt for vt in side_of(fx).spots[1:] if vt]
            return [card for vt in bench for card in found if board.can_evolve(fx.match.state, vt, card)]
        return [card for card in found if level in (None, card.level)]

    def words(self, voice: Voice) -> str:
        element, level = self.element and self.element.title(), self.level and f"PL{self.level}"
        noun = one(" ".join(filter(None, (element, level, self.type.value))))
        return noun + (f" that evolves one of {voice.your} Backstage VTs" if self.evolves_backstage else "")


_TAKE_NOTHING = passing("Take nothing")


class Search(Step):
    """Find a card of any of these kinds in the player's deck, reveal it and take it. Then shuffle."""

    search: Annotated[tuple[Wanted, ...], one_or_many] = Field(min_length=1, max_length=8)
    """A kind of card, or a list of kinds."""

    def _finds(self, fx: Fx) -> Iterator[Option]:
        cards = [fx.match.cards[card] for card in set(side_of(fx).deck)]
        found = {card.id for wanted in self.search for card in wanted.among(fx, cards)}
        yield from card_options(found)
        yield PASS

    def run(self, fx: Fx) -> None:
        match, side = fx.match, side_of(fx)
        if match.first_time():
            match.mark_revealed(fx.seat)
            zones.refill_deck(match, fx.seat, 1, fx.origin.serial)
        (pick,) = fx.ask(self._finds(fx), secret=bool(side.deck), labeller=_TAKE_NOTHING)
        if pick != PASS:
            match.mark_revealed(fx.seat)
            side.deck.remove(pick.card)
            side.hand.append(pick.card)
            match.end_pass_ahead(fx.seat)
        zones.shuffle_deck(match, side)
        match.say(
            f"{PLAYER[fx.seat]} searches and takes {match.titles([pick.card]) if pick.card else 'nothing'}."
        )

    def words(self, voice: Voice) -> str:
        kinds = listed([wanted.words(voice) for wanted in self.search], "or")
        return f"{voice.does('search')} {voice.your} deck for {kinds}"


def peek(fx: Fx, owner: int, count: int, *, reveal: bool) -> list[str]:
    """Show the top of a deck, top card first. The cards stay in it until the player has chosen."""
    match, side = fx.match, fx.match.state.sides[owner]
    first_time = match.first_time()
    if first_time:
        zones.refill_deck(match, owner, count, fx.origin.serial)
    cards = side.deck[: -count - 1 : -1]
    if first_time and cards:
        match.mark_irreversible()
        for seat in (0, 1) if reveal else (fx.seat,):
            side.known_top = with_item(side.known_top, seat, max(side.known_top[seat], len(cards)))
        who, deck = PLAYER[fx.seat], "their deck" if owner == fx.seat else f"{PLAYER[owner]}'s deck"
        if reveal:
            match.say(f"{who} reveals {match.titles(cards)} from {deck}.")
        else:
            public = f"{who} looks at {top_cards(len(cards))} of {deck}."
            match.log_private(fx.seat, f"{who} sees {match.titles(cards)} on top of {deck}.", public)
    return cards


class Look(Step):
    """Look at the top of a deck in private. With `pick`, one card goes there and the others to `rest`."""

    look: int = Field(ge=1, le=9)
    """How many cards."""
    deck: Player = "own"
    """Whose deck."""
    pick: Literal["hand", "discard"] | None = None
    """Where the one card that the player picks goes."""
    rest: Literal["bottom", "hand", "shuffle"] = "shuffle"
    """Where the others go, after a pick."""

    def run(self, fx: Fx) -> None:
        match, owner, side = fx.match, seat_of(fx, self.deck), side_of(fx, self.deck)
        cards = peek(fx, owner, self.look, reveal=False)
        if self.pick is None or not cards:
            return
        prompt = "Which card goes to the discard pile?" if self.pick == "discard" else "Which card is drawn?"
        (pick,) = fx.ask(card_options(cards), prompt, secret=len(cards) > 1, owner=owner)
        for _ in cards:
            zones.take_top(side)
        cards.remove(pick.card)
        if self.pick == "discard" or owner != fx.seat:
            match.mark_revealed(owner)
        if self.pick == "discard":
            side.discard.append(pick.card)
            match.say(f"{PLAYER[owner]}'s deck loses {match.cards[pick.card].title}.")
        else:
            self._to_hand(fx, [pick.card])
        if self.rest == "hand":
            self._to_hand(fx, cards)
        elif self.rest == "bottom":
            side.deck[:0] = cards
        else:
            zones.shuffle_in(match, side, cards)

    def _to_hand(self, fx: Fx, cards: list[str]) -> None:
        owner = seat_of(fx, self.deck)
        side_of(fx, self.deck).hand.extend(cards)
        if cards:
            fx.match.end_pass_ahead(owner)
            fx.match.log_cards(owner, f"{PLAYER[owner]} takes ", cards, " into hand")

    def words(self, voice: Voice) -> str:
        look = f"{voice.does('look')} at {top_cards(self.look)} of {owner_words(voice, self.deck)} deck"
        if self.pick is None:
            return look
        hand = "your hand" if self.deck == "own" else "their hand"
        picked = (
            "Discard one"
            if self.pick == "discard"
            else "Draw one"
            if self.deck == "own"
            else f"Put one in {hand}"
        )
        rest = "the other" if self.look == 2 else "the rest"
        fate = {"bottom": f"put {rest} on the bottom", "hand": f"put {rest} in {hand}"}
        return f"{look}. {picked} and {fate.get(self.rest, f'shuffle {rest} back in')}"


def _arrangement(names: dict[str, str], option: Option) -> Choice:
    order = " over ".join(names[card] for card in option.card.split())
    return Choice(f"{option.verb.title()}: {order}", tone=Tone.OWN if option.verb == "top" else Tone.ENEMY)


class Reveal(Step):
    """Show both players the top of a deck. The player puts it all on top or on the bottom, in any order."""

    reveal: int = Field(ge=1, le=3)
    """How many cards."""
    deck: Player = "opponent"
    """Whose deck."""

    def run(self, fx: Fx) -> None:
        match, side = fx.match, side_of(fx, self.deck)
        cards = peek(fx, seat_of(fx, self.deck), self.reveal, reveal=True)
        if not cards:
            return
        orders = dict.fromkeys(" ".join(order) for order in permutations(cards))
        (pick,) = fx.ask(
            (Option(end, order) for end in ("top", "bottom") for order in orders),
            f"Where in the deck {'does it' if len(cards) == 1 else 'do they'} go?",
            labeller=partial(_arrangement, {card: match.cards[card].title for card in cards}),
        )
        for _ in cards:
            zones.take_top(side)
        ordered = pick.card.split()
        if pick.verb == "top":
            zones.put_on_top(side, ordered)
        else:
            side.deck[:0] = reversed(ordered)
        match.say(f"{PLAYER[fx.seat]} puts {match.titles(ordered)} on the {pick.verb} of that deck.")

    def words(self, voice: Voice) -> str:
        how = (
            "it on the top or the bottom"
            if self.reveal == 1
            else "them on the top or the bottom, in any order"
        )
        deck = owner_words(voice, self.deck)
        return f"{voice.does('reveal')} {top_cards(self.reveal)} of {deck} deck. Put {how}"


TERMS = (Mill, Search, Look, Reveal)
