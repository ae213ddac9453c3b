"""The CHARGE-PHASE, which is one screen, and a suggestion that makes it one press."""

from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import rule
from rules.core.engine.options import option
from rules.core.engine.questions import PASS, SUGGESTED, Answer, Kind, Option
from rules.core.engine.state import Frame
from rules.core.text.wording import counted
from rules.waifur.model.names import name_of
from rules.waifur.model.state import Battle, Waifur


def chargeable(game: Battle, seat: int) -> list[Waifur]:
    state = game.state
    return state.team(seat) if state.house.charge_face_down else state.active(seat)


def _charge(game: Battle, picks: Answer, *, first: bool) -> None:
    """A turn's charges read as one action."""
    waifur, cards = game.state.waifur_with(picks[0].target), [pick.card for pick in picks]
    for card in cards:
        game.state.sides[waifur.seat].hand.remove(card)
    waifur.charge += tuple(cards)
    told = f"{PLAYER[waifur.seat]} charges {name_of(game, waifur)} with "
    beat = Beat.ACTION if first else Beat.EFFECT
    game.confide(waifur.seat, f"{told}{game.titles(cards)}.", f"{told}{counted(len(cards), 'card')}.", beat)


def _options(game: Battle, seat: int, *, suggesting: bool) -> list[Option]:
    hand = sorted(game.state.sides[seat].hand)
    cards = [option("charge", card, 0, waifur.uid) for waifur in chargeable(game, seat) for card in hand]
    return [*cards, SUGGESTED, PASS] if suggesting else [*cards, PASS]


@rule("waifur.charge")
def charge(game: Battle, frame: Frame) -> None:
    seat, hand = frame.seat, game.state.sides[frame.seat].hand
    if not hand:
        return
    picks = game.recall(Kind.BATCH) or game.ask(
        seat,
        "CHARGE-PHASE. Charge cards to pay for downloads and next turn's extra draws.",
        _options(game, seat, suggesting=frame.at == 0),
        count=len(hand),
        fewest=1,
        kind=Kind.BATCH,
    )
    if picks == (SUGGESTED,):
        for place, suggested in enumerate(game.suggested_batch(seat)):
            _charge(game, suggested, first=not place)
    elif picks != (PASS,):
        _charge(game, picks, first=frame.at == 0)
        game.then(charge(seat, 1))
