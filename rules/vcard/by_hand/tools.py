"""The buttons of the by-hand menu."""

from typing import Any

from rules.core.effects.shorthands import Player
from rules.core.effects.tools.changes import uses_marks
from rules.core.effects.tools.delayed import delays
from rules.core.effects.tools.moving import looks
from rules.core.effects.tools.steps import ManualContext, ManualStep, Test, always, by_opponent, step
from rules.core.engine.questions import Choice, Option, Tone
from rules.core.text.wording import counted, signed
from rules.vcard.by_hand import hidden_cards, in_play
from rules.vcard.by_hand.in_play import half_exposes, passive_exposes
from rules.vcard.by_hand.kit import CHANGER, KIT, MOVER
from rules.vcard.effects.conditions import side_of
from rules.vcard.model.cards import Trigger
from rules.vcard.model.options import piece_option
from rules.vcard.model.state import Fx
from rules.vcard.turn import responses

_AN_OWN_VT, _A_CARD = {"vts": "own", "pick": 1}, {"cards": "any", "pick": 1}
_SEE_ENEMY_HAND = {"look_at": {"in": "hand", "of": "enemy"}}
_FEW, _SEVERAL = range(1, 4), range(1, 6)
_OWN_VTS, _ENEMY_VTS = Option("own_vts"), Option("enemy_vts")
_WHOLE_SIDES = {_OWN_VTS: Choice("All your VTs"), _ENEMY_VTS: Choice("All enemy VTs", tone=Tone.ENEMY)}


def _holds(whose: Player, zone: str) -> Test:
    return lambda fx: bool(getattr(side_of(fx, whose), zone))


def _is_answering(fx: Fx) -> bool:
    state = fx.match.state
    return any(play.seat == fx.seat and state.play(play.answers) for play in state.plays[-1:])


def _limit_supports(most: int) -> object:
    return {"limit": {"supports": most}, "to": "opponent", "during": "enemy_turn"}


def _targeted(label: str, written: Any) -> ManualStep:
    """The player picks a VT or a whole side, which is "it" for the step."""

    def run(fx: ManualContext) -> None:
        own, enemy = (fx.match.state.sides[seat].vts for seat in (fx.seat, 1 - fx.seat))
        targets = {piece_option(vt): [vt] for vt in (*own, *enemy)}
        targets |= {side: vts for side, vts in ((_OWN_VTS, own), (_ENEMY_VTS, enemy)) if len(vts) > 1}
        (pick,) = fx.ask(targets, f"{label} for which VT?", labeller=_WHOLE_SIDES.get)
        fx.aim_at(targets[pick])
        fx.do(written)

    return ManualStep(label, run, lambda fx: any(side.vts for side in fx.match.state.sides))


def _at_random(whose: str) -> object:
    return {"send": {"in": "hand", "of": whose, "random": 1}, "to": "discard"}


tool = KIT.tool
TOOLS = (
    tool(
        "draw",
        "Draw",
        "draw",
        *(step(f"Draw {n}", {"draw": n}) for n in _SEVERAL),
        *(by_opponent(f"Opponent draws {n}", {"draw": n}) for n in _FEW),
    ),
    tool(
        "search",
        "Search deck",
        "search",
        ManualStep("Search your deck", hidden_cards.search),
        ManualStep("Opponent searches", hidden_cards.opponent_searches),
    ),
    tool(
        "look",
        "Look or reveal",
        "look|reveal|show|view",
        *looks("See", "own", _SEVERAL),
        *looks("Reveal", "own", _FEW),
        *looks("See", "enemy", _FEW),
        *looks("Reveal", "enemy", _FEW),
        by_opponent("Show your hand", _SEE_ENEMY_HAND),
        step("See enemy hand", _SEE_ENEMY_HAND, always),
    ),
    tool(
        "discard",
        "Discard or mill",
        r"discard(?! pile)|mill",
        step("Discard from hand", {"send": {"in": "hand", "up_to": "any"}, "to": "discard"}),
        step("Discard at random", _at_random("own")),
        ManualStep("Opponent discards", hidden_cards.opponent_discards, _holds("opponent", "hand")),
        step("Opponent discards at random", _at_random("enemy"), always),
        *(step(f"Mill your top {n}", {"mill": n, "deck": "own"}) for n in _SEVERAL),
        *(step(f"Mill enemy top {n}", {"mill": n}, always) for n in _SEVERAL),
    ),
    tool(
        "pl",
        "Change PL",
        r"\d*PL\b|power",
        *(_targeted(f"{signed(n)} PL", {"pl": n, "to": "it"}) for n in (*_SEVERAL, *range(-1, -6, -1))),
    ),
    tool(
        "status",
        "Status",
        "feed|food|decay|submerge|bolster|burn|status|cleanse|chain|counter",
        CHANGER.marks,
        *(_targeted(f"Feed {n}", {"feed": "it", "times": n}) for n in _FEW),
        *(_targeted(f"Decay {n}", {"decay": n, "to": "it"}) for n in _FEW),
        _targeted("Submerge", {"submerge": "it"}),
        _targeted("Bolster", {"bolster": "it"}),
        step("Burn an enemy spot", {"burn": "any"}),
        step("Remove a status", "cleanse"),
        _targeted("Remove Food", {"remove": "food", "from": "it"}),
        _targeted("Remove Bolster", {"remove": "bolster", "from": "it"}),
        ManualStep(
            "Set off a Chain", in_play.set_off_chain, _holds("own", "vts"), passive_exposes(Trigger.CHAIN)
        ),
        suits=uses_marks,
    ),
    tool("lasting", "Lasting effect", "until|this turn|cannot|can't|prevent|ignore|immune", CHANGER.steps),
    tool(
        "coins",
        "Coins",
        r"(?<!flip a )coin|pay",
        *(step(f"Gain {n}", {"coins": n}) for n in _SEVERAL),
        *(step(f"Pay {n}", {"pay": n}) for n in _SEVERAL),
        *(step(f"Keep {n} after combat", {"keep_coins": n}) for n in _FEW),
        *(by_opponent(f"Opponent pays {n}", {"pay": n}) for n in _FEW),
    ),
    tool(
        "lock",
        "Lock or unlock",
        r"lock(?!\s*[^\w\s])|unlock|undertow|(positive|negative) (effect|half)|VT's (effect|ability)",
        step("Lock a card without its effect", {"lock": _A_CARD}),
        step("Unlock a card", {"unlock": _A_CARD}),
        step("Use a VT's Positive effect", {"use": "positive", "of": _AN_OWN_VT}, half_exposes("positive")),
        step("Use a VT's Negative effect", {"use": "negative", "of": _AN_OWN_VT}, half_exposes("negative")),
        ManualStep("Use a VT's effect", in_play.use_vt_text, lambda fx: bool(in_play.vt_texts(fx))),
    ),
    tool(
        "move",
        "Move a card",
        "return|retrieve|put|send|devolve|discard pile|remove.*game",
        MOVER.sources,
        step("Devolve a VT", {"devolve": {"vts": "any", "pick": 1}}),
        asks="move from where?",
    ),
    tool(
        "spots",
        "Switch spots",
        "swap|switch|move",
        step("Swap two of your VTs", "swap", passive_exposes(Trigger.MOVE)),
        step("Move your VT to an empty spot", {"move": _AN_OWN_VT}, passive_exposes(Trigger.MOVE)),
        step(
            "Swap two enemy VTs",
            {"swap": {"vts": "enemy", "pick": 2}},
            passive_exposes(Trigger.MOVE, "opponent"),
        ),
        step("Move your Ally", {"move_ally": "own"}),
        step("Move an enemy Ally", {"move_ally": "enemy"}),
    ),
    tool(
        "shuffle",
        "Shuffle",
        "shuffle",
        step("Your deck", {"shuffle": "own"}),
        step("Enemy deck", {"shuffle": "enemy"}),
        *(step(f"Your top {counted(n, 'discard')} into deck", {"recycle": n}) for n in _SEVERAL),
        step("All your discards into deck", {"recycle": 50}),
    ),
    tool("flip", "Flip a coin", "flip|heads|tails", step("Flip a coin", {"heads": []})),
    tool(
        "later",
        "Later",
        "next turn|after combat|(?<=[\\w.,] )(grow|aftershock)",
        *delays(
            KIT,
            {
                "Grow: at the start of your next turn": "next_turn_start",
                "Aftershock: at the end of your next turn": "next_turn_end",
                "After combat": "after_combat",
            },
        ),
        step("Opponent's next turn: 1 Support", _limit_supports(1)),
        step("Opponent's next turn: no Supports", _limit_supports(0)),
    ),
    tool(
        "answer",
        "Cancel or copy",
        "cancel|negate|cop(y|ies)",
        ManualStep("Cancel that Support", responses.cancel_answered, _is_answering),
        ManualStep("Copy that Support", responses.copy_answered, _is_answering, in_play.copy_exposes),
    ),
)
