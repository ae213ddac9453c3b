"""What a player does on their turn."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.effects import lasting
from rules.core.effects.control import May
from rules.core.effects.terms import EffectContext, block_name
from rules.core.engine.events import PLAYER, LogKind
from rules.core.engine.machine import rule
from rules.core.engine.options import card_options, hand_is_secret, option
from rules.core.engine.questions import PASS, Kind, Option
from rules.core.engine.state import Frame, GameEvent
from rules.vcard.mechanics import board, triggers, zones
from rules.vcard.model.cards import ACTION, BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.model.names import name_of, spot_name
from rules.vcard.model.options import distinct, piece_option
from rules.vcard.model.state import ACTIONS_A_TURN, ACTIVE, BACKSTAGE, VT, Piece, Play, VCardMatch, cards_of
from rules.vcard.model.traits import traits_of
from rules.vcard.turn import legality, passives, responses

CYCLE = Option("cycle")
CYCLE_DISCARDS = 3
CYCLE_DRAWS = 2

_TURN = Kind.TURN  # looking a member up is slow before Python 3.12


def lockers(match: VCardMatch, seat: int) -> list[Piece]:
    """The pieces with a Lock ability, locked or not."""
    side, cards = match.state.sides[seat], match.cards
    allies = distinct(side.allies, match.state.lasting) if len(side.allies) > 1 else side.allies
    pieces = filter(None, (*side.spots, *allies, side.mascot, *side.others))
    if traits_of(match.pool).evolutions_lock:
        return [piece for piece in pieces if triggers.lock_of(match, piece).lock]
    return [piece for piece in pieces if cards[piece.card].lock]


def with_actions(match: VCardMatch, seat: int) -> list[tuple[int, VCard]]:
    """The cards whose Action is for this seat, each with its piece's uid, or 0 if it is not in play."""
    own, cards = match.state.sides[seat], match.cards
    in_play = [
        (piece.uid, cards[card])
        for side in match.state.sides
        for piece in side.pieces()
        for card in cards_of(piece)
        if cards[card].action_in == "play"
        and cards[card].action_by in ("any", "own" if piece.seat == seat else "enemy")
    ]
    piles = (("hand", own.hand), ("discard", own.discard))
    return in_play + [
        (0, cards[card])
        for zone, pile in piles
        for card in sorted(set(pile))
        if cards[card].action_in == zone
    ]


def _options(match: VCardMatch, seat: int) -> Iterator[Option]:
    restricted = legality.may_be_restricted(match)
    yield from legality.playable(match, seat, restricted=restricted)
    for piece in lockers(match, seat):
        if not (piece.locked or legality.why_not_lock(match, piece, restricted=restricted)):
            yield option("lock", "", piece.uid)
    traits = traits_of(match.pool)
    for uid, source in with_actions(match, seat) if traits.actions else ():
        if not legality.why_not_act(match, seat, uid, source):
            yield option(ACTION, source.id, uid)
    if traits.text_passives:
        yield from passives.usable(match, seat)
    if match.state.tally.actions == 0 and len(match.state.sides[seat].hand) >= CYCLE_DISCARDS:
        yield CYCLE
    yield PASS


@rule("vcard.act")
def act(match: VCardMatch, frame: Frame) -> None:
    state, seat = match.state, frame.seat
    if state.tally.actions >= ACTIONS_A_TURN:
        match.say(f"A turn ends after {ACTIONS_A_TURN} actions.", LogKind.ACTION, entries="loops")
        return
    (pick,) = match.recall(_TURN) or match.ask(
        seat, "Your turn.", _options(match, seat), kind=_TURN, secret=bool(state.sides[seat].hand)
    )
    if pick == PASS:
        return
    if pick == CYCLE:
        _cycle(match, seat)
        return
    if pick.verb == "passive":
        passives.apply(match, seat, pick)
        match.then(frame)
        return
    if pick.verb == "play" and match.cards[pick.card].play_cost:
        _pay_to_play(match, seat, match.cards[pick.card])
    elif pick.verb == "play":
        _play(match, seat, match.cards[pick.card])
    elif pick.verb == ACTION:
        match.say(
            f"{PLAYER[seat]} uses the Action of {match.cards[pick.card].name}.",
            LogKind.ACTION,
            card=pick.card,
        )
        if match.cards[pick.card].action_in == "hand":
            zones.discard(match, seat, [pick.card])
        triggers.start(EffectContext(match, seat, match.origin(seat, pick.card, pick.ref), {}), ACTION)
    else:
        piece = state.piece(pick.ref)
        assert piece is not None
        _lock(match, piece)
    state.tally.actions += 1
    match.then(frame)


def _cycle(match: VCardMatch, seat: int) -> None:
    hand = match.state.sides[seat].hand
    picks = match.ask(
        seat,
        f"Discard {CYCLE_DISCARDS} cards to draw {CYCLE_DRAWS}. This ends your turn.",
        card_options(hand, CYCLE_DISCARDS),
        count=CYCLE_DISCARDS,
        secret=hand_is_secret(hand, CYCLE_DISCARDS),
    )
    match.say(
        f"{PLAYER[seat]} trades {CYCLE_DISCARDS} cards for {CYCLE_DRAWS}.",
        LogKind.ACTION,
        entries="discard-three discard-three-timing",
    )
    zones.discard(match, seat, [pick.card for pick in picks])
    zones.draw(match, seat, CYCLE_DRAWS)


def _pay_to_play(match: VCardMatch, seat: int, card: VCard) -> None:
    """The card is set aside meanwhile, so that it cannot pay for itself."""
    assert card.play_cost is not None
    state, origin = match.state, match.origin(seat, card.id)
    state.sides[seat].hand.remove(card.id)
    state.plays += (Play(origin.serial, seat, card.id),)
    match.mark_revealed(seat)
    match.say(f"{PLAYER[seat]} pays to play {card.name}.", LogKind.ACTION, card=card.id)
    card.play_cost.pay(EffectContext(match, seat, origin, {}))
    match.then(_paid(seat, origin=origin))


@rule("vcard.paid")
def _paid(match: VCardMatch, frame: Frame) -> None:
    state, card = match.state, match.cards[frame.origin.card]
    state.plays = tuple(each for each in state.plays if each.uid != frame.origin.serial)
    state.sides[frame.seat].hand.append(card.id)
    if legality.why_no_place(match, frame.seat, card):
        match.say(f"{card.name} can no longer be played, and stays in hand.", card=card.id)
    else:
        match.then(_play_paid(frame.seat, origin=frame.origin))


@rule("vcard.play_paid")
def _play_paid(match: VCardMatch, frame: Frame) -> None:
    _play(match, frame.seat, match.cards[frame.origin.card])


def _play(match: VCardMatch, seat: int, card: VCard) -> None:
    state = match.state
    jolt = state.tally.cards == 0
    if card.is_support:
        host = responses.ask_host(match, seat, card)
        zones.play_from_hand(match, seat, card.id)
        where = f" on {name_of(match, host)}" if host else ""
        match.say(
            f"{PLAYER[seat]} plays {card.name}{where}.",
            LogKind.ACTION,
            entries=f"{'ally' if host else 'boost'} support-limit",
            card=card.id,
        )
        responses.play(match, seat, card, jolt=jolt, host=host)
    else:
        piece = _put_down(match, seat, card)
        event = GameEvent("play", seat, piece.uid, card=card.id, it=(piece.uid,))
        if not card.level or traits_of(match.pool).answers_vts:
            match.then(triggers.window(1 - seat, event))
        if card.abilities:
            match.then(*triggers.on_play(match, piece, jolt=jolt, card=card.id))
        if "play" in match.pool.watches:
            triggers.dispatch(match, event)
        if card.level > BASIC_LEVEL:
            triggers.emit(match, "evolve", piece)
    match.mark_revealed(seat)
    state.tally.cards += 1


def _put_down(match: VCardMatch, seat: int, card: VCard) -> Piece:
    if card.level:
        return _place(match, seat, card) if card.level == BASIC_LEVEL else _evolve(match, seat, card)
    return _play_other(match, seat, card) if card.rules else _play_mascot(match, seat, card)


def ask_spot(match: VCardMatch, seat: int, card: VCard, kind: Kind = Kind.CHOICE) -> int:
    """Defaults to the first spot that is not Burned, unless the card's ability depends on its neighbours."""
    side = match.state.sides[seat]
    if side.spots[ACTIVE] is None:
        return ACTIVE
    empty = sorted([spot for spot in BACKSTAGE if side.spots[spot] is None], key=side.burned.__contains__)
    (pick,) = match.ask(
        seat,
        f"Place {card.name} in which spot?",
        [option("spot", card.id, spot) for spot in empty],
        kind=kind,
        has_default=not card.uses_adjacency,
    )
    return pick.ref


def _place(match: VCardMatch, seat: int, card: VCard) -> VT:
    spot = ask_spot(match, seat, card)
    zones.play_from_hand(match, seat, card.id)
    match.say(
        f"{PLAYER[seat]} plays {card.name} to {spot_name(spot)}.",
        LogKind.ACTION,
        entries="vt spot-chosen",
        card=card.id,
    )
    return board.place(match, seat, card.id, spot)


def _evolve(match: VCardMatch, seat: int, card: VCard) -> VT:
    options = map(piece_option, legality.evolvable(match, seat, card))
    (pick,) = match.ask(seat, f"Evolve which VT into {card.title}?", options)
    vt = match.state.vt(pick.ref)
    assert vt is not None
    into = f"PL{card.level}" if card.name == name_of(match, vt) else card.title
    match.say(
        f"{PLAYER[seat]} evolves {name_of(match, vt)} into {into}.",
        LogKind.ACTION,
        entries="evolution evolve-draw",
        card=card.id,
    )
    zones.play_from_hand(match, seat, card.id)
    board.evolve(match, vt, card.id)
    zones.draw(match, seat, lasting.allowance(match, "evolution_draws", ~seat, card.level - BASIC_LEVEL))
    return vt


def _play_mascot(match: VCardMatch, seat: int, card: VCard) -> Piece:
    side = match.state.sides[seat]
    replacing = f", replacing {name_of(match, side.mascot)}" if side.mascot else ""
    match.say(
        f"{PLAYER[seat]} plays the Mascot {card.name}{replacing}.",
        LogKind.ACTION,
        entries="mascot mascot-bonus",
        card=card.id,
    )
    zones.play_from_hand(match, seat, card.id)
    match.state.tally.mascots += 1
    return board.add_mascot(match, seat, card.id)


def _play_other(match: VCardMatch, seat: int, card: VCard) -> Piece:
    host = responses.ask_host(match, seat, card)
    where = f" on {name_of(match, host)}" if host else ""
    match.say(f"{PLAYER[seat]} plays the {card.type_line} {card.name}{where}.", LogKind.ACTION, card=card.id)
    zones.play_from_hand(match, seat, card.id)
    match.state.tally.mascots += bool(card.rules and card.rules.counts_as is Type.MASCOT)
    return board.add_other(match, seat, card, host.uid if host else 0)


def _lock(match: VCardMatch, piece: Piece) -> None:
    card, concerned = triggers.lock_of(match, piece), match.state.vt(piece.uid)
    program, fx = card.abilities[Trigger.LOCK], triggers.effect_of(match, piece, card.id)
    piece.locked = True
    match.say(
        f"{PLAYER[piece.seat]} locks {name_of(match, piece)}.", LogKind.ACTION, entries="lock", card=card.id
    )
    program.spend(fx)
    program.pay(fx)
    effect = program.frame(fx)
    first, *others = program.ability.do
    if isinstance(first, May) and first.is_plain and not others:
        # By locking, the player has already said yes.
        effect = replace(effect, program=block_name(program.name, 0, "may"))
    if "would_lock" in match.pool.watches:
        serial = fx.origin.serial
        triggers.dispatch(
            match, GameEvent("would_lock", piece.seat, piece.uid, serial, piece.top, (piece.uid,))
        )
        effect = _unless_cancelled(piece.seat, origin=fx.origin, held=(effect,))
    match.then(effect)
    event = GameEvent("lock", piece.seat, piece.uid, card=piece.top, it=((concerned or piece).uid,))
    if "lock" in match.pool.watches:
        triggers.dispatch(match, event)
    triggers.emit(match, "locked", piece)
    match.then(triggers.window(1 - piece.seat, event))


@rule("vcard.unless_cancelled")
def _unless_cancelled(match: VCardMatch, frame: Frame) -> None:
    if triggers.cancel_key(frame.origin.serial, frame.origin.piece) not in match.state.spent:
        match.then(*frame.held)
