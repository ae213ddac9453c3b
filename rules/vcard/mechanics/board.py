"""Pieces entering, moving about and leaving the board."""

from rules.core.effects import lasting
from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame
from rules.vcard.mechanics import triggers
from rules.vcard.mechanics.stats import allies_of, elements_of
from rules.vcard.model.cards import BASIC_LEVEL, VCard
from rules.vcard.model.names import name_of, owned_name
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import ACTIVE, BACKSTAGE, VT, Ally, Other, Piece, Side, VCardMatch, VCardState


def neighbours(side: Side, spot: int) -> list[VT]:
    if spot == ACTIVE:
        return []
    return [vt for beside in (spot - 1, spot + 1) if beside in BACKSTAGE and (vt := side.spots[beside])]


def can_evolve(state: VCardState, vt: VT, card: VCard) -> bool:
    """Whether the card is the VT's next level. The caller checks the limit of once a turn."""
    in_line = vt.card == card.line or state.house.evolve_any_line
    return in_line and card.level == BASIC_LEVEL + len(vt.evolutions) + 1


def can_host(match: VCardMatch, vt: VT, ally: VCard) -> bool:
    if vt.submerged or lasting.forbidder(match, "get_allies", vt.uid):
        return False
    # A face-down VT's element is a secret, so what may attach to it cannot depend on that.
    return not ally.host_element or (not vt.face_down and ally.host_element in elements_of(match, vt))


def hosts(match: VCardMatch, seat: int, ally: VCard) -> list[VT]:
    return [vt for vt in match.state.sides[seat].spots if vt and can_host(match, vt, ally)]


def attach(match: VCardMatch, host: VT, card: str, printed: str = "", uid: int = 0) -> Ally:
    ally = Ally(uid or match.new_serial(), host.seat, card, host=host.uid, printed=printed or card)
    match.state.sides[host.seat].allies.append(ally)
    triggers.emit(match, "attach", host)
    return ally


def replaced_by(match: VCardMatch, seat: int, card: VCard, host: int) -> list[Other]:
    """The cards in play that one of a set's own types takes the place of."""
    rules, sides = card.rules, match.state.sides
    assert rules is not None
    return [
        other
        for side in (sides if rules.sits == "table" else [sides[seat]])
        for other in side.others
        if rules.is_replaced and other.host == host and match.cards[other.card].type_line == card.type_line
    ]


def add_other(match: VCardMatch, seat: int, card: VCard, host: int = 0, uid: int = 0) -> Other:
    for old in replaced_by(match, seat, card, host):
        match.say(f"{owned_name(match, old)} is replaced.")
        discard_piece(match, old)
    other = Other(uid or match.new_serial(), seat, card.id, host=host)
    match.state.sides[seat].others += (other,)
    return other


def evolve(match: VCardMatch, vt: VT, card: str) -> None:
    vt.evolutions += (card,)
    vt.evolved_on = match.state.turn


def move(match: VCardMatch, *moves: tuple[VT, int], cause: int = -1) -> None:
    """Put one side's VTs in new spots, all at once."""
    side = match.state.sides[moves[0][0].seat]
    for vt, _ in moves:
        side.spots[vt.spot] = None
    for vt, spot in moves:
        side.spots[spot] = vt
        vt.spot = spot
    fill_active(match, moves[0][0].seat)
    for vt, _ in moves:
        triggers.emit(match, "move", vt, cause=cause)


def fill_active(match: VCardMatch, seat: int) -> None:
    if match.state.sides[seat].spots[ACTIVE] is None:
        match.then(promote(seat))


@rule("vcard.promote")
def promote(match: VCardMatch, frame: Frame) -> None:
    side = match.state.sides[frame.seat]
    if side.spots[ACTIVE]:
        return
    for pick in match.ask(frame.seat, "Promote a VT to your Active spot.", map(piece_option, side.vts)):
        vt = next(vt for vt in side.vts if vt.uid == pick.ref)
        match.say(f"{PLAYER[frame.seat]} promotes {name_of(match, vt)}.")
        move(match, (vt, ACTIVE))


def remove_piece(match: VCardMatch, piece: Piece, to: str = "discard", cause: int = -1) -> list[str]:
    """Take a piece off the board and return its cards. What is attached to a VT is discarded (ruling 56)."""
    side, cards = match.state.sides[piece.seat], [piece.card]
    if isinstance(piece, Ally):
        side.allies.remove(piece)
        cards = [piece.printed]
    elif isinstance(piece, Other):
        side.others = tuple(other for other in side.others if other is not piece)
    elif isinstance(piece, VT):
        for attached in (*allies_of(match, piece), *(each for each in side.others if each.host == piece.uid)):
            discard_piece(match, attached)
        side.spots[piece.spot] = None
        cards += piece.evolutions
    else:
        side.mascot = None
    triggers.emit(match, "leave", piece, kind=to, cause=cause)
    return cards


def discard_piece(match: VCardMatch, piece: Piece, cause: int = -1) -> None:
    cards = remove_piece(match, piece, cause=cause)
    match.state.sides[piece.seat].discard += cards
