"""How each number on PROJECT:WAIFUR's board comes about."""

from collections.abc import Iterator

from rules.core.effects.workings import changes_to
from rules.core.engine.events import PLAYER, Cited
from rules.core.engine.state import SEATS
from rules.core.engine.views import Working
from rules.core.text.wording import counted
from rules.waifur.mechanics import stats
from rules.waifur.model.state import Installed, Phase, Unit, Waifur, WaifurMatch
from rules.waifur.views.labels import placed


def _toughness(match: WaifurMatch, unit: Unit, stat: str) -> Iterator[Cited]:
    card = match.cards[unit.card]
    yield Cited(f"{card.hp or card.pp} {stat} is printed.", stat.lower())
    yield from changes_to(match, stat.lower(), stat, unit.uid)
    if unit.damage:
        yield Cited(f"−{unit.damage} {stat} from damage.", "damage-stays")


def _of_a_waifur(match: WaifurMatch, waifur: Waifur) -> Iterator[Cited]:
    cards, programs = match.cards, match.state.installed_on(waifur.slot)
    for unit in (each for each in (waifur, *programs) if each.face_up):
        if shield := cards[unit.card].shield:
            yield Cited(f"{shield} SHIELD is printed on {cards[unit.card].name}.", "shield", unit.card)
        yield from changes_to(match, "shield", "SHIELD", unit.uid)
    used = sum(stats.size(match, each) for each in programs)
    yield Cited(f"{cards[waifur.card].mb} MB is printed, and her programs take up {used}.", "mb")
    yield from changes_to(match, "mb", "MB", waifur.uid)
    yield Cited(f"{len(waifur.charge)} CHARGE.", "charge")
    if waifur.cache:
        yield Cited(f"{len(waifur.cache)} CACHE.", "cache")


def _attack_stat(match: WaifurMatch, program: Installed, stat: str) -> Iterator[Cited]:
    card = match.cards[program.card]
    if program.face_up and any(manual.attack for manual in card.manual):
        yield Cited(f"{getattr(card, stat)} {stat.upper()} is printed.", stat)
        yield from changes_to(match, stat, stat.upper(), program.uid)


def _of_a_program(match: WaifurMatch, program: Installed) -> Iterator[Cited]:
    card = match.cards[program.card]
    yield from _attack_stat(match, program, "pwr")
    yield Cited(f"{card.mb} MB is printed.", "mb")
    yield from changes_to(match, "size", "MB", program.uid)


def _of_a_player(match: WaifurMatch, seat: int) -> Working:
    side = match.state.sides[seat]
    cooling = ", ".join(str(len(zone)) for zone in side.cooldown)
    terms = (
        Cited(f"{counted(len(side.score), 'card')} in SCORE.", "score deletion-score"),
        Cited(f"{len(side.hand)} in HAND.", "hand-limit"),
        Cited(f"{len(side.deck)} in the deck.", "" if side.deck else "empty-deck"),
        Cited(f"{cooling} in COOLDOWN1 to COOLDOWN4.", "cooldown"),
        Cited(f"{counted(side.turns, 'turn')} begun.", "turn"),
    )
    return Working(~seat, f"{PLAYER[seat]}'s SCORE and piles", f"SCORE {len(side.score)}", terms, 1)


def workings(match: WaifurMatch) -> Iterator[Working]:
    state = match.state
    if state.phase is Phase.SETUP:  # a deck's size would tell who has chosen
        return
    for unit in sorted(state.units(), key=lambda each: each.slot):
        name, left = (
            f"{PLAYER[unit.seat]}'s {placed(match, unit)}",
            stats.toughness(match, unit) - unit.damage,
        )
        if isinstance(unit, Installed):
            attack = f"CRIT {stats.crit(match, unit)}, " * bool(unit.face_up and match.cards[unit.card].crit)
            terms = (*_attack_stat(match, unit, "crit"), *_toughness(match, unit, "PP"))
            yield Working(
                unit.uid, name, f"{attack}{left} PP", (*terms, *_of_a_program(match, unit)), len(terms)
            )
        elif isinstance(unit, Waifur) and unit.face_up:
            terms = tuple(_toughness(match, unit, "HP"))
            yield Working(unit.uid, name, f"{left} HP", (*terms, *_of_a_waifur(match, unit)), len(terms))
    yield from (_of_a_player(match, seat) for seat in SEATS)
