"""Pieces entering, moving about and leaving the board."""

from rules.core.engine.events import PLAYER
from rules.core.engine.machine import rule
from rules.core.engine.state import Frame
from rules.vcard.mechanics import triggers
from rules.vcard.mechanics.stats import allies_of
from rules.vcard.model.cards import BASIC_LEVEL, Trigger, VCard
from rules.vcard.model.names import name_of
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import ACTIVE, BACKSTAGE, VT, Ally, Piece, Side, VCardMatch, VCardState


def pieces(side: Side) -> list[Piece]:
    """In the order of the after-combat steps: Mascot, Active, then Backstage, each VT with its Allies."""
    found = [side.mascot] if side.mascot else []
    for vt in side.spots:
        if vt:
            found.append(vt)
            if side.allies:
                found += [ally for ally in side.allies if ally.host == vt.uid]
    return found


def neighbours(side: Side, spot: int) -> list[VT]:
    if spot == ACTIVE:
        return []
    return [vt for beside in (spot - 1, spot + 1) if beside in BACKSTAGE and (vt := side.spots[beside])]


def can_evolve(state: VCardState, vt: VT, card: VCard) -> bool:
    """Whether the card is the VT's next level. The caller checks the limit of once a turn."""
    in_line = vt.card == card.line or state.house.evolve_any_line
    return in_line and card.level == BASIC_LEVEL + len(vt.evolutions) + 1


def can_host(match: VCardMatch, vt: VT, ally: VCard) -> bool:
    if not ally.host_element:
        return not vt.submerged
    # A face-down VT's element is a secret, so what may attach to it cannot depend on that.
    return not vt.submerged and not vt.face_down and ally.host_element == match.cards[vt.top].element


def hosts(match: VCardMatch, seat: int, ally: VCard) -> list[VT]:
    return [vt for vt in match.state.sides[seat].spots if vt and can_host(match, vt, ally)]


def attach(match: VCardMatch, host: VT, card: str, printed: str = "") -> Ally:
    ally = Ally(match.new_serial(), host.seat, card, host=host.uid, printed=printed or card)
    match.state.sides[host.seat].allies.append(ally)
    return ally


def move(match: VCardMatch, *moves: tuple[VT, int]) -> None:
    """Put one side's VTs in new spots, all at once."""
    side = match.state.sides[moves[0][0].seat]
    for vt, _ in moves:
        side.spots[vt.spot] = None
    for vt, spot in moves:
        side.spots[spot] = vt
        vt.spot, vt.moved_on = spot, match.state.turn
    fill_active(match, moves[0][0].seat)
    for vt, _ in moves:
        triggers.fire(match, vt, Trigger.MOVE)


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


def remove_piece(match: VCardMatch, piece: Piece) -> list[str]:
    """Take a piece off the board and return its cards. A VT's Allies are discarded (ruling 56)."""
    side = match.state.sides[piece.seat]
    if isinstance(piece, Ally):
        side.allies.remove(piece)
        return [piece.printed]
    if not isinstance(piece, VT):
        side.mascot = None
        return [piece.card]
    for ally in allies_of(match, piece):
        side.discard += remove_piece(match, ally)
    side.spots[piece.spot] = None
    return [piece.card, *piece.evolutions]


def discard_piece(match: VCardMatch, piece: Piece) -> None:
    cards = remove_piece(match, piece)
    match.state.sides[piece.seat].discard += cards
