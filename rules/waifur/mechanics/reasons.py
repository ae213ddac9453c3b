"""How damage came about, which Why? shows."""

from collections.abc import Iterator, Sequence

from rules.core.effects import lasting
from rules.core.effects.workings import changes_to
from rules.core.engine.events import Reason
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import HIDDEN, PRIORITY
from rules.waifur.model.names import name_of
from rules.waifur.model.state import Fx, Installed, Unit, Waifur, WaifurMatch


def _changes(match: WaifurMatch, key: str, label: str, *targets: int) -> list[Reason]:
    if not lasting.may_apply(match, key):
        return []
    return [Reason(str(each), card=each.card) for each in changes_to(match, key, label, *targets)]


def of_taking(match: WaifurMatch, unit: Unit) -> list[Reason]:
    """What raises, lowers or caps the damage that it takes. A prevention has a line of its own."""
    kind = "CDMG" if isinstance(unit, Waifur) else "PDMG"
    key = f"{kind.lower()}_taken"
    reasons = _changes(match, key, kind, unit.uid)
    for cap in _changes(match, f"limit:{key}", kind, unit.uid):
        reasons.append(cap._replace(words=f"At most {cap.words.lstrip('+')}"))
    return reasons


def of_an_effect(fx: Fx, kind: str, amount: int, units: Sequence[Unit]) -> list[Reason]:
    dealt = _changes(fx.match, f"{kind.lower()}_dealt", kind, fx.origin.piece, ~fx.origin.seat)
    taken = dict.fromkeys(each for unit in units for each in of_taking(fx.match, unit))
    return [Reason(f"The effect deals {amount} {kind}."), *dealt, *taken]


def of_cdmg(match: WaifurMatch, attacker: Unit, target: Unit, style: str) -> Iterator[Reason]:
    crit, shield = stats.crit(match, attacker), stats.shield(match, target, style)
    is_ignored = bool(shield) and stats.ignores(match, attacker, "shield")
    if shield and not is_ignored:
        yield Reason(f"CRIT {crit} − SHIELD {shield} = {max(0, crit - shield)} CDMG.", "shield")
    else:
        why = f"The attack ignores her SHIELD {shield}" if is_ignored else "She has no SHIELD"
        yield Reason(f"CRIT {crit} = {crit} CDMG. {why}.", "crit")
    yield from _changes(match, "crit", "CRIT", attacker.uid)
    for unit in () if is_ignored else (target, *match.state.installed_on(target.slot)):
        if unit.face_up:
            card = match.cards[unit.card]
            if card.shield:
                yield Reason(f"{card.shield} SHIELD is printed on {card.name}.")
            yield from _changes(match, "shield", "SHIELD", unit.uid)
            yield from _changes(match, f"{style}_shield", "SHIELD", unit.uid)
    yield from of_taking(match, target)


def _why_it(match: WaifurMatch, program: Installed, exposed: Sequence[Installed]) -> tuple[str, str]:
    if len(exposed) > 1:
        return f"The attacker's pick of {len(exposed)} programs was", "pdmg-target"
    if sum(bool(match.cards[each.card].pp) for each in match.state.installed_on(program.slot)) == 1:
        return "Her only program is", "pdmg-target"
    if PRIORITY in stats.tags(match, program):
        return "PRIORITY draws it to", PRIORITY
    return "Her only program without HIDDEN is", HIDDEN


def of_pdmg(
    match: WaifurMatch, attacker: Unit, struck: Sequence[Installed], exposed: Sequence[Installed]
) -> Iterator[Reason]:
    pwr = stats.pwr(match, attacker)
    if pwr and not struck:
        yield Reason(f"She has no program to take the PDMG of PWR {pwr}.", "pdmg-target")
    for program in struck:
        words, entry = _why_it(match, program, exposed)
        yield Reason(f"PWR {pwr} = {pwr} PDMG. {words} {name_of(match, program)}.", entry)
        yield from of_taking(match, program)
    yield from _changes(match, "pwr", "PWR", attacker.uid)
