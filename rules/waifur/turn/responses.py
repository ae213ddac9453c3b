"""Response windows: who is asked, and what they may answer with."""

from collections.abc import Iterator

from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.questions import PASS, Kind, Option
from rules.waifur.mechanics import stats, triggers
from rules.waifur.model.cards import REVERSAL, WaifurCard
from rules.waifur.model.state import ACTIONS_A_TURN, WaifurMatch
from rules.waifur.turn import actions, legality


@once_each
def _reversals(pool: Pool[WaifurCard]) -> list[WaifurCard]:
    return [card for card in pool.cards.values() if REVERSAL in card.tags]


def might_respond(match: WaifurMatch, seat: int) -> bool:
    side = match.state.sides[seat]
    charge = max((len(waifur.charge) for waifur in match.state.active(seat)), default=0)
    affordable = stats.costs_vary(match) or any(card.cost <= charge for card in _reversals(match.pool))
    return bool(side.hand) and (affordable or triggers.any_works_from_hand(match.pool))


def _might_reverse(match: WaifurMatch, seat: int) -> bool:
    """Whether a window opens for the HAND's sake, which only public facts may decide."""
    state = match.state
    if not state.sides[seat].hand:
        return False
    return state.actions < ACTIONS_A_TURN and any(
        any(legality.downloaders(match, seat, card)) for card in _reversals(match.pool)
    )


@once_each
def _responding(pool: Pool[WaifurCard]) -> frozenset[str]:
    """The cards that can respond from the field."""
    return frozenset(card.id for card in pool.cards.values() if card.quick or card.untimed)


def _responses(match: WaifurMatch, seat: int, *, from_hand: bool, publicly: bool = False) -> Iterator[Option]:
    state, cards, responding = match.state, match.cards, _responding(match.pool)
    if state.actions < ACTIONS_A_TURN:
        if state.queue:
            yield from legality.cancel_options(match, seat)
        if from_hand and state.sides[seat].hand:
            yield from legality.download_options(match, seat, REVERSAL)
        for unit in (*state.waifur, *state.programs):
            if unit.card in responding and unit.seat == seat and unit.face_up:
                for manual in cards[unit.card].quick:
                    yield from legality.uses_of(match, unit, manual, publicly=publicly)
                if cards[unit.card].untimed:
                    yield from legality.applications(match, unit)
        if legality.with_global_text(match.pool):
            yield from legality.uninstalled_applications(match, seat)
    yield PASS


def gets_window(match: WaifurMatch, seat: int) -> bool:
    """Whether to open a response window. Most would close with no question, and skipping them is faster."""
    habits = match.state.habits[seat]
    if habits.always_ask and not habits.pass_ahead and _might_reverse(match, seat):
        return True
    return next(_responses(match, seat, from_hand=not habits.pass_ahead, publicly=True)) is not PASS


def offer(match: WaifurMatch, seat: int, about: str) -> bool:
    """Returns whether the seat responded."""
    if not (answer := match.recall(Kind.RESPONSE)) and not gets_window(match, seat):
        return False
    options = _responses(match, seat, from_hand=True)
    (pick,) = answer or match.ask(seat, f"{about}. Respond?", options, kind=Kind.RESPONSE, secret=True)
    if pick == PASS:
        return False
    actions.act(match, seat, pick)
    return True
