"""A card's numbers and tags as they stand, with every lasting change and standing effect."""

from collections.abc import Sequence

from rules.core.effects import lasting
from rules.core.effects.lasting import bonuses, may_apply
from rules.core.effects.terms import EffectContext, all_hold
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.state import Held, Origin
from rules.waifur.model.cards import HIDDEN, PRIORITY, WaifurCard
from rules.waifur.model.state import AT_HOME, Fx, Installed, Unit, Waifur, WaifurMatch


def dry_run_context(match: WaifurMatch, unit: Unit) -> Fx:
    """For checking what a card's effect would do. It does not change the state."""
    return lasting.context_for(match, unit.card, unit)


@once_each
def depend_on_zones(pool: Pool[WaifurCard]) -> bool:
    """Whether merely drawing or paying could leave a waifur short of MB, or a card of HP or PP."""
    effects = [
        (each, key)
        for standing in pool.standing
        for key in ("mb", "size", "hp", "pp")
        for each in standing.get(key, ())
    ]
    return any(
        each.conditions
        or each.works in lasting.OUT_OF_PLAY
        or not isinstance(each.change.amounts()[key], int)
        or getattr(each.change.target, "tests", ())
        for each, key in effects
    )


def _changed(match: WaifurMatch, stat: str, unit: Unit, printed: int) -> int:
    return max(0, printed + bonuses(match, stat).get(unit.uid, 0))


def crit(match: WaifurMatch, program: Unit) -> int:
    return _changed(match, "crit", program, match.cards[program.card].crit)


def pwr(match: WaifurMatch, program: Unit) -> int:
    return _changed(match, "pwr", program, match.cards[program.card].pwr)


def toughness(match: WaifurMatch, unit: Unit) -> int:
    """A waifur's HP or a program's PP, before damage. A SKILL has none, whatever it is given."""
    card = match.cards[unit.card]
    stat, printed = ("hp", card.hp) if card.hp else ("pp", card.pp)
    return _changed(match, stat, unit, printed) if printed and may_apply(match, stat) else printed


def size(match: WaifurMatch, program: Unit) -> int:
    """The MB that it takes up."""
    printed = match.cards[program.card].mb
    return _changed(match, "size", program, printed) if may_apply(match, "size") else printed


def shield(match: WaifurMatch, waifur: Unit, style: str = "") -> int:
    """Hers and her programs'. A printed SHIELD counts while its card is disabled (ruling 22)."""
    extra, cards = bonuses(match, "shield"), match.cards
    units = [waifur, *match.state.installed_on(waifur.slot)]
    if style and may_apply(match, key := f"{style}_shield"):
        for uid, amount in bonuses(match, key).items():
            extra[uid] = extra.get(uid, 0) + amount
    return max(0, sum([cards[unit.card].shield + extra.get(unit.uid, 0) for unit in units if unit.face_up]))


def capacities(match: WaifurMatch) -> list[int]:
    """Each slot's MB."""
    extra, cards = bonuses(match, "mb"), match.cards
    if not extra:
        return [cards[w.card].mb if w.face_up else 0 for w in match.state.waifur]
    return [max(0, cards[w.card].mb + extra.get(w.uid, 0)) if w.face_up else 0 for w in match.state.waifur]


def free_room(match: WaifurMatch) -> list[int]:
    """Each slot's MB that is not in use, which is below zero if her MB has shrunk."""
    room, cards, resized = capacities(match), match.cards, may_apply(match, "size")
    for program in match.state.programs:
        room[program.slot] -= size(match, program) if resized else cards[program.card].mb
    return room


def mastery(match: WaifurMatch, waifur: Waifur) -> Sequence[str]:
    icons = match.cards[waifur.card].mastery
    for covered in waifur.under[::-1]:
        icons = match.cards[covered].mastery + icons
    return lasting.traits(
        match, "mastery", waifur.uid, tuple(dict.fromkeys(icons)) if waifur.under else icons
    )


def own_changes(match: WaifurMatch, key: str, card: WaifurCard, waifur: Waifur) -> list[int]:
    """The amounts of a card's standing effects on itself, before it is on the field."""
    fx = EffectContext(match, waifur.seat, Origin(waifur.seat, card.id), AT_HOME[waifur.slot])
    effects = (each for each in card.standing.get(key, ()) if each.change.target.given == {"card": "this"})
    return [each.change.amount_of(key, fx) or 0 for each in effects if all_hold(each.conditions, fx)]


def price_change(match: WaifurMatch, stat: str, waifur: Waifur, card: WaifurCard) -> int:
    """What is added to a stat that is about downloading or cancelling the card."""
    if not may_apply(match, stat):
        return 0
    changes = lasting.applying(match, stat, waifur.uid, ~waifur.seat, card=Held(card.id, waifur.seat, ""))
    return sum([each.amount for each in changes])


def level_to(match: WaifurMatch, action: str, waifur: Waifur, card: WaifurCard) -> int:
    """The LEVEL that she counts as, to "download" or "cancel" the card."""
    return match.cards[waifur.card].level + price_change(match, f"{action}_level", waifur, card)


def costs_vary(match: WaifurMatch) -> bool:
    keys = match.pool.standing_keys
    return "cost" in keys or may_apply(match, "download_cost") or may_apply(match, "ignore:extra_cost")


def printed_cost_for(match: WaifurMatch, waifur: Waifur, card: WaifurCard) -> int:
    if not card.extra_cost:
        return card.cost
    cost, icons = card.cost, mastery(match, waifur)
    for icon, amount in card.extra_cost:
        if icon not in icons:
            cost += amount
    return cost


def cost_for(match: WaifurMatch, waifur: Waifur, card: WaifurCard) -> int:
    cost = printed_cost_for(match, waifur, card)
    if not costs_vary(match):
        return cost
    if lasting.applying(
        match, "ignore:extra_cost", waifur.uid, ~waifur.seat, card=Held(card.id, waifur.seat, "")
    ):
        cost = card.cost
    return max(
        0,
        cost
        + sum(own_changes(match, "cost", card, waifur))
        + price_change(match, "download_cost", waifur, card),
    )


def all_tags(match: WaifurMatch, program: Unit) -> Sequence[str]:
    return lasting.traits(match, "tag", program.uid, match.cards[program.top].tags)


def tags(match: WaifurMatch, program: Installed) -> list[str]:
    """Those that count: none while it is face down, and not HIDDEN beside PRIORITY."""
    had = all_tags(match, program) if program.face_up else ()
    return [tag for tag in had if tag != HIDDEN or PRIORITY not in had]


def ignores(match: WaifurMatch, attacker: Unit, obstacle: str) -> bool:
    if not may_apply(match, "ignore:" + obstacle):
        return False
    return lasting.is_ignored(
        match, obstacle, attacker.uid, match.state.waifur[attacker.slot].uid, ~attacker.seat
    )


def exposed_programs(match: WaifurMatch, attacker: Unit, waifur: Unit) -> list[Installed]:
    """Those that an attack's PDMG may be dealt to (ruling 24)."""
    tagged = [(p, tags(match, p)) for p in match.state.installed_on(waifur.slot) if match.cards[p.card].pp]
    first = [program for program, had in tagged if PRIORITY in had]
    if first and not ignores(match, attacker, PRIORITY):
        return first
    open_to_it = [program for program, had in tagged if HIDDEN not in had or ignores(match, attacker, HIDDEN)]
    return open_to_it or [program for program, _ in tagged]
