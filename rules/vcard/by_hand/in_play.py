"""By-hand steps that change a card in play or use its effect, and whether that exposes hidden cards."""

from rules.core.effects.by_hand import ByHand
from rules.core.effects.language import Block, EffectContext, Step, steps_of
from rules.core.engine.questions import Choice, Option, Tone
from rules.vcard.by_hand.steps import Test
from rules.vcard.effects.conditions import Chain, Player, side_of
from rules.vcard.effects.selectors import Selector, reaches, touched_vts
from rules.vcard.effects.verbs.cards import Discard
from rules.vcard.effects.verbs.deck import Look, Mill, Reveal, Search
from rules.vcard.effects.verbs.moves import Send
from rules.vcard.effects.verbs.timing import UseHalf
from rules.vcard.mechanics import board, triggers
from rules.vcard.model.cards import Trigger
from rules.vcard.model.names import name_for, name_of, owned_name
from rules.vcard.model.state import Due, Fx, Piece
from rules.vcard.turn import responses

TARGETS = Selector(vts="it")
A_CARD = Selector(cards="any", pick=1)
_BORROWED = "borrowed"
"""Bound for text that another card's menu brought up. It cannot bring up more, so menus cannot pile up."""


def enemy_is_face_down(fx: Fx) -> bool:
    return any(vt.face_down for vt in side_of(fx, "opponent").vts)


def _exposes(fx: Fx, block: Block, *, theirs: bool = False) -> bool:
    """`theirs` says that it is the opponent who does the steps."""
    return any(_step_exposes(fx, step, theirs) for step in block)


def _step_exposes(fx: Fx, step: Step, theirs: bool) -> bool:
    if isinstance(step, Mill | Look | Reveal):
        return (step.deck == "opponent") != theirs
    if isinstance(step, Discard | Search):
        return theirs
    if isinstance(step, Send):
        return enemy_is_face_down(fx)
    doers = {"opponent": [not theirs], "each_player": [False, True]}.get(step.key(), [theirs])
    return isinstance(step, UseHalf) or any(
        _exposes(fx, block, theirs=doer) for block in step.blocks().values() for doer in doers
    )


def half_exposes(half: str) -> Test:
    def test(fx: Fx) -> bool:
        halves = [fx.match.cards[vt.card].halves for vt in side_of(fx).vts if not vt.face_down]
        return any(_exposes(fx, steps_of(fx.match.pool, each[half])) for each in halves if each)

    return test


def passive_exposes(trigger: Trigger, whose: Player = "own") -> Test:
    def test(fx: Fx) -> bool:
        match, pieces = fx.match, board.pieces(side_of(fx, whose))
        cards = [match.cards[card] for piece in pieces for card in triggers.holders(match, piece, trigger)]
        abilities = [card.abilities[trigger].ability for card in cards]
        return any(_exposes(fx, (*each.cost, *each.do), theirs=whose == "opponent") for each in abilities)

    return test


def copy_exposes(fx: Fx) -> bool:
    original = responses.original_of(fx)
    programs = fx.match.cards[original.card].abilities.values() if original else ()
    return any(_exposes(fx, (*each.ability.cost, *each.ability.do)) for each in programs)


def set_off_chain(fx: Fx) -> None:
    own = fx.match.state.vt(fx.origin.piece, fx.seat)
    for vt in [own] if own else Selector(vts="own", pick=1).choose(fx):
        fx.match.say(f"{name_of(fx.match, vt)} sets off a Chain.")
        Chain(chain=True).on_met(EffectContext(fx.match, fx.seat, fx.origin._replace(piece=vt.uid), {}))


def vt_texts(fx: Fx) -> list[tuple[ByHand, Fx]]:
    """The text-only steps of the player's other VTs, each with what it would run with."""
    match, vts = fx.match, [vt for vt in side_of(fx).vts if not vt.face_down and vt.uid != fx.origin.piece]
    return [
        (
            step,
            EffectContext(
                match, fx.seat, fx.origin._replace(card=card, piece=vt.uid), {_BORROWED: ()}, name, at
            ),
        )
        for vt in (() if _BORROWED in fx.bound else vts)
        for card in (vt.card, *vt.evolutions)
        for program in match.cards[card].abilities.values()
        for name, block in program.blocks()
        for at, step in enumerate(block.steps)
        if isinstance(step, ByHand)
    ]


def use_vt_text(fx: Fx) -> None:
    texts, cards = vt_texts(fx), fx.match.cards
    choices = {
        Option("text", ref=at): Choice(cards[its.origin.card].name, step.by_hand, tone=Tone.ABILITY)
        for at, (step, its) in enumerate(texts)
    }
    (pick,) = fx.ask(choices, "use which VT's effect?", labeller=choices.get)
    step, its = texts[pick.ref]
    fx.match.say(f"{choices[pick].label}'s effect is used.")
    step.run(its)


def unlocked(fx: Fx) -> list[Piece]:
    return [piece for piece in A_CARD.matches(fx) if not piece.locked]


def lock(fx: Fx) -> None:
    for piece in A_CARD.choose(fx, unlocked(fx)):
        if reaches(fx, piece):
            piece.locked = True
            fx.match.say(f"{name_for(fx.match, piece, fx.seat)} is locked without its effect.")


def remove_food(fx: Fx) -> None:
    for vt in touched_vts(fx, TARGETS.matches(fx)):
        fx.match.say(f"{name_for(fx.match, vt, fx.seat)} loses {vt.food or 'no'} Food.")
        vt.food = 0
        triggers.release(fx.match, Due.FOOD_GONE, vt.uid)


def remove_bolster(fx: Fx) -> None:
    for vt in touched_vts(fx, TARGETS.matches(fx)):
        fx.match.say(
            f"{name_for(fx.match, vt, fx.seat)} {'loses its' if vt.bolstered else 'has no'} Bolster."
        )
        vt.bolstered = False


def swap_enemies(fx: Fx) -> None:
    vts = touched_vts(fx, Selector(vts="enemy", pick=2).choose(fx))
    if len(vts) == 2:
        first, second = vts
        fx.match.say(f"{owned_name(fx.match, first)} and {owned_name(fx.match, second)} swap spots.")
        board.move(fx.match, (first, second.spot), (second, first.spot))
