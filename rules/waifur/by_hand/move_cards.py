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
from rules.waifur.by_hand.locations import CardLocation, Zone, cards_in, deliver, destinations, piles_of, take
from rules.waifur.effects.verbs.cards import TAKE_NOTHING
from rules.waifur.mechanics import board, zones
from rules.waifur.model.state import USUAL_COOLDOWN, Installed, WaifurMatch

MOST_CARDS = 10
_LEAVE = passing("Leave them")


@rule("waifur.tool.draw")
def draw(match: WaifurMatch, frame: Frame) -> None:
    seat = frame.seat
    draws = {(seat, count): f"DRAW {count}" for count in range(1, 6)}
    draws |= {(1 - seat, count): f"Opponent DRAWs {count}" for count in range(1, 4)}
    zones.draw(match, *one_of(match, seat, "How many? Whoever cannot DRAW them all loses.", draws))


def has_a_deck(match: WaifurMatch, seat: int) -> bool:
    return bool(match.state.sides[seat].deck)


@rule("waifur.tool.search")
def search(match: WaifurMatch, frame: Frame) -> None:
    seat, side = frame.seat, match.state.sides[frame.seat]
    looks = {count: f"Look at the top {count}" for count in range(1, min(7, len(side.deck)) + 1)}
    count = one_of(match, seat, "What do you do with your deck?", {0: "Search it", **looks})
    match.mark_irreversible()
    if count:
        seen = match.titles(cards_in(match, CardLocation(seat, Zone.TOP))[:count])
        told = f"{PLAYER[seat]} looks at the top {counted(count, 'card')} of their deck"
        match.log_private(seat, f"{told}: {seen}.", f"{told}.")
        match.then(_sort_out(seat, bound={"cards": (0, count)}))
    else:
        side.searched = True
        match.say(f"{PLAYER[seat]} searches their deck.")
        match.then(_find(seat))


def _where_to(match: WaifurMatch, seat: int, card: str) -> CardLocation:
    places = destinations(match, seat, 1, known=[card])
    del places[CardLocation(seat, Zone.DECK)]
    return one_of(match, seat, f"Where does {match.cards[card].title} go?", places)


@rule("waifur.tool.find")
def _find(match: WaifurMatch, frame: Frame) -> None:
    seat, deck = frame.seat, match.state.sides[frame.seat].deck
    (pick,) = match.ask(seat, "Take which card?", [*card_options(deck), PASS], labeller=TAKE_NOTHING)
    to = _where_to(match, seat, pick.card) if pick != PASS else None
    if to:
        deck.remove(pick.card)
    chance.shuffle(match.state, deck)
    match.say(f"{PLAYER[seat]} shuffles their deck.")
    if to:
        deliver(match, seat, [pick.card], CardLocation(seat, Zone.DECK), to)


@rule("waifur.tool.sort_out")
def _sort_out(match: WaifurMatch, frame: Frame) -> None:
    """The cards that were looked at lie under those of them that have been put back on top."""
    seat, deck, (above, left) = frame.seat, match.state.sides[frame.seat].deck, frame.bound["cards"]
    end = len(deck) - above
    options = [*card_options(deck[end - left : end]), PASS]
    (pick,) = match.ask(seat, "Move one of the cards that you looked at?", options, labeller=_LEAVE)
    if pick == PASS:
        return
    to = _where_to(match, seat, pick.card)
    del deck[deck.index(pick.card, end - left)]
    deliver(match, seat, [pick.card], CardLocation(seat, Zone.TOP), to)
    # What an INSTALL sets off may change the deck, so it ends the look.
    if left > 1 and to.zone is not Zone.FIELD:
        match.then(replace(frame, bound={"cards": (above + (to.zone is Zone.TOP), left - 1)}))


def _source(match: WaifurMatch, seat: int, prompt: str, places: Sequence[CardLocation]) -> CardLocation:
    def label(place: CardLocation) -> str:
        facing = f", face {'up' if place.shown else 'down'}" if place.zone is Zone.COOLDOWN else ""
        return f"{whose(place.seat, seat)} {place.words(match)}{facing} ({len(cards_in(match, place))})"

    return one_of(match, seat, prompt, {place: label(place) for place in places})


def _non_empty(match: WaifurMatch, places: Sequence[CardLocation]) -> list[CardLocation]:
    return [place for place in places if cards_in(match, place)]


def _picked(match: WaifurMatch, seat: int, source: CardLocation) -> list[str] | int:
    """The cards, if the player may see them, and otherwise how many."""
    cards = cards_in(match, source)
    if source.unseen or not (source.shown or source.seat == seat):
        return how_many(match, seat, "How many cards?", min(MOST_CARDS, len(cards)))
    options = card_options(cards, MOST_CARDS)
    return [pick.card for pick in match.ask(seat, "Which cards?", options, count=MOST_CARDS, fewest=1)]


def _move(
    match: WaifurMatch, seat: int, picked: list[str] | int, source: CardLocation, to: CardLocation
) -> None:
    """Of the opponent's hidden cards, the opponent chooses which."""
    if isinstance(picked, list):
        cards = picked
    elif source.unseen:
        cards = cards_in(match, source)[:picked]
    else:
        held = cards_in(match, source)
        route = f"from your {source.words(match)} to {to.words(match)}"
        prompt = f"{PLAYER[seat]} moves {counted(picked, 'card')} {route}. Which?"
        picks = match.ask(
            source.seat, prompt, card_options(held, picked), count=picked, secret=len(held) > picked
        )
        cards = [pick.card for pick in picks]
    take(match, source, cards)
    deliver(match, seat, cards, source, to)


def _sources_to_put_under(match: WaifurMatch, seat: int) -> list[CardLocation]:
    return _non_empty(match, [CardLocation(seat, Zone.HAND), CardLocation(seat, Zone.TOP)])


def can_put_under(match: WaifurMatch, seat: int) -> bool:
    return bool(_sources_to_put_under(match, seat))


@rule("waifur.tool.stow")
def put_under(match: WaifurMatch, frame: Frame) -> None:
    seat = frame.seat
    to = one_of(match, seat, "Add to what?", {p: p.words(match) for p in piles_of(match.state.active(seat))})
    source = _source(match, seat, "From where?", _sources_to_put_under(match, seat))
    _move(match, seat, _picked(match, seat, source), source, to)


def can_spend(match: WaifurMatch, seat: int) -> bool:
    return any(waifur.charge or waifur.cache for waifur in match.state.waifur if waifur.face_up)


@rule("waifur.tool.spend")
def spend(match: WaifurMatch, frame: Frame) -> None:
    seat, state = frame.seat, match.state
    piles = _non_empty(match, piles_of(state.active(seat)) + piles_of(state.active(1 - seat)))
    source = _source(match, seat, "Send what to COOLDOWN3?", piles)
    held, waifur = cards_in(match, source), state.waifur[source.number]
    count = how_many(match, seat, "How many cards?", min(MOST_CARDS, len(held)))
    cards = zones.ask_charge(match, waifur, count, "by hand") if source.zone is Zone.CHARGE else held[:count]
    _move(match, seat, list(cards), source, CardLocation(source.seat, Zone.COOLDOWN, USUAL_COOLDOWN))


def _places_of(match: WaifurMatch, owner: int) -> list[CardLocation]:
    cooling = [
        CardLocation(owner, Zone.COOLDOWN, number, shown)
        for number in (1, 2, 3, 4)
        for shown in (True, False)
    ]
    stacks = [CardLocation(owner, zone) for zone in (Zone.HAND, Zone.TOP, Zone.BOTTOM, Zone.SCORE)]
    return _non_empty(match, [*stacks, *cooling, *piles_of(match.state.active(owner))])


@rule("waifur.tool.move")
def move(match: WaifurMatch, frame: Frame) -> None:
    seat, state = frame.seat, match.state
    sides = {owner: f"{whose(owner, seat)} cards" for owner in (seat, 1 - seat) if _places_of(match, owner)}
    owner = one_of(match, seat, "Move what?", sides | ({-1: "A program in play"} if state.programs else {}))
    if owner < 0:
        _move_program(match, seat)
        return
    source = _source(match, seat, "From where?", _places_of(match, owner))
    picked = _picked(match, seat, source)
    count, known = (picked, []) if isinstance(picked, int) else (len(picked), picked)
    _move(match, seat, picked, source, _destination(match, seat, source, count, known))


def _destination(
    match: WaifurMatch, seat: int, source: CardLocation, count: int, known: Sequence[str]
) -> CardLocation:
    places = destinations(match, source.seat, count, known=known)
    useful = {
        place: label
        for place, label in places.items()
        if place != source and not (source.shown and place.shown and place.zone is not Zone.FIELD)
    }
    return one_of(match, seat, "To where?" if source.seat == seat else "To where, on their side?", useful)


def _move_program(match: WaifurMatch, seat: int) -> None:
    """It is not deleted, so nothing that waits for that is set off."""
    (program,) = some_units(match, seat, "Which program?", match.state.programs, most=1)
    assert isinstance(program, Installed)
    source = CardLocation(program.seat, Zone.FIELD, program.slot, program.face_up)
    to = _destination(match, seat, source, 1, [program.card] if program.face_up else [])
    match.state.programs.remove(program)
    deliver(match, seat, [program.card], source, to)
    board.settle(match)


def opponent_has_a_hand(match: WaifurMatch, seat: int) -> bool:
    return bool(match.state.sides[1 - seat].hand)


@rule("waifur.tool.enemy_hand")
def enemy_hand(match: WaifurMatch, frame: Frame) -> None:
    seat, other = frame.seat, 1 - frame.seat
    hand = sorted(match.state.sides[other].hand)
    discards = {count: f"They discard {count}" for count in range(1, min(5, len(hand)) + 1)}
    if count := one_of(match, seat, "A discard goes to COOLDOWN3.", {**discards, 0: "Ask to see it"}):
        _move(
            match,
            seat,
            count,
            CardLocation(other, Zone.HAND),
            CardLocation(other, Zone.COOLDOWN, USUAL_COOLDOWN),
        )
        return
    prompt = f"{PLAYER[seat]} asks to see your HAND, for {match.cards[frame.origin.card].name}."
    if one_of(match, other, prompt, {False: "Refuse", True: "Show it"}):
        match.mark_irreversible()
        told = f"{PLAYER[other]} shows {PLAYER[seat]} their HAND"
        match.log_private(seat, f"{told}: {match.titles(hand)}.", f"{told}.")
    else:
        match.say(f"{PLAYER[other]} refuses to show their HAND.")
