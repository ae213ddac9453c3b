"""The buttons of the by-hand menu."""

from functools import partial

from rules.core.effects.shorthands import Player
from rules.core.text.wording import counted, signed
from rules.vcard.by_hand import delayed, hidden_cards, in_play, move_cards
from rules.vcard.by_hand.in_play import enemy_is_face_down, half_exposes, passive_exposes
from rules.vcard.by_hand.steps import ManualStep, Test, always, by_opponent, never, runs, step, targeted, tool
from rules.vcard.effects.conditions import side_of
from rules.vcard.model.cards import Trigger
from rules.vcard.model.state import Fx
from rules.vcard.turn import responses

_AN_OWN_VT, _A_CARD = {"vts": "own", "pick": 1}, {"cards": "any", "pick": 1}
_FEW, _SEVERAL = range(1, 4), range(1, 6)


def _holds(whose: Player, zone: str) -> Test:
    return lambda fx: bool(getattr(side_of(fx, whose), zone))


def _is_answering(fx: Fx) -> bool:
    state = fx.match.state
    return any(play.seat == fx.seat and state.play(play.answers) for play in state.plays[-1:])


def _limit_supports(most: int) -> object:
    return {"limit": {"supports": most}, "to": "opponent", "during": "enemy_turn"}


def _looks(verb: str, deck: Player, counts: range) -> list[ManualStep]:
    whose, needs_consent = ("your", never) if deck == "own" else ("enemy", always)
    return [
        ManualStep(
            f"{verb} {whose} top {n}",
            partial(hidden_cards.look, deck, n, verb == "Reveal"),
            needs_consent=needs_consent,
        )
        for n in counts
    ]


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
        *_looks("See", "own", _SEVERAL),
        *_looks("Reveal", "own", _FEW),
        *_looks("See", "opponent", _FEW),
        *_looks("Reveal", "opponent", _FEW),
        ManualStep("Show your hand", partial(hidden_cards.show_hand, "own"), _holds("own", "hand")),
        ManualStep(
            "See enemy hand", partial(hidden_cards.show_hand, "opponent"), _holds("opponent", "hand"), always
        ),
    ),
    tool(
        "discard",
        "Discard or mill",
        r"discard(?! pile)|mill",
        ManualStep("Discard from hand", hidden_cards.discard_own, _holds("own", "hand")),
        ManualStep(
            "Discard at random", partial(hidden_cards.discard_at_random, "own"), _holds("own", "hand")
        ),
        ManualStep("Opponent discards", hidden_cards.opponent_discards, _holds("opponent", "hand")),
        ManualStep(
            "Opponent discards at random",
            partial(hidden_cards.discard_at_random, "opponent"),
            _holds("opponent", "hand"),
            always,
        ),
        *(step(f"Mill your top {n}", {"mill": n, "deck": "own"}) for n in _SEVERAL),
        *(step(f"Mill enemy top {n}", {"mill": n}, always) for n in _SEVERAL),
    ),
    tool(
        "pl",
        "Change PL",
        r"\d*PL\b|power",
        *(targeted(f"{signed(n)} PL", runs({"pl": n, "to": "it"})) for n in (*_SEVERAL, *range(-1, -6, -1))),
    ),
    tool(
        "status",
        "Status",
        "feed|food|decay|submerge|bolster|burn|status|cleanse|chain",
        *(targeted(f"Feed {n}", runs({"feed": "it", "times": n})) for n in _FEW),
        *(targeted(f"Decay {n}", runs({"decay": n, "to": "it"})) for n in _FEW),
        targeted("Submerge", runs({"submerge": "it"})),
        targeted("Bolster", runs({"bolster": "it"})),
        step("Burn an enemy spot", {"burn": "any"}),
        step("Remove a status", "cleanse"),
        targeted("Remove Food", runs({"remove": "food", "from": "it"})),
        targeted("Remove Bolster", runs({"remove": "bolster", "from": "it"})),
        ManualStep(
            "Set off a Chain", in_play.set_off_chain, _holds("own", "vts"), passive_exposes(Trigger.CHAIN)
        ),
    ),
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
        "return|retrieve|put|send|devolve|discard pile",
        step("From play to hand", {"send": _A_CARD, "to": "hand"}),
        step("From play to discard pile", {"send": _A_CARD, "to": "discard"}, enemy_is_face_down),
        step("From play into deck", {"send": _A_CARD, "to": "deck"}),
        step("From play to top of deck", {"send": _A_CARD, "to": "deck_top"}, enemy_is_face_down),
        step("Devolve a VT", {"devolve": {"vts": "any", "pick": 1}}),
        ManualStep("From your hand", move_cards.from_hand, _holds("own", "hand")),
        ManualStep(
            "From your discard pile", partial(move_cards.from_discards, "own"), _holds("own", "discard")
        ),
        ManualStep(
            "From enemy discard pile",
            partial(move_cards.from_discards, "opponent"),
            _holds("opponent", "discard"),
        ),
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
        ManualStep("Grow: at the start of your next turn", partial(delayed.delay, "next_turn_start")),
        ManualStep("Aftershock: at the end of your next turn", partial(delayed.delay, "next_turn_end")),
        ManualStep("After combat", partial(delayed.delay, "after_combat")),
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
