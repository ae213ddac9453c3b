"""Builds what one viewer may see of a match, from an allow-list of facts."""

from collections.abc import Iterator

from rules.core.effects import lasting, showing
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Kind
from rules.core.engine.state import SEATS
from rules.core.engine.views import Badge, Pile, VisibleState
from rules.vcard.effects.vocabulary import VOCABULARY
from rules.vcard.mechanics import stats, triggers
from rules.vcard.model.cards import VCard
from rules.vcard.model.names import name_of, spot_name
from rules.vcard.model.state import ACTIVE, HAND_SIZE, SPOTS, TURNS_EACH, VT, Phase, Piece, VCardMatch
from rules.vcard.model.view import BoardView, PieceView, SideView, VTView
from rules.vcard.turn import combat

_DRAWN_ELSEWHERE = ("pl", lasting.LATER)
"""As one of a VT's `parts`, and in a side's `delayed`."""


def _badges(match: VCardMatch, target: int) -> tuple[Badge, ...]:
    return showing.badges(VOCABULARY, match, target, _DRAWN_ELSEWHERE)


def distinct_name(match: VCardMatch, piece: Piece) -> str:
    """With its spot, if its player has another of that name."""
    name, vt = name_of(match, piece), match.state.vt(piece.uid)
    copies = sum(name_of(match, each) == name for each in match.state.sides[piece.seat].pieces())
    return f"{name} ({spot_name(vt.spot)})" if vt and copies > 1 else name


def _piece(match: VCardMatch, piece: Piece) -> PieceView:
    return PieceView(match.cards[piece.card], piece.locked, _badges(match, piece.uid))


def _others(match: VCardMatch, seat: int, host: int) -> tuple[PieceView, ...]:
    return tuple(_piece(match, each) for each in match.state.sides[seat].others if each.host == host)


def _hidden(piece: Piece, viewer: int | None) -> bool:
    return isinstance(piece, VT) and piece.face_down and piece.seat != viewer


def _vt(match: VCardMatch, vt: VT, viewer: int | None) -> VTView:
    return VTView(
        card=None if _hidden(vt, viewer) else match.cards[vt.top],
        face_down=vt.face_down,
        pl=stats.combat_pl(match, vt),
        parts=stats.combat_parts(match, vt),
        locked=vt.locked,
        decay=vt.decay,
        submerged=vt.submerged,
        bolstered=vt.bolstered,
        allies=tuple(_piece(match, ally) for ally in stats.allies_of(match, vt)),
        others=_others(match, vt.seat, vt.uid),
        badges=_badges(match, vt.uid),
    )


def _side(match: VCardMatch, seat: int, viewer: int | None) -> SideView:
    state, side = match.state, match.state.sides[seat]
    # Until both are ready, not even the number of cards placed is shown.
    unseen = state.phase is Phase.SETUP and seat != viewer
    return SideView(
        spots=tuple(None if unseen or not (vt := side.spots[s]) else _vt(match, vt, viewer) for s in SPOTS),
        burned=tuple(sorted(side.burned)),
        mascot=_piece(match, side.mascot) if side.mascot else None,
        points=side.points,
        coins=side.coins,
        hand=HAND_SIZE if unseen else len(side.hand),
        deck=len(side.deck),
        discard=len(side.discard),
        delayed=tuple(
            f"{each.words}: {match.cards[each.frame.origin.card].name}"
            for each in state.lasting
            if each.key == lasting.LATER and each.frame.seat == seat and each.words
        ),
        others=_others(match, seat, 0),
        removed=len(side.removed),
        badges=_badges(match, ~seat),
    )


def _readable(match: VCardMatch, piece: Piece) -> list[str]:
    evolutions = piece.evolutions if isinstance(piece, VT) else ()
    return [piece.card, *(card for card in evolutions if match.cards[card].abilities)]


def _piles(match: VCardMatch, viewer: int | None) -> Iterator[Pile]:
    state = match.state
    for seat in SEATS:
        shown = [piece for piece in state.sides[seat].pieces() if not _hidden(piece, viewer)]
        cards = [card for piece in shown for card in _readable(match, piece)]
        cards += [play.card for play in state.plays if play.seat == seat]
        yield Pile(
            f"{PLAYER[seat]}'s cards in play", tuple(match.cards[card] for card in cards), in_play=True
        )
    for seat in SEATS:
        discards = tuple(match.cards[card] for card in reversed(state.sides[seat].discard))
        yield Pile(f"{PLAYER[seat]}'s discard pile, top first", discards)
    for seat in SEATS:
        if removed := state.sides[seat].removed:
            yield Pile(f"{PLAYER[seat]}'s removed pile", tuple(match.cards[card] for card in removed))


def _status(view: BoardView) -> str:
    if view.phase == "setup":
        return "Setting up"
    score = f"{view.sides[0].points}–{view.sides[1].points}"
    if view.phase == "turns":
        tide = "High" if view.high_tide else "Low"
        return f"{score} · Round {view.round}, turn {view.turn} of {TURNS_EACH} · {tide} Tide"
    return f"{score} · {'Final' if view.phase == 'over' else f'Round {view.round}, after combat'}"


def _answering(match: VCardMatch, viewer: int | None) -> VCard | None:
    if viewer not in match.questions or match.questions[viewer].kind is not Kind.RESPONSE:
        return None
    event = match.state.lanes[0].frames[-1].origin.event
    if event and event.name == "lock" and (piece := match.state.piece(event.uid)):
        return triggers.lock_of(match, piece)
    return match.cards[event.card] if event and event.name in ("play", "lock") else None


def _tie_goes_to(match: VCardMatch, sides: tuple[SideView, ...]) -> int | None:
    first, second = (side.spots[ACTIVE] for side in sides)
    if not (first and second) or first.pl != second.pl or first.face_down or second.face_down:
        return None
    actives = [vt for side in match.state.sides if (vt := side.spots[ACTIVE])]
    return combat.tie_break(match, actives, first.pl)[0]


def visible(match: VCardMatch, viewer: int | None) -> VisibleState:
    state = match.state
    phase = "over" if state.result else state.phase.value
    sides = tuple(_side(match, seat, viewer) for seat in SEATS)
    view = BoardView(
        sides=sides,
        phase=phase,
        round=state.round,
        turn=state.turn_of_six,
        high_tide=state.high_tide,
        player=state.player if phase == "turns" else None,
        winner=state.result.winner if state.result else None,
        resolving=tuple((play.seat, match.cards[play.card]) for play in state.plays),
        lasting=showing.sentences(VOCABULARY, match, viewer, distinct_name),
        tie_goes_to=_tie_goes_to(match, sides),
    )
    hand = () if viewer is None else tuple(match.cards[card] for card in sorted(state.sides[viewer].hand))
    piles = tuple(_piles(match, viewer))
    return VisibleState(_status(view), view, hand, piles, answering=_answering(match, viewer))
