"""Builds a viewer's sight of a match from an allow-list of facts."""

from collections.abc import Iterable, Iterator

from rules.core.engine.events import PLAYER
from rules.core.engine.state import SEATS
from rules.core.engine.views import Pile, Sight
from rules.waifur.deck_rules import DECK_SIZE
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.names import describe, name_of
from rules.waifur.model.state import TEAM, TIMEOUT_TURNS, Battle, Installed, Phase, Waifur, WaifurState
from rules.waifur.model.view import BoardView, ProgramView, SideView, WaifurView


def _program(game: Battle, program: Installed) -> ProgramView:
    card = game.cards[program.card]
    attacks = program.face_up and any(manual.attack for manual in card.manual)
    return ProgramView(
        card=card if program.face_up else None,
        pp=card.pp,
        damage=program.damage,
        mb=card.mb,
        enabled=program.enabled,
        attack=(stats.crit(game, program), stats.pwr(game, program)) if attacks else None,
        tags=tuple(stats.tags(game, program)),
        hostile=program.seat != program.slot // TEAM,
        links=tuple(name_of(game, unit) for uid in program.links if (unit := game.state.unit(uid))),
    )


def _waifur(game: Battle, waifur: Waifur) -> WaifurView:
    programs, up = game.state.installed_on(waifur.slot), waifur.face_up
    return WaifurView(
        card=game.cards[waifur.card] if up else None,
        damage=waifur.damage,
        enabled=waifur.enabled,
        mastery=tuple(stats.mastery(game, waifur)) if up else (),
        shield=stats.shield(game, waifur) if up else 0,
        mb=stats.capacities(game)[waifur.slot],
        mb_used=sum(game.cards[program.card].mb for program in programs),
        charge=len(waifur.charge),
        cache=len(waifur.cache),
        has_cancelled=up and waifur.cancelled_on == game.state.turn,
        programs=tuple(_program(game, program) for program in programs),
    )


def _side(game: Battle, seat: int) -> SideView:
    side = game.state.sides[seat]
    return SideView(
        waifur=tuple(_waifur(game, waifur) for waifur in game.state.team(seat)),
        hand=len(side.hand),
        deck=DECK_SIZE - TEAM if game.state.phase is Phase.SETUP else len(side.deck),
        score=len(side.score),
        cooldown=tuple(map(len, side.cooldown)),
    )


def _cards(game: Battle, cards: Iterable[str]) -> tuple[WaifurCard, ...]:
    return tuple(game.cards[card] for card in sorted(cards))


def _piles(game: Battle, viewer: int | None) -> Iterator[Pile]:
    state = game.state
    for seat in SEATS:
        units = [unit for unit in state.units() if unit.seat == seat and unit.card]
        shown = {unit.card for unit in units if unit.face_up or seat == viewer}
        shown.update(card for waifur in state.team(seat) for card in waifur.under)
        queued = {item.card for item in state.queue if item.seat == seat and not item.cancels}
        yield Pile(f"{PLAYER[seat]}'s field", _cards(game, shown | queued))
    for waifur in state.team(viewer) if viewer is not None else ():
        yield Pile(f"CHARGE of {name_of(game, waifur)}", _cards(game, waifur.charge))
        yield Pile(f"CACHE of {name_of(game, waifur)}", _cards(game, waifur.cache))
    for seat in SEATS:
        for number, zone in enumerate(state.sides[seat].cooldown, start=1):
            cards = _cards(game, (each.card for each in zone if each.face_up or seat == viewer))
            yield Pile(f"{PLAYER[seat]}'s COOLDOWN{number}{'' if seat == viewer else ', face up'}", cards)


def _status(view: BoardView) -> str:
    if view.phase == "setup":
        return "Setting up"
    score = f"SCORE {view.sides[0].score}–{view.sides[1].score}"
    limit = f" of {view.last_turn}" if view.last_turn else ""
    return f"{score} · {'Final' if view.phase == 'over' else f'Turn {view.turn}{limit}, {view.phase} phase'}"


def _phase(state: WaifurState, viewer: int | None) -> Phase:
    """That the UPDATE-PHASE has passed with nothing done is the player's secret, until they have charged."""
    skipped = state.phase is Phase.CHARGE and state.turn > 1 and state.updated_on != state.turn
    return Phase.UPDATE if skipped and viewer != state.player else state.phase


def sight(game: Battle, viewer: int | None) -> Sight:
    state = game.state
    phase = "over" if state.result else _phase(state, viewer).value
    view = BoardView(
        sides=tuple(_side(game, seat) for seat in SEATS),
        phase=phase,
        turn=state.sides[state.player].turns,
        last_turn=TIMEOUT_TURNS if state.house.timeout else None,
        player=None if phase in ("setup", "over") else state.player,
        winner=state.result.winner if state.result else None,
        queue=tuple((item.seat, describe(game, item)) for item in reversed(state.queue)),
    )
    hand = () if viewer is None else _cards(game, state.sides[viewer].hand)
    return Sight(_status(view), view, hand, tuple(_piles(game, viewer)))
