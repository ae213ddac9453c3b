"""VCard's options in words, and the reasons for the ones that are missing."""

import re
from collections.abc import Iterator

from rules.core.effects.terms import any_possible
from rules.core.engine.events import Cited
from rules.core.engine.questions import Choice, Kind, Option, Question, Tone
from rules.core.engine.views import Refusal
from rules.vcard.mechanics import board, stats
from rules.vcard.mechanics.triggers import dry_run_context, lock_of
from rules.vcard.model.cards import BASIC_LEVEL, Trigger, Type, VCard
from rules.vcard.model.names import name_of, spot_name
from rules.vcard.model.state import ACTIVE, VT, Ally, Piece, VCardMatch
from rules.vcard.turn import actions, legality, passives, responses
from rules.vcard.views.outcomes import NOTHING


def _placed(match: VCardMatch, piece: Piece, viewer: int) -> str:
    """A piece's name, with enough of its place and state to tell it from another copy."""
    if isinstance(piece, VT):
        hidden = piece.face_down and piece.seat != viewer
        return f"{'face-down VT' if hidden else match.cards[piece.top].name} ({spot_name(piece.spot)})"
    if isinstance(piece, Ally) and (host := match.state.vt(piece.host)):
        notes = (spot_name(host.spot), piece.printed != piece.card and "copy", piece.locked and "locked")
        return f"{name_of(match, piece)} ({', '.join(note for note in notes if note)})"
    return name_of(match, piece)


def _vt_facts(match: VCardMatch, vt: VT) -> str:
    facts = (
        f"{stats.combat_pl(match, vt)} PL",
        vt.locked and "locked",
        vt.decay and f"Decay {vt.decay}",
        vt.submerged and "Submerged",
        vt.bolstered and "Bolstered",
    )
    return ", ".join(fact for fact in facts if fact)


def _target(match: VCardMatch, seat: int, piece: Piece, prefix: str = "") -> Choice:
    own = piece.seat == seat
    label = prefix + ("" if own else "Enemy ") + _placed(match, piece, seat)
    detail = _vt_facts(match, piece) if isinstance(piece, VT) else match.cards[piece.card].text
    group, tone = ("Yours", Tone.OWN) if own else ("Enemy", Tone.ENEMY)
    now = f"{stats.combat_pl(match, piece)} PL" if isinstance(piece, VT) else ""
    return Choice(label, detail, group, tone, is_target=True, result=now)


def _play(match: VCardMatch, seat: int, card: VCard) -> Choice:
    if card.level > BASIC_LEVEL:
        return Choice(f"Evolve {card.title}", card.text, "Play")
    idle = card.type is Type.BOOST and not any_possible(
        card.abilities[Trigger.SNAP].ability.do, dry_run_context(match, seat, card.id)
    )
    return Choice(f"Play {card.name}", card.text, "Play", warning=NOTHING if idle else "")


def _lock(match: VCardMatch, piece: Piece) -> Choice:
    copies = sum(
        name_of(match, other) == name_of(match, piece) for other in actions.lockers(match, piece.seat)
    )
    name = _placed(match, piece, piece.seat) if copies > 1 else name_of(match, piece)
    return Choice(f"Lock {name}", lock_of(match, piece).text, "Lock", Tone.ABILITY)


def _action(match: VCardMatch, seat: int, option: Option) -> Choice:
    card, piece = match.cards[option.card], match.state.piece(option.ref)
    copies = sum(other.name == card.name for _, other in actions.with_actions(match, seat))
    name = _target(match, seat, piece).label if piece and copies > 1 else card.name
    level = f" PL{card.level}" if card.level > BASIC_LEVEL else ""
    return Choice(f"Use{level} {name}", card.text, "Use", Tone.ABILITY)


def _passive(match: VCardMatch, seat: int, option: Option) -> Choice:
    card, piece = match.cards[option.card], match.state.piece(option.ref)
    copies = sum(match.cards[each.card].name == card.name for each in passives.in_play(match, seat))
    name = _placed(match, piece, seat) if piece and copies > 1 else card.name
    level = f" PL{card.level}" if card.level > BASIC_LEVEL else ""
    text = re.sub(r"^passive\s*[:–—-]\s*", "", card.text, flags=re.IGNORECASE)
    return Choice(f"Passive{level}: {name}", text, "By hand", Tone.ABILITY)


def _own_spot(match: VCardMatch, seat: int, option: Option) -> Choice:
    side = match.state.sides[seat]
    beside = " and ".join(match.cards[vt.top].name for vt in board.neighbours(side, option.ref))
    notes = (option.ref in side.burned and "Burned", beside and f"by {beside}")
    return Choice(", ".join(note for note in (spot_name(option.ref), *notes) if note))


def _enemy_spot(match: VCardMatch, seat: int, spot: int) -> Choice:
    vt = match.state.sides[1 - seat].spots[spot]
    return _target(match, seat, vt) if vt else Choice(f"Enemy {spot_name(spot)} (empty)", tone=Tone.ENEMY)


def _piece_choice(match: VCardMatch, seat: int, option: Option) -> Choice:
    piece = match.state.piece(option.ref)
    assert piece is not None
    if option.verb == "lock":
        return _lock(match, piece)
    if option.verb == "status":
        return _target(match, seat, piece, f"{option.card}: ")
    return _target(match, seat, piece)


def _card_choice(match: VCardMatch, seat: int, option: Option) -> Choice:
    card = match.cards[option.card]
    if option.verb == "play":
        return _play(match, seat, card)
    if option.verb == "place":
        where = "Backstage" if match.state.sides[seat].spots[ACTIVE] else "Active"
        return Choice(f"{where}: {card.name}", card.text)
    if option.verb == "respond":
        return Choice(f"Play {card.name}", card.text, tone=Tone.ABILITY)
    in_hand = card.id in match.state.sides[seat].hand
    return Choice(card.title, card.text, card=card.id if not in_hand else "")


def label(match: VCardMatch, seat: int, option: Option) -> Choice:
    match option.verb:
        case "piece" | "lock" | "status":
            return _piece_choice(match, seat, option)
        case "action":
            return _action(match, seat, option)
        case "passive":
            return _passive(match, seat, option)
        case "spot":
            return _own_spot(match, seat, option)
        case "enemy_spot":
            return _enemy_spot(match, seat, option.ref)
        case "own_burn":
            return Choice(f"Burn: your {spot_name(option.ref)}")
        case "enemy_burn":
            return Choice(f"Burn: enemy {spot_name(option.ref)}", tone=Tone.ENEMY)
        case "cycle":
            return Choice("Discard 3, draw 2", "It ends your turn.", tone=Tone.PLAIN)
    return _card_choice(match, seat, option)


def _turn_refusals(match: VCardMatch, question: Question, hand: list[VCard]) -> Iterator[Refusal]:
    seat = question.seat
    for card in hand:
        if why := legality.why_not_play(match, seat, card):
            yield Refusal(card.title, legality.worded(why), card.id)
    for piece in actions.lockers(match, seat):
        if why := legality.why_not_lock(match, piece):
            yield Refusal(
                f"Locking {_placed(match, piece, seat)}", legality.worded(why), lock_of(match, piece).id
            )
    for uid, card in actions.with_actions(match, seat):
        if why := legality.why_not_act(match, seat, uid, card):
            yield Refusal(f"Using {card.title}", legality.worded(why), card.id)
    if actions.CYCLE not in question.options:
        why = Cited("It needs three cards in hand, and must be your only action.", "discard-three")
        yield Refusal("Discard 3, draw 2", why)


def refusals(match: VCardMatch, seat: int) -> Iterator[Refusal]:
    question, side = match.questions.get(seat), match.state.sides[seat]
    hand = [match.cards[card] for card in sorted(set(side.hand))]
    if question and question.kind is Kind.TURN:
        yield from _turn_refusals(match, question, hand)
        return
    offered = {option.card for option in question.options} if question else set()
    why = {
        None: Cited(
            "It is not your decision. You will be asked if a Reinforcement fits.", "turn reinforcement"
        ),
        Kind.SETUP: Cited("Only PL8 VTs are placed during set-up, one to a spot.", "set-up"),
        Kind.CHOICE: Cited("The effect under way has to finish first.", "turn"),
        Kind.RESPONSE: Cited("Only a Reinforcement that names this action can answer it.", "reinforcement"),
    }[question.kind if question else None]
    for card in hand:
        if card.id not in offered:
            yield Refusal(card.title, responses.why_forbidden(match, seat, card) or why, card.id)
