"""The invariants of a VCard state. Simulations check them at each step."""

from collections.abc import Iterator

from rules.vcard.mechanics import zones
from rules.vcard.model.cards import BASIC_LEVEL, Type
from rules.vcard.model.state import POINTS_TO_WIN, SUPPORTS_A_TURN, TURNS_EACH, Side, VCardMatch, VCardState


def owned(state: VCardState, seat: int) -> list[str]:
    side = state.sides[seat]
    return [
        *side.deck,
        *side.hand,
        *side.discard,
        *side.removed,
        *(card for vt in side.vts for card in (vt.card, *vt.evolutions)),
        *(ally.printed for ally in side.allies),
        *([side.mascot.card] if side.mascot else []),
        *(other.card for other in side.others),
        *(play.card for play in state.plays if play.seat == seat),
    ]


def _side_checks(match: VCardMatch, side: Side) -> Iterator[tuple[bool, str]]:
    cards, hosts = match.cards, {vt.uid: vt for vt in side.vts}
    for spot, vt in enumerate(side.spots):
        if vt:
            levels = [cards[card].level for card in (vt.card, *vt.evolutions)]
            yield vt.spot == spot, "a VT is not where it thinks it is"
            yield levels == list(range(BASIC_LEVEL, BASIC_LEVEL + len(levels))), "a VT skipped a level"
            yield not (vt.decay and vt.submerged), "a VT has two kinds of status"
    for ally in side.allies:
        yield ally.host in hosts and cards[ally.card].type is Type.ALLY, "an Ally is loose or is no Ally"
    yield not side.mascot or cards[side.mascot.card].type is Type.MASCOT, "the Mascot is no Mascot"
    yield side.coins >= 0 and side.points <= POINTS_TO_WIN, "Coins or points are out of range"
    yield len(set(side.burned)) == len(side.burned), "Burn has stacked"
    yield max(side.known_top) <= len(side.deck), "more of a deck is known than is there"
    yield all(other.host in (0, *hosts) for other in side.others), "a card's VT has left it behind"


def checks(match: VCardMatch) -> Iterator[tuple[bool, str]]:
    state = match.state
    uids = [piece.uid for side in state.sides for piece in side.pieces()]
    yield len(set(uids)) == len(uids), "two pieces share an id"
    more_allowed = "supports" in match.pool.watches or any(each.key == "supports" for each in state.lasting)
    yield more_allowed or state.tally.supports <= SUPPORTS_A_TURN, "too many Supports were played"
    yield state.turns_taken <= 2 * TURNS_EACH, "the round ran long"
    for seat, side in enumerate(state.sides):
        yield from _side_checks(match, side)
        barred = [each.card for each in zones.barred(match, seat) if not each.until.during]
        yield all(barred.count(card) <= side.hand.count(card) for card in barred), "a barred card was played"
