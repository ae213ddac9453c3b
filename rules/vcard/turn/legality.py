"""Whether a card may be played or locked now. Each check returns the rule that forbids it, or nothing,
so the options offered and the answer to "why not?" cannot disagree."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from rules.core.effects import lasting
from rules.core.effects.abilities import Program
from rules.core.effects.terms import Condition, Step, any_possible
from rules.core.engine.cards import DOES_NOTHING, NO_RULES
from rules.core.engine.events import NOTHING, Cited
from rules.core.engine.options import option
from rules.core.engine.questions import Option
from rules.core.engine.state import Held
from rules.core.text.voice import Voice
from rules.core.text.wording import counted, one
from rules.vcard.mechanics import board
from rules.vcard.mechanics.triggers import dry_run_context, lock_of
from rules.vcard.model.cards import ACTION, BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.model.state import VT, Fx, Piece, VCardMatch
from rules.vcard.model.traits import RESTRICTIONS, traits_of
from rules.vcard.turn import responses

T = TypeVar("T")
Why = Cited | Callable[[], Cited]
"""A reason, or a function that builds it, since listing options only needs to know that there is one."""

_LOCK, _SNAP = Trigger.LOCK, Trigger.SNAP  # looking a member up is slow before Python 3.12
_NO_FITTING_HOST = Cited("It needs a VT of yours that it can be attached to.", "ally-hosts")
_NO_SPOT = Cited("Your Active spot and all four Backstage spots are taken.", "board no-replacing")
_HAS_EVOLVED = Cited("Each VT evolves once a turn.", "evolve-once")
_ONE_MASCOT = Cited("You may play one Mascot a turn.", "mascot")
_ONLY_IN_RESPONSE = Cited(
    "A Reinforcement is played only in response. You will be asked when it fits.", "reinforcement"
)
_LOCKED = Cited("It is locked, and cards unlock after combat.", "lock unlock")
_NOTHING_TO_DO = Cited("Its effect has nothing to work on now.", "lock-not-offered")


def worded(why: Why) -> Cited:
    return why if isinstance(why, Cited) else why()


def evolvable(match: VCardMatch, seat: int, card: VCard) -> list[VT]:
    state = match.state
    return [
        vt
        for vt in state.sides[seat].spots
        if vt
        and board.can_evolve(state, vt, card)
        and not _has_evolved(match, vt)
        and not _kept_from_evolving(match, vt)
    ]


def _has_evolved(match: VCardMatch, vt: VT) -> bool:
    return vt.evolved_on == match.state.turn and not lasting.is_ignored(match, "evolution_limit", vt.uid)


def _kept_from_evolving(match: VCardMatch, vt: VT) -> Cited:
    return lasting.forbidder(match, "evolve", vt.uid, ~vt.seat)


def may_be_restricted(match: VCardMatch) -> bool:
    """False if no effect keeps cards from being played or locked, but for single cards in hand."""
    for each in match.state.lasting:
        if each.key in RESTRICTIONS and not each.card:
            return True
    return traits_of(match.pool).restricts


def playable(match: VCardMatch, seat: int, *, restricted: bool) -> list[Option]:
    """The cards in hand that `why_not_play` allows."""
    state, cards, allowed = match.state, match.cards, []
    barred = [each.card for each in state.lasting] if state.lasting else ()
    may_support = responses.may_support(match, seat)
    for name in sorted(set(state.sides[seat].hand)):
        card = cards[name]
        check = why_not_play if restricted or name in barred else _CHECKS[card.type]
        if (may_support or not card.is_support) and not check(match, seat, card):
            allowed.append(option("play", name))
    return allowed


def why_not_play(match: VCardMatch, seat: int, card: VCard) -> Why:
    return (
        responses.why_forbidden(match, seat, card)
        or why_no_place(match, seat, card)
        or _why_not_paid(match, seat, card)
    )


def why_no_place(match: VCardMatch, seat: int, card: VCard) -> Why:
    """What the rules of its type have against it."""
    if card.is_support and card.type is not Type.REINFORCEMENT and not responses.may_support(match, seat):
        most = counted(responses.allowance(match, seat), "Support")
        return Cited(f"You may play only {most} this turn.", "support-limit")
    return _CHECKS[card.type](match, seat, card)


def _set_aside(match: VCardMatch, seat: int, card: VCard, check: Callable[[Fx], T]) -> T:
    """Runs the check with the card out of the hand, as it will be by the time that its cost is paid."""
    hand = match.state.sides[seat].hand
    position = hand.index(card.id)
    del hand[position]
    try:
        return check(dry_run_context(match, seat, card.id))
    finally:
        hand.insert(position, card.id)


def _why_not_paid(match: VCardMatch, seat: int, card: VCard) -> Why:
    if card.play_cost is None:
        return NOTHING
    cost = _set_aside(match, seat, card, card.play_cost.ability.unpayable)
    return _unpaid(cost, card.voice) if cost else NOTHING


def _why_not_vt(match: VCardMatch, seat: int, card: VCard) -> Why:
    state = match.state
    spots = state.sides[seat].spots
    if card.level == BASIC_LEVEL:
        return _NO_SPOT if all(spots) else NOTHING
    why, line, any_line = NOTHING, card.line, state.house.evolve_any_line
    for vt in spots:
        if vt and (vt.card == line or any_line) and board.can_evolve(state, vt, card):
            if _has_evolved(match, vt):
                why = _HAS_EVOLVED
            elif source := _kept_from_evolving(match, vt):
                why = source.stops("that VT from evolving")
            else:
                return NOTHING
    return why or _no_lower_level(card.level, card.line_name, any_line)


@lru_cache(maxsize=1024)
def _no_lower_level(level: int, line_name: str, any_line: bool) -> Cited:
    line = "" if any_line else f" of the {line_name} line"
    words = f"It is played only as an evolution, and you have no PL{level - 1}{line} in play."
    return Cited(words, "evolve-only evolve-same-line")


def _why_not_mascot(match: VCardMatch, seat: int, card: VCard) -> Why:
    most = lasting.allowance(match, "mascots", ~seat, 1)
    if match.state.tally.mascots < most:
        return NOTHING
    return _ONE_MASCOT if most == 1 else Cited(f"You may play {counted(most, 'Mascot')} this turn.", "mascot")


def _why_not_reinforcement(match: VCardMatch, seat: int, card: VCard) -> Why:
    return _ONLY_IN_RESPONSE


@lru_cache(maxsize=64)
def _no_host(element: str) -> Cited:
    host = one(f"{element.title()} VT".strip())
    return Cited(f"It needs {host} of yours that is not Submerged.", "ally-hosts submerge")


def _why_not_ally(match: VCardMatch, seat: int, card: VCard) -> Why:
    for vt in match.state.sides[seat].spots:
        if vt and board.can_host(match, vt, card):
            return NOTHING
    return _NO_FITTING_HOST if card.attach_to else _no_host(card.host_element)


def _why_not_boost(match: VCardMatch, seat: int, card: VCard) -> Why:
    ability = card.abilities[_SNAP].ability
    if not ability.cost:
        return NOTHING
    cost = _set_aside(match, seat, card, ability.unpayable)
    return _unpaid(cost, card.voice) if cost else NOTHING


def _why_not_other(match: VCardMatch, seat: int, card: VCard) -> Why:
    if card.rules is None:
        return DOES_NOTHING if card.is_placeholder else NO_RULES
    if card.attaches and not board.hosts(match, seat, card):
        return _NO_FITTING_HOST
    if not card.attaches and board.is_full(match, seat, card):
        return Cited(f"There is no room for another {card.type_line}.")
    return _why_not_mascot(match, seat, card) if card.rules.counts_as is Type.MASCOT else NOTHING


_CHECKS: dict[Type, Callable[[VCardMatch, int, VCard], Why]] = {
    Type.VT: _why_not_vt,
    Type.MASCOT: _why_not_mascot,
    Type.ALLY: _why_not_ally,
    Type.BOOST: _why_not_boost,
    Type.REINFORCEMENT: _why_not_reinforcement,
    Type.OTHER: _why_not_other,
}


def _unmet(condition: Condition, voice: Voice) -> Why:
    return lambda: Cited(f"It works only if {condition.words(voice)}.")


def _unpaid(cost: Step, voice: Voice) -> Why:
    return lambda: Cited(f"You cannot pay its cost: {cost.words(voice.paying())}.")


def _lock_forbidder(match: VCardMatch, piece: Piece) -> Cited:
    return (
        lasting.forbidder(match, "use_lock", piece.uid)
        or lasting.forbidder(match, "use_abilities", piece.uid)
        or lasting.forbidder(match, "lock", ~piece.seat, card=Held(piece.top, piece.seat, ""))
    )


def why_not_lock(match: VCardMatch, piece: Piece, *, restricted: bool = True) -> Why:
    """For a piece that has a Lock ability."""
    if piece.locked:
        return _LOCKED
    card = lock_of(match, piece)
    trial = dry_run_context(match, piece.seat, card.id, piece.uid)
    if restricted and (source := _lock_forbidder(match, piece)):
        return source.stops("it from being locked")
    return _why_not_use(card.abilities[_LOCK], card, trial)


def why_not_act(match: VCardMatch, seat: int, uid: int, card: VCard) -> Why:
    if source := lasting.forbidder(match, "use_abilities", uid):
        return source.stops("it from being used")
    check = partial(_why_not_use, card.abilities[ACTION], card)
    if card.action_in == "hand":
        return _set_aside(match, seat, card, check)
    return check(dry_run_context(match, seat, card.id, uid))


def _why_not_use(program: Program, card: VCard, trial: Fx) -> Why:
    ability = program.ability
    if ability.once_per and program.is_spent(trial):
        return Cited(f"It works only once a {ability.once_per}.")
    for condition in ability.conditions:
        if not condition.holds(trial):
            return _unmet(condition, card.voice)
    if ability.cost and (cost := ability.unpayable(trial)):
        return _unpaid(cost, card.voice)
    return NOTHING if any_possible(ability.do, trial) else _NOTHING_TO_DO
