"""Response windows: who is asked, and what they may answer with."""

from collections.abc import Iterator
from math import inf

from rules.core.cards import Pool
from rules.core.derived import once_each
from rules.core.questions import PASS, Kind, Option
from rules.waifur import acting, declaring
from rules.waifur.cards import REVERSAL, WaifurCard
from rules.waifur.state import ACTIONS_A_TURN, Battle


@once_each
def _cheapest_reversal(pool: Pool[WaifurCard]) -> float:
    return min((card.cost for card in pool.cards.values() if REVERSAL in card.tags), default=inf)


def _might_reverse(game: Battle, seat: int) -> bool:
    """For all that the opponent can see."""
    if game.state.sides[seat].hand:
        cheapest = _cheapest_reversal(game.pool)
        for waifur in game.state.team(seat):
            if waifur.face_up and len(waifur.charge) >= cheapest:
                return True
    return False


def _responses(game: Battle, seat: int, reversing: bool) -> Iterator[Option]:
    state, cards = game.state, game.cards
    if state.actions < ACTIONS_A_TURN:
        if state.queue:
            yield from declaring.cancel_options(game, seat)
        if reversing:
            yield from declaring.download_options(game, seat, REVERSAL)
        for unit in state.units():
            if unit.seat == seat and unit.face_up:
                for manual in cards[unit.card].quick:
                    yield from declaring.uses_of(game, unit, manual)
                if cards[unit.card].untimed:
                    yield from declaring.applications(game, unit)
        yield from declaring.uninstalled_applications(game, seat)
    yield PASS


def has_a_say(game: Battle, seat: int) -> bool:
    """Most windows would close unasked, and it is cheaper not to open them."""
    reversing = _might_reverse(game, seat)
    if reversing and game.state.habits[seat].always_ask:
        return True
    return next(_responses(game, seat, reversing)) is not PASS


def offer(game: Battle, seat: int, about: str) -> bool:
    """Returns whether the seat responded."""
    reversing = _might_reverse(game, seat)
    options = _responses(game, seat, reversing)
    (pick,) = game.ask(seat, f"{about}. Respond?", options, kind=Kind.RESPONSE, secret=reversing)
    if pick == PASS:
        return False
    acting.act(game, seat, pick)
    return True
