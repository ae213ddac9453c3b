"""By-hand steps that change a card in play or use its effect, and whether that exposes hidden cards."""

from rules.core.effects.by_hand import ByHand
from rules.core.effects.control import EachPlayer, Opponent, Unless
from rules.core.effects.selectors import Selector, ask_pieces
from rules.core.effects.shorthands import Player
from rules.core.effects.terms import Block, EffectContext, Step, steps_of
from rules.core.effects.tools.steps import Test
from rules.core.effects.vocabulary import CARD
from rules.core.engine.questions import Choice, Option, Tone
from rules.vcard.effects.conditions import side_of
from rules.vcard.effects.verbs.timing import Use
from rules.vcard.effects.vocabulary import VOCABULARY
from rules.vcard.mechanics import triggers
from rules.vcard.model.cards import Trigger
from rules.vcard.model.names import name_of
from rules.vcard.model.state import Fx
from rules.vcard.turn import responses

_BORROWED = "borrowed"
"""Bound for text that another card's menu brought up. It cannot bring up more, so menus cannot pile up."""


def enemy_is_face_down(fx: Fx) -> bool:
    return any(vt.face_down for vt in side_of(fx, "opponent").vts)


def _exposes(fx: Fx, block: Block, *, theirs: bool = False) -> bool:
    """`theirs` says that it is the opponent who does the steps."""
    return any(_step_exposes(fx, step, theirs) for step in block)


def _step_exposes(fx: Fx, step: Step, theirs: bool) -> bool:
    selectors = [each for each in step.given.values() if isinstance(each, Selector)]
    for each in selectors:
        if each.zone and not each.zone.public and (each.of == "any" or (each.of == "enemy") != theirs):
            return True
    if step.key() == "send" and selectors[0].kinds != {CARD}:
        return enemy_is_face_down(fx)
    doers = (
        [not theirs]
        if isinstance(step, Opponent)
        else [False, True]
        if isinstance(step, EachPlayer | Unless)
        else [theirs]
    )
    return isinstance(step, Use) or any(
        _exposes(fx, block, theirs=doer) for block in step.blocks().values() for doer in doers
    )


def half_exposes(half: str) -> Test:
    def test(fx: Fx) -> bool:
        halves = [fx.match.cards[vt.card].halves for vt in side_of(fx).vts if not vt.face_down]
        return any(_exposes(fx, steps_of(fx.match.pool, each[half])) for each in halves if each)

    return test


def passive_exposes(trigger: Trigger, whose: Player = "own") -> Test:
    def test(fx: Fx) -> bool:
        match, pieces = fx.match, side_of(fx, whose).pieces()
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
    for vt in [own] if own else ask_pieces(VOCABULARY, fx, side_of(fx).vts, 1):
        fx.match.say(f"{name_of(fx.match, vt)} sets off a Chain.")
        triggers.emit(fx.match, "chain", vt)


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
