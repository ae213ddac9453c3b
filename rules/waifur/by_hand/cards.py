"""Tools that move cards."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.engine import chance
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.options import card_options
from rules.core.engine.questions import PASS, passing
from rules.core.engine.state import Frame
from rules.core.text.wording import counted
from rules.waifur.by_hand.asking import how_many, one_of, some_units, whose
from rules.waifur.by_hand.places import Place, Zone, cards_in, deliver, destinations, piles_of, take
from rules.waifur.effects.verbs.cards import TAKE_NOTHING
from rules.waifur.mechanics import board, zones
from rules.waifur.model.state import USUAL_COOLDOWN, Battle, Installed

MOST_CARDS = 10
_LEAVE = passing("Leave them")


@rule("waifur.tool.draw")
def draw(game: Battle, frame: Frame) -> None:
    seat = frame.seat
    draws = {(seat, count): f"DRAW {count}" for count in range(1, 6)}
    draws |= {(1 - seat, count): f"Opponent DRAWs {count}" for count in range(1, 4)}
    zones.draw(game, *one_of(game, seat, "How many? Whoever cannot DRAW them all loses.", draws))


def has_a_deck(game: Battle, seat: int) -> bool:
    return bool(game.state.sides[seat].deck)


@rule("waifur.tool.search")
def search(game: Battle, frame: Frame) -> None:
    seat, side = frame.seat, game.state.sides[frame.seat]
    looks = {count: f"Look at the top {count}" for count in range(1, min(7, len(side.deck)) + 1)}
    count = one_of(game, seat, "What do you do with your deck?", {0: "Search it", **looks})
    game.seal()
    if count:
        seen = game.titles(cards_in(game, Place(seat, Zone.TOP))[:count])
        told = f"{PLAYER[seat]} looks at the top {counted(count, 'card')} of their deck"
        game.confide(seat, f"{told}: {seen}.", f"{told}.")
        game.then(_sort_out(seat, bound={"cards": (0, count)}))
    else:
        side.searched = True
        game.say(f"{PLAYER[seat]} searches their deck.")
        game.then(_find(seat))


def _where_to(game: Battle, seat: int, card: str) -> Place:
    places = destinations(game, seat, 1, known=[card])
    del places[Place(seat, Zone.DECK)]
    return one_of(game, seat, f"Where does {game.cards[card].title} go?", places)


@rule("waifur.tool.find")
def _find(game: Battle, frame: Frame) -> None:
    seat, deck = frame.seat, game.state.sides[frame.seat].deck
    (pick,) = game.ask(seat, "Take which card?", [*card_options(deck), PASS], labeller=TAKE_NOTHING)
    to = _where_to(game, seat, pick.card) if pick != PASS else None
    if to:
        deck.remove(pick.card)
    chance.shuffle(game.state, deck)
    game.say(f"{PLAYER[seat]} shuffles their deck.")
    if to:
        deliver(game, seat, [pick.card], Place(seat, Zone.DECK), to)


@rule("waifur.tool.sort_out")
def _sort_out(game: Battle, frame: Frame) -> None:
    """The cards that were looked at lie under those of them that have been put back on top."""
    seat, deck, (above, left) = frame.seat, game.state.sides[frame.seat].deck, frame.bound["cards"]
    end = len(deck) - above
    options = [*card_options(deck[end - left : end]), PASS]
    (pick,) = game.ask(seat, "Move one of the cards that you looked at?", options, labeller=_LEAVE)
    if pick == PASS:
        return
    to = _where_to(game, seat, pick.card)
    del deck[deck.index(pick.card, end - left)]
    deliver(game, seat, [pick.card], Place(seat, Zone.TOP), to)
    # What an INSTALL sets off may change the deck, so it ends the look.
    if left > 1 and to.zone is not Zone.FIELD:
        game.then(replace(frame, bound={"cards": (above + (to.zone is Zone.TOP), left - 1)}))


def _source(game: Battle, seat: int, prompt: str, places: Sequence[Place]) -> Place:
    def label(place: Place) -> str:
        facing = f", face {'up' if place.shown else 'down'}" if place.zone is Zone.COOLDOWN else ""
        return f"{whose(place.seat, seat)} {place.words(game)}{facing} ({len(cards_in(game, place))})"

    return one_of(game, seat, prompt, {place: label(place) for place in places})


def _stocked(game: Battle, places: Sequence[Place]) -> list[Place]:
    return [place for place in places if cards_in(game, place)]


def _picked(game: Battle, seat: int, source: Place) -> list[str] | int:
    """The cards, if the player may see them, and otherwise how many."""
    cards = cards_in(game, source)
    if source.unseen or not (source.shown or source.seat == seat):
        return how_many(game, seat, "How many cards?", min(MOST_CARDS, len(cards)))
    options = card_options(cards, MOST_CARDS)
    return [pick.card for pick in game.ask(seat, "Which cards?", options, count=MOST_CARDS, fewest=1)]


def _move(game: Battle, seat: int, picked: list[str] | int, source: Place, to: Place) -> None:
    """Of the opponent's hidden cards, the opponent chooses which."""
    if isinstance(picked, list):
        cards = picked
    elif source.unseen:
        cards = cards_in(game, source)[:picked]
    else:
        held = cards_in(game, source)
        route = f"from your {source.words(game)} to {to.words(game)}"
        prompt = f"{PLAYER[seat]} moves {counted(picked, 'card')} {route}. Which?"
        picks = game.ask(
            source.seat, prompt, card_options(held, picked), count=picked, secret=len(held) > picked
        )
        cards = [pick.card for pick in picks]
    take(game, source, cards)
    deliver(game, seat, cards, source, to)


def _stowable(game: Battle, seat: int) -> list[Place]:
    return _stocked(game, [Place(seat, Zone.HAND), Place(seat, Zone.TOP)])


def can_stow(game: Battle, seat: int) -> bool:
    return bool(_stowable(game, seat))


@rule("waifur.tool.stow")
def stow(game: Battle, frame: Frame) -> None:
    seat = frame.seat
    to = one_of(game, seat, "Add to what?", {p: p.words(game) for p in piles_of(game.state.active(seat))})
    source = _source(game, seat, "From where?", _stowable(game, seat))
    _move(game, seat, _picked(game, seat, source), source, to)


def can_spend(game: Battle, seat: int) -> bool:
    return any(waifur.charge or waifur.cache for waifur in game.state.waifur if waifur.face_up)


@rule("waifur.tool.spend")
def spend(game: Battle, frame: Frame) -> None:
    seat, state = frame.seat, game.state
    piles = _stocked(game, piles_of(state.active(seat)) + piles_of(state.active(1 - seat)))
    source = _source(game, seat, "Send what to COOLDOWN3?", piles)
    held, waifur = cards_in(game, source), state.waifur[source.number]
    count = how_many(game, seat, "How many cards?", min(MOST_CARDS, len(held)))
    cards = zones.ask_charge(game, waifur, count, "by hand") if source.zone is Zone.CHARGE else held[:count]
    _move(game, seat, list(cards), source, Place(source.seat, Zone.COOLDOWN, USUAL_COOLDOWN))


def _places_of(game: Battle, owner: int) -> list[Place]:
    cooling = [
        Place(owner, Zone.COOLDOWN, number, shown) for number in (1, 2, 3, 4) for shown in (True, False)
    ]
    stacks = [Place(owner, zone) for zone in (Zone.HAND, Zone.TOP, Zone.BOTTOM, Zone.SCORE)]
    return _stocked(game, [*stacks, *cooling, *piles_of(game.state.active(owner))])


@rule("waifur.tool.move")
def move(game: Battle, frame: Frame) -> None:
    seat, state = frame.seat, game.state
    sides = {owner: f"{whose(owner, seat)} cards" for owner in (seat, 1 - seat) if _places_of(game, owner)}
    owner = one_of(game, seat, "Move what?", sides | ({-1: "A program in play"} if state.programs else {}))
    if owner < 0:
        _move_program(game, seat)
        return
    source = _source(game, seat, "From where?", _places_of(game, owner))
    picked = _picked(game, seat, source)
    count, known = (picked, []) if isinstance(picked, int) else (len(picked), picked)
    _move(game, seat, picked, source, _destination(game, seat, source, count, known))


def _destination(game: Battle, seat: int, source: Place, count: int, known: Sequence[str]) -> Place:
    places = destinations(game, source.seat, count, known=known)
    useful = {
        place: label
        for place, label in places.items()
        if place != source and not (source.shown and place.shown and place.zone is not Zone.FIELD)
    }
    return one_of(game, seat, "To where?" if source.seat == seat else "To where, on their side?", useful)


def _move_program(game: Battle, seat: int) -> None:
    """It is not deleted, so nothing that waits for that is set off."""
    (program,) = some_units(game, seat, "Which program?", game.state.programs, most=1)
    assert isinstance(program, Installed)
    source = Place(program.seat, Zone.FIELD, program.slot, program.face_up)
    to = _destination(game, seat, source, 1, [program.card] if program.face_up else [])
    game.state.programs.remove(program)
    deliver(game, seat, [program.card], source, to)
    board.settle(game)


def opponent_has_a_hand(game: Battle, seat: int) -> bool:
    return bool(game.state.sides[1 - seat].hand)


@rule("waifur.tool.enemy_hand")
def enemy_hand(game: Battle, frame: Frame) -> None:
    seat, other = frame.seat, 1 - frame.seat
    hand = sorted(game.state.sides[other].hand)
    discards = {count: f"They discard {count}" for count in range(1, min(5, len(hand)) + 1)}
    if count := one_of(game, seat, "A discard goes to COOLDOWN3.", {**discards, 0: "Ask to see it"}):
        _move(game, seat, count, Place(other, Zone.HAND), Place(other, Zone.COOLDOWN, USUAL_COOLDOWN))
        return
    prompt = f"{PLAYER[seat]} asks to see your HAND, for {game.cards[frame.origin.card].name}."
    if one_of(game, other, prompt, {False: "Refuse", True: "Show it"}):
        game.seal()
        told = f"{PLAYER[other]} shows {PLAYER[seat]} their HAND"
        game.confide(seat, f"{told}: {game.titles(hand)}.", f"{told}.")
    else:
        game.say(f"{PLAYER[other]} refuses to show their HAND.")
