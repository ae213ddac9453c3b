"""Puts VCard's cards on a table directly, so that nothing is set off."""

from collections.abc import Sequence
from typing import Any

from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import SEATS, FrameStack
from rules.core.layouts import BLANKS, DECK_SIZE, FIRST_UID, LayoutError
from rules.vcard.mechanics import board, stats
from rules.vcard.model.cards import BASIC_LEVEL, Type, VCard
from rules.vcard.model.state import VT, Ally, HouseRules, Other, Phase, Piece, Side, VCardMatch, VCardState
from rules.vcard.model.view import BoardView, PieceView, VTView
from rules.vcard.turn import actions, flow


def empty(house: HouseRules) -> VCardState:
    sides = [Side([BLANKS.card] * DECK_SIZE) for _ in SEATS]
    state = VCardState(
        "sandbox", lanes=[FrameStack([])], sides=sides, house=house, round=1, turn=3, serial=FIRST_UID
    )
    set_turn(state, 0, 2, first=0)
    return state


def set_turn(state: VCardState, seat: int, number: int, first: int) -> None:
    state.phase, state.player, state.first = Phase.TURNS, seat, first
    state.turns_taken = 2 * number - (seat == first)
    for side in state.sides:
        side.turns = max(1, side.turns)
        for vt in side.vts:
            vt.face_down = False
    state.lanes[0].frames[:] = [flow.end_turn(seat), actions.act(seat)]


@once_each
def _levels(pool: Pool[VCard]) -> dict[tuple[str, int], str]:
    return {(card.line, card.level): card.id for card in pool.cards.values() if card.level}


def stack_of(pool: Pool[VCard], card: VCard) -> list[str]:
    """A VT's lower levels, and then the card itself."""
    lower = [_levels(pool).get((card.line, level), "") for level in range(BASIC_LEVEL, card.level)]
    if not all(lower):
        raise LayoutError(f"I do not have every level below {card.title}.")
    return [*lower, card.id]


def next_level(pool: Pool[VCard], card: VCard) -> str:
    return _levels(pool).get((card.line, card.level + 1), "")


def _add_vt(table: VCardMatch, seat: int, stack: list[str], spot: int | None = None) -> VT:
    spots = table.state.sides[seat].spots
    if all(spots):
        raise LayoutError(f"There is no empty spot for {table.cards[stack[-1]].title}.")
    spot = spots.index(None) if spot is None else spot
    vt = spots[spot] = VT(table.new_serial(), seat, stack[0], spot=spot, evolutions=tuple(stack[1:]))
    return vt


def _add(table: VCardMatch, seat: int, card: VCard, host: int = 0) -> Piece:
    side, uid = table.state.sides[seat], table.new_serial()
    if card.type is Type.ALLY:
        side.allies.append(Ally(uid, seat, card.id, host=host, printed=card.id))
        return side.allies[-1]
    if card.rules:
        side.others += (Other(uid, seat, card.id, host=host),)
        return side.others[-1]
    side.mascot = Piece(uid, seat, card.id)
    return side.mascot


def _host_for(table: VCardMatch, seat: int, card: VCard, wanted: VT | None) -> VT:
    """If the seat has none that fits, it gets one."""
    if hosts := board.hosts(table, seat, card):
        return wanted if wanted in hosts else hosts[0]
    for basic in (table.cards[BLANKS.piece], *plain_vts(table.pool), *table.pool.enforced):
        if basic.level:
            vt = _add_vt(table, seat, stack_of(table.pool, basic))
            if board.can_host(table, vt, card):
                return vt
            table.state.sides[seat].spots[vt.spot] = None
    raise LayoutError(f"I know of no VT that {card.title} can be attached to.")


@once_each
def plain_vts(pool: Pool[VCard]) -> list[VCard]:
    """The PL8s that do nothing once they are in play."""
    basics = (card for card in pool.enforced if card.level == BASIC_LEVEL and card.id != BLANKS.piece)
    return [card for card in basics if not card.standing and card.abilities.keys() <= {"snap"}]


def stays_in_play(card: VCard) -> bool:
    return card.type in (Type.VT, Type.MASCOT, Type.ALLY) or card.rules is not None


def put_in_play(table: VCardMatch, seat: int, card: VCard, after: Any = None) -> Piece:
    if not stays_in_play(card):
        raise LayoutError(f"{card.title} never stays in play. Put it in a hand.")
    if card.type is Type.MASCOT and (mascot := table.state.sides[seat].mascot):
        held = table.cards[mascot.card].title
        raise LayoutError(f"{card.title} is left out: a player has one Mascot, and {held} is in play.")
    last = after and table.state.vt(after.uid)
    if card.level and last and last.card == card.line and board.can_evolve(table.state, last, card):
        last.evolutions += (card.id,)
        return last
    if card.level:
        return _add_vt(table, seat, stack_of(table.pool, card))
    return _add(table, seat, card, _host_for(table, seat, card, last).uid if card.attaches else 0)


def put_at_hand(table: VCardMatch, seat: int, card: VCard) -> None:
    side = table.state.sides[seat]
    if card.level > BASIC_LEVEL:
        *lower, _ = stack_of(table.pool, card)
        if lower[-1] not in (*side.hand, *(vt.top for vt in side.vts)):
            _add_vt(table, seat, lower)
    elif card.attaches:
        _host_for(table, seat, card, None)
    side.hand.append(card.id)


def starts_in_play(table: VCardMatch, seat: int, cards: Sequence[VCard]) -> VCard | None:
    """The waiting seat needs a VT for effects to work on, and an Ally needs one to go on."""
    basic = next((card for card in cards if card.level == BASIC_LEVEL), None)
    attaches = any(card.attaches for card in cards)
    if table.state.sides[seat].vts:
        return None
    if basic:
        return basic if attaches or seat != table.state.player else None
    return None if attaches or any(card.level for card in cards) else table.cards[BLANKS.piece]


def _copy_piece(table: VCardMatch, seat: int, seen: PieceView, host: int = 0) -> None:
    _add(table, seat, table.cards[seen.card.id], host).locked = seen.locked


def _copy_vt(table: VCardMatch, seat: int, spot: int, seen: VTView) -> VT:
    vt = _add_vt(table, seat, stack_of(table.pool, seen.card or table.cards[BLANKS.piece]), spot)
    vt.locked, vt.decay, vt.submerged, vt.bolstered = seen.locked, seen.decay, seen.submerged, seen.bolstered
    vt.food = dict(seen.parts).get("Food", 0)
    for attached in (*seen.allies, *seen.others):
        _copy_piece(table, seat, attached, vt.uid)
    return vt


def copy_board(table: VCardMatch, seen: BoardView) -> None:
    state, totals = table.state, []
    for seat, (side, shown) in enumerate(zip(state.sides, seen.sides, strict=True)):
        side.burned, side.coins, side.points = shown.burned, shown.coins, shown.points
        side.hand, side.deck, side.discard = (
            [BLANKS.card] * n for n in (shown.hand, shown.deck, shown.discard)
        )
        totals += [(_copy_vt(table, seat, spot, vt), vt.pl) for spot, vt in enumerate(shown.spots) if vt]
        for piece in filter(None, (shown.mascot, *shown.others)):
            _copy_piece(table, seat, piece)
    state.round = max(1, seen.round)
    set_turn(state, seen.player or 0, max(1, seen.turn), first=seen.player or 0)
    for vt, total in totals:
        vt.modifier = total - stats.combat_pl(table, vt)
