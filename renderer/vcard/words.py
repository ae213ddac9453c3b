"""The board and the cards in words."""

from collections.abc import Iterator

from renderer.drawing.text import clipped
from renderer.shared.alt_text import Section, result, tallied
from renderer.shared.badges import badge_words
from rules.core.engine.events import PLAYER
from rules.core.engine.state import SEATS
from rules.core.text.wording import counted, signed
from rules.vcard.model.cards import Type, VCard
from rules.vcard.model.view import BoardView, PieceView, SideView, VTView

TURNS = 6
POINTS = 3
_LONGEST_ELEMENT = 10


def number(value: int) -> str:
    return str(value).replace("-", "−")


def rank(card: VCard) -> str:
    if card.level:
        return f"PL{card.level}"
    return card.type_line if card.type is Type.OTHER else card.type


def kind(card: VCard) -> str:
    """As in "Fire PL8". A long element is cut, so that what follows it still shows."""
    element = clipped(card.element.title(), _LONGEST_ELEMENT)
    return f"{element} {rank(card)}".lstrip()


def tide(board: BoardView) -> str:
    return "High Tide" if board.high_tide else "Low Tide"


def combat_lead(board: BoardView) -> tuple[int | None, str]:
    """Who would win if combat came now, and the rest of a sentence that says so."""
    first, second = (side.spots[0] for side in board.sides)
    if first and second and first.pl != second.pl:
        return int(second.pl > first.pl), f"would win combat by {abs(first.pl - second.pl)}"
    if bool(first) != bool(second):
        return int(bool(second)), "would win combat unopposed"
    if board.tie_goes_to is not None:
        return board.tie_goes_to, "would win on the tie-break"
    return None, "The Actives are level" if first else "No Active VTs"


def sections(board: BoardView) -> tuple[Section, ...]:
    resolving = ", then ".join(f"{card.name} ({PLAYER[seat]})" for seat, card in board.resolving)
    leader, how = combat_lead(board)
    lead = [how if leader is None else f"{PLAYER[leader]} {how}"] * (board.phase == "turns")
    lines = (_moment(board), *lead, *([f"Waiting to resolve: {resolving}"] if resolving else []))
    sides = (Section(_score(board, seat), tuple(_side(board.sides[seat]))) for seat in SEATS)
    return (Section(_headline(board), lines), *sides)


def outline(board: BoardView) -> tuple[Section, ...]:
    sides = (Section(_score(board, seat), (_outline(board.sides[seat]),)) for seat in SEATS)
    return (Section(_headline(board), (_moment(board),)), *sides)


def _headline(board: BoardView) -> str:
    if board.phase == "over":
        return result(board.winner)
    if board.player is not None:
        return f"{PLAYER[board.player]}'s turn"
    return "Setting up" if board.phase == "setup" else "Combat"


def _moment(board: BoardView) -> str:
    if board.phase == "setup":
        return "VTs are placed face down, unseen until both players are ready"
    if board.phase == "over":
        return f"Ended in round {board.round}"
    return f"Round {board.round}, turn {board.turn} of {TURNS}, {tide(board)}"


def _score(board: BoardView, seat: int) -> str:
    return f"{PLAYER[seat]}: {board.sides[seat].points} of {POINTS} points"


def _spot_name(spot: int) -> str:
    return f"Backstage {spot}" if spot else "Active"


def _side(side: SideView) -> Iterator[str]:
    for spot, vt in enumerate(side.spots):
        burn = " (Burned)" if spot in side.burned else ""
        if vt or not spot:
            yield f"{_spot_name(spot)}{burn}: {_vt(vt) if vt else 'empty'}"
        elif burn:
            yield f"{_spot_name(spot)}{burn}: empty"
    if side.mascot:
        yield f"Mascot: {_piece(side.mascot)}, {side.mascot.card.element.title()}"
    for other in side.others:
        yield f"{other.card.type_line}: {_piece(other)}"
    if side.badges:
        yield f"On the player: {', '.join(badge_words(side.badges))}"
    if side.delayed:
        yield f"Waiting: {'; '.join(tallied(side.delayed))}"
    coins = f", {counted(side.coins, 'Coin')}" if side.coins else ""
    removed = f", removed {side.removed}" if side.removed else ""
    yield f"Hand {side.hand}, deck {side.deck}, discard {side.discard}{removed}{coins}"


def _outline(side: SideView) -> str:
    vts = (
        f"{_spot_name(spot)}: {vt.card.name if vt.card else 'face down'}, PL {number(vt.pl)}"
        for spot, vt in enumerate(side.spots)
        if vt
    )
    return ". ".join((*vts, *(f"{each.card.type_line}: {each.card.name}" for each in side.others[:2])))


def _piece(piece: PieceView) -> str:
    states = {"locked": piece.locked, "by hand": piece.card.by_hand}
    notes = ", ".join((*(state for state, holds in states.items() if holds), *badge_words(piece.badges)))
    return piece.card.name + (f" ({notes})" if notes else "")


def _vt(vt: VTView) -> str:
    power = f"PL {number(vt.pl)}"
    if changes := [f"{signed(amount)} {name}" for name, amount in vt.parts if name != "base"]:
        power += f" ({', '.join(changes)})"
    facts = [f"{vt.card.name} PL{vt.card.level}", *filter(None, [vt.card.element.title()])] if vt.card else []
    states = {
        "face down": vt.face_down,
        power: bool(changes) or vt.card is None or vt.pl != vt.card.level,
        "locked": vt.locked,
        f"Decay {vt.decay}": vt.decay > 0,
        "Submerged": vt.submerged,
        "Bolstered": vt.bolstered,
        "by hand": vt.card and vt.card.by_hand,
    }
    facts += [state for state, holds in states.items() if holds]
    attached = ", ".join(tallied(map(_piece, (*vt.allies, *vt.others))))
    return ", ".join((*facts, *badge_words(vt.badges))) + (attached and f"; with {attached}")
