"""Which actions may be declared now.

Each check returns the rule that forbids the action, or nothing, so that the options offered and the
answer to "why not?" cannot disagree.
"""

from collections.abc import Iterator

from rules.core.effects import lasting
from rules.core.effects.terms import any_possible
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import NOTHING, Cited
from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.core.engine.state import Held, held_card
from rules.waifur.mechanics import stats, triggers, zones
from rules.waifur.model.abilities import ManualAbility, UntimedAbility
from rules.waifur.model.cards import REMOTE, Type, WaifurCard
from rules.waifur.model.state import NO_SLOT, Action, Fx, Installed, Item, Unit, Waifur, WaifurMatch

TOO_LOW = Cited("A waifur must be of at least its LEVEL to download it.", "level download")
TOO_COSTLY = Cited("The waifur who downloads it must pay its COST from her own CHARGE.", "cost mastery")
NO_ROOM = Cited("No waifur that it could be installed on has the MB for it.", "mb mb-full")
IDLE = Cited("None of its effects could do anything once it was paid for.", "skill-details not-offered")
FORBIDDEN = Cited("A card's effect stops it from being downloaded now.", "card-beats-rule")
OBSTACLES = (TOO_LOW, FORBIDDEN, TOO_COSTLY, NO_ROOM, IDLE)

_RESTRICTIONS = frozenset(
    {
        "cannot:download",
        "cannot:attack",
        "cannot:use_manual",
        "cannot:use_abilities",
        "limit:downloads",
        "limit:attacks",
    }
)


def _may_be_restricted(match: WaifurMatch) -> bool:
    for each in match.state.lasting:
        if each.key in _RESTRICTIONS:
            return True
    return not match.pool.standing_keys.isdisjoint(_RESTRICTIONS)


def count_use(match: WaifurMatch, seat: int, what: str) -> None:
    if f"limit:{what}" in match.pool.watches:
        match.state.spent += (f"{what} {seat}",)


def _is_at_limit(match: WaifurMatch, seat: int, what: str) -> bool:
    return match.state.spent.count(f"{what} {seat}") >= lasting.allowance(match, what, ~seat, 999)


def may_host(match: WaifurMatch, waifur: Waifur, card: str, owner: int) -> bool:
    return not lasting.forbidder(match, "host", waifur.uid, card=Held(card, owner, ""))


def hosts(match: WaifurMatch, downloader: Waifur, card: WaifurCard, room: list[int]) -> list[Waifur]:
    found = _with_room(match, downloader, card, room)
    if lasting.may_apply(match, "cannot:host"):
        return [each for each in found if may_host(match, each, card.id, downloader.seat)]
    return found


def _with_room(match: WaifurMatch, downloader: Waifur, card: WaifurCard, room: list[int]) -> list[Waifur]:
    state = match.state
    if card.infects:
        return [
            enemy for enemy in state.active(1 - downloader.seat) if not card.mb or room[enemy.slot] >= card.mb
        ]
    if state.house.replace_programs:
        room = stats.capacities(match)
    if REMOTE in card.tags:
        return [ally for ally in state.active(downloader.seat) if not card.mb or room[ally.slot] >= card.mb]
    return [downloader] if not card.mb or room[downloader.slot] >= card.mb else []


def _is_idle(match: WaifurMatch, waifur: Waifur, skill: WaifurCard, cost: int) -> bool:
    """It is judged as if it had left the HAND and been paid for, which is then undone."""
    # A SKILL with no manual effect is downloaded for its triggers.
    if not skill.manual or skill.manual[0].is_plain_attack:
        return False
    state, side = match.state, match.state.sides[waifur.seat]
    before = state.programs, side.hand, side.cooldown, waifur.charge
    program = Installed(state.serial + 1, waifur.seat, waifur.slot, skill.id)
    try:
        state.programs, side.hand = [*state.programs, program], side.hand[:]
        if side.hand:
            side.hand.remove(skill.id if skill.id in side.hand else side.hand[0])  # it may be only a guess
        if cost:
            zones.cool(side, waifur.charge[:cost], face_up=False)
            waifur.charge = waifur.charge[cost:]
        for manual in skill.manual:  # noqa: SIM110 - a generator costs more than the test
            if not why_not_use(match, program, manual, publicly=True):
                return False
        return True
    finally:
        state.programs, side.hand, side.cooldown, waifur.charge = before


def why_not_download(
    match: WaifurMatch, waifur: Waifur, card: WaifurCard, room: list[int], discount: int = 0
) -> Cited:
    if card.level > (
        stats.level_to(match, "download", waifur, card)
        if "download_level" in match.pool.watches
        else match.cards[waifur.card].level
    ):
        return TOO_LOW
    if _may_be_restricted(match):
        held = Held(card.id, waifur.seat, "")
        source = lasting.forbidder(match, "download", waifur.uid, ~waifur.seat, card=held)
        if source or _is_at_limit(match, waifur.seat, "downloads"):
            return Cited(FORBIDDEN, FORBIDDEN.entries, source.card)
    if "cannot:be_downloaded" in card.standing and stats.own_changes(
        match, "cannot:be_downloaded", card, waifur
    ):
        return FORBIDDEN
    if (cost := max(0, stats.cost_for(match, waifur, card) - discount)) > len(waifur.charge):
        return TOO_COSTLY
    if "cannot:host" in match.pool.watches:
        room = room or stats.free_room(match)
        if _with_room(match, waifur, card, room) and not hosts(match, waifur, card, room):
            return FORBIDDEN
    if card.type is Type.SKILL:
        return IDLE if _is_idle(match, waifur, card, cost) else NOTHING
    return NOTHING if hosts(match, waifur, card, room) else NO_ROOM


def download_options(match: WaifurMatch, seat: int, tag: str = "") -> Iterator[Option]:
    cards, hand = match.cards, match.state.sides[seat].hand
    if not (programs := _programs(match.pool, tag).intersection(hand)):
        return
    team = match.state.active(seat)
    room: list[int] = []
    any_cost = stats.costs_vary(match)
    any_level = "download_level" in match.pool.watches
    for card in map(cards.__getitem__, sorted(programs)):
        for waifur in team:
            if (any_cost or card.cost <= len(waifur.charge)) and (
                any_level or card.level <= cards[waifur.card].level
            ):
                if card.mb and not room:
                    room = stats.free_room(match)
                if not why_not_download(match, waifur, card, room):
                    yield option("download", card.id)
                    break


@once_each
def _programs(pool: Pool[WaifurCard], tag: str) -> frozenset[str]:
    programs = (card for card in pool.cards.values() if not (card.hp or card.look_up_only))
    return frozenset(card.id for card in programs if not tag or tag in card.tags)


def downloaders(match: WaifurMatch, seat: int, card: WaifurCard) -> Iterator[Waifur]:
    room = stats.free_room(match) if card.mb else []
    for waifur in match.state.active(seat):
        if not why_not_download(match, waifur, card, room):
            yield waifur


def cancel_cost(match: WaifurMatch, waifur: Waifur, card: WaifurCard) -> int:
    cost = (
        stats.printed_cost_for(match, waifur, card)
        if match.state.house.cancel_uses_mastery
        else card.full_cost
    )
    if "cost_to_cancel" in card.standing:
        downloads = (item for item in match.state.queue[::-1] if item.action is Action.DOWNLOAD)
        for item in [each for each in downloads if each.card == card.id and each.seat != waifur.seat][:1]:
            cost += sum(stats.own_changes(match, "cost_to_cancel", card, match.state.waifur[item.slot]))
    return max(0, cost + stats.price_change(match, "cancel_cost", waifur, card))


def can_be_cancelled(match: WaifurMatch, download: Item) -> bool:
    card = Held(download.card, download.seat, "")
    if lasting.forbidder(match, "have_cancelled", download.unit, ~download.seat, card=card):
        return False
    if not lasting.may_apply(match, "cannot:be_cancelled"):
        return True
    own = stats.own_changes(
        match, "cannot:be_cancelled", match.cards[download.card], match.state.waifur[download.slot]
    )
    return not (own or lasting.forbidder(match, "be_cancelled", download.unit, ~download.seat))


def _has_a_cancel(match: WaifurMatch, waifur: Waifur) -> bool:
    state = match.state
    if "cancels" not in match.pool.watches:
        return waifur.cancelled_on != state.turn
    made = max(state.spent.count(f"cancelled {waifur.uid}"), waifur.cancelled_on == state.turn)
    return made < lasting.allowance(match, "cancels", waifur.uid, 1)


def cancel_options(match: WaifurMatch, seat: int) -> Iterator[Option]:
    state = match.state
    for item in state.queue:
        if item.seat == seat or item.action is not Action.DOWNLOAD:
            continue
        if item is not state.queue[-1] and any(other.cancels == item.uid for other in state.queue):
            continue
        card = match.cards[item.card]
        for waifur in state.active(seat) if can_be_cancelled(match, item) else ():
            able = (
                _has_a_cancel(match, waifur) and stats.level_to(match, "cancel", waifur, card) >= card.level
            )
            able = able and cancel_cost(match, waifur, card) <= len(waifur.charge)
            if able and not lasting.forbidder(
                match, "cancel", waifur.uid, ~seat, card=held_card(card.id, item.seat, "")
            ):
                yield Option("cancel", card.id, waifur.uid, item.uid)


def attackable(match: WaifurMatch, attacker: Unit) -> list[Waifur]:
    enemies = match.state.active(1 - attacker.seat)
    if lasting.may_apply(match, "cannot:be_attacked"):
        cause = stats.dry_run_context(match, attacker)
        enemies = [
            each for each in enemies if not lasting.forbidder(match, "be_attacked", each.uid, cause=cause)
        ]
    if "must:be_attacked" in match.pool.watches:
        first = lasting.bonuses(match, "must:be_attacked")
        return [each for each in enemies if first.get(each.uid, 0) > 0] or enemies
    return enemies


def can_attack(match: WaifurMatch, unit: Unit) -> bool:
    """For an ATTACK that an effect makes."""
    state = match.state
    return (
        unit.enabled
        and unit.face_up
        and not any(item.attack and item.unit == unit.uid for item in state.queue)
        and not lasting.forbidder(match, "attack", unit.uid, state.waifur[unit.slot].uid, ~unit.seat)
        and not _is_at_limit(match, unit.seat, "attacks")
    )


def _why_forbidden(match: WaifurMatch, unit: Unit, manual: ManualAbility) -> Cited:
    host = match.state.waifur[unit.slot].uid
    source = lasting.forbidder(match, "use_manual", unit.uid, ~unit.seat) or lasting.forbidder(
        match, "use_abilities", unit.uid
    )
    if manual.attack and not source:
        source = lasting.forbidder(match, "attack", unit.uid, host, ~unit.seat)
    if source:
        return source.stops("it from being used")
    return (
        Cited("You may make no more attacks this turn.", "card-beats-rule")
        if manual.attack and _is_at_limit(match, unit.seat, "attacks")
        else NOTHING
    )


def why_not_use(match: WaifurMatch, unit: Unit, manual: ManualAbility, *, publicly: bool = False) -> Cited:
    """`publicly` goes by what the opponent can see, as anything that decides a pause must."""
    if not unit.enabled:
        return Cited(
            "It is disabled. Every card is enabled when the next turn starts.", "enable attack-disables"
        )
    if manual.use_limit and triggers.is_spent(match, unit.seat, manual):
        if manual.uses > 1:
            return Cited(f"An effect can be done by hand {manual.uses} times a turn.", "by-hand")
        return Cited("It is UNIQUE, and a card of this name has used it this turn.", "unique unique-details")
    queue = match.state.queue
    if queue and manual.attack and any(item.attack and item.unit == unit.uid for item in queue):
        return Cited("Its ATTACK is already on the QUEUE.", "queue")
    if _may_be_restricted(match) and (why := _why_forbidden(match, unit, manual)):
        return why
    if manual.attack and not attackable(match, unit):
        return Cited("No enemy waifur can be attacked.", "attack-targets")
    if manual.is_plain_attack:
        return NOTHING
    ability, trial = manual.program.ability, stats.dry_run_context(match, unit)
    if manual.program.is_spent(trial):
        return Cited(f"It works only once a {ability.once_per}.")
    if ability.unmet(trial):
        return Cited("Its condition is not met.", "reading-effects")
    if ability.unpayable(trial, publicly=publicly):
        return Cited("Its cost cannot be paid.", "declaring")
    return (
        NOTHING
        if any_possible(ability.do, trial)
        else Cited("Its effect has nothing to work on now.", "not-offered")
    )


def uses_of(match: WaifurMatch, unit: Unit, manual: ManualAbility, *, publicly: bool = False) -> list[Option]:
    """An attack on one target is offered once for each, so that declaring it is one press."""
    if why_not_use(match, unit, manual, publicly=publicly):
        return []
    if manual.attack and manual.attack.targets == 1:
        return [option("use", manual.program.name, unit.uid, w.uid) for w in attackable(match, unit)]
    return [option("use", manual.program.name, unit.uid)]


def usable_units(match: WaifurMatch, seat: int) -> list[Unit]:
    cards = match.cards
    return [
        unit
        for unit in match.state.units()
        if unit.seat == seat and unit.face_up and (cards[unit.card].manual or cards[unit.card].untimed)
    ]


def _works_on(effect: UntimedAbility, card: Unit) -> bool:
    """Whether it works with its card, face up, in this place and state."""
    return effect.in_any_zone if card.slot == NO_SLOT else card.enabled or effect.is_global


def applications(match: WaifurMatch, unit: Unit) -> Iterator[Option]:
    """A card's text-only effects that have no timing. Nothing hidden bears on which are offered."""
    for at, effect in enumerate(match.cards[unit.card].untimed):
        if not _works_on(effect, unit) or triggers.is_spent(match, unit.seat, effect):
            continue
        if not effect.program.ability.unmet(stats.dry_run_context(match, unit)):
            yield option("apply", unit.card, unit.uid, at)


@once_each
def with_global_text(pool: Pool[WaifurCard]) -> frozenset[str]:
    return frozenset(
        card.id for card in pool.cards.values() if any(each.in_any_zone for each in card.untimed)
    )


def uninstalled_applications(match: WaifurMatch, seat: int) -> Iterator[Option]:
    """The same for the global effects of downloads and of cards face up in COOLDOWN, once for each card."""
    if wanted := with_global_text(match.pool):
        units = {u.card: u for u in match.state.uninstalled() if u.seat == seat and u.card in wanted}
        for unit in units.values():
            yield from applications(match, unit)


@once_each
def _used_off_field(pool: Pool[WaifurCard]) -> frozenset[str]:
    return frozenset(card.id for card in pool.cards.values() if card.off_field)


def off_field_context(match: WaifurMatch, seat: int, card: str, manual: ManualAbility) -> Fx:
    fx = stats.dry_run_context(match, triggers.stand_in(seat, card))
    if manual.zone == "hand":
        fx.bind(triggers.FROM_HAND, ())
    return fx


def off_field_uses(match: WaifurMatch, seat: int) -> Iterator[Option]:
    """The manual effects of cards in the HAND, and face up in COOLDOWN."""
    wanted, side = _used_off_field(match.pool), match.state.sides[seat]
    if not wanted or lasting.forbidder(match, "use_manual", ~seat):
        return
    held = {
        "hand": {*side.hand},
        "cooldown": {card for zone in side.cooldown for card, face_up in zone if face_up},
    }
    for card in sorted(wanted & (held["hand"] | held["cooldown"])):
        for at, manual in enumerate(match.cards[card].off_field):
            ability, trial = manual.program.ability, off_field_context(match, seat, card, manual)
            spent = triggers.is_spent(match, seat, manual) or manual.program.is_spent(trial)
            able = card in held[manual.zone] and not (
                spent or ability.unmet(trial) or ability.unpayable(trial)
            )
            if able and any_possible(ability.do, trial):
                yield option("use_off_field", card, 0, at)


def manual_named(match: WaifurMatch, unit: Unit, name: str) -> ManualAbility:
    return next(manual for manual in match.cards[unit.card].manual if manual.program.name == name)
