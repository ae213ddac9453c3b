"""What to call things in public."""

from collections.abc import Iterable

from rules.core.engine.events import PLAYER
from rules.core.text.wording import listed
from rules.waifur.model.state import TARGETS, TEAM, Action, Item, Unit, Waifur, WaifurMatch

ZONES = ("left", "centre", "right")


def zone_of(unit: Unit) -> str:
    return ZONES[unit.slot % TEAM]


def name_of(match: WaifurMatch, unit: Unit) -> str:
    """Waifur of one name on one side are told apart by their zones."""
    if not isinstance(unit, Waifur):
        return match.cards[unit.card].name if unit.face_up else "face-down program"
    if not unit.face_up:
        return f"face-down {zone_of(unit)} waifur"
    cards = match.cards
    name = cards[unit.card].name
    first, waifur = unit.seat * TEAM, match.state.waifur
    for other in waifur[first + (unit.slot + 1) % TEAM], waifur[first + (unit.slot + 2) % TEAM]:
        if other.face_up and cards[other.card].name == name:
            return f"{name} ({zone_of(unit)})"
    return name


def name_for(match: WaifurMatch, unit: Unit, actor: int) -> str:
    """In the account of one player's action, only the other's cards need an owner."""
    return name_of(match, unit) if unit.seat == actor else f"{PLAYER[unit.seat]}'s {name_of(match, unit)}"


def names_for(match: WaifurMatch, units: Iterable[Unit], actor: int) -> str:
    """The actor's cards come first, so that the other player need be named only once."""
    own: list[str] = []
    others: list[str] = []
    for unit in units:
        (own if unit.seat == actor else others).append(name_of(match, unit))
    if others:
        others[0] = f"{PLAYER[1 - actor]}'s {others[0]}"
    return listed(own + others)


def describe(match: WaifurMatch, item: Item) -> str:
    """An action on the QUEUE, in words that can follow its player's name."""
    name, state = match.cards[item.card].name, match.state
    if item.frame and item.attack:
        targets = [name_of(match, unit) for uid in item.frame.bound[TARGETS] if (unit := state.unit(uid))]
        return f"{name} {'misses' if item.misses else 'attacks'} {', '.join(targets) or 'a deleted waifur'}"
    if item.frame:
        return f"{name} {'triggers' if item.action is Action.TRIGGER else 'activates'}"
    who = name_of(match, unit) if (unit := state.unit(item.unit)) else "deleted waifur"
    return f"{who} {'downloads' if item.action is Action.DOWNLOAD else 'CANCELs'} {name}"
