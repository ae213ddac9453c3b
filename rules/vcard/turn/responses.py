"""A Support from the hand to the discard pile, and the Reinforcements that may answer on the way."""

from collections.abc import Iterator
from typing import cast

from rules.core.effects import lasting
from rules.core.effects.durations import moment_words
from rules.core.effects.terms import EffectContext, all_hold, all_of
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import NOTHING, PLAYER, Cited, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS, Kind, Option
from rules.core.engine.state import Bindings, Frame, GameEvent, Origin, held_card
from rules.core.match import AnyMatch
from rules.core.text.voice import IT
from rules.core.text.wording import counted, third_person
from rules.vcard.deck_rules import most_copies
from rules.vcard.mechanics import board, triggers, zones
from rules.vcard.model.cards import Trigger, Type, VCard
from rules.vcard.model.names import name_of, owned_name
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import SUPPORTS_A_TURN, VT, Fx, Play, VCardMatch

_RESPONSE = Kind.RESPONSE  # looking a member up is slow before Python 3.12


def allowance(match: VCardMatch, seat: int) -> int:
    return lasting.allowance(match, "supports", ~seat, SUPPORTS_A_TURN)


def may_support(match: VCardMatch, seat: int) -> bool:
    state = match.state
    return state.tally.supports < allowance(match, seat) or not state.is_turn_of(seat)


def _may_be_played(match: VCardMatch, seat: int, card: VCard) -> bool:
    first = match.state.tally.cards == 0
    trial = EffectContext(match, seat, Origin(seat, card.id), {triggers.JOLT: ()} if first else {})
    return all_hold(card.play_if, trial)


def _why_not_any_copy(match: VCardMatch, seat: int, card: VCard) -> Cited:
    state = match.state
    if source := lasting.forbidder(match, "play", ~seat, card=held_card(card.id, seat, "")):
        return source.stops("you from playing it")
    if card.play_if and not _may_be_played(match, seat, card):
        return Cited(f"It can be played only if {all_of(card.play_if, card.voice)}.")
    most = lasting.allowance(match, "cards_played", ~seat, 999)
    if state.is_turn_of(seat) and state.tally.cards >= most:
        return Cited(f"You may play only {counted(most, 'card')} this turn.", "card-beats-rule")
    return NOTHING


def why_forbidden(match: VCardMatch, seat: int, card: VCard) -> Cited:
    """What a card's effect has to say against playing this one from hand, or nothing."""
    state = match.state
    held_back = zones.barred(match, seat) if state.lasting else []
    barred = held_back and [
        each for each in held_back if each.card == card.id and lasting.is_active(state, each)
    ]
    if barred and len(barred) >= state.sides[seat].hand.count(card.id):
        source = lasting.name_of_source(match, barred[0].frame.origin)
        span = moment_words(cast("AnyMatch", match).game.language.vocabulary, barred[0].until, source)
        span = span.replace(f"{PLAYER[seat]}'s", "your").replace(PLAYER[1 - seat], "your opponent")
        return Cited(source, card=barred[0].frame.origin.card).stops(f"it from being played {span}")
    return _why_not_any_copy(match, seat, card)


def ask_host(match: VCardMatch, seat: int, card: VCard) -> VT | None:
    """None for a card that goes on no VT."""
    if not card.attaches:
        return None
    hosts = board.hosts(match, seat, card)
    picks = match.ask(seat, f"Attach {card.name} to which VT?", map(piece_option, hosts))
    return match.state.vt(picks[0].ref) if picks else None


def _stays(card: VCard) -> bool:
    return card.type is Type.ALLY or card.rules is not None


def play(
    match: VCardMatch,
    seat: int,
    card: VCard,
    *,
    jolt: bool,
    host: VT | None = None,
    answers: GameEvent | None = None,
) -> None:
    """Its cost is paid, the opponent may respond, and then it resolves."""
    state, uid = match.state, match.new_serial()
    state.tally.supports += state.is_turn_of(seat)
    state.plays += (Play(uid, seat, card.id, answers.uid if answers else 0, host.uid if host else 0),)
    bound: Bindings = {IT: answers.it if answers else ()} | ({triggers.JOLT: ()} if jolt else {})
    fx = EffectContext(match, seat, Origin(seat, card.id, uid, uid, answers), bound)
    if not _stays(card):
        next(iter(card.abilities.values())).pay(fx)
    event = GameEvent("play", seat, uid, card=card.id, it=(uid,))
    if "play" in match.pool.watches:
        triggers.dispatch(match, event)
    match.then(triggers.window(1 - seat, event), _resolve(seat, uid, fx.origin, bound))


def _fits(match: VCardMatch, seat: int, card: VCard, event: GameEvent) -> bool:
    for pattern in card.answers:
        if pattern.event.name == event.name and pattern.admits(
            triggers.dry_run_context(match, seat, card.id), event
        ):
            return True
    return False


def _works(match: VCardMatch, seat: int, card: VCard, event: GameEvent, *, publicly: bool) -> bool:
    if not _fits(match, seat, card, event) or _why_not_any_copy(match, seat, card):
        return False
    ability = next(iter(card.abilities.values())).ability
    trial = EffectContext(match, seat, Origin(seat, card.id, event=event), {IT: event.it})
    return not (ability.unmet(trial) or ability.unpayable(trial, publicly=publicly))


def _answers(match: VCardMatch, seat: int, event: GameEvent) -> Iterator[Option]:
    hand, cards = match.state.sides[seat].hand, match.cards
    for card in map(cards.__getitem__, sorted({card for card in hand if cards[card].answers})):
        if not why_forbidden(match, seat, card) and _works(match, seat, card, event, publicly=False):
            yield Option("respond", card.id)
    yield PASS


@once_each
def _reinforcements(pool: Pool[VCard]) -> list[VCard]:
    return [card for card in pool.cards.values() if card.type is Type.REINFORCEMENT]


def _unaccounted_for(match: VCardMatch, seat: int) -> list[VCard]:
    """The Reinforcements that the seat could be holding, for all that the opponent can see."""
    side = match.state.sides[seat]
    known = (each for each in zones.barred(match, seat) if not each.secret)
    barred = [each.card for each in known if lasting.is_active(match.state, each)]
    if len(side.hand) <= len(barred):
        return []
    seen = [*side.discard, *side.removed, *barred, *(ally.printed for ally in side.allies)]
    seen += [played.card for played in match.state.plays if played.seat == seat]
    return [card for card in _reinforcements(match.pool) if seen.count(card.id) < most_copies(card)]


def might_respond(match: VCardMatch, seat: int) -> bool:
    return bool(_unaccounted_for(match, seat))


def _is_asked(match: VCardMatch, seat: int, event: GameEvent) -> bool:
    habits, hand, cards = match.state.habits[seat], match.state.sides[seat].hand, match.cards
    if habits.pass_ahead:
        return False
    if not habits.always_ask:
        for card in hand:
            if cards[card].answers and _fits(match, seat, cards[card], event):
                return may_support(match, seat)
        return False
    if not may_support(match, seat):
        return False
    return any(_works(match, seat, card, event, publicly=True) for card in _unaccounted_for(match, seat))


def _what_happened(match: VCardMatch, event: GameEvent) -> str:
    if event.name in ("play", "lock"):
        return f"{PLAYER[event.seat]} {event.name}ed {match.cards[event.card].name}"
    kind = next(
        pattern.event
        for card in _reinforcements(match.pool)
        for pattern in card.answers
        if pattern.event.name == event.name
    )
    who, card = PLAYER[event.seat], match.cards[event.card].name if event.card else ""
    if kind.point:
        return "It is " + kind.point.format(f"{who}'s").removeprefix("at ")
    detail = card if kind.card else kind.kinds.get(event.kind) or event.kind.title()
    subject = f"{who}'s {card or 'face-down VT'}" if kind.piece else who
    return f"{subject} {third_person(kind.does.format(detail))}".replace("your own", "their own").rstrip()


def _is_undone(match: VCardMatch, event: GameEvent) -> bool:
    """A Support that has been cancelled can no longer be answered."""
    return event.name == "play" and match.cards[event.card].is_support and match.state.play(event.uid) is None


@rule(triggers.WINDOW)
def _window(match: VCardMatch, frame: Frame) -> None:
    state, seat, event = match.state, frame.seat, frame.origin.event
    assert event is not None
    if not (answer := match.recall(_RESPONSE)):
        if not _is_asked(match, seat, event) or _is_undone(match, event):
            return
        prompt = f"{_what_happened(match, event)}. Respond?"
        answer = match.ask(seat, prompt, _answers(match, seat, event), kind=_RESPONSE, secret=True)
    (pick,) = answer
    if pick != PASS:
        zones.play_from_hand(match, seat, pick.card)
        match.mark_revealed(seat)
        jolt = state.is_turn_of(seat) and state.tally.cards == 0
        state.tally.cards += state.is_turn_of(seat)
        match.say(
            f"{PLAYER[seat]} responds with {match.cards[pick.card].name}.",
            LogKind.ACTION,
            entries="reinforcement responses",
            card=pick.card,
        )
        play(match, seat, match.cards[pick.card], jolt=jolt, answers=event)
        match.then(frame)  # The same action can be answered again (ruling 20).


@rule("vcard.support.resolve")
def _resolve(match: VCardMatch, frame: Frame) -> None:
    played = match.state.play(frame.at)
    if played is None:
        return
    card, jolt = match.cards[played.card], triggers.JOLT in frame.bound
    if card.type is Type.ALLY:
        _attach_as_ally(match, played, card, match.state.vt(played.host), jolt=jolt)
    elif card.rules:
        host = match.state.vt(played.host)
        if (host and board.can_host(match, host, card)) or not played.host:
            _withdraw(match, played)
            piece = board.add_other(match, played.seat, card, played.host, played.uid)
            match.then(*triggers.on_play(match, piece, jolt=jolt))
    else:
        fx = EffectContext(match, frame.seat, frame.origin, frame.bound)
        program = next(iter(card.abilities.values()))
        cancelled = triggers.snap_key(played.uid, card.id) in match.state.spent and card.type is Type.BOOST
        if program.ability.unmet(fx) is None and not (cancelled or program.is_spent(fx)):
            program.spend(fx)
            match.then(program.frame(fx))
    match.then(_discard(frame.seat, played.uid))


def _attach_as_ally(match: VCardMatch, played: Play, ally: VCard, host: VT | None, *, jolt: bool) -> None:
    if host and board.can_host(match, host, ally):
        _withdraw(match, played)
        attached = board.attach(match, host, ally.id, played.card, played.uid)
        match.then(*triggers.on_play(match, attached, jolt=jolt))


def _withdraw(match: VCardMatch, played: Play) -> None:
    match.state.plays = tuple([other for other in match.state.plays if other is not played])


@rule("vcard.support.discard")
def _discard(match: VCardMatch, frame: Frame) -> None:
    if played := match.state.play(frame.at):
        _withdraw(match, played)
        match.state.sides[played.seat].discard.append(played.card)


def cancel_answered(fx: Fx) -> None:
    match = fx.match
    own = match.state.play(fx.origin.piece)
    if answered := own and match.state.play(own.answers):
        match.say(
            f"{PLAYER[answered.seat]}'s {match.cards[answered.card].name} is cancelled.",
            entries="reinforcement support-cancelled",
        )
        match.then(_discard(answered.seat, answered.uid))
    elif own and (piece := match.state.piece(own.answers)) and (event := fx.origin.event):
        if piece.top != event.card:
            return
        match.say(f"{owned_name(match, piece)} is cancelled.")
        if isinstance(piece, VT) and piece.evolutions:
            match.state.sides[piece.seat].discard.append(board.devolve(match, piece, fx.origin.seat))
            return
        board.discard_piece(match, piece, fx.origin.seat)
        if isinstance(piece, VT):
            board.fill_active(match, piece.seat)


def cancel_snap(fx: Fx) -> None:
    match, event = fx.match, fx.origin.event
    if event and Trigger.SNAP in match.cards[event.card].abilities:
        match.state.spent += (triggers.snap_key(event.uid, event.card),)
        match.say(f"The Snap of {PLAYER[event.seat]}'s {match.cards[event.card].name} is cancelled.")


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
    elif card.rules:
        match.say(f"It cannot stay in play as a copy of {card.name}.")
    else:
        match.say(f"It copies {card.name}.")
        copy = EffectContext(match, own.seat, fx.origin._replace(card=card.id), fx.bound)
        triggers.start(copy, next(iter(card.abilities)))
