"""SUMMON, UPGRADE and CROSS-UPGRADE."""

from collections.abc import Iterator

from rules.core.engine.events import PLAYER
from rules.core.engine.options import card_options, hand_is_secret, option
from rules.core.engine.questions import Option
from rules.waifur.mechanics import board
from rules.waifur.model.names import name_of
from rules.waifur.model.state import Battle


def summons(game: Battle, seat: int) -> Iterator[Option]:
    return (option("summon", w.card, w.uid) for w in game.state.team(seat) if not w.face_up)


def upgrades(game: Battle, seat: int) -> Iterator[Option]:
    hand, cards = game.state.sides[seat].hand, game.cards
    team = game.state.active(seat)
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


def carry_out(game: Battle, seat: int, pick: Option) -> None:
    waifur, card = game.state.waifur_with(pick.ref), game.cards[pick.card]
    if pick.verb == "summon":
        board.summon(game, waifur)
        return
    if pick.verb == "cross":
        hand = game.state.sides[seat].hand
        others = hand[:]
        others.remove(card.id)
        prompt = (
            f"A CROSS-UPGRADE costs a card from your HAND. Which goes to {name_of(game, waifur)}'s CACHE?"
        )
        (cached,) = game.ask(seat, prompt, card_options(others), secret=hand_is_secret(others, 1))
        hand.remove(cached.card)
        waifur.cache += (cached.card,)
        told = f"{PLAYER[seat]} caches {{}} for a CROSS-UPGRADE."
        game.confide(seat, told.format(game.cards[cached.card].title), told.format("a card"))
    board.upgrade(game, waifur, card)
