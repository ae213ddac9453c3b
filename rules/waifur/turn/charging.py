"""The CHARGE-PHASE, which is one screen, and a suggestion that makes it one press."""

from rules.core.effects import lasting
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.options import option
from rules.core.engine.questions import PASS, SUGGESTED, Answer, Kind
from rules.core.engine.state import Frame
from rules.waifur.mechanics import triggers
from rules.waifur.model.names import name_of
from rules.waifur.model.state import Waifur, WaifurMatch

_BATCH = Kind.BATCH  # looking a member up is slow before Python 3.12


def chargeable(match: WaifurMatch, seat: int) -> list[Waifur]:
    state = match.state
    team = state.team(seat) if state.house.charge_face_down else state.active(seat)
    if lasting.may_apply(match, "cannot:charge"):
        return [waifur for waifur in team if not lasting.forbidder(match, "charge", waifur.uid, ~seat)]
    return team


def _charge(match: WaifurMatch, picks: Answer, *, first: bool) -> None:
    """A turn's charges read as one action."""
    waifur, cards = match.state.waifur_with(picks[0].target), [pick.card for pick in picks]
    for card in cards:
        match.state.sides[waifur.seat].hand.remove(card)
    waifur.charge += tuple(cards)
    told = f"{PLAYER[waifur.seat]} charges {name_of(match, waifur)} with "
    kind = LogKind.ACTION if first else LogKind.EFFECT
    match.log_cards(waifur.seat, told, cards, kind=kind, entries="charge")
    triggers.emit(match, "charge", waifur, amount=len(cards))


def _ask(match: WaifurMatch, seat: int, *, suggesting: bool) -> Answer:
    hand = sorted(match.state.sides[seat].hand)
    if not (hand and (team := chargeable(match, seat))):
        return (PASS,)
    cards = [option("charge", card, 0, waifur.uid) for waifur in team for card in hand]
    return match.ask(
        seat,
        "CHARGE-PHASE. Charge cards to pay for downloads and next turn's extra draws.",
        [*cards, SUGGESTED, PASS] if suggesting else [*cards, PASS],
        count=len(hand),
        fewest=1,
        kind=_BATCH,
    )


@rule("waifur.charge")
def charge(match: WaifurMatch, frame: Frame) -> None:
    seat = frame.seat
    picks = match.recall(_BATCH) or _ask(match, seat, suggesting=frame.at == 0)
    if picks == (SUGGESTED,):
        for place, suggested in enumerate(match.suggested_batch(seat)):
            if match.state.waifur_with(suggested[0].target) in chargeable(match, seat):
                _charge(match, suggested, first=not place)
    elif picks != (PASS,):
        _charge(match, picks, first=frame.at == 0)
        match.then(charge(seat, 1))
