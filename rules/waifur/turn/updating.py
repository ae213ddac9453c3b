"""SUMMON, UPGRADE and CROSS-UPGRADE."""

from collections.abc import Iterator

from rules.core.effects import lasting
from rules.core.engine import sightings
from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options, hand_is_secret, option
from rules.core.engine.questions import Option
from rules.waifur.mechanics import board, triggers
from rules.waifur.model.names import name_of
from rules.waifur.model.state import Waifur, WaifurMatch


def summons(match: WaifurMatch, seat: int) -> list[Option]:
    team = () if lasting.forbidder(match, "summon", ~seat) else match.state.team(seat)
    return [option("summon", w.card, w.uid) for w in team if not w.face_up]


def upgradable(match: WaifurMatch, seat: int) -> list[Waifur]:
    team = match.state.active(seat)
    if lasting.may_apply(match, "cannot:upgrade"):
        return [waifur for waifur in team if not lasting.forbidder(match, "upgrade", waifur.uid, ~seat)]
    return team


def upgrades(match: WaifurMatch, seat: int) -> Iterator[Option]:
    hand, cards, team = match.state.sides[seat].hand, match.cards, upgradable(match, seat)
    for card in map(cards.__getitem__, sorted({card for card in hand if cards[card].hp})):
        for waifur in team:
            top = cards[waifur.card]
            if card.level != top.level + 1:
                continue
            if card.name == top.name:
                yield option("upgrade", card.id, waifur.uid)
            # Under her own name it is still a way to fill her CACHE (ruling 11).
            if len(hand) > 1:
                yield option("cross", card.id, waifur.uid)


def carry_out(match: WaifurMatch, seat: int, pick: Option) -> None:
    waifur, card = match.state.waifur_with(pick.ref), match.cards[pick.card]
    if pick.verb == "summon":
        board.summon(match, waifur)
        return
    if pick.verb == "cross":
        hand = match.state.sides[seat].hand
        others = hand[:]
        others.remove(card.id)
        prompt = (
            f"A CROSS-UPGRADE costs a card from your HAND. Which goes to {name_of(match, waifur)}'s CACHE?"
        )
        (cached,) = match.ask(seat, prompt, card_options(others), secret=hand_is_secret(others, 1))
        hand.remove(cached.card)
        waifur.cache += (cached.card,)
        sightings.left_hand_unseen(match.state, seat)
        told = f"{PLAYER[seat]} caches {{}} for a CROSS-UPGRADE."
        match.log_private(
            seat, told.format(match.cards[cached.card].title), told.format("a card"), entries="cross-upgrade"
        )
        triggers.emit(match, "cache", waifur, amount=1)
    match.state.sides[seat].hand.remove(card.id)
    sightings.left_hand(match.state, seat, card.id)
    board.upgrade(match, waifur, card, "cross" if pick.verb == "cross" else "")
