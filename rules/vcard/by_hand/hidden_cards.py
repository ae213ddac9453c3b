"""By-hand steps that show somebody a hidden card. Each calls `mark_irreversible` before it does."""

from dataclasses import replace

from rules.core.effects.shorthands import Player
from rules.core.effects.terms import EffectContext
from rules.core.engine import chance
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.options import card_options
from rules.core.engine.questions import PASS, Choice, Option, passing
from rules.core.engine.state import Frame, with_item
from rules.vcard.by_hand.steps import ManualContext, runs
from rules.vcard.effects.conditions import seat_of, side_of
from rules.vcard.mechanics import zones
from rules.vcard.model.state import Fx, VCardMatch

_search = runs({"send": {"in": "deck", "pick": 1}, "to": "hand", "reveal": True})
_DESTINATIONS = {"hand": "To hand", "discard": "Discard", "top": "To the top", "bottom": "To the bottom"}
_WINDOW = "window"
"""Binds the deck's owner, how many cards have been put back on top, and how many lie seen beneath them."""
_SHOWN = "shown"


def search(fx: Fx) -> None:
    fx.match.mark_irreversible()
    _search(fx)


def opponent_searches(fx: Fx) -> None:
    """They may take nothing, so their choice is their consent."""
    searcher = ManualContext(fx.match, 1 - fx.seat, fx.origin, fx.bound)
    searcher.label = "you may take a card from your deck, and show it"
    search(searcher)


def look(deck: Player, count: int, reveal: bool, fx: Fx) -> None:
    owner = seat_of(fx, deck)
    runs({"show" if reveal else "look_at": {"in": "deck", "of": deck, "top": count}})(fx)
    if seen := min(count, len(side_of(fx, deck).deck)):
        fx.match.then(_sort(fx.seat, 0, fx.origin, {_WINDOW: (owner, 0, seen), _SHOWN: (reveal,) * reveal}))
    else:
        fx.match.say(f"{PLAYER[owner]}'s deck is empty.")


@rule("vcard.by_hand.sort")
def _sort(match: VCardMatch, frame: Frame) -> None:
    seat, (owner, placed, left) = frame.seat, frame.bound[_WINDOW]
    side, cards = match.state.sides[owner], match.cards
    top = len(side.deck) - placed
    seen = side.deck[top - left : top][::-1]

    def label(option: Option) -> Choice | None:
        if option == PASS:
            return passing("Leave the rest")(option)
        card = cards[option.card]
        return Choice(
            f"{_DESTINATIONS[option.verb]}: {card.title}", card.text, _DESTINATIONS[option.verb], card=card.id
        )

    options = [Option(destination, card) for destination in _DESTINATIONS for card in dict.fromkeys(seen)]
    prompt = f"From the top: {match.titles(seen)}. Move one?"
    (pick,) = EffectContext(match, seat, frame.origin, {}).ask([*options, PASS], prompt, labeller=label)
    if pick == PASS:
        return
    del side.deck[top - 1 - seen.index(pick.card)]
    if pick.verb == "discard" or (pick.verb == "hand" and owner != seat):
        match.mark_revealed(owner)
    stays = pick.verb == "top"
    side.known_top = with_item((0, 0), seat, side.known_top[seat] - (not stays))
    if pick.verb == "bottom":
        side.deck.insert(0, pick.card)
    else:
        {"hand": side.hand, "discard": side.discard, "top": side.deck}[pick.verb].append(pick.card)
    where = f"{PLAYER[owner]}'s {_PLACES[pick.verb]}"
    named = f"{PLAYER[seat]} puts {cards[pick.card].title} {_PREPOSITIONS[pick.verb]} {where}."
    if pick.verb == "discard" or frame.bound[_SHOWN]:
        match.say(named)
    else:
        match.log_private(seat, named, f"{PLAYER[seat]} puts one of them {_PREPOSITIONS[pick.verb]} {where}.")
    if left > 1:
        match.then(replace(frame, bound={**frame.bound, _WINDOW: (owner, placed + stays, left - 1)}))


_PLACES = {"hand": "hand", "discard": "discard pile", "top": "deck", "bottom": "deck"}
_PREPOSITIONS = {"hand": "in", "discard": "in", "top": "on top of", "bottom": "on the bottom of"}


def show_hand(whose: Player, fx: Fx) -> None:
    match, owner = fx.match, seat_of(fx, whose)
    match.mark_irreversible()
    shown = f"{PLAYER[owner]} shows {PLAYER[1 - owner]} their hand"
    match.log_private(1 - owner, f"{shown}: {match.titles(sorted(side_of(fx, whose).hand))}.", f"{shown}.")


def discard_own(fx: Fx) -> None:
    hand = side_of(fx).hand
    picks = fx.ask(
        card_options(hand, len(hand)), "Discard which cards?", count=len(hand), fewest=1, secret=True
    )
    fx.match.mark_irreversible()
    zones.discard(fx.match, fx.seat, [pick.card for pick in picks])


def opponent_discards(fx: Fx) -> None:
    """Their choice is their consent."""
    match, other = fx.match, 1 - fx.seat
    options = [*card_options(side_of(fx, "opponent").hand), PASS]
    prompt = f"{PLAYER[fx.seat]} has you discard a card. {match.cards[fx.origin.card].text}"
    (pick,) = fx.acting_as(other).ask(options, prompt, labeller=passing("Discard nothing"))
    if pick == PASS:
        match.say(f"{PLAYER[other]} discards nothing.")
    else:
        match.mark_irreversible()
        zones.discard(match, other, [pick.card])


def discard_at_random(whose: Player, fx: Fx) -> None:
    fx.match.mark_irreversible()
    fx.match.say(f"A card of {PLAYER[seat_of(fx, whose)]}'s hand is picked at random.")
    zones.discard(
        fx.match, seat_of(fx, whose), chance.sample(fx.match.state, sorted(side_of(fx, whose).hand))
    )
