"""A Support from the hand to the discard pile, and the Reinforcements that may answer on the way."""

from collections.abc import Iterator

from rules.core.effects.language import Effect
from rules.core.engine.cards import Pool
from rules.core.engine.derived import once_each
from rules.core.engine.events import PLAYER, Beat
from rules.core.engine.machine import rule
from rules.core.engine.questions import PASS, Kind, Option
from rules.core.engine.state import Bindings, Frame, Origin
from rules.vcard.deck_rules import most_copies
from rules.vcard.mechanics import board, triggers
from rules.vcard.model.cards import Trigger, Type, VCard
from rules.vcard.model.names import name_of
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import SUPPORTS_A_TURN, VT, Duel, Fx, Play, Side


def allowance(side: Side) -> int:
    turn, cap = side.support_cap
    return cap if turn == side.turns else SUPPORTS_A_TURN


def may_support(game: Duel, seat: int) -> bool:
    state = game.state
    return seat != state.player or state.tally.supports < allowance(state.sides[seat])


def is_frozen(side: Side, card: str) -> bool:
    return card in side.frozen and side.frozen.count(card) >= side.hand.count(card)


def ask_host(game: Duel, seat: int, ally: VCard) -> VT | None:
    options = map(piece_option, board.hosts(game, seat, ally))
    picks = game.ask(seat, f"Attach {ally.name} to which VT?", options)
    return game.state.vt(picks[0].ref) if picks else None


def play(game: Duel, seat: int, card: VCard, *, jolt: bool, host: VT | None = None, answers: int = 0) -> None:
    """Its cost is paid, the opponent may respond, and then it resolves."""
    state = game.state
    if seat == state.player:
        state.tally.supports += 1
        state.tally.ally |= card.type is Type.ALLY
    else:
        state.sides[seat].reinforced_on = state.sides[state.player].turns
    uid = game.new_serial()
    state.plays += (Play(uid, seat, card.id, answers, host.uid if host else 0),)
    bound: Bindings = {triggers.IT: (answers,), triggers.JOLT: ()} if jolt else {triggers.IT: (answers,)}
    fx = Effect(game, seat, Origin(seat, card.id, uid, uid), bound)
    if card.type is not Type.ALLY:
        next(iter(card.abilities.values())).pay(fx)
    game.then(window(1 - seat, Trigger.ENEMY_SUPPORT, uid, card.id), _resolve(seat, uid, fx.origin, bound))


def window(seat: int, trigger: Trigger, subject: int, card: str) -> Frame:
    """A chance for `seat` to answer what the opponent did with `card`."""
    return _window(seat, subject, Origin(1 - seat, card), {trigger: ()})


def _works(game: Duel, seat: int, card: str, trigger: Trigger) -> bool:
    ability, trial = game.cards[card].abilities[trigger].ability, triggers.trial_of(game, seat, card)
    return not (ability.unmet(trial) or ability.unpayable(trial))


def _answers(game: Duel, seat: int, trigger: Trigger) -> Iterator[Option]:
    side, cards = game.state.sides[seat], game.cards
    for card in sorted({card for card in side.hand if trigger in cards[card].abilities}):
        if not is_frozen(side, card) and _works(game, seat, card, trigger):
            yield Option("respond", card)
    yield PASS


@once_each
def _reinforcements(pool: Pool[VCard]) -> list[VCard]:
    return [card for card in pool.cards.values() if card.type is Type.REINFORCEMENT]


def _unaccounted_for(game: Duel, seat: int) -> list[VCard]:
    """The Reinforcements that the seat could be holding, for all that the opponent can see."""
    side = game.state.sides[seat]
    if len(side.hand) <= len(side.frozen):
        return []
    seen = [*side.discard, *side.frozen, *(ally.printed for ally in side.allies)]
    seen += [played.card for played in game.state.plays if played.seat == seat]
    return [card for card in _reinforcements(game.pool) if seen.count(card.id) < most_copies(card)]


def might_respond(game: Duel, seat: int) -> bool:
    return bool(_unaccounted_for(game, seat))


def _is_asked(game: Duel, seat: int, trigger: Trigger) -> bool:
    habits, hand = game.state.habits[seat], game.state.sides[seat].hand
    if habits.pass_ahead or not may_support(game, seat):
        return False
    if not habits.always_ask:
        return any(trigger in game.cards[card].abilities for card in hand)
    possible = _unaccounted_for(game, seat)
    return any(trigger in card.abilities and _works(game, seat, card.id, trigger) for card in possible)


@rule("vcard.window")
def _window(game: Duel, frame: Frame) -> None:
    state, seat, trigger = game.state, frame.seat, triggers.trigger_in(frame)
    cancelled = trigger is Trigger.ENEMY_SUPPORT and state.play(frame.at) is None
    if cancelled or not _is_asked(game, seat, trigger):
        return
    did = "locked" if trigger is Trigger.ENEMY_LOCK else "played"
    prompt = f"{PLAYER[1 - seat]} {did} {game.cards[frame.origin.card].name}. Respond?"
    (pick,) = game.ask(seat, prompt, _answers(game, seat, trigger), kind=Kind.RESPONSE, secret=True)
    if pick != PASS:
        state.sides[seat].hand.remove(pick.card)
        game.reveal(seat)
        jolt = seat == state.player and state.tally.cards == 0
        state.tally.cards += seat == state.player
        game.say(f"{PLAYER[seat]} responds with {game.cards[pick.card].name}.", Beat.ACTION)
        play(game, seat, game.cards[pick.card], jolt=jolt, answers=frame.at)
        game.then(frame)  # The same action can be answered again (ruling 20).


@rule("vcard.support.resolve")
def _resolve(game: Duel, frame: Frame) -> None:
    played = game.state.play(frame.at)
    if played is None:
        return
    card = game.cards[played.card]
    if card.type is Type.ALLY:
        _settle_as_ally(game, played, card, game.state.vt(played.host), jolt=triggers.JOLT in frame.bound)
    else:
        fx = Effect(game, frame.seat, frame.origin, frame.bound)
        program = next(iter(card.abilities.values()))
        if program.ability.unmet(fx) is None:
            game.then(program.frame(fx))
    game.then(_discard(frame.seat, played.uid))


def _settle_as_ally(game: Duel, played: Play, ally: VCard, host: VT | None, *, jolt: bool) -> None:
    if host and board.can_host(game, host, ally):
        _withdraw(game, played)
        game.then(*triggers.on_play(game, board.attach(game, host, ally.id, played.card), jolt=jolt))


def _withdraw(game: Duel, played: Play) -> None:
    game.state.plays = tuple(other for other in game.state.plays if other is not played)


@rule("vcard.support.discard")
def _discard(game: Duel, frame: Frame) -> None:
    if played := game.state.play(frame.at):
        _withdraw(game, played)
        game.state.sides[played.seat].discard.append(played.card)


def cancel_answered(fx: Fx) -> None:
    game = fx.game
    own = game.state.play(fx.origin.piece)
    if answered := own and game.state.play(own.answers):
        game.say(f"{PLAYER[answered.seat]}'s {game.cards[answered.card].name} is cancelled.")
        game.then(_discard(answered.seat, answered.uid))


def original_of(fx: Fx) -> Play | None:
    """The Support that a copy would be of."""
    game, state = fx.game, fx.game.state
    own = state.play(fx.origin.piece)
    original = own and state.play(own.answers)
    while original and game.cards[original.card].copies:
        original = state.play(original.answers)
    return original


def copy_answered(fx: Fx) -> None:
    """The copy's player chooses afresh and pays any cost again (ruling 21)."""
    game, own, original = fx.game, fx.game.state.play(fx.origin.piece), original_of(fx)
    if own is None or original is None:
        return
    card = game.cards[original.card]
    if card.type is Type.ALLY:
        host = ask_host(game, own.seat, card)
        where = f"on {name_of(game, host)}" if host else "with no VT to attach to"
        game.say(f"It copies {card.name}, {where}.")
        _settle_as_ally(game, own, card, host, jolt=False)
    else:
        game.say(f"It copies {card.name}.")
        copy = Effect(game, own.seat, fx.origin._replace(card=card.id), fx.bound)
        triggers.start(copy, next(iter(card.abilities)))
