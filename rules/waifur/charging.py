"""The CHARGE-PHASE, which is one screen, and a suggestion that makes it one press."""

from collections.abc import Iterator

from rules.core.events import PLAYER, Beat
from rules.core.machine import rule
from rules.core.options import option
from rules.core.questions import PASS, SUGGESTED, Answer, Kind, Option
from rules.core.state import Frame
from rules.core.wording import counted
from rules.waifur import budgeting
from rules.waifur.names import name_of
from rules.waifur.state import Battle, Waifur


def chargeable(game: Battle, seat: int) -> list[Waifur]:
    state = game.state
    return state.team(seat) if state.house.charge_face_down else state.active(seat)


def _charge(game: Battle, waifur: Waifur, cards: list[str], *, first: bool) -> None:
    """A turn's charges read as one action."""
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
        for place, (waifur, suggested) in enumerate(budgeting.suggestion(game, seat)):
            _charge(game, waifur, suggested, first=not place)
    elif picks != (PASS,):
        waifur = next(w for w in game.state.team(seat) if w.uid == picks[0].target)
        _charge(game, waifur, [pick.card for pick in picks], first=frame.at == 0)
        game.then(charge(seat, 1))


def batches(game: Battle, seat: int) -> Iterator[tuple[Answer, ...]]:
    for shares in budgeting.alternatives(game, seat):
        yield tuple(
            tuple(option("charge", card, 0, waifur.uid) for card in sorted(cards)) for waifur, cards in shares
        ) or ((PASS,),)
