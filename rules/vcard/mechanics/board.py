"""Pieces entering, moving about and leaving the board."""

from rules.core.effects import lasting, memory
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame
from rules.vcard.mechanics import triggers
from rules.vcard.mechanics.stats import allies_of, elements_of
from rules.vcard.model.cards import BASIC_LEVEL, VCard
from rules.vcard.model.names import name_of, owned_name
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import (
    ACTIVE,
    BACKSTAGE,
    NEVER,
    VT,
    Ally,
    Other,
    Piece,
    Side,
    VCardMatch,
    VCardState,
)


def neighbours(side: Side, spot: int) -> list[VT]:
    if spot == ACTIVE:
        return []
    return [vt for beside in (spot - 1, spot + 1) if beside in BACKSTAGE and (vt := side.spots[beside])]


def can_evolve(state: VCardState, vt: VT, card: VCard) -> bool:
    """Whether the card is the VT's next level. The caller checks the limit of once a turn."""
    in_line = vt.card == card.line or state.house.evolve_any_line
    return in_line and card.level == BASIC_LEVEL + len(vt.evolutions) + 1


def can_host(match: VCardMatch, vt: VT, card: VCard) -> bool:
    # A face-down VT's element is a secret, so what may attach to it cannot depend on that.
    if card.host_element and (vt.face_down or card.host_element not in elements_of(match, vt)):
        return False
    if card.rules:
        if is_full(match, vt.seat, card, vt.uid):
            return False
    elif vt.submerged or lasting.forbidder(match, "get_allies", vt.uid):
        return False
    return not card.attach_to or card.attach_to.admits(triggers.dry_run_context(match, vt.seat, card.id), vt)


def can_take(match: VCardMatch, vt: VT, piece: Ally | Other) -> bool:
    """Whether a card that is on another VT could be moved to this one."""
    elsewhere = piece.seat == vt.seat and piece.host not in (0, vt.uid)
    return elsewhere and can_host(match, vt, match.cards[piece.card])


def place(match: VCardMatch, seat: int, card: str, spot: int) -> VT:
    vt = match.state.sides[seat].spots[spot] = VT(match.new_serial(), seat, card, spot=spot)
    triggers.emit(match, "enter", vt)
    if "get_neighbour" in match.pool.watches:
        for each in neighbours(match.state.sides[seat], spot):
            triggers.emit(match, "get_neighbour", each)
    return vt


def add_mascot(match: VCardMatch, seat: int, card: str) -> Piece:
    side = match.state.sides[seat]
    if old := side.mascot:
        discard_piece(match, old)
        triggers.emit(match, "replaced", old)
    mascot = side.mascot = Piece(match.new_serial(), seat, card)
    triggers.emit(match, "enter", mascot)
    return mascot


def hosts(match: VCardMatch, seat: int, ally: VCard) -> list[VT]:
    return [vt for vt in match.state.sides[seat].spots if vt and can_host(match, vt, ally)]


def attach(match: VCardMatch, host: VT, card: str, printed: str = "", uid: int = 0) -> Ally:
    ally = Ally(uid or match.new_serial(), host.seat, card, host=host.uid, printed=printed or card)
    match.state.sides[host.seat].allies.append(ally)
    triggers.emit(match, "attach", host)
    triggers.emit(match, "enter", ally)
    return ally


def reattach(match: VCardMatch, piece: Ally | Other, host: VT, cause: int) -> None:
    old = match.state.vt(piece.host)
    if isinstance(piece, Other):
        _replace(match, piece.seat, match.cards[piece.card], host.uid)
    piece.host = host.uid
    if old and isinstance(piece, Ally):
        triggers.emit(match, "detach", old, cause=cause)
        triggers.emit(match, "attach", host)


def _of_its_type(match: VCardMatch, seat: int, card: VCard, host: int) -> list[Other]:
    """The cards of one of a set's own types that are where this one would go."""
    rules, sides = card.rules, match.state.sides
    assert rules is not None
    return [
        other
        for side in (sides if rules.sits == "table" else [sides[seat]])
        for other in side.others
        if other.host == host and match.cards[other.card].type_line == card.type_line
    ]


def is_full(match: VCardMatch, seat: int, card: VCard, host: int = 0) -> bool:
    most = card.rules and card.rules.most
    return bool(most and len(_of_its_type(match, seat, card, host)) >= most)


def _replace(match: VCardMatch, seat: int, card: VCard, host: int) -> None:
    for old in _of_its_type(match, seat, card, host) if card.rules and card.rules.is_replaced else ():
        match.say(f"{owned_name(match, old)} is replaced.")
        discard_piece(match, old)
        triggers.emit(match, "replaced", old)


def add_other(match: VCardMatch, seat: int, card: VCard, host: int = 0, uid: int = 0) -> Other:
    _replace(match, seat, card, host)
    other = Other(uid or match.new_serial(), seat, card.id, host=host)
    match.state.sides[seat].others += (other,)
    triggers.emit(match, "enter", other)
    return other


def evolve(match: VCardMatch, vt: VT, card: str) -> None:
    vt.evolutions += (card,)
    vt.evolved_on = match.state.turn


def devolve(match: VCardMatch, vt: VT, cause: int) -> str:
    """Takes its top card off, and returns that."""
    state, card = match.state, vt.top
    vt.evolutions, vt.evolved_on = vt.evolutions[:-1], NEVER
    # The card that evolved it is gone, so nothing can look back on that.
    state.history = tuple(each for each in state.history if (each.name, each.uid) != ("evolve", vt.uid))
    triggers.emit(match, "devolve", vt, cause=cause)
    return card


def move(match: VCardMatch, *moves: tuple[VT, int], cause: int = -1) -> None:
    """Put one side's VTs in new spots, all at once."""
    side = match.state.sides[moves[0][0].seat]
    active, watched = side.spots[ACTIVE], "get_neighbour" in match.pool.watches
    pairs = _adjacent_pairs(side) if watched else []
    for vt, _ in moves:
        side.spots[vt.spot] = None
    for vt, spot in moves:
        side.spots[spot] = vt
        vt.spot = spot
    fill_active(match, moves[0][0].seat)
    for vt, _ in moves:
        triggers.emit(match, "move", vt, cause=cause)
        if vt.spot == ACTIVE or vt is active:
            triggers.emit(match, "go_backstage" if vt is active else "become_active", vt, cause=cause)
    for pair in _adjacent_pairs(side) if watched else ():
        if pair not in pairs and any(vt is pair[1] for vt, _ in moves):
            triggers.emit(match, "get_neighbour", pair[0])


def _adjacent_pairs(side: Side) -> list[tuple[VT, VT]]:
    return [(vt, other) for vt in side.vts for other in neighbours(side, vt.spot)]


def fill_active(match: VCardMatch, seat: int) -> None:
    if match.state.sides[seat].spots[ACTIVE] is None:
        match.then(promote(seat))


@rule("vcard.promote")
def promote(match: VCardMatch, frame: Frame) -> None:
    side = match.state.sides[frame.seat]
    if side.spots[ACTIVE]:
        return
    # The spot must be filled, so if all are forbidden then none is.
    able = [vt for vt in side.vts if not lasting.forbidder(match, "be_promoted", vt.uid)] or side.vts
    for pick in match.ask(frame.seat, "Promote a VT to your Active spot.", map(piece_option, able)):
        vt = next(vt for vt in side.vts if vt.uid == pick.ref)
        match.say(f"{PLAYER[frame.seat]} promotes {name_of(match, vt)}.", entries="empty-active promotion")
        move(match, (vt, ACTIVE))
        triggers.emit(match, "promoted", vt)


def remove_piece(
    match: VCardMatch, piece: Piece, to: str = "discard", cause: int = -1, *, with_host: bool = False
) -> list[str]:
    """Take a piece off the board and return its cards. What is attached to a VT is discarded (ruling 56)."""
    side, cards = match.state.sides[piece.seat], [piece.card]
    memory.keep_numbers(match, piece)
    if isinstance(piece, Ally):
        side.allies.remove(piece)
        cards = [piece.printed]
        if not with_host and (host := match.state.vt(piece.host)):
            triggers.emit(match, "detach", host, cause=cause)
    elif isinstance(piece, Other):
        side.others = tuple(other for other in side.others if other is not piece)
    elif isinstance(piece, VT):
        for attached in (*allies_of(match, piece), *(each for each in side.others if each.host == piece.uid)):
            side.discard += remove_piece(match, attached, with_host=True)
        side.spots[piece.spot] = None
        cards += piece.evolutions
    else:
        side.mascot = None
    triggers.emit(match, "leave", piece, kind=to, cause=cause)
    return cards


def discard_piece(match: VCardMatch, piece: Piece, cause: int = -1) -> None:
    cards = remove_piece(match, piece, cause=cause)
    match.state.sides[piece.seat].discard += cards
