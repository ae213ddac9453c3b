"""PROJECT:WAIFUR's options in words, and the reasons for the ones that are missing."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.core.engine.questions import Choice, Kind, Option, Tone
from rules.core.engine.views import Refusal
from rules.waifur.effects.verbs.attack import damage_of
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import REVERSAL, WaifurCard
from rules.waifur.model.names import name_of, zone_of
from rules.waifur.model.state import Battle, Installed, Phase, Unit, Waifur
from rules.waifur.turn import legality, updating

LONGEST_LABEL = 80


def _unit(game: Battle, uid: int) -> Unit:
    unit = game.state.unit(uid)
    assert unit is not None
    return unit


def _left(game: Battle, unit: Unit) -> int:
    card = game.cards[unit.card]
    return (card.hp or card.pp) - unit.damage


def _placed(game: Battle, unit: Unit) -> str:
    """A program is named with its waifur if it has a twin elsewhere, and numbered if it has one beside it."""
    name = name_of(game, unit)
    twins = [p for p in game.state.programs if p.seat == unit.seat and name_of(game, p) == name]
    beside = [twin for twin in twins if twin.slot == unit.slot]
    where = f" on {name_of(game, game.state.waifur[unit.slot])}" if len(beside) < len(twins) else ""
    return f"{_numbered(game, unit)}{where}"


def _numbered(game: Battle, unit: Unit) -> str:
    name = name_of(game, unit)
    twins = [p.uid for p in game.state.installed_on(unit.slot) if name_of(game, p) == name]
    return f"{name} #{twins.index(unit.uid) + 1}" if len(twins) > 1 and unit.uid in twins else name


def _summary(card: WaifurCard) -> str:
    return f"{card.type_line}. {card.text}"


def _target(game: Battle, seat: int, pick: Option) -> Choice:
    unit = _unit(game, pick.ref)
    own, points = unit.seat == seat, f"{_left(game, unit)} {'PP' if isinstance(unit, Installed) else 'HP'}"
    label = f"{'' if own else 'Enemy '}{_placed(game, unit)} ({points}{'' if unit.enabled else ', disabled'})"
    detail = game.cards[unit.card].text if unit.face_up else ""
    return Choice(label, detail, "Yours" if own else "Enemy", Tone.OWN if own else Tone.ENEMY)


def _pdmg(game: Battle, seat: int, pick: Option) -> Choice:
    program = _unit(game, pick.ref)
    left = _left(game, program) - pick.target
    whose = "Your " if program.seat == seat else ""
    outcome = "deletes it" if left <= 0 else f"leaves {left} PP"
    return Choice(f"{whose}{_numbered(game, program)} ({outcome})", tone=Tone.ENEMY)


def _download(game: Battle, seat: int, pick: Option) -> Choice:
    card = game.cards[pick.card]
    able = list(legality.downloaders(game, seat, card))
    cost = min(stats.cost_for(game, waifur, card) for waifur in able)
    who = f"{name_of(game, able[0])}, " if len(able) == 1 and len(game.state.active(seat)) > 1 else ""
    return Choice(f"Download {card.name} ({who}cost {cost})", _summary(card), "Download")


def _downloader(game: Battle, seat: int, pick: Option) -> Choice:
    waifur = game.state.waifur_with(pick.ref)
    cost = stats.cost_for(game, waifur, game.cards[pick.card])
    return Choice(f"{name_of(game, waifur)} (pays {cost} of {len(waifur.charge)})")


def _host(game: Battle, seat: int, pick: Option) -> Choice:
    waifur = game.state.waifur_with(pick.ref)
    label = (
        f"{name_of(game, waifur)} ({_left(game, waifur)} HP, {stats.free_room(game)[waifur.slot]} MB free)"
    )
    return Choice(label) if waifur.seat == seat else Choice(f"Enemy {label}", tone=Tone.ENEMY)


def _damage_words(game: Battle, attacker: Unit, targets: list[Waifur], hits: int) -> str:
    dealt = [(target, damage_of(game, attacker, target)) for target in targets]
    cdmg = "/".join(str(damage[0] * hits) for _, damage in dealt)
    pdmg = max((damage[1] for target, damage in dealt if game.state.installed_on(target.slot)), default=0)
    if any(damage[0] * hits >= _left(game, target) for target, damage in dealt):
        return f"{cdmg} CDMG, deletes!"
    return f"{cdmg} CDMG" + (f", {pdmg}{f'×{hits}' if hits > 1 else ''} PDMG" if pdmg else "")


def _use(game: Battle, seat: int, pick: Option) -> Choice:
    unit = _unit(game, pick.ref)
    manual, name = legality.manual_named(game, unit, pick.card), _placed(game, unit)
    if manual.attack is None:
        manuals = game.cards[unit.card].manual
        number = f" ({manuals.index(manual) + 1})" if sum(not each.attack for each in manuals) > 1 else ""
        return Choice(f"Use {name}{number}", manual.text, "Use an effect", Tone.ABILITY)
    targets = [game.state.waifur_with(pick.target)] if pick.target else game.state.active(1 - seat)
    many = "all" if manual.attack.targets >= len(targets) else "several"
    whom = name_of(game, targets[0]) if len(targets) == 1 else many
    damage = _damage_words(game, unit, targets, manual.attack.hits)
    return Choice(f"{name} → {whom}: {damage}", manual.text, "Attack", Tone.ENEMY)


def _apply(game: Battle, seat: int, pick: Option) -> Choice:
    powers = game.cards[pick.card].untimed
    number = f" ({pick.target + 1})" if len(powers) > 1 else ""
    name = _placed(game, _unit(game, pick.ref)) if pick.ref else f"{game.cards[pick.card].title}, not in play"
    return Choice(f"Apply {name}{number}", powers[pick.target].text, "Apply by hand", Tone.ABILITY)


def _cancel(game: Battle, seat: int, pick: Option) -> Choice:
    waifur, card = game.state.waifur_with(pick.ref), game.cards[pick.card]
    payment = (
        f"{name_of(game, waifur)} pays {legality.cancel_cost(game, waifur, card)} of {len(waifur.charge)}"
    )
    return Choice(f"CANCEL {card.name} ({payment})", _summary(card), "CANCEL", Tone.ENEMY, card=card.id)


def _update(game: Battle, seat: int, pick: Option) -> Choice:
    waifur, card = game.state.waifur_with(pick.ref), game.cards[pick.card]
    if pick.verb == "summon":
        twins = sum(each.card == card.id and not each.face_up for each in game.state.team(seat))
        return Choice(
            f"Summon {card.name}{f' ({zone_of(waifur)})' if twins > 1 else ''}", _summary(card), "Summon"
        )
    if pick.verb == "upgrade":
        return Choice(
            f"Upgrade {name_of(game, waifur)} to LV{card.level}", _summary(card), "Upgrade", Tone.ABILITY
        )
    return Choice(f"Cross-upgrade {name_of(game, waifur)} to {card.title}", _summary(card), "Cross-upgrade")


def _charge(game: Battle, seat: int, pick: Option) -> Choice:
    waifur, card = game.state.waifur_with(pick.target), game.cards[pick.card]
    return Choice(card.title, card.type_line, f"Charge {name_of(game, waifur)} (has {len(waifur.charge)})")


def _suggested(game: Battle, seat: int, pick: Option) -> Choice:
    detail = "; ".join(
        f"{name_of(game, game.state.waifur_with(picks[0].target))} gets {game.titles(p.card for p in picks)}"
        for picks in game.suggested_batch(seat)
    )
    return Choice("Charge as suggested", detail or "no CHARGE is needed this turn", tone=Tone.SUGGESTED)


def _card(game: Battle, seat: int, pick: Option) -> Choice:
    card = game.cards[pick.card]
    label = f"Lead with {card.name}" if pick.verb == "leader" else card.title
    return Choice(label, _summary(card), card="" if card.id in game.state.sides[seat].hand else card.id)


def _draw(game: Battle, seat: int, pick: Option) -> Choice:
    if pick.verb == "draw":
        return Choice(f"Draw with {name_of(game, _unit(game, pick.ref))}")
    return Choice("Draw with both" if pick.ref == 2 else f"Draw with all {pick.ref}", tone=Tone.ABILITY)


_LABELS: dict[str, Callable[[Battle, int, Option], Choice]] = {
    "unit": _target,
    "pdmg": _pdmg,
    "download": _download,
    "downloader": _downloader,
    "host": _host,
    "use": _use,
    "apply": _apply,
    "cancel": _cancel,
    "charge": _charge,
    "suggested": _suggested,
    **dict.fromkeys(("summon", "upgrade", "cross"), _update),
    **dict.fromkeys(("card", "leader"), _card),
    **dict.fromkeys(("draw", "draw_with_all"), _draw),
}


def label(game: Battle, seat: int, option: Option) -> Choice:
    choice = _LABELS[option.verb](game, seat, option)
    return replace(choice, label=choice.label[:LONGEST_LABEL])


def _why_not_download(game: Battle, seat: int, card: WaifurCard) -> str:
    """The obstacle of the waifur who comes nearest."""
    room = stats.free_room(game)
    reasons = [legality.why_not_download(game, waifur, card, room) for waifur in game.state.active(seat)]
    return max(reasons, key=legality.OBSTACLES.index) if all(reasons) else ""


def _why_not_upgrade(game: Battle, seat: int, card: WaifurCard) -> str:
    if any(option.card == card.id for option in updating.upgrades(game, seat)):
        return ""
    if any(game.cards[waifur.card].level == card.level - 1 for waifur in game.state.active(seat)):
        return "A CROSS-UPGRADE needs another card in your HAND, to send to CACHE."
    return f"It goes on a face-up LEVEL{card.level - 1} waifur, and you have none."


def _why_not_play(game: Battle, seat: int, card: WaifurCard, kind: Kind) -> str:
    if card.hp and card.level == 1:
        return "A spare LEVEL1 waifur is good only for charging."
    if card.hp:
        if kind is Kind.TURN and game.state.phase is Phase.UPDATE:
            return _why_not_upgrade(game, seat, card)
        return "Waifur are upgraded in your UPDATE-PHASE, once a turn."
    if kind is Kind.RESPONSE and REVERSAL not in card.tags:
        return "Only a program with [REVERSAL] can be downloaded in response."
    if kind is Kind.TURN and game.state.phase is not Phase.ACTION:
        return "Programs are downloaded in your ACTION-PHASE."
    return _why_not_download(game, seat, card)


def refusals(game: Battle, seat: int) -> Iterator[Refusal]:
    question = game.questions.get(seat)
    if question is None or question.kind not in (Kind.TURN, Kind.RESPONSE):
        return
    for card in map(game.cards.__getitem__, sorted(set(game.state.sides[seat].hand))):
        if why := _why_not_play(game, seat, card, question.kind):
            yield Refusal(card.title, why)
    if question.kind is Kind.TURN and game.state.phase is Phase.ACTION:
        for unit in legality.usable_units(game, seat):
            reasons = [legality.why_not_use(game, unit, manual) for manual in game.cards[unit.card].manual]
            yield from (Refusal(f"Using {_placed(game, unit)}", why) for why in dict.fromkeys(reasons) if why)
