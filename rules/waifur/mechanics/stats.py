"""A card's numbers and tags as they stand, with every modifier and standing effect."""

from functools import lru_cache

from rules.core.effects.language import EffectContext, all_hold
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import Origin
from rules.waifur.model.abilities import StaticModifier, UntimedAbility
from rules.waifur.model.cards import HIDDEN, PRIORITY, WaifurCard
from rules.waifur.model.state import AT_HOME, NO_SLOT, Fx, Installed, Unit, Waifur, WaifurMatch

_origin = lru_cache(maxsize=4096)(Origin)


def dry_run_context(match: WaifurMatch, unit: Unit) -> Fx:
    """For checking what a card's effect would do. It does not change the state."""
    return EffectContext(match, unit.seat, _origin(unit.seat, unit.card, unit.uid), AT_HOME[unit.slot])


@once_each
def _granters(pool: Pool[WaifurCard], stat: str) -> dict[str, tuple[StaticModifier, ...]]:
    return {card.id: card.grants[stat] for card in pool.cards.values() if stat in card.grants}


@once_each
def mb_depends_on_zones(pool: Pool[WaifurCard]) -> bool:
    """Whether merely drawing or paying could change a waifur's MB."""
    grants = [grant for each in _granters(pool, "mb").values() for grant in each]
    return any(
        grant.conditions or grant.in_any_zone or not isinstance(grant.amounts["mb"], int) for grant in grants
    )


@once_each
def _granted_from_any_zone(pool: Pool[WaifurCard], stat: str) -> bool:
    return any(grant.in_any_zone for each in _granters(pool, stat).values() for grant in each)


def _is_in_play(match: WaifurMatch, uid: int) -> bool:
    unit = match.state.unit(uid)
    return unit is not None and unit.face_up


def bonuses(match: WaifurMatch, stat: str) -> dict[int, int]:
    """By uid, for every card that has one."""
    state = match.state
    totals: dict[int, int] = {}
    for modifier in state.modifiers:
        if modifier.stat == stat and (not modifier.source or _is_in_play(match, modifier.source)):
            totals[modifier.uid] = totals.get(modifier.uid, 0) + modifier.amount
    granters = _granters(match.pool, stat)
    sources = state.units()
    if _granted_from_any_zone(match.pool, stat):
        sources += state.uninstalled()
    for source in sources:
        if source.card in granters and source.face_up:
            for grant in granters[source.card]:
                if works_on(grant, source):
                    for uid, amount in given(grant, dry_run_context(match, source), stat):
                        totals[uid] = totals.get(uid, 0) + amount
    return totals


def works_on(effect: StaticModifier | UntimedAbility, card: Unit) -> bool:
    """Whether an effect that waits for no event works with its card, face up, in this place and state."""
    return effect.in_any_zone if card.slot == NO_SLOT else card.enabled or effect.is_global


def given(grant: StaticModifier, fx: Fx, stat: str) -> list[tuple[int, int]]:
    """Uids and amounts."""
    if grant.conditions and not all_hold(grant.conditions, fx):
        return []
    amount = written if isinstance(written := grant.amounts[stat], int) else written.value(fx)
    amounts = [(unit.uid, amount) for unit in grant.to.matches(fx)] if amount else []
    if amounts:
        fx.match.fired.add(grant.key)
    return amounts


def crit(match: WaifurMatch, program: Unit) -> int:
    return max(0, match.cards[program.card].crit + bonuses(match, "crit").get(program.uid, 0))


def pwr(match: WaifurMatch, program: Unit) -> int:
    return max(0, match.cards[program.card].pwr + bonuses(match, "pwr").get(program.uid, 0))


def shield(match: WaifurMatch, waifur: Unit) -> int:
    """Hers and her programs'. A printed SHIELD counts while its card is disabled (ruling 22)."""
    extra, cards = bonuses(match, "shield"), match.cards
    units = [waifur, *match.state.installed_on(waifur.slot)]
    return max(0, sum([cards[unit.card].shield + extra.get(unit.uid, 0) for unit in units if unit.face_up]))


def capacities(match: WaifurMatch) -> list[int]:
    """Each slot's MB."""
    extra, cards = bonuses(match, "mb"), match.cards
    if not extra:
        return [cards[w.card].mb if w.face_up else 0 for w in match.state.waifur]
    return [max(0, cards[w.card].mb + extra.get(w.uid, 0)) if w.face_up else 0 for w in match.state.waifur]


def free_room(match: WaifurMatch) -> list[int]:
    """Each slot's MB that is not in use, which is below zero if her MB has shrunk."""
    room, cards = capacities(match), match.cards
    for program in match.state.programs:
        room[program.slot] -= cards[program.card].mb
    return room


def mastery(match: WaifurMatch, waifur: Waifur) -> list[str]:
    return list(
        dict.fromkeys(icon for card in (*waifur.under, waifur.card) for icon in match.cards[card].mastery)
    )


def cost_for(match: WaifurMatch, waifur: Waifur, card: WaifurCard) -> int:
    if not card.extra_cost:
        return card.cost
    cost, icons = card.cost, match.cards[waifur.card].mastery
    for covered in waifur.under:
        icons += match.cards[covered].mastery
    for icon, amount in card.extra_cost:
        if icon not in icons:
            cost += amount
    return cost


def tag_weight(match: WaifurMatch, program: Unit, tag: str) -> int:
    """Above zero if it has the tag."""
    return (tag in match.cards[program.card].tags) + bonuses(match, tag).get(program.uid, 0)


def tags(match: WaifurMatch, program: Installed) -> list[str]:
    if not program.face_up:
        return []
    held = dict.fromkeys(match.cards[program.card].tags, True)
    for tag in (PRIORITY, HIDDEN):
        held[tag] = tag_weight(match, program, tag) > 0
    had = [tag for tag in held if held[tag]]
    return [tag for tag in had if tag != HIDDEN or PRIORITY not in had]


def exposed_programs(match: WaifurMatch, waifur: Unit) -> list[Installed]:
    """Those that an attack's PDMG may be dealt to (ruling 24)."""
    tagged = [(p, tags(match, p)) for p in match.state.installed_on(waifur.slot) if match.cards[p.card].pp]
    return (
        [program for program, had in tagged if PRIORITY in had]
        or [program for program, had in tagged if HIDDEN not in had]
        or [program for program, _ in tagged]
    )
