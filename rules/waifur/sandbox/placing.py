"""Puts PROJECT:WAIFUR's cards on a table directly, so that nothing is set off."""

from collections.abc import Sequence
from typing import Any

from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import SEATS, FrameStack
from rules.core.layouts import BLANKS, DECK_SIZE, FIRST_UID, LayoutError
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.state import (
    CENTRE,
    SCORE_CARDS,
    TEAM,
    Cooling,
    HouseRules,
    Installed,
    Phase,
    Side,
    Unit,
    Waifur,
    WaifurMatch,
    WaifurState,
)
from rules.waifur.model.view import BoardView, WaifurView
from rules.waifur.turn import flow

STAND_INS = (BLANKS.piece, f"{BLANKS.piece}-2", f"{BLANKS.piece}-3")
"""By LEVEL."""
PHASES = {Phase.ACTION: flow.action_phase, Phase.CHARGE: flow.charge_phase, Phase.UPDATE: flow.update_phase}
"""Those that a turn can be set to, last first."""


def empty(house: HouseRules) -> WaifurState:
    slots = range(len(SEATS) * TEAM)
    state = WaifurState(
        "sandbox",
        lanes=[FrameStack([])],
        serial=FIRST_UID + len(slots),
        turn=3,
        sides=[
            Side([BLANKS.card] * DECK_SIZE, score=[BLANKS.card] * SCORE_CARDS, turns=2 - s) for s in SEATS
        ],
        house=house,
        waifur=[Waifur(FIRST_UID + n, n // TEAM, n, BLANKS.piece, face_up=n % TEAM == CENTRE) for n in slots],
    )
    set_turn(state, 0, Phase.ACTION)
    return state


def set_turn(state: WaifurState, seat: int, phase: Phase) -> None:
    state.player, state.phase, state.actions = seat, phase, 0
    rules = list(PHASES.values())[: list(PHASES).index(phase) + 1]
    state.lanes[0].frames[:] = [flow.end_phase(seat), *(each(seat) for each in rules)]


@once_each
def _levels(pool: Pool[WaifurCard]) -> dict[tuple[str, int], str]:
    return {(card.name, card.level): card.id for card in reversed(pool.cards.values()) if card.hp}


def _under(pool: Pool[WaifurCard], card: WaifurCard) -> tuple[str, ...]:
    return tuple(
        _levels(pool).get((card.name, level), STAND_INS[level - 1]) for level in range(1, card.level)
    )


def _free_zone(table: WaifurMatch, seat: int, card: WaifurCard, *, face_down: bool = False) -> Waifur:
    """A stand-in gives way, and keeps her programs and CHARGE for the newcomer."""
    team = sorted(table.state.team(seat), key=lambda each: (each.card not in STAND_INS, not each.face_up))
    for waifur in team:
        if not waifur.face_up or (waifur.card in STAND_INS and not face_down):
            return waifur
    raise LayoutError(f"There is no free zone for {card.title}.")


def _become(table: WaifurMatch, waifur: Waifur, card: WaifurCard) -> Waifur:
    waifur.card, waifur.under, waifur.face_up = card.id, _under(table.pool, card), True
    return waifur


def summon_stand_in(table: WaifurMatch, seat: int, level: int = 1) -> Waifur:
    card = table.cards[STAND_INS[level - 1]]
    return _become(table, _free_zone(table, seat, card, face_down=True), card)


def put_in_play(table: WaifurMatch, seat: int, card: WaifurCard, after: Any = None) -> Unit:
    state = table.state
    if card.hp:
        upgrades = isinstance(after, Waifur) and _under(table.pool, card)[-1:] == (after.card,)
        return _become(table, after if upgrades else _free_zone(table, seat, card), card)
    if not card.pp:
        raise LayoutError(f"{card.title} never stays on the field. Put it in a hand.")
    room = stats.free_room(table)
    hosts = [each for each in state.active(seat ^ card.infects) if room[each.slot] >= card.mb]
    if not hosts:
        raise LayoutError(f"No waifur has the MB for {card.title}.")
    host = min(hosts, key=lambda each: (after is None or each.slot != after.slot, each.slot % TEAM != CENTRE))
    state.programs.append(Installed(table.new_serial(), seat, host.slot, card.id))
    return state.programs[-1]


def _able_to_download(table: WaifurMatch, seat: int, level: int) -> Waifur:
    team = sorted(table.state.active(seat), key=lambda each: each.slot % TEAM != CENTRE)
    if able := [each for each in team if table.cards[each.card].level >= level]:
        return able[0]
    stand_in = table.cards[STAND_INS[level - 1]]
    return _become(table, _free_zone(table, seat, stand_in), stand_in)


def charge_for(table: WaifurMatch, seat: int, level: int, cost: int) -> None:
    _able_to_download(table, seat, level).charge += (BLANKS.card,) * cost


def put_at_hand(table: WaifurMatch, seat: int, card: WaifurCard) -> None:
    """A LEVEL1 waifur waits to be summoned."""
    state = table.state
    if card.hp and card.level == 1:
        _free_zone(table, seat, card, face_down=True).card = card.id
    else:
        lower = _under(table.pool, card)[-1] if card.hp else ""
        if lower and lower not in (*state.sides[seat].hand, *(each.card for each in state.team(seat))):
            put_in_play(table, seat, table.cards[lower])
        elif not (lower or card.look_up_only):
            charge_for(table, seat, card.level, card.full_cost)
        state.sides[seat].hand.append(card.id)
    if card.hp and state.player == seat:
        set_turn(state, seat, Phase.UPDATE)


def starts_in_play(table: WaifurMatch, seat: int, cards: Sequence[WaifurCard]) -> WaifurCard | None:
    """A waifur that is named leads in a stand-in's place, if she is to be attacked or to download."""
    is_needed = seat != table.state.player or not all(card.hp for card in cards)
    return next((card for card in cards if card.hp and card.level == 1 and is_needed), None)


def _copy_waifur(table: WaifurMatch, waifur: Waifur, seen: WaifurView) -> None:
    if seen.card:
        _become(table, waifur, seen.card)
    waifur.face_up, waifur.damage, waifur.enabled = seen.card is not None, seen.damage, seen.enabled
    waifur.charge, waifur.cache = (BLANKS.card,) * seen.charge, (BLANKS.card,) * seen.cache
    table.state.programs += [
        Installed(
            table.new_serial(),
            waifur.seat ^ each.hostile,
            waifur.slot,
            each.card.id,
            True,
            each.enabled,
            each.damage,
        )
        for each in seen.programs
        if each.card
    ]


def copy_board(table: WaifurMatch, seen: BoardView) -> None:
    state = table.state
    for seat, (side, shown) in enumerate(zip(state.sides, seen.sides, strict=True)):
        side.hand, side.deck, side.score = ([BLANKS.card] * n for n in (shown.hand, shown.deck, shown.score))
        side.cooldown = tuple((Cooling(BLANKS.card, False),) * count for count in shown.cooldown)
        side.turns = max(1, seen.turn)
        if any(each.card for each in shown.waifur):
            for waifur, view in zip(state.team(seat), shown.waifur, strict=True):
                _copy_waifur(table, waifur, view)
    set_turn(state, seen.player or 0, next((each for each in PHASES if each == seen.phase), Phase.ACTION))
