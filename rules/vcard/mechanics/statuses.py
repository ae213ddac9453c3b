"""Changes to a VT's PL and statuses: what gets in their way, and how they end."""

from collections.abc import Callable

from rules.core.effects import lasting
from rules.core.engine.events import PLAYER
from rules.core.engine.state import Lasting
from rules.vcard.mechanics import triggers
from rules.vcard.model.names import owned_name, spot_name
from rules.vcard.model.state import VT, Fx, Piece, VCardMatch


def reaches(fx: Fx, piece: Piece) -> bool:
    """Whether the effect gets to touch the piece. This is what uses up a Bolster (ruling 45)."""
    if lasting.is_immune(fx, piece):
        return False
    if not isinstance(piece, VT) or piece.seat == fx.origin.seat:
        return True
    if piece.spared_by == fx.origin.serial:
        return False
    if piece.bolstered and not lasting.is_ignored(fx.match, "bolster", ~fx.origin.seat):
        piece.bolstered, piece.spared_by = False, fx.origin.serial
        fx.match.say(f"Bolster protects {owned_name(fx.match, piece)}.", entries="bolster bolster-limits")
        triggers.emit(fx.match, "lose_status", piece, amount=1, kind="bolster", cause=fx.origin.seat)
        return False
    return True


def touched_vts(fx: Fx, chosen: list[Piece]) -> list[VT]:
    return [piece for piece in chosen if isinstance(piece, VT) and reaches(fx, piece)]


def is_stopped(match: VCardMatch, action: str, piece: Piece, cause: Fx | None, words: str) -> bool:
    """Whether a card forbids it, which the log then says."""
    if source := lasting.forbidder(match, action, piece.uid, cause=cause):
        match.say_stopped(source, f"{owned_name(match, piece)} from {words}")
    return bool(source)


def open_to(fx: Fx, chosen: list[Piece], action: str, words: str) -> list[VT]:
    """The VTs that the effect touches, and for which no card forbids the action."""
    return [vt for vt in touched_vts(fx, chosen) if not is_stopped(fx.match, action, vt, fx, words)]


def allowed_change(match: VCardMatch, vt: VT, amount: int, cause: Fx | None) -> int:
    if amount >= 0:
        if not amount or is_stopped(match, "gain_pl", vt, cause, "gaining PL"):
            return 0
        return lasting.unprevented(match, ("pl_gain",), vt, amount, cause)
    if is_stopped(match, "lose_pl", vt, cause, "losing PL"):
        return 0
    return -lasting.unprevented(match, ("pl_loss",), vt, -amount, cause)


def pl_changed(match: VCardMatch, vt: VT, amount: int, cause: Fx | None) -> None:
    name = "gain_pl" if amount > 0 else "lose_pl"
    triggers.emit(match, name, vt, amount=abs(amount), cause=cause.origin.seat if cause else -1)


def change_pl(match: VCardMatch, vt: VT, amount: int, cause: Fx | None) -> int:
    """Returns the change that was made."""
    if amount := allowed_change(match, vt, amount, cause):
        vt.modifier += amount
        pl_changed(match, vt, amount, cause)
    return amount


def may_gain(fx: Fx, piece: Piece, status: str) -> bool:
    """A VT has one kind of status at a time (ruling 43)."""
    held = [name for name in statuses_of(fx.match, piece) if name.lower() != status.lower()]
    if held and isinstance(piece, VT):
        fx.match.say(
            f"{owned_name(fx.match, piece)} has {held[0]}, so gets no other status.",
            entries="status-one-kind",
        )
        return False
    if is_stopped(fx.match, "gain_status", piece, fx, "gaining a status"):
        return False
    return bool(lasting.unprevented(fx.match, ("statuses",), piece, 1, fx, status))


def gained(fx: Fx, vt: VT, status: str, amount: int = 1) -> None:
    triggers.emit(fx.match, "gain_status", vt, amount=amount, kind=status, cause=fx.origin.seat)


def remove_decay(match: VCardMatch, vt: VT, amount: int) -> None:
    vt.decay = max(0, vt.decay - amount)


def remove_submerge(match: VCardMatch, vt: VT, amount: int) -> None:
    vt.submerged = False


def remove_bolster(match: VCardMatch, vt: VT, amount: int) -> None:
    vt.bolstered = False


def remove_food(match: VCardMatch, vt: VT, amount: int) -> None:
    vt.food = max(0, vt.food - amount)
    if not vt.food:
        triggers.release(match, triggers.FOOD_GONE, vt.uid)


def statuses_of(match: VCardMatch, piece: Piece) -> list[str]:
    """By name, the set's own included."""
    built_in = ["Decay"] * bool(piece.decay) + ["Submerge"] * piece.submerged if isinstance(piece, VT) else []
    return built_in + lasting.own_statuses(match, piece) if match.pool.marks else built_in


def remove_status(match: VCardMatch, piece: Piece, name: str) -> None:
    if name in match.pool.marks:
        lasting.remove_own_status(name, match, piece)
    elif isinstance(piece, VT):
        piece.decay, piece.submerged = 0, False


def remove_statuses(match: VCardMatch, piece: Piece, amount: int = 0) -> None:
    for name in statuses_of(match, piece):
        remove_status(match, piece, name)


def clear_all(match: VCardMatch, vt: VT) -> None:
    """Its buffs and debuffs, as after a full tie. A set's counters are neither, and stay."""
    state, kept = match.state, (lasting.LATER, lasting.MARK)
    remove_statuses(match, vt)
    vt.modifier, vt.bolstered = 0, False
    state.lasting = tuple(
        each for each in state.lasting if each.target != vt.uid or each.key.startswith(kept)
    )
    remove_food(match, vt, vt.food)


def _ending(remove: Callable[[VCardMatch, VT, int], None]) -> Callable[[VCardMatch, Lasting], None]:
    def end(match: VCardMatch, ended: Lasting) -> None:
        if isinstance(vt := match.state.piece(ended.target), VT):
            remove(match, vt, ended.amount)

    return end


def remove_burn(match: VCardMatch, seat: int, spot: int) -> None:
    side = match.state.sides[seat]
    if spot in side.burned:
        side.burned = tuple(each for each in side.burned if each != spot)
        match.say(f"{PLAYER[seat]}'s {spot_name(spot)} spot loses its Burn.", entries="burn")
        triggers.emit_for(match, "lose_burn", seat)
        ending = (lasting.ENDS + "burn", ~seat, spot)
        match.state.lasting = tuple(each for each in match.state.lasting if each[:3] != ending)


_ENDINGS = {
    "decay": _ending(remove_decay),
    "submerge": _ending(remove_submerge),
    "bolster": _ending(remove_bolster),
    "burn": lambda match, ended: remove_burn(match, ~ended.target, ended.amount),
}


def expire(match: VCardMatch, point: str) -> None:
    if match.state.lasting:
        lasting.expire(match, point, _ENDINGS)
