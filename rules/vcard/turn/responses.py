"""A Support from the hand to the discard pile, and the Reinforcements that may answer on the way."""

from collections.abc import Iterator

from rules.core.effects.language import EffectContext
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS, Kind, Option
from rules.core.engine.state import Bindings, Frame, Origin
from rules.vcard.deck_rules import most_copies
from rules.vcard.mechanics import board, triggers
from rules.vcard.model.cards import Trigger, Type, VCard
from rules.vcard.model.names import name_of
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import SUPPORTS_A_TURN, VT, Fx, Play, Side, VCardMatch


def allowance(side: Side) -> int:
    turn, cap = side.support_cap
    return cap if turn == side.turns else SUPPORTS_A_TURN


def may_support(match: VCardMatch, seat: int) -> bool:
    state = match.state
    return seat != state.player or state.tally.supports < allowance(state.sides[seat])


def is_frozen(side: Side, card: str) -> bool:
    return card in side.frozen and side.frozen.count(card) >= side.hand.count(card)


def ask_host(match: VCardMatch, seat: int, ally: VCard) -> VT | None:
    options = map(piece_option, board.hosts(match, seat, ally))
    picks = match.ask(seat, f"Attach {ally.name} to which VT?", options)
    return match.state.vt(picks[0].ref) if picks else None


def play(
    match: VCardMatch, seat: int, card: VCard, *, jolt: bool, host: VT | None = None, answers: int = 0
) -> None:
    """Its cost is paid, the opponent may respond, and then it resolves."""
    state = match.state
    if seat == state.player:
        state.tally.supports += 1
        state.tally.ally |= card.type is Type.ALLY
    else:
        state.sides[seat].reinforced_on = state.sides[state.player].turns
    uid = match.new_serial()
    state.plays += (Play(uid, seat, card.id, answers, host.uid if host else 0),)
    bound: Bindings = {triggers.IT: (answers,), triggers.JOLT: ()} if jolt else {triggers.IT: (answers,)}
    fx = EffectContext(match, seat, Origin(seat, card.id, uid, uid), bound)
    if card.type is not Type.ALLY:
        next(iter(card.abilities.values())).pay(fx)
    match.then(window(1 - seat, Trigger.ENEMY_SUPPORT, uid, card.id), _resolve(seat, uid, fx.origin, bound))


def window(seat: int, trigger: Trigger, subject: int, card: str) -> Frame:
    """A chance for `seat` to answer what the opponent did with `card`."""
    return _window(seat, subject, Origin(1 - seat, card), {trigger: ()})


def _works(match: VCardMatch, seat: int, card: str, trigger: Trigger) -> bool:
    ability, trial = match.cards[card].abilities[trigger].ability, triggers.dry_run_context(match, seat, card)
    return not (ability.unmet(trial) or ability.unpayable(trial))


def _answers(match: VCardMatch, seat: int, trigger: Trigger) -> Iterator[Option]:
    side, cards = match.state.sides[seat], match.cards
    for card in sorted({card for card in side.hand if trigger in cards[card].abilities}):
        if not is_frozen(side, card) and _works(match, seat, card, trigger):
            yield Option("respond", card)
    yield PASS


@once_each
def _reinforcements(pool: Pool[VCard]) -> list[VCard]:
    return [card for card in pool.cards.values() if card.type is Type.REINFORCEMENT]


def _unaccounted_for(match: VCardMatch, seat: int) -> list[VCard]:
    """The Reinforcements that the seat could be holding, for all that the opponent can see."""
    side = match.state.sides[seat]
    if len(side.hand) <= len(side.frozen):
        return []
    seen = [*side.discard, *side.frozen, *(ally.printed for ally in side.allies)]
    seen += [played.card for played in match.state.plays if played.seat == seat]
    return [card for card in _reinforcements(match.pool) if seen.count(card.id) < most_copies(card)]


def might_respond(match: VCardMatch, seat: int) -> bool:
    return bool(_unaccounted_for(match, seat))


def _is_asked(match: VCardMatch, seat: int, trigger: Trigger) -> bool:
    habits, hand = match.state.habits[seat], match.state.sides[seat].hand
    if habits.pass_ahead or not may_support(match, seat):
        return False
    if not habits.always_ask:
        return any(trigger in match.cards[card].abilities for card in hand)
    possible = _unaccounted_for(match, seat)
    return any(trigger in card.abilities and _works(match, seat, card.id, trigger) for card in possible)


@rule("vcard.window")
def _window(match: VCardMatch, frame: Frame) -> None:
    state, seat, trigger = match.state, frame.seat, triggers.trigger_in(frame)
    cancelled = trigger is Trigger.ENEMY_SUPPORT and state.play(frame.at) is None
    if cancelled or not _is_asked(match, seat, trigger):
        return
    did = "locked" if trigger is Trigger.ENEMY_LOCK else "played"
    prompt = f"{PLAYER[1 - seat]} {did} {match.cards[frame.origin.card].name}. Respond?"
    (pick,) = match.ask(seat, prompt, _answers(match, seat, trigger), kind=Kind.RESPONSE, secret=True)
    if pick != PASS:
        state.sides[seat].hand.remove(pick.card)
        match.mark_revealed(seat)
        jolt = seat == state.player and state.tally.cards == 0
        state.tally.cards += seat == state.player
        match.say(f"{PLAYER[seat]} responds with {match.cards[pick.card].name}.", LogKind.ACTION)
        play(match, seat, match.cards[pick.card], jolt=jolt, answers=frame.at)
        match.then(frame)  # The same action can be answered again (ruling 20).


@rule("vcard.support.resolve")
def _resolve(match: VCardMatch, frame: Frame) -> None:
    played = match.state.play(frame.at)
    if played is None:
        return
    card = match.cards[played.card]
    if card.type is Type.ALLY:
        _attach_as_ally(match, played, card, match.state.vt(played.host), jolt=triggers.JOLT in frame.bound)
    else:
        fx = EffectContext(match, frame.seat, frame.origin, frame.bound)
        program = next(iter(card.abilities.values()))
        if program.ability.unmet(fx) is None:
            match.then(program.frame(fx))
    match.then(_discard(frame.seat, played.uid))


def _attach_as_ally(match: VCardMatch, played: Play, ally: VCard, host: VT | None, *, jolt: bool) -> None:
    if host and board.can_host(match, host, ally):
        _withdraw(match, played)
        match.then(*triggers.on_play(match, board.attach(match, host, ally.id, played.card), jolt=jolt))


def _withdraw(match: VCardMatch, played: Play) -> None:
    match.state.plays = tuple(other for other in match.state.plays if other is not played)


@rule("vcard.support.discard")
def _discard(match: VCardMatch, frame: Frame) -> None:
    if played := match.state.play(frame.at):
        _withdraw(match, played)
        match.state.sides[played.seat].discard.append(played.card)


def cancel_answered(fx: Fx) -> None:
    match = fx.match
    own = match.state.play(fx.origin.piece)
    if answered := own and match.state.play(own.answers):
        match.say(f"{PLAYER[answered.seat]}'s {match.cards[answered.card].name} is cancelled.")
        match.then(_discard(answered.seat, answered.uid))


def original_of(fx: Fx) -> Play | None:
    """The Support that a copy would be of."""
    match, state = fx.match, fx.match.state
    own = state.play(fx.origin.piece)
    original = own and state.play(own.answers)
    while original and match.cards[original.card].copies:
        original = state.play(original.answers)
    return original


def copy_answered(fx: Fx) -> None:
    """The copy's player chooses afresh and pays any cost again (ruling 21)."""
    match, own, original = fx.match, fx.match.state.play(fx.origin.piece), original_of(fx)
    if own is None or original is None:
        return
    card = match.cards[original.card]
    if card.type is Type.ALLY:
        host = ask_host(match, own.seat, card)
        where = f"on {name_of(match, host)}" if host else "with no VT to attach to"
        match.say(f"It copies {card.name}, {where}.")
        _attach_as_ally(match, own, card, host, jolt=False)
    else:
        match.say(f"It copies {card.name}.")
        copy = EffectContext(match, own.seat, fx.origin._replace(card=card.id), fx.bound)
        triggers.start(copy, next(iter(card.abilities)))
