"""Replaces the cards that a seat cannot see with plausible ones, for the computer's search."""

from rules.core.engine import chance
from rules.core.engine.cards import Blanks
from rules.waifur.deck_rules import candidates_of
from rules.waifur.model.state import Cooling, Phase, WaifurMatch


def _shuffled(match: WaifurMatch, cards: list[str]) -> list[str]:
    ordered = sorted(cards)
    chance.shuffle(match.state, ordered)
    return ordered


def resample_hidden(match: WaifurMatch, seat: int, blanks: Blanks | None) -> None:
    state = match.state
    own, other, team = state.sides[seat], state.sides[1 - seat], state.team(1 - seat)
    if own.searched:
        own.deck, own.score = _shuffled(match, own.deck), _shuffled(match, own.score)
    else:
        unseen = _shuffled(match, own.deck + own.score)
        own.deck, own.score = unseen[: len(own.deck)], unseen[len(own.deck) :]

    # The opponent's cards come from the whole pool, and never from their real list.
    starters, others = ([blanks.piece], [blanks.card]) if blanks else candidates_of(match.pool)[:2]

    def made_up(count: int) -> list[str]:
        return chance.sample(state, others or starters, count)

    other.hand, other.score, other.deck = (
        made_up(len(zone)) for zone in (other.hand, other.score, other.deck)
    )
    other.cooldown = tuple(
        tuple(
            each if each.face_up else Cooling(card, False)
            for each, card in zip(zone, made_up(len(zone)), strict=True)
        )
        for zone in other.cooldown
    )
    for waifur, starter in zip(team, chance.sample(state, starters, len(team)), strict=True):
        waifur.charge, waifur.cache = tuple(made_up(len(waifur.charge))), tuple(made_up(len(waifur.cache)))
        if waifur.card and not waifur.face_up:
            waifur.card = starter
    if state.phase is Phase.SETUP:
        other.deck[: len(team)] = chance.sample(state, starters, len(team))
