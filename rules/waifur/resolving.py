"""Working the QUEUE off: response windows, and then the newest action first."""

from collections.abc import Iterator
from functools import lru_cache

from rules.core.abilities import resolve_together
from rules.core.cards import Pool
from rules.core.events import PLAYER, Beat
from rules.core.machine import rule
from rules.core.questions import PASS, Kind, Option
from rules.core.state import Frame
from rules.waifur import declaring, field, occasions, stats, zones
from rules.waifur.cards import REVERSAL, Type, WaifurCard
from rules.waifur.names import name_for, name_of
from rules.waifur.state import ACTIONS_A_TURN, MISSES, Action, Battle, Installed, Item, Phase, Waifur


@rule("waifur.queue")
def work_off(game: Battle, frame: Frame) -> None:
    """Resolve until the QUEUE is only `frame.at` deep."""
    state = game.state
    if state.waiting:
        announced = [_trigger(each.seat, origin=each.origin, held=(each,)) for each in state.waiting]
        state.waiting = ()
        resolve_together(game, announced, state.player, routine=True)
        game.then(frame)
    elif len(state.queue) > frame.at:
        top = state.queue[-1]
        game.then(_window(1 - top.seat, top.uid))
        if state.habits[top.seat].pick_details:
            game.then(_window(top.seat, top.uid))
        game.then(_resolve(top.seat, top.uid), frame)


@rule("waifur.fit")
def fit_programs(game: Battle, frame: Frame) -> None:
    if (slot := field.overfull_slot(game)) is not None:
        game.then(field.make_room(at=slot), frame)


@rule("waifur.trigger")
def _trigger(game: Battle, frame: Frame) -> None:
    # A chain of triggers that never ends is cut off with the turn (ruling 35).
    game.state.actions += 1
    if game.state.actions <= 2 * ACTIONS_A_TURN:
        declaring.enqueue(game, frame.held[0]._replace(bound={**frame.held[0].bound, _TRIGGERED: ()}))


_TRIGGERED = "triggered"


@lru_cache(maxsize=16)
def _cheapest_reversal(pool: Pool[WaifurCard]) -> float:
    return min((card.cost for card in pool.cards.values() if REVERSAL in card.tags), default=float("inf"))


def _might_reverse(game: Battle, seat: int) -> bool:
    """For all that the opponent can see."""
    cheapest = _cheapest_reversal(game.pool)
    return bool(game.state.sides[seat].hand) and any(
        len(w.charge) >= cheapest for w in game.state.active(seat)
    )


def _responses(game: Battle, seat: int, reversing: bool) -> Iterator[Option]:
    if game.state.actions < ACTIONS_A_TURN:
        yield from declaring.cancel_options(game, seat)
        if reversing:
            yield from declaring.download_options(game, seat, REVERSAL)
        for unit in declaring.usable_units(game, seat):
            for manual in game.cards[unit.card].manual:
                if manual.quick:
                    yield from declaring.uses_of(game, unit, manual)
    yield PASS


def describe(game: Battle, item: Item) -> str:
    name, unit = game.cards[item.card].name, game.state.unit(item.unit)
    if item.action is Action.EFFECT:
        aimed = map(game.state.unit, item.frame.bound.get("targets", ())) if item.frame else ()
        targets = ", ".join(name_of(game, target) for target in aimed if target)
        return (
            f"{name} {'misses' if item.misses else 'attacks'} {targets}"
            if item.attack
            else f"{name}'s effect"
        )
    who = name_of(game, unit) if unit else "A deleted waifur"
    return f"{who} {'downloads' if item.action is Action.DOWNLOAD else 'CANCELs'} {name}"


def offer_response(game: Battle, seat: int, about: str) -> bool:
    """Returns whether the seat responded."""
    reversing = _might_reverse(game, seat)
    options = _responses(game, seat, reversing)
    (pick,) = game.ask(seat, f"{about}. Respond?", options, kind=Kind.RESPONSE, secret=reversing)
    if pick != PASS:
        act(game, seat, pick)
    return pick != PASS


def act(game: Battle, seat: int, pick: Option) -> None:
    unit = game.state.unit(pick.ref)
    if pick.verb == "download":
        declaring.download(game, seat, game.cards[pick.card])
    elif pick.verb == "cancel" and isinstance(unit, Waifur):
        declaring.cancel(game, unit, pick.target, game.cards[pick.card])
    elif unit:
        declaring.use(game, unit, declaring.manual_named(game, unit, pick.card), pick.target)
    game.state.actions += 1


def _is_on_top(game: Battle, uid: int) -> bool:
    """If it is not, someone has responded, and the windows start again with their action."""
    state = game.state
    return bool(state.queue) and state.queue[-1].uid == uid and not state.waiting


@rule("waifur.window")
def _window(game: Battle, frame: Frame) -> None:
    if _is_on_top(game, frame.at):
        top = game.state.queue[-1]
        offer_response(game, frame.seat, f"{PLAYER[top.seat]}'s {describe(game, top)}")


@rule("waifur.resolve")
def _resolve(game: Battle, frame: Frame) -> None:
    if not _is_on_top(game, frame.at):
        return
    state, item = game.state, game.state.queue[-1]
    if item.action is Action.DOWNLOAD:
        _finish_download(game, item)
        return
    state.queue = state.queue[:-1]
    if item.frame:
        if _TRIGGERED in item.frame.bound:
            game.say(f"{PLAYER[item.seat]}'s {game.cards[item.card].name} triggers:", Beat.ACTION)
        game.then(item.frame._replace(bound={**item.frame.bound, MISSES: ()}) if item.misses else item.frame)
    elif download := state.item(item.cancels):
        state.queue = tuple(each for each in state.queue if each is not download)
        _fail(game, download, "is cancelled", "cancelled")
        if canceller := state.unit(item.unit):
            occasions.happens(game, "cancel", canceller)
    game.then(_FIT)


def _fail(game: Battle, download: Item, fate: str, *occasions_raised: str) -> None:
    game.say(f"{game.cards[download.card].name} {fate}.")
    zones.cool(game.state.sides[download.seat], [download.card], face_up=True)
    waifur = game.state.unit(download.unit) or game.state.team(download.seat)[0]
    for name in (*occasions_raised, "delete") if occasions_raised else ():
        occasions.happens_off_field(
            game, name, Installed(download.uid, download.seat, waifur.slot, download.card)
        )


def _finish_download(game: Battle, item: Item) -> None:
    state, card, waifur = game.state, game.cards[item.card], game.state.unit(item.unit)
    if not isinstance(waifur, Waifur):
        state.queue = state.queue[:-1]
        _fail(game, item, "fails, as its waifur was deleted")
        return
    placing = ask_placing(game, waifur, card)
    state.queue = state.queue[:-1]
    if placing is None:
        _fail(game, item, "fails, as there is no room for it")
        return
    if placing[0] is not waifur:
        game.say(f"It installs on {name_for(game, placing[0], item.seat)}.")
    install(game, item.seat, card, *placing)


def ask_placing(game: Battle, waifur: Waifur, card: WaifurCard) -> tuple[Waifur, list[Installed]] | None:
    """The host, and the programs that make way under the house rule. None if there is no room."""
    room = stats.free_room(game)
    hosts = {Option("host", card.id, host.uid): host for host in declaring.hosts(game, waifur, card, room)}
    if not hosts:
        return None
    (pick,) = game.ask(waifur.seat, f"Install {card.name} on whom?", hosts)
    host, leaving, short = hosts[pick], list[Installed](), card.mb - room[hosts[pick].slot]
    while card.mb and short > 0:
        others = [p for p in game.state.installed_on(host.slot) if p not in leaving and game.cards[p.card].mb]
        programs = {field.unit_option(program): program for program in others}
        (pick,) = game.ask(waifur.seat, f"Delete a program to make room for {card.name}.", programs)
        leaving.append(programs[pick])
        short -= game.cards[programs[pick].card].mb
    return host, leaving


def install(game: Battle, seat: int, card: WaifurCard, host: Waifur, leaving: list[Installed]) -> None:
    state = game.state
    for old in leaving:
        game.say(f"{name_for(game, old, seat)} is deleted to make room.")
        field.delete_program(game, old)
    program = Installed(game.new_serial(), seat, host.slot, card.id)
    state.programs.append(program)
    occasions.happens(game, "install", program)
    field.settle(game)
    game.then(_FIT)
    # In its player's own ACTION-PHASE a program can simply be used next, so there is nothing to ask.
    at_leisure = seat == state.player and state.phase is Phase.ACTION and not state.queue
    if card.type is Type.SKILL or not at_leisure:
        for manual in card.manual:
            game.then(
                _use_on_install(seat, program.uid, bound={manual.program.name: ()}),
                work_off(at=len(state.queue)),
            )
    if card.type is Type.SKILL:
        game.then(_spend_skill(seat, program.uid))


@rule("waifur.use_on_install")
def _use_on_install(game: Battle, frame: Frame) -> None:
    program = game.state.unit(frame.at)
    if program is None or not program.face_up:
        return
    card, manual = game.cards[program.card], declaring.manual_named(game, program, next(iter(frame.bound)))
    if uses := declaring.uses_of(game, program, manual):
        # Downloading a SKILL was the player's yes to what comes free with it.
        agreed = card.type is Type.SKILL and not manual.program.ability.cost
        optional = not agreed or game.state.habits[frame.seat].pick_details
        (pick,) = game.ask(frame.seat, f"{card.name}: {manual.text}", [*uses, PASS] if optional else uses)
        if pick != PASS:
            declaring.use(game, program, manual, pick.target)


@rule("waifur.spend_skill")
def _spend_skill(game: Battle, frame: Frame) -> None:
    if isinstance(skill := game.state.unit(frame.at), Installed):
        field.delete_program(game, skill)
        field.settle(game)


_FIT = fit_programs()
