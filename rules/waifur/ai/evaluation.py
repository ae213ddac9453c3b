"""How good a PROJECT:WAIFUR position is, counted in cards in HAND. It knows no card by name."""

from functools import lru_cache
from math import log
from operator import mul, sub
from typing import NamedTuple

from rules.core.effects import lasting
from rules.core.effects.amounts import Count, UpTo
from rules.core.effects.moving import Send
from rules.core.effects.terms import Step, all_steps
from rules.core.effects.vocabulary import Quantity
from rules.core.engine.questions import PASS, Kind, Option
from rules.waifur.ai.rates import CHARGE, COOLING, SCORE, VALUATION
from rules.waifur.effects.verbs.cards import Discharge
from rules.waifur.effects.verbs.in_play import DealCDMG, Delete
from rules.waifur.mechanics import stats
from rules.waifur.model.cards import REVERSAL, WaifurCard
from rules.waifur.model.state import CENTRE, TEAM, Installed, Phase, WaifurMatch

DEFEAT = 30.0
"""What is at stake with a waifur whose deletion would end the match."""
THREAT_NOW = 0.5
"""How much of the harm that weapons could do counts as done. Below 1, so that attacking always gains."""
FRESH_HP = 10
FULL_HAND = 8
"""More cards than this are seldom used."""


class Features(NamedTuple):
    """Each is the seat's figure less its opponent's, down to `moving`. The defaults are their worths."""

    score: float = SCORE
    no_score: float = 0.0
    team: float = 2.0
    alone: float = 0.0
    levels: float = 5.0
    crossed: float = -3.0
    chargers: float = 2.0
    burn: float = 0.0
    """The CDMG of the waifur's own effects."""
    health: float = 0.0
    harm: float = -1.0
    """Damage, by what is at stake with each waifur."""
    threat: float = -0.3
    """What the enemy's weapons could add to that next turn."""
    programs: float = 1.0
    cache: float = 0.9
    cache_squared: float = 0.05
    hand: float = 1.0
    over_full: float = -0.3
    charge: float = CHARGE
    extra_draws: float = 1.2
    cooldown1: float = COOLING[0]
    cooldown2: float = COOLING[1]
    cooldown3: float = COOLING[2]
    deck_short: float = -1.0
    deck_out: float = -24.0
    life: float = 0.0
    """The least CDMG that would lose the match."""
    log_life: float = 0.0
    pressure: float = 0.0
    """The share of it that the enemy can deal in a turn."""
    cache_late: float = 0.0
    firepower: float = 0.0
    lasting: float = 1.0
    moving: float = 0.0
    upgrades_in_hand: float = 1.0
    reversal_ready: float = 0.0
    damage_in_hand: float = 0.0
    bias: float = 0.0


WORTHS = Features()


class Traits(NamedTuple):
    """What a card's effects amount to."""

    worth: float
    """As an installed program, apart from the stats that it gives to others."""
    damage: int
    """Roughly the CDMG that one use deals, to all its targets together."""
    hits: int
    """On one waifur."""
    upkeep: int
    """The CHARGE that its manual effects take each turn."""
    charges: bool
    caches: bool
    counts_hand: bool


def _usual(amount: int | Count | UpTo) -> int:
    if isinstance(amount, UpTo):
        return _usual(amount.up_to)
    return amount if isinstance(amount, int) else min(amount.most, 5)


def _fills(step: Step, place: str) -> bool:
    return isinstance(step, Send) and step.to.name == place


def _counts_hand(amount: object) -> bool:
    return (
        isinstance(amount, Count) and isinstance(amount.counted, Quantity) and amount.counted.name == "hand"
    )


@lru_cache(maxsize=1024)
def traits(card: WaifurCard) -> Traits:
    triggers = [effect for effects in card.triggers.values() for effect in effects]
    abilities = [effect.program.ability for effect in (*card.manual, *triggers)]
    steps = [step for ability in abilities for step in all_steps(ability.do)]
    burns = [step for step in steps if isinstance(step, DealCDMG)]
    amounts = [each.change.amounts()[key] for key, effects in card.standing.items() for each in effects]
    amounts += [step.cdmg for step in burns]
    burn = sum(_usual(step.cdmg) * (1 if step.to.picks or step.to.definite else TEAM) for step in burns)
    boosts = "crit" in card.standing
    attacks = [manual.attack for manual in card.manual if manual.attack]
    # A program that does nothing is not quite worth its price, and a set prices effects by their power.
    worth = 0.6 * (1 + card.cost)
    worth += sum((1.2 * card.crit + 0.4 * card.pwr) * each.hits * each.targets for each in attacks)
    if any(isinstance(step, Delete) and step.delete.is_bare("this") for step in steps):
        worth = burn
    elif not attacks and (card.manual or card.triggers.keys() - {"install"}):
        worth += 1 + card.cost + 2 * burn * card.infects
    return Traits(
        worth,
        damage=burn + sum(card.crit * each.hits * each.targets for each in attacks) + 2 * boosts,
        hits=sum(attack.hits for attack in attacks),
        upkeep=sum(
            _usual(step.discharge) for each in abilities for step in each.cost if isinstance(step, Discharge)
        ),
        charges=any(_fills(step, "charge") for step in steps),
        caches=any(_fills(step, "cache") for step in steps),
        counts_hand=any(map(_counts_hand, amounts)),
    )


def spare_deck(match: WaifurMatch, seat: int) -> int:
    """The cards that extra draws can take and still leave enough to finish the match on."""
    starters = [match.cards[w.under[0] if w.under else w.card] for w in match.state.team(seat) if w.card]
    return len(match.state.sides[seat].deck) - (16 if any(traits(each).caches for each in starters) else 7)


def next_levels(match: WaifurMatch, seat: int) -> set[tuple[str, int]]:
    """The names and LEVELs of the cards that would UPGRADE the team."""
    tops = [match.cards[waifur.card] for waifur in match.state.team(seat) if waifur.card]
    return {(card.name, card.level + 1) for card in tops}


def is_wasteful(match: WaifurMatch, seat: int, option: Option) -> bool:
    """Skipping a free UPGRADE, unless it would cover an effect that gains CHARGE."""
    if option != PASS or match.state.phase is not Phase.UPDATE or match.questions[seat].kind is not Kind.TURN:
        return False
    return any(
        each.verb == "upgrade" and not traits(match.cards[match.state.waifur_with(each.ref).card]).charges
        for each in match.questions[seat].options
    )


def evaluate(match: WaifurMatch, seat: int) -> float:
    state = match.state
    if state.result:
        return {seat: 1000.0, None: 0.0}.get(state.result.winner, -1000.0)
    if state.phase is Phase.SETUP:
        # The LEADER is in play the longest, so she should be one who earns something every turn.
        leader = state.team(seat)[CENTRE].card
        return float(bool(leader) and traits(match.cards[leader]).charges)
    worth: float = sum(map(mul, WORTHS, features(match, seat)))
    return worth


def features(match: WaifurMatch, seat: int) -> Features:
    state, cards = match.state, match.cards
    firepower = [0.0, 0.0]
    carried = [0.0] * len(state.waifur)
    """By slot: what would go with her, to her owner."""
    hit_damage: tuple[list[float], list[float]] = ([], [])
    crit, granted, room = (VALUATION.bonuses(match, key) for key in ("crit", "shield", "mb"))
    # A threat is of one turn's attacks.
    crit_next = VALUATION.bonuses(match, "crit", most=1) if state.lasting else crit
    shields = [0.0] * len(state.waifur)
    for program in state.programs:
        card = cards[program.card]
        worth = _program(match, program, crit.get(program.uid, 0))
        carried[program.slot] += -worth if card.infects else worth
        if program.face_up:
            shields[program.slot] += card.shield + granted.get(program.uid, 0)
            own, extra = traits(card), crit_next.get(program.uid, 0)
            firepower[program.seat] += own.damage + extra * own.hits
            if program.enabled or program.seat != state.player:
                hit_damage[program.seat].extend([card.crit + extra] * own.hits)
    for waifur in state.waifur:
        if waifur.face_up:
            shields[waifur.slot] += cards[waifur.card].shield + granted.get(waifur.uid, 0)
            carried[waifur.slot] += 0.6 * shields[waifur.slot] + 0.6 * room.get(waifur.uid, 0)
    mine, theirs = (
        _side(match, each, carried, shields, hit_damage[1 - each], firepower[1 - each])
        for each in (seat, 1 - seat)
    )
    due, hand = next_levels(match, seat), [cards[card] for card in state.sides[seat].hand]
    funds = max([len(waifur.charge) for waifur in state.team(seat)])
    return Features._make(
        (
            *map(sub, mine, theirs),
            firepower[seat] - firepower[1 - seat],
            VALUATION.lead(match, seat),
            1 if state.player == seat else -1,
            len({card.id for card in hand if (card.name, card.level) in due}),
            any(REVERSAL in card.tags and card.cost <= funds for card in hand),
            sum([traits(card).damage for card in hand if not card.hp]),
            1,
        )
    )


def _program(match: WaifurMatch, program: Installed, extra_crit: float) -> float:
    card = match.cards[program.card]
    if not card.pp:
        return 0.0
    own = traits(card)
    # Attacking switches off a weapon's own auto effects for the turn, which must not look like a loss.
    for grant in () if program.enabled else card.standing.get("crit", ()):
        if grant.works == "enabled":
            extra_crit += dict(lasting.given(grant, stats.dry_run_context(match, program), "crit")).get(
                program.uid, 0
            )
    return (own.worth + 1.2 * extra_crit * own.hits) * (1 - 0.4 * min(1, program.damage / card.pp))


def _side(
    match: WaifurMatch,
    seat: int,
    carried: list[float],
    shields: list[float],
    hit_damage: list[float],
    firepower: float,
) -> tuple[float, ...]:
    """The figures of `Features` that each side has."""
    state, side, team = match.state, match.state.sides[seat], match.state.active(seat)
    spare, score, deck = spare_deck(match, seat), len(side.score), len(side.deck)
    levels = crossed = chargers = cached = archive = charge = charged = health = 0
    targets = []
    programs = lost = threat = burn = 0.0
    for waifur in team:
        card = match.cards[waifur.card]
        own, hp = traits(card), max(1, stats.toughness(match, waifur))
        levels, chargers, burn = levels + card.level, chargers + own.charges, burn + own.damage
        crossed += sum([match.cards[covered].name != card.name for covered in waifur.under])
        charge, charged = charge + len(waifur.charge), charged + bool(waifur.charge)
        health, programs = health + hp - waifur.damage, programs + carried[waifur.slot]
        targets.append((max(1, hp - waifur.damage + round(2 * shields[waifur.slot])), card.level + 1))
        # CACHE is a dead card, except to a waifur who collects it herself.
        kept = len(waifur.cache) * own.caches
        cached, archive = cached + kept, archive + kept * kept
        worth = 2 + 4 * card.level + 2 * own.charges + kept * (0.9 + 0.05 * kept) + carried[waifur.slot]
        last = len(team) == 1 or not score
        stake = DEFEAT if last else max(worth, 5.0) + SCORE * min(card.level + 1, score)
        harm = _harm(waifur.damage, hp)
        lost += stake * harm
        ahead = waifur.damage + sum([max(0, blow - shields[waifur.slot]) for blow in hit_damage])
        threat = max(threat, stake * (_harm(ahead, hp) - harm))
    life = _life(tuple(sorted(targets)), score)
    moving = seat == state.player
    # A waifur's last CHARGE buys an extra draw, so it should not go on something minor.
    saving = spare > 0 and not (state.phase is Phase.DRAW and moving)
    soon, later, *last_zones = map(len, side.cooldown)
    return (
        score,
        not score,
        len(team),
        len(team) == 1,
        levels,
        crossed,
        chargers,
        burn,
        health,
        lost if moving else lost + THREAT_NOW * threat,
        threat * moving,
        programs,
        cached,
        archive,
        len(side.hand),
        max(0, len(side.hand) - FULL_HAND),
        charge,
        charged * saving,
        soon,
        later,
        sum(last_zones),
        max(0, -spare),
        1 / (1 + deck),
        life,
        log(life + 4),
        min(1.5, (firepower + 3) / life),
        max(0, cached - 6) ** 2,
    )


@lru_cache(maxsize=8192)
def _life(targets: tuple[tuple[int, int], ...], score: int) -> int:
    """Each target is a waifur's HP, and the SCORE that goes with her. One who is deleted can come back."""
    if not targets:
        return FRESH_HP // 2
    return min(
        hp + (_life(targets[:at] + targets[at + 1 :], max(0, score - lost)) if score else 0)
        for at, (hp, lost) in enumerate(targets)
    )


def _harm(damage: float, hp: int) -> float:
    """The share of a waifur that is as good as lost. It steepens, which is what makes attacks focus."""
    share = damage / hp
    return 1.0 if share >= 1 else 0.5 * share + 0.3 * share * share
