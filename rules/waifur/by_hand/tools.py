"""The buttons of the by-hand menu."""

from rules.core.effects.by_hand import TEXT_AT
from rules.core.effects.tools.changes import uses_marks
from rules.core.effects.tools.delayed import delays
from rules.core.effects.tools.moving import looks
from rules.core.effects.tools.steps import ManualContext, ManualStep, always, by_opponent, step
from rules.waifur.by_hand import in_play, move_cards
from rules.waifur.by_hand.kit import CHANGER, KIT, MOVER

_FEW, _SEVERAL = range(1, 4), range(1, 6)
_A_WAIFUR = {"waifur": "any", "pick": 1}
_DELAYS = delays(
    KIT,
    {
        "End of this turn": "turn_end",
        "Start of their next turn": "enemy_turn_start",
        "End of their next turn": "enemy_turn_end",
        "Start of your next turn": "next_turn_start",
        "End of your next turn": "next_turn_end",
    },
)


def _later(fx: ManualContext) -> None:
    by_label = {each.label: each for each in _DELAYS}
    by_label[fx.among("when do you come back to its text?", by_label)].run(fx)


def _for_either(label: str, written: object) -> tuple[ManualStep, ManualStep]:
    return step(label, written), by_opponent(f"Enemy {label}", written)


def _has_a_deck(fx: ManualContext) -> bool:
    return bool(fx.match.state.sides[fx.seat].deck)


tool = KIT.tool
TOOLS = (
    tool(
        "draw",
        "Draw",
        "draw",
        *(step(f"DRAW {n}", {"draw": n}) for n in _SEVERAL),
        *(by_opponent(f"Opponent DRAWs {n}", {"draw": n}) for n in _FEW),
    ),
    tool(
        "search",
        "Search or look",
        "search|look",
        ManualStep("Search your deck", MOVER.search, _has_a_deck),
        *looks("See", "own", range(1, 8)),
        *looks("Reveal", "own", _FEW),
        *looks("See", "enemy", _FEW),
    ),
    tool("damage", "Deal damage", "deal|damage|[cp]dmg", in_play.DAMAGE),
    tool("repair", "Repair", "repair|heal", in_play.REPAIR),
    tool(
        "modify",
        "Stat, tag or rule",
        r"crit|pwr|shield|mb|hp|pp|cost|priority|hidden|\[|cannot|can't|prevent|ignore|until",
        CHANGER.steps,
    ),
    tool("marks", "Status or counter", "status|counter", CHANGER.marks, suits=uses_marks),
    tool("switch", "Enable or disable", "enable|disable", in_play.SWITCH),
    tool("delete", "Delete", "delete(?!d)|destroy", in_play.DELETE),
    tool("stow", "Charge or cache", "charge|cache", *move_cards.PUT_UNDER),
    tool("spend", "Discharge or flush", "discharge|flush", move_cards.spending),
    tool(
        "move",
        "Move or install",
        "install(?!ed)|return|put|send|move|reveal|discard",
        MOVER.sources,
        asks="move from where?",
    ),
    tool(
        "enemy_hand",
        "Enemy HAND",
        r"(enemy|opponent)\S* (hand|discards|reveals)",
        *(by_opponent(f"They discard {n}", {"discard": n}, f"discard {n} to COOLDOWN3") for n in _SEVERAL),
        by_opponent("They discard at random", {"discard": 1, "random": True}),
        step("Ask to see it", {"look_at": {"in": "hand", "of": "enemy"}}, always),
    ),
    tool(
        "stop",
        "Stop an action",
        "cancel|miss|negate|redirect",
        step("Make the ATTACK miss", "evade"),
        step("Redirect the ATTACK", {"redirect": {"waifur": "ally", "pick": 1}}),
        step("CANCEL the ATTACK", {"cancel": "any"}),
        step("CANCEL the download", {"cancel": "download"}),
        step("CANCEL the effect", {"cancel": "effect"}),
    ),
    tool(
        "update",
        "Summon or upgrade",
        "summon(?!ed)|upgrade(?!d)",
        step("SUMMON", "summon"),
        step("UPGRADE", "upgrade"),
    ),
    tool(
        "more",
        "Other effects",
        "escalat|cooldown|shuffle|face.?(down|up)|link|roll|win|swap",
        *_for_either("ESCALATION", "escalation"),
        *_for_either("COOLDOWN", "cooldown"),
        *_for_either("Shuffle", {"shuffle": "own"}),
        in_play.FLIP,
        in_play.LINK,
        step("Move a program over", {"move": {"programs": "any", "pick": 1}, "to": _A_WAIFUR}),
        step("Swap two waifur", {"swap": _A_WAIFUR, "with": _A_WAIFUR}),
        ManualStep("Do this later", _later, lambda fx: any(name.startswith(TEXT_AT) for name in fx.bound)),
        step("Roll a die", {"roll": 6}),
        step("Win the game", "win"),
    ),
)
