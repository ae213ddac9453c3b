"""Pieces entering, moving about and leaving the board."""

from collections.abc import Iterator

from rules.core.events import PLAYER
from rules.core.machine import rule
from rules.core.questions import Option
from rules.core.state import Frame
from rules.vcard import triggers
from rules.vcard.cards import Trigger, VCard
from rules.vcard.names import name_of
from rules.vcard.power import allies_of
from rules.vcard.state import ACTIVE, BACKSTAGE, VT, Ally, Due, Duel, Piece, Side


def piece_option(piece: Piece) -> Option:
    return Option("piece", "", piece.uid)


def pieces(side: Side) -> Iterator[Piece]:
    """In the order of the after-combat steps: Mascot, Active, then Backstage, each VT with its Allies."""
    if side.mascot:
        yield side.mascot
    for vt in side.vts:
        yield vt
        yield from [ally for ally in side.allies if ally.host == vt.uid]


def neighbours(side: Side, spot: int) -> list[VT]:
    if spot == ACTIVE:
        return []
    return [vt for beside in (spot - 1, spot + 1) if beside in BACKSTAGE and (vt := side.spots[beside])]


def can_evolve(game: Duel, vt: VT, card: VCard) -> bool:
    """Whether the card is the VT's next level. Once a turn is the turn's business."""
    top = game.cards[vt.top]
    return card.level == top.level + 1 and (card.line == top.line or game.state.house.evolve_any_line)


def can_host(game: Duel, vt: VT, ally: VCard) -> bool:
    return not vt.submerged and ally.host_element in ("", game.cards[vt.top].element)


def hosts(game: Duel, seat: int, ally: VCard) -> list[VT]:
    # A face-down VT's element is a secret, so what may attach to it cannot depend on that.
    return [
        vt
        for vt in game.state.sides[seat].vts
        if can_host(game, vt, ally) and not (vt.face_down and ally.host_element)
    ]


def attach(game: Duel, host: VT, card: str, printed: str = "") -> Ally:
    ally = Ally(game.new_serial(), host.seat, card, host=host.uid, printed=printed or card)
    game.state.sides[host.seat].allies.append(ally)
    return ally


def move(game: Duel, *moves: tuple[VT, int]) -> None:
    """Put one side's VTs in new spots, all at once."""
    side = game.state.sides[moves[0][0].seat]
    for vt, _ in moves:
        side.spots[vt.spot] = None
    for vt, spot in moves:
        side.spots[spot] = vt
        vt.spot, vt.moved_on = spot, game.state.turn
    fill_active(game, moves[0][0].seat)
    for vt, _ in moves:
        triggers.fire(game, vt, Trigger.MOVE)


def fill_active(game: Duel, seat: int) -> None:
    if game.state.sides[seat].spots[ACTIVE] is None:
        game.then(promote(seat))


@rule("vcard.promote")
def promote(game: Duel, frame: Frame) -> None:
    side = game.state.sides[frame.seat]
    if side.spots[ACTIVE]:
        return
    for pick in game.ask(frame.seat, "Promote a VT to your Active spot.", map(piece_option, side.vts)):
        vt = next(vt for vt in side.vts if vt.uid == pick.ref)
        game.say(f"{PLAYER[frame.seat]} promotes {name_of(game, vt)}.")
        move(game, (vt, ACTIVE))


def lift(game: Duel, piece: Piece) -> list[str]:
    """Take a piece off the board and return its cards. A VT's Allies are discarded (ruling 56)."""
    side = game.state.sides[piece.seat]
    if isinstance(piece, Ally):
        side.allies.remove(piece)
        return [piece.printed]
    if not isinstance(piece, VT):
        side.mascot = None
        return [piece.card]
    for ally in allies_of(game, piece):
        side.discard += lift(game, ally)
    side.spots[piece.spot] = None
    return [piece.card, *piece.evolutions]


def discard_piece(game: Duel, piece: Piece) -> None:
    cards = lift(game, piece)
    game.state.sides[piece.seat].discard += cards


def discard_food(game: Duel, vts: list[VT]) -> None:
    for vt in vts:
        vt.food = 0
    triggers.release(game, Due.FOOD_GONE, *(vt.uid for vt in vts))
