"""Replaces the cards that a seat cannot see with plausible ones, for the computer's search."""

from collections import Counter
from itertools import islice

from rules.core.engine import chance
from rules.core.engine.cards import Blanks
from rules.core.engine.state import with_item
from rules.waifur.deck_rules import DECK_SIZE, candidates_of, playset
from rules.waifur.model.state import TEAM, Cooling, Phase, WaifurMatch


def _shuffled(match: WaifurMatch, cards: list[str]) -> list[str]:
    ordered = sorted(cards)
    chance.shuffle(match.state, ordered)
    return ordered


def _plausible(match: WaifurMatch, seat: int) -> list[str]:
    """The copies that could be among a seat's hidden cards, by what has been seen and by the playsets.

    MASTERY makes a character's own cards cheaper, so a deck leans to those of the characters it has shown.
    """
    state, cards = match.state, match.cards
    seen = Counter(state.sighted[seat])
    seen.update(unit.card for unit in state.units() if unit.seat == seat and unit.face_up)
    seen.update(card for waifur in state.active(seat) for card in waifur.under)
    seen.update(each.card for each in state.uninstalled() if each.seat == seat)
    characters = {cards[card].character for card in seen}
    copies: tuple[list[str], list[str]] = ([], [])
    for card in map(cards.__getitem__, candidates_of(match.pool).others):
        copies[card.character in characters].extend([card.id] * (playset(card) - seen[card.id]))
    strange, own = copies
    share = max(TEAM - len(characters), 0.3) / max(1, len(characters))
    return own + chance.draw(
        state, strange, min(len(strange), max(DECK_SIZE - len(own), int(share * len(own)))), strange
    )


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
    if blanks:
        state.sighted = with_item(state.sighted, 1 - seat, ())
    # A card that was seen to join the HAND may have been charged since, and may be on its way back.
    moving = len(other.hand) + sum(len(waifur.charge) for waifur in team)
    moving += sum(not each.face_up for zone in other.cooldown for each in zone)
    sighted = list(state.sighted[1 - seat][:moving])
    resting = len(other.score) + len(other.deck) + sum(len(waifur.cache) for waifur in team)
    plausible = others if blanks else _plausible(match, 1 - seat)
    dealt = chance.draw(state, plausible, moving - len(sighted) + resting, others or starters)
    in_use, at_rest = iter(_shuffled(match, sighted + dealt[resting:])), iter(dealt)

    other.hand = list(islice(in_use, len(other.hand)))
    other.score, other.deck = (list(islice(at_rest, len(zone))) for zone in (other.score, other.deck))
    other.cooldown = tuple(
        tuple(each if each.face_up else Cooling(next(in_use), False) for each in zone)
        for zone in other.cooldown
    )
    for waifur, starter in zip(team, chance.sample(state, starters, len(team)), strict=True):
        waifur.charge = tuple(islice(in_use, len(waifur.charge)))
        waifur.cache = tuple(islice(at_rest, len(waifur.cache)))
        if waifur.card and not waifur.face_up:
            waifur.card = starter
    if state.phase is Phase.SETUP:
        other.deck[: len(team)] = chance.sample(state, starters, len(team))
