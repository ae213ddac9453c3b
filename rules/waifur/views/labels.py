"""PROJECT:WAIFUR's options in words, and the reasons for the ones that are missing."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.core.effects import lasting
from rules.core.engine.cards import DOES_NOTHING, NO_RULES
from rules.core.engine.events import NOTHING, Cited
from rules.core.engine.machine import Machine
from rules.core.engine.questions import Choice, Kind, Option, Tone
from rules.core.engine.state import shallow_copy
from rules.core.engine.views import Figure, Refusal
from rules.waifur.mechanics import damage, stats
from rules.waifur.model.abilities import AttackSpec
from rules.waifur.model.cards import REVERSAL, WaifurCard
from rules.waifur.model.names import name_of, zone_of
from rules.waifur.model.state import TARGETS, Installed, Phase, Unit, Waifur, WaifurMatch
from rules.waifur.turn import legality, updating

LONGEST_LABEL = 80


def _unit(match: WaifurMatch, uid: int) -> Unit:
    unit = match.state.unit(uid)
    assert unit is not None
    return unit


def _left(match: WaifurMatch, unit: Unit) -> int:
    return stats.toughness(match, unit) - unit.damage


def figures(match: WaifurMatch) -> dict[int, Figure]:
    """HP and PP. A face-down card has none that is public."""
    return {
        unit.uid: Figure(unit.seat, name_of(match, unit), max(0, _left(match, unit)))
        for unit in match.state.units()
        if unit.face_up and stats.toughness(match, unit)
    }


def placed(match: WaifurMatch, unit: Unit) -> str:
    """A program is named with its waifur if a copy is elsewhere, and numbered if a copy is beside it."""
    name = name_of(match, unit)
    copies = [p for p in match.state.programs if p.seat == unit.seat and name_of(match, p) == name]
    beside = [other for other in copies if other.slot == unit.slot]
    where = f" on {name_of(match, match.state.waifur[unit.slot])}" if len(beside) < len(copies) else ""
    return f"{_numbered(match, unit)}{where}"


def _numbered(match: WaifurMatch, unit: Unit) -> str:
    name = name_of(match, unit)
    copies = [p.uid for p in match.state.installed_on(unit.slot) if name_of(match, p) == name]
    return f"{name} #{copies.index(unit.uid) + 1}" if len(copies) > 1 and unit.uid in copies else name


def _summary(card: WaifurCard) -> str:
    """A menu's option has room for few figures beside the text."""
    figures = {"HP": card.hp, "CRIT": card.crit, "PWR": card.pwr, "PP": card.pp, "MB": card.mb}
    listed = " ".join(f"{name} {amount}" for name, amount in figures.items() if amount)
    return f"{listed}. {card.text}" if listed else card.text


def _target(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    unit = _unit(match, pick.ref)
    own, points = unit.seat == seat, f"{_left(match, unit)} {'PP' if isinstance(unit, Installed) else 'HP'}"
    label = f"{'' if own else 'Enemy '}{placed(match, unit)} ({points}{'' if unit.enabled else ', disabled'})"
    detail = match.cards[unit.card].text if unit.face_up else ""
    return Choice(label, detail, "Yours" if own else "Enemy", Tone.OWN if own else Tone.ENEMY, is_target=True)


def _pdmg(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    program = _unit(match, pick.ref)
    left = _left(match, program) - pick.target
    whose = "Your " if program.seat == seat else ""
    outcome = "deletes it" if left <= 0 else f"leaves {left} PP"
    return Choice(f"{whose}{_numbered(match, program)} ({outcome})", tone=Tone.ENEMY, says_result=True)


def _download(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    card = match.cards[pick.card]
    able = list(legality.downloaders(match, seat, card))
    cost = min(stats.cost_for(match, waifur, card) for waifur in able)
    who = f"{name_of(match, able[0])}, " if len(able) == 1 and len(match.state.active(seat)) > 1 else ""
    return Choice(f"Download {card.name} ({who}cost {cost})", _summary(card), "Download")


def _downloader(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    waifur = match.state.waifur_with(pick.ref)
    cost = stats.cost_for(match, waifur, match.cards[pick.card])
    return Choice(f"{name_of(match, waifur)} (pays {cost} of {len(waifur.charge)})")


def _host(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    waifur = match.state.waifur_with(pick.ref)
    label = (
        f"{name_of(match, waifur)} ({_left(match, waifur)} HP, {stats.free_room(match)[waifur.slot]} MB free)"
    )
    return Choice(label) if waifur.seat == seat else Choice(f"Enemy {label}", tone=Tone.ENEMY)


def _damage_words(match: WaifurMatch, attacker: Unit, targets: list[Waifur], attack: AttackSpec) -> str:
    if attack.step.bonus or attack.step.ignoring:
        match = Machine(match.pool, shallow_copy(match.state))
        fx = stats.dry_run_context(match, attacker)
        fx.bind(TARGETS, [target.uid for target in targets])
        attack.step.add_bonuses(fx, attacker)
    each_hit = [(target, *damage.of_a_hit(match, attacker, target, attack.style)) for target in targets]
    hits = lasting.allowance(match, "hits", attacker.uid, attack.hits)
    dealt = [(target, damage.as_taken(match, target, crit) * hits, pwr) for target, crit, pwr in each_hit]
    cdmg = "/".join(str(total) for _, total, _ in dealt)
    pdmg = max((pwr for target, _, pwr in dealt if match.state.installed_on(target.slot)), default=0)
    if any(total >= _left(match, target) for target, total, _ in dealt):
        return f"{cdmg} CDMG, deletes!"
    return f"{cdmg} CDMG" + (f", {pdmg}{f'×{hits}' if hits > 1 else ''} PDMG" if pdmg else "")


def _use(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    unit = _unit(match, pick.ref)
    manual, name = legality.manual_named(match, unit, pick.card), placed(match, unit)
    manuals = match.cards[unit.card].manual
    if manual.attack is None:
        number = f" ({manuals.index(manual) + 1})" if sum(not each.attack for each in manuals) > 1 else ""
        return Choice(f"Use {name}{number}", manual.text, "Use an effect", Tone.ABILITY)
    targets = [match.state.waifur_with(pick.target)] if pick.target else legality.attackable(match, unit)
    many = "all" if manual.attack.targets >= len(targets) else "several"
    whom = name_of(match, targets[0]) if len(targets) == 1 else many
    harm = _damage_words(match, unit, targets, manual.attack)
    styles = [each.attack.style for each in manuals if each.attack]
    if len(styles) > 1:
        style = manual.attack.style
        name += f" ({style if styles.count(style) == 1 else manuals.index(manual) + 1})"
    left = ", ".join(f"{name_of(match, each)} has {_left(match, each)} HP" for each in targets)
    return Choice(
        f"{name} → {whom}: {harm}", f"{left}. {manual.text}", "Attack", Tone.ENEMY, says_result=True
    )


def _use_off_field(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    card = match.cards[pick.card]
    manual, number = card.off_field[pick.target], f" ({pick.target + 1})" * (len(card.off_field) > 1)
    label = f"Use {card.title} from {manual.zone.upper()}{number}"
    return Choice(label, manual.text, "Use an effect", Tone.ABILITY)


def _apply(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    effects = match.cards[pick.card].untimed
    number = f" ({pick.target + 1})" if len(effects) > 1 else ""
    name = (
        placed(match, _unit(match, pick.ref)) if pick.ref else f"{match.cards[pick.card].title}, not in play"
    )
    return Choice(f"Apply {name}{number}", effects[pick.target].text, "Apply by hand", Tone.ABILITY)


def _cancel(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    waifur, card = match.state.waifur_with(pick.ref), match.cards[pick.card]
    payment = (
        f"{name_of(match, waifur)} pays {legality.cancel_cost(match, waifur, card)} of {len(waifur.charge)}"
    )
    return Choice(f"CANCEL {card.name} ({payment})", _summary(card), "CANCEL", Tone.ENEMY, card=card.id)


def _update(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    waifur, card = match.state.waifur_with(pick.ref), match.cards[pick.card]
    if pick.verb == "summon":
        copies = sum(each.card == card.id and not each.face_up for each in match.state.team(seat))
        return Choice(
            f"Summon {card.name}{f' ({zone_of(waifur)})' if copies > 1 else ''}", _summary(card), "Summon"
        )
    if pick.verb == "upgrade":
        return Choice(
            f"Upgrade {name_of(match, waifur)} to LV{card.level}", _summary(card), "Upgrade", Tone.ABILITY
        )
    return Choice(f"Cross-upgrade {name_of(match, waifur)} to {card.title}", _summary(card), "Cross-upgrade")


def _charge(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    waifur, card = match.state.waifur_with(pick.target), match.cards[pick.card]
    return Choice(card.title, _summary(card), f"Charge {name_of(match, waifur)} (has {len(waifur.charge)})")


def _suggested(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    shares = [(picks[0].target, [each.card for each in picks]) for picks in match.suggested_batch(seat)]
    detail = "; ".join(
        f"{name_of(match, match.state.waifur_with(uid))} gets {match.titles(cards)}" for uid, cards in shares
    )
    return Choice("Charge as suggested", detail or "no CHARGE is needed this turn", tone=Tone.SUGGESTED)


def _card(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    card = match.cards[pick.card]
    label = f"Lead with {card.name}" if pick.verb == "leader" else card.title
    return Choice(label, _summary(card), card="" if card.id in match.state.sides[seat].hand else card.id)


def _draw(match: WaifurMatch, seat: int, pick: Option) -> Choice:
    if pick.verb == "draw":
        return Choice(f"Draw with {name_of(match, _unit(match, pick.ref))}")
    return Choice("Draw with both" if pick.ref == 2 else f"Draw with all {pick.ref}", tone=Tone.ABILITY)


_LABELS: dict[str, Callable[[WaifurMatch, int, Option], Choice]] = {
    "unit": _target,
    "pdmg": _pdmg,
    "download": _download,
    "downloader": _downloader,
    "host": _host,
    "use": _use,
    "use_off_field": _use_off_field,
    "apply": _apply,
    "cancel": _cancel,
    "charge": _charge,
    "suggested": _suggested,
    **dict.fromkeys(("summon", "upgrade", "cross"), _update),
    **dict.fromkeys(("card", "leader"), _card),
    **dict.fromkeys(("draw", "draw_with_all"), _draw),
}


def label(match: WaifurMatch, seat: int, option: Option) -> Choice:
    choice = _LABELS[option.verb](match, seat, option)
    return replace(choice, label=choice.label[:LONGEST_LABEL])


def _why_not_download(match: WaifurMatch, seat: int, card: WaifurCard) -> Cited:
    """The reason for the waifur who comes closest to being able to."""
    room = stats.free_room(match)
    reasons = [legality.why_not_download(match, waifur, card, room) for waifur in match.state.active(seat)]
    return max(reasons, key=legality.OBSTACLES.index) if all(reasons) else NOTHING


def _why_not_upgrade(match: WaifurMatch, seat: int, card: WaifurCard) -> Cited:
    if any(option.card == card.id for option in updating.upgrades(match, seat)):
        return NOTHING
    if any(match.cards[waifur.card].level == card.level - 1 for waifur in match.state.active(seat)):
        return Cited("A CROSS-UPGRADE needs another card in your HAND, to send to CACHE.", "cross-upgrade")
    return Cited(f"It goes on a face-up LEVEL{card.level - 1} waifur, and you have none.", "upgrade-steps")


def _why_not_play(match: WaifurMatch, seat: int, card: WaifurCard, kind: Kind) -> Cited:
    if card.look_up_only:
        return DOES_NOTHING if card.is_placeholder else NO_RULES
    if card.hp and card.level == 1:
        return Cited("A spare LEVEL1 waifur is good only for charging.", "spare-starters")
    if card.hp:
        if kind is Kind.TURN and match.state.phase is Phase.UPDATE:
            return _why_not_upgrade(match, seat, card)
        return Cited("Waifur are upgraded in your UPDATE-PHASE, once a turn.", "update-phase")
    if kind is Kind.RESPONSE and REVERSAL not in card.tags:
        return Cited("Only a program with [REVERSAL] can be downloaded in response.", "reversal responding")
    if kind is Kind.TURN and match.state.phase is not Phase.ACTION:
        return Cited("Programs are downloaded in your ACTION-PHASE.", "action-phase")
    return _why_not_download(match, seat, card)


def refusals(match: WaifurMatch, seat: int) -> Iterator[Refusal]:
    question = match.questions.get(seat)
    if question is None or question.kind not in (Kind.TURN, Kind.RESPONSE):
        return
    for card in map(match.cards.__getitem__, sorted(set(match.state.sides[seat].hand))):
        if why := _why_not_play(match, seat, card, question.kind):
            yield Refusal(card.title, why, card.id)
    if question.kind is Kind.TURN and match.state.phase is Phase.ACTION:
        for unit in legality.usable_units(match, seat):
            reasons = [legality.why_not_use(match, unit, manual) for manual in match.cards[unit.card].manual]
            for why in filter(None, dict.fromkeys(reasons)):
                yield Refusal(f"Using {placed(match, unit)}", why, unit.card)
