"""Cards entering and leaving the field, and the losses that follow."""

from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import rule
from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.core.engine.state import SEATS, Frame
from rules.waifur.mechanics import stats, triggers, zones
from rules.waifur.model.cards import WaifurCard
from rules.waifur.model.names import name_for, name_of, names_for
from rules.waifur.model.state import USUAL_COOLDOWN, Battle, Installed, Unit, Waifur


def unit_option(unit: Unit) -> Option:
    return option("unit", "", unit.uid)


def summon(game: Battle, waifur: Waifur) -> None:
    waifur.face_up = True
    game.reveal(waifur.seat)
    game.say(f"{PLAYER[waifur.seat]} summons {name_of(game, waifur)}.", Beat.ACTION)
    triggers.happens(game, "summon", waifur)


def upgrade(game: Battle, waifur: Waifur, card: WaifurCard) -> None:
    into = f"LEVEL{card.level}" if card.name == game.cards[waifur.card].name else card.title
    game.say(f"{PLAYER[waifur.seat]} upgrades {name_of(game, waifur)} to {into}.", Beat.ACTION)
    game.state.sides[waifur.seat].hand.remove(card.id)
    game.reveal(waifur.seat)
    waifur.under += (waifur.card,)
    waifur.card = card.id
    triggers.happens(game, "upgrade", waifur)
    settle(game)


def delete_program(game: Battle, program: Installed, zone: int = USUAL_COOLDOWN) -> None:
    game.state.programs.remove(program)
    zones.cool(game.state.sides[program.seat], [program.card], face_up=program.face_up, zone=zone)
    triggers.happens_off_field(game, "delete", program)


def _delete_waifur(game: Battle, waifur: Waifur) -> None:
    state, seat, side = game.state, waifur.seat, game.state.sides[waifur.seat]
    taken = [side.score.pop() for _ in range(min(game.cards[waifur.card].level + 1, len(side.score)))]
    game.seal()
    if taken:
        zones.gain(game, seat, "takes", taken, f" from SCORE, leaving {len(side.score)}")
    programs = state.installed_on(waifur.slot)
    for program in programs:
        delete_program(game, program)
    starter, *upgrades = (*waifur.under, waifur.card)
    zones.cool(side, (*waifur.charge, *waifur.cache), face_up=False)
    zones.cool(side, upgrades, face_up=True)
    state.waifur[waifur.slot] = Waifur(game.new_serial(), seat, waifur.slot, starter, face_up=False)
    triggers.happens_off_field(game, "waifur_deleted", waifur, *programs)


def _spent_programs(game: Battle) -> list[Installed]:
    state = game.state
    return [
        program
        for program in state.programs
        if (program.damage and program.damage >= game.cards[program.card].pp)
        or (program.links and not any(map(state.unit, program.links)))
    ]


def _delete_spent_programs(game: Battle) -> None:
    while spent := _spent_programs(game):
        names = names_for(game, spent, game.state.player)
        game.say(f"{names} {'is' if len(spent) == 1 else 'are'} deleted.")
        for program in spent:
            delete_program(game, program)


def settle(game: Battle, actor: int | None = None) -> None:
    """Delete all that damage or a broken LINK calls for, and end the match if someone has lost.

    Waifur go one at a time, in the order that is best for `actor`, whose effect it was (ruling 53).
    """
    state = game.state
    _delete_spent_programs(game)
    fallen = [w for w in state.waifur if w.damage and w.damage >= game.cards[w.card].hp]
    if not fallen:
        return
    # A higher LEVEL takes more SCORE with her, and leaves less for the next.
    fallen.sort(key=lambda w: game.cards[w.card].level * (1 if w.seat == actor else -1))
    losses = {}
    for waifur in fallen:
        if not state.sides[waifur.seat].score:
            losses[waifur.seat] = "loses a waifur with no SCORE left"
        game.say(f"{PLAYER[waifur.seat]}'s {name_of(game, waifur)} is deleted.", Beat.SCORE)
        _delete_waifur(game, waifur)
    _delete_spent_programs(game)
    losses = {seat: "has no active waifur" for seat in SEATS if not state.active(seat)} | losses
    if len(losses) == len(SEATS):
        game.finish(None, "Both players lose at once, so the match is a draw.")
    elif losses:
        ((seat, why),) = losses.items()
        game.finish(1 - seat, f"{PLAYER[seat]} {why}, and {PLAYER[1 - seat]} wins.")


@rule("waifur.fit")
def _fit_programs(game: Battle, frame: Frame) -> None:
    """The owner of a waifur whose MB is short deletes her programs until they fit (ruling 15)."""
    if not game.state.programs or min(room := stats.free_room(game)) >= 0:
        return
    waifur = game.state.waifur[room.index(min(room))]
    programs = {unit_option(p): p for p in game.state.installed_on(waifur.slot) if game.cards[p.card].mb}
    (pick,) = game.ask(waifur.seat, f"{name_of(game, waifur)} is short of MB. Delete a program.", programs)
    game.say(f"{name_for(game, programs[pick], waifur.seat)} is deleted to make room.")
    delete_program(game, programs[pick])
    settle(game)
    game.then(frame)


FIT = _fit_programs()
