"""What auto and global effects can wait for, and the finding of those that do."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from rules.core.cards import Pool
from rules.core.events import PLAYER, Beat
from rules.core.language import Effect
from rules.core.state import Bindings
from rules.waifur.cards import WaifurCard
from rules.waifur.state import CENTRE, HOME, IT, TEAM, Battle, Installed, Unit

if TYPE_CHECKING:
    from rules.waifur.powers import Triggered


class Occasion(NamedTuple):
    subject: Literal["program", "waifur", "player"]
    words: str
    it: str = ""
    """What "it" is to an effect that this sets off."""


OCCASIONS = {
    "install": Occasion("program", "is installed", "that program"),
    "delete": Occasion("program", "is deleted"),
    "cancelled": Occasion("program", "is cancelled"),
    "return": Occasion("program", "returns face up by ESCALATION"),
    "attack": Occasion("program", "attacks", "the target"),
    "hit": Occasion("program", "HITs", "the waifur hit"),
    "summon": Occasion("waifur", "is summoned", "her"),
    "upgrade": Occasion("waifur", "is upgraded", "her"),
    "download": Occasion("waifur", "downloads a program", "her"),
    "cancel": Occasion("waifur", "CANCELs a download", "her"),
    "attacked": Occasion("waifur", "is attacked", "the attacking program"),
    "waifur_deleted": Occasion("waifur", "is deleted"),
    "turn_start": Occasion("player", "start"),
    "turn_end": Occasion("player", "end"),
}


class Happening(NamedTuple):
    name: str
    seat: int
    uid: int = 0
    slot: int = -1
    it: int = 0


def happens(game: Battle, name: str, subject: Unit, it: int = 0) -> None:
    notice(game, Happening(name, subject.seat, subject.uid, subject.slot, it or subject.uid))


def happens_off_field(game: Battle, name: str, card: Unit) -> None:
    """To a card that is no longer on the field, where only its global effects work."""
    happening = Happening(name, card.seat, card.uid, card.slot)
    for power in game.cards[card.card].triggers.get(name, ()) if card.face_up else ():
        if power.is_global and power.zone == "field" and _concerns(power, card, happening):
            _set_off(game, power, card, happening)
    notice(game, happening)


def notice(game: Battle, happening: Happening) -> None:
    state, cards, name = game.state, game.cards, happening.name
    for unit in (*state.waifur, *state.programs):
        if unit.face_up and name in (triggers := cards[unit.card].triggers):
            for power in triggers[name]:
                working = power.zone == "field" and (unit.enabled or power.is_global)
                if working and _concerns(power, unit, happening):
                    _set_off(game, power, unit, happening)
    if name in _watched_off_field(game.pool):
        # That no card in a hand answered is news too, so it must not be had from a draft.
        game.seal()
        for power, card in _off_field(game, name):
            if _concerns(power, card, happening):
                _set_off(game, power, card, happening)


@lru_cache(maxsize=16)
def _watched_off_field(pool: Pool[WaifurCard]) -> frozenset[str]:
    return frozenset(
        name
        for card in pool.cards.values()
        for name, powers in card.triggers.items()
        if any(power.zone != "field" for power in powers)
    )


def _off_field(game: Battle, name: str) -> Iterator[tuple["Triggered", Unit]]:
    cards = game.cards
    for seat, side in enumerate(game.state.sides):
        cooling = [each.card for zone in side.cooldown for each in zone if each.face_up]
        for zone, held in (("hand", side.hand), ("cooldown", cooling)):
            for card in sorted([card for card in held if name in cards[card].triggers]):
                stand_in = Unit(0, seat, seat * TEAM + CENTRE, card)
                yield from ((power, stand_in) for power in cards[card].triggers[name] if power.zone == zone)


def _concerns(power: "Triggered", source: Unit, happening: Happening) -> bool:
    match power.by:
        case "ally":
            return happening.seat == source.seat
        case "enemy":
            return happening.seat != source.seat
    subject = OCCASIONS[happening.name].subject
    if subject == "player":
        return happening.seat == source.seat
    itself = subject == "program" and isinstance(source, Installed)
    same = happening.uid == source.uid if itself and power.by != "own" else happening.slot == source.slot
    return same if power.by != "another_ally" else happening.seat == source.seat and not same


def _set_off(game: Battle, power: "Triggered", source: Unit, happening: Happening) -> None:
    bound: Bindings = {HOME: (source.slot,), IT: (happening.it,)}
    fx = Effect(game, source.seat, game.origin(source.seat, source.card, source.uid), bound)
    if power.is_spent(game, source.seat) or power.program.ability.unmet(fx):
        return
    if power.zone == "hand":
        game.say(
            f"{PLAYER[source.seat]} reveals {game.cards[source.card].name} from their HAND.", Beat.ACTION
        )
    power.spend(game, source.seat)
    game.state.waiting += (power.program.frame(fx),)
