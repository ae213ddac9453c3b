"""Putting actions on the QUEUE, and what may be put there now.

Each check returns the rule that forbids the action, or nothing, so that the options offered and the
answer to "why not?" cannot disagree.
"""

from collections.abc import Iterator

from rules.core.events import PLAYER, Beat
from rules.core.language import Effect, any_possible
from rules.core.machine import rule
from rules.core.options import option
from rules.core.questions import Option
from rules.core.state import Frame
from rules.core.wording import listed
from rules.waifur import occasions, stats, zones
from rules.waifur.cards import REMOTE, Type, WaifurCard
from rules.waifur.field import unit_option
from rules.waifur.names import name_for, name_of
from rules.waifur.powers import Manual
from rules.waifur.state import HOME, TARGETS, Action, Battle, Installed, Item, Unit, Waifur

TOO_LOW = "A waifur must be of at least its LEVEL to download it."
TOO_DEAR = "The waifur who downloads it must pay its COST from her own CHARGE."
NO_ROOM = "No waifur that it could be installed on has the MB for it."
IDLE = "None of its effects could do anything now."
OBSTACLES = (TOO_LOW, TOO_DEAR, NO_ROOM, IDLE)


def hosts(game: Battle, downloader: Waifur, card: WaifurCard, room: list[int]) -> list[Waifur]:
    state = game.state
    if card.infects:
        return [enemy for enemy in state.active(1 - downloader.seat) if room[enemy.slot] >= card.mb]
    allies = state.active(downloader.seat) if REMOTE in card.tags else [downloader]
    if state.house.replace_programs:
        room = stats.capacities(game)
    return [ally for ally in allies if not card.mb or room[ally.slot] >= card.mb]


def why_not_download(game: Battle, waifur: Waifur, card: WaifurCard, room: list[int]) -> str:
    if card.level > game.cards[waifur.card].level:
        return TOO_LOW
    if card.cost > len(waifur.charge) or stats.cost_for(game, waifur, card) > len(waifur.charge):
        return TOO_DEAR
    if card.type is Type.SKILL:
        stand_in = Installed(0, waifur.seat, waifur.slot, card.id)
        # A SKILL with no manual effect is downloaded for its triggers.
        return "" if not card.manual or any(not why_not_use(game, stand_in, m) for m in card.manual) else IDLE
    return "" if hosts(game, waifur, card, room) else NO_ROOM


def download_options(game: Battle, seat: int, tag: str = "") -> Iterator[Option]:
    cards, team = game.cards, game.state.active(seat)
    most = max([len(waifur.charge) for waifur in team], default=-1)
    affordable = {
        card for card in game.state.sides[seat].hand if cards[card].cost <= most and not cards[card].hp
    }
    room: list[int] = []
    for card in map(cards.__getitem__, sorted(affordable)):
        if not tag or tag in card.tags:
            room = room or stats.free_room(game)
            for waifur in team:
                if not why_not_download(game, waifur, card, room):
                    yield option("download", card.id)
                    break


def downloaders(game: Battle, seat: int, card: WaifurCard) -> list[Waifur]:
    room = stats.free_room(game)
    return [waifur for waifur in game.state.active(seat) if not why_not_download(game, waifur, card, room)]


def download(game: Battle, seat: int, card: WaifurCard) -> None:
    able = {Option("downloader", card.id, w.uid): w for w in downloaders(game, seat, card)}
    (pick,) = game.ask(seat, f"Who downloads {card.name}?", able)
    waifur = able[pick]
    payment = zones.ask_charge(game, waifur, stats.cost_for(game, waifur, card), f"for {card.name}")
    game.state.sides[seat].hand.remove(card.id)
    zones.discharge(game, waifur, payment)
    game.say(f"{PLAYER[seat]}'s {name_of(game, waifur)} downloads {card.name}.", Beat.ACTION)
    game.state.queue += (Item(game.new_serial(), Action.DOWNLOAD, seat, card.id, waifur.uid),)
    occasions.happens(game, "download", waifur)


def cancel_cost(game: Battle, waifur: Waifur, card: WaifurCard) -> int:
    return stats.cost_for(game, waifur, card) if game.state.house.cancel_uses_mastery else card.full_cost


def cancel_options(game: Battle, seat: int) -> Iterator[Option]:
    state = game.state
    for item in state.queue:
        if (
            item.seat != seat
            and item.action is Action.DOWNLOAD
            and all(o.cancels != item.uid for o in state.queue)
        ):
            card = game.cards[item.card]
            for waifur in state.active(seat):
                able = waifur.cancelled_on != state.turn and game.cards[waifur.card].level >= card.level
                if able and cancel_cost(game, waifur, card) <= len(waifur.charge):
                    yield Option("cancel", card.id, waifur.uid, item.uid)


def cancel(game: Battle, waifur: Waifur, download_uid: int, card: WaifurCard) -> None:
    payment = zones.ask_charge(game, waifur, cancel_cost(game, waifur, card), f"to CANCEL {card.name}")
    zones.discharge(game, waifur, payment)
    waifur.cancelled_on = game.state.turn
    game.say(f"{PLAYER[waifur.seat]}'s {name_of(game, waifur)} pays to CANCEL {card.name}.", Beat.ACTION)
    item = Item(game.new_serial(), Action.CANCEL, waifur.seat, card.id, waifur.uid, cancels=download_uid)
    game.state.queue += (item,)


def why_not_use(game: Battle, unit: Unit, manual: Manual) -> str:
    if not unit.enabled:
        return "It is disabled. Every card is enabled when the next turn starts."
    if manual.unique and manual.is_spent(game, unit.seat):
        return "It is UNIQUE, and a card of this name has used it this turn."
    ability = manual.program.ability
    if manual.attack and not ability.conditions and not ability.cost:
        return ""
    trial = stats.trial_of(game, unit)
    if ability.unmet(trial):
        return "Its condition is not met."
    if ability.unpayable(trial):
        return "Its cost cannot be paid."
    return "" if any_possible(ability.do, trial) else "Its effect has nothing to work on now."


def uses_of(game: Battle, unit: Unit, manual: Manual) -> list[Option]:
    """An attack on one target is offered once for each, so that declaring it is one press."""
    if why_not_use(game, unit, manual):
        return []
    if manual.attack and manual.attack.targets == 1:
        return [option("use", manual.program.name, unit.uid, w.uid) for w in game.state.active(1 - unit.seat)]
    return [option("use", manual.program.name, unit.uid)]


def usable_units(game: Battle, seat: int) -> list[Unit]:
    state, cards = game.state, game.cards
    return [
        u for u in (*state.waifur, *state.programs) if u.seat == seat and u.face_up and cards[u.card].manual
    ]


def manual_named(game: Battle, unit: Unit, name: str) -> Manual:
    return next(manual for manual in game.cards[unit.card].manual if manual.program.name == name)


def use(game: Battle, unit: Unit, manual: Manual, target: int) -> None:
    """Targets are fixed and costs paid on declaring (ruling 31)."""
    seat, attack = unit.seat, manual.attack
    targets = _ask_targets(game, seat, manual) if attack and not target else [game.state.unit(target)]
    aimed = [each for each in targets if each]
    bound = {HOME: (unit.slot,), TARGETS: tuple([each.uid for each in aimed])}
    fx = Effect(game, seat, game.origin(seat, unit.card, unit.uid), bound)
    manual.spend(game, seat)
    if attack:
        names = listed([name_for(game, each, seat) for each in aimed])
        game.say(f"{PLAYER[seat]}'s {name_of(game, unit)} attacks {names}.", Beat.ACTION)
    elif game.cards[unit.card].type is not Type.SKILL:
        game.say(f"{PLAYER[seat]} uses {name_of(game, unit)}.", Beat.ACTION)
    manual.program.pay(fx)
    effect = manual.program.frame(fx)
    game.then(_declare(seat, bound={attack.attack: ()} if attack else {}, held=(effect,)))


def _ask_targets(game: Battle, seat: int, manual: Manual) -> list[Unit | None]:
    assert manual.attack is not None
    enemies, count = game.state.active(1 - seat), manual.attack.targets
    picks = game.ask(seat, f"Attack which {count} waifur?", map(unit_option, enemies), count=count)
    return [game.state.unit(pick.ref) for pick in picks]


@rule("waifur.declare")
def _declare(game: Battle, frame: Frame) -> None:
    (effect,) = frame.held
    style = next(iter(frame.bound), "")
    enqueue(game, effect, style)
    if attacker := game.state.unit(effect.origin.piece):
        for target in filter(None, map(game.state.unit, effect.bound[TARGETS])):
            occasions.happens(game, "attack", attacker, it=target.uid)
            occasions.happens(game, "attacked", target, it=attacker.uid)


def enqueue(game: Battle, effect: Frame, attack: str = "") -> None:
    origin = effect.origin
    game.state.queue += (
        Item(game.new_serial(), Action.EFFECT, effect.seat, origin.card, origin.piece, effect, 0, attack),
    )
