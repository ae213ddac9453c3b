"""Builds what one viewer may see of a match, from an allow-list of facts."""

from collections.abc import Iterable, Iterator

from rules.core.effects import lasting, showing
from rules.core.engine.events import PLAYER
from rules.core.engine.questions import Kind
from rules.core.engine.state import SEATS
from rules.core.engine.views import Badge, Pile, VisibleState
from rules.core.text.wording import signed
from rules.waifur.deck_rules import DECK_SIZE
from rules.waifur.effects.vocabulary import VOCABULARY
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.names import describe, name_of
from rules.waifur.model.state import (
    TEAM,
    TIMEOUT_TURNS,
    Action,
    Installed,
    Phase,
    Waifur,
    WaifurMatch,
    WaifurState,
)
from rules.waifur.model.view import BoardView, ProgramView, SideView, WaifurView
from rules.waifur.views.labels import placed

_COST = "download_cost"


def _badges(match: WaifurMatch, target: int) -> tuple[Badge, ...]:
    """COST is no figure of any card on the field, so a standing change of it needs a badge too."""
    changes = lasting.in_force(match, _COST, target) if lasting.may_apply(match, _COST) else []
    by_reach = {
        words: sum(each.amount for each in changes if bool(each.change and each.change.what) == narrow)
        for narrow, words in ((False, "COST"), (True, "some COSTs"))
    }
    costs = (Badge(f"{signed(amount)} {words}") for words, amount in by_reach.items() if amount)
    return (*showing.badges(VOCABULARY, match, target, (_COST,)), *costs)


def _program(match: WaifurMatch, program: Installed) -> ProgramView:
    card = match.cards[program.card]
    attacks = program.face_up and any(manual.attack for manual in card.manual)
    return ProgramView(
        card=card if program.face_up else None,
        pp=stats.toughness(match, program),
        damage=program.damage,
        mb=stats.size(match, program),
        enabled=program.enabled,
        attack=(stats.crit(match, program), stats.pwr(match, program)) if attacks else None,
        tags=tuple(stats.tags(match, program)),
        hostile=program.seat != program.slot // TEAM,
        links=tuple(name_of(match, unit) for uid in program.links if (unit := match.state.unit(uid))),
        badges=_badges(match, program.uid),
    )


def _waifur(match: WaifurMatch, waifur: Waifur) -> WaifurView:
    programs, up = match.state.installed_on(waifur.slot), waifur.face_up
    return WaifurView(
        card=match.cards[waifur.card] if up else None,
        damage=waifur.damage,
        enabled=waifur.enabled,
        mastery=tuple(stats.mastery(match, waifur)) if up else (),
        shield=stats.shield(match, waifur) if up else 0,
        mb=stats.capacities(match)[waifur.slot],
        mb_used=sum(stats.size(match, program) for program in programs),
        charge=len(waifur.charge),
        cache=len(waifur.cache),
        has_cancelled=up and waifur.cancelled_on == match.state.turn,
        programs=tuple(_program(match, program) for program in programs),
        hp_change=stats.toughness(match, waifur) - match.cards[waifur.card].hp if up else 0,
        badges=_badges(match, waifur.uid),
    )


def _side(match: WaifurMatch, seat: int) -> SideView:
    side = match.state.sides[seat]
    return SideView(
        waifur=tuple(_waifur(match, waifur) for waifur in match.state.team(seat)),
        hand=len(side.hand),
        deck=DECK_SIZE - TEAM if match.state.phase is Phase.SETUP else len(side.deck),
        score=len(side.score),
        cooldown=tuple(map(len, side.cooldown)),
        badges=_badges(match, ~seat),
    )


def _cards(match: WaifurMatch, cards: Iterable[str]) -> tuple[WaifurCard, ...]:
    return tuple(match.cards[card] for card in sorted(cards))


def _piles(match: WaifurMatch, viewer: int | None) -> Iterator[Pile]:
    state = match.state
    for seat in SEATS:
        units = [unit for unit in state.units() if unit.seat == seat and unit.card]
        shown = [unit.card for unit in units if unit.face_up or seat == viewer]
        shown += [card for waifur in state.team(seat) for card in waifur.under]
        queued = [item for item in state.queue if item.seat == seat and not item.cancels]
        shown += [item.card for item in queued if item.action is Action.DOWNLOAD]
        # An effect on the QUEUE is no further copy of its card, which may have left the field.
        shown += {item.card for item in queued} - set(shown)
        yield Pile(f"{PLAYER[seat]}'s field", _cards(match, shown), in_play=True)
    for waifur in state.team(viewer) if viewer is not None else ():
        yield Pile(f"CHARGE of {name_of(match, waifur)}", _cards(match, waifur.charge))
        yield Pile(f"CACHE of {name_of(match, waifur)}", _cards(match, waifur.cache))
    for seat in SEATS:
        for number, zone in enumerate(state.sides[seat].cooldown, start=1):
            cards = _cards(match, (each.card for each in zone if each.face_up or seat == viewer))
            yield Pile(f"{PLAYER[seat]}'s COOLDOWN{number}{'' if seat == viewer else ', face up'}", cards)


def _changed_costs(match: WaifurMatch, seat: int, hand: Iterable[WaifurCard]) -> str:
    team, changed = match.state.active(seat), []
    for card in dict.fromkeys(hand) if stats.costs_vary(match) else ():
        costs = {each.slot: stats.cost_for(match, each, card) for each in team if not card.hp}
        who = [w for w in team if costs and costs[w.slot] != stats.printed_cost_for(match, w, card)]
        if len(who) == len(team) and len(set(costs.values())) == 1:
            changed.append(f"{card.name} {costs[who[0].slot]}")
        elif who:
            each_cost = ", ".join(f"{costs[each.slot]} with {name_of(match, each)}" for each in who)
            changed.append(f"{card.name} {each_cost}")
    return f"COST now: {'; '.join(changed)}." if changed else ""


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


def _answering(match: WaifurMatch, viewer: int | None) -> WaifurCard | None:
    """The QUEUE names its cards to everyone. An attack is told by its damage instead."""
    queue = match.state.queue
    if not queue or viewer not in match.questions or match.questions[viewer].kind is not Kind.RESPONSE:
        return None
    return None if queue[-1].attack else match.cards[queue[-1].card]


def visible(match: WaifurMatch, viewer: int | None) -> VisibleState:
    state = match.state
    phase = "over" if state.result else _phase(state, viewer).value
    view = BoardView(
        sides=tuple(_side(match, seat) for seat in SEATS),
        phase=phase,
        turn=state.sides[state.player].turns,
        last_turn=TIMEOUT_TURNS if state.house.timeout else None,
        player=None if phase in ("setup", "over") else state.player,
        winner=state.result.winner if state.result else None,
        queue=tuple((item.seat, describe(match, item)) for item in reversed(state.queue)),
        lasting=showing.sentences(VOCABULARY, match, viewer, placed),
    )
    hand = () if viewer is None else _cards(match, state.sides[viewer].hand)
    note = "" if viewer is None else _changed_costs(match, viewer, hand)
    return VisibleState(
        _status(view), view, hand, tuple(_piles(match, viewer)), note, _answering(match, viewer)
    )
