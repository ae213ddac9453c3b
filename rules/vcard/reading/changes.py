"""Changes to PL, to a VT's traits and to the rules."""

from rules.core.reading.amounts import signed
from rules.core.reading.changes import HAS, granting
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    FALLBACK,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    Steps,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import GRANT
from rules.core.reading.steps import lasting_for
from rules.vcard.model.state import MOST_COINS

_HAND_LIMIT = 7
_DONE_ON_OWN_TURN = ("play", "lock", "evolve", "use_lock", "search", "draw", "gain_coins")


def _is_of(cards: Draft, side: Side) -> bool:
    owner = cards.get(SIDE)
    return isinstance(owner, BySide) and owner.side in (side, Side.THEY)


def _on_their_next_turn(steps: Steps) -> Steps | None:
    """For what a player does on their own turn, "next turn" is that player's."""
    change, to = steps[0], steps[0].get("to")
    whose = to.get(SIDE) if isinstance(to, dict) else to
    is_a_rule = change.get("cannot") in _DONE_ON_OWN_TURN or (
        isinstance(to, BySide) and change.keys() & {"limit", "grant"}
    )
    if steps[1:] or not is_a_rule or not isinstance(whose, BySide):
        return None
    return lasting_for(steps, {"during": BySide(whose.side, "next_turn", "enemy_turn")})


def _against(to: Draft | None, sign: int, count: int, like: Draft) -> list[Draft]:
    fighter = {"vts": BySide(Side.OPPONENT), "spot": "active", **like}
    return [{"grant": {"combat_pl": sign * count}, "to": to, "if": [{"exists": fighter}]}]


def _is_only_a_vts(change: Draft) -> bool:
    if "cannot" in change:
        return change["cannot"] in (
            "swap",
            "move",
            "lose_pl",
            "gain_pl",
            "be_fed",
            "gain_status",
            "get_allies",
        )
    if "grant" in change:
        return HAS in change
    return (
        change.get("prevent") == "statuses" or change.get("ignore") in ("burn", "decay") or "wins" in change
    )


def _of_this_vt(changes: Steps, tests: list[Draft] | None) -> list[Draft] | None:
    """With no subject, as in "Can't be Submerged". What could be said of an Ally or a player needs one."""
    return (
        [{**each, "if": tests, FALLBACK: True} for each in changes]
        if all(map(_is_only_a_vts, changes))
        else None
    )


def _add_pl(g: Grammar) -> None:
    g.add("pl_of", "the pl of <vts> | <vts> 's pl")
    g.add(
        "pl_of",
        "its pl",
        lambda at: {PRONOUN: "any", AT: at, NOUN: "VT", PLURAL: False, DEFINITE: True},
        placed=True,
    )
    g.add(
        "step",
        "set~ <pl_of> to (<number> | <term>) | <pl_of> becomes [equal to] (<number> | <term>)",
        lambda vts, n, term: {"set_pl": term or n, "to": vts},
    )
    g.add(
        "step",
        "set~ <pl_of> to its level | reset~ <pl_of> [to its printed/base pl]",
        lambda vts: {"reset_pl": vts},
    )
    g.add(
        "step",
        "exchange~/swap~ the pl of <vts> (with that of | and) <vts:2>",
        lambda first, second: {"exchange_pl": first, "with": second},
    )
    g.table("raise_or_lower", {"increase~/raise~": 1, "reduce~/lower~/decrease~": -1})
    g.add(
        "changed",
        "<raise_or_lower> <pl_of> by <plain_count> [<tail>]",
        lambda sign, vts, n, tail: granting("pl", signed(sign, n, tail), to=vts),
    )
    g.add(
        "steps",
        "(set~ <pl_of> to | <pl_of> becomes [equal to]) the pl of <vts:2>",
        lambda at, vts, model: (
            [{"select": model, AT: at}, {"set_pl": {"count": "pl", "of": {"vts": "it"}}, "to": vts}]
            if model.get("pick") == 1 and vts.get(SELF)
            else None
        ),
        placed=True,
    )
    g.add(
        "step",
        "remove~ all (+ pl and - pl effects | pl (buffs and debuffs | changes/modifiers"
        " | bonuses and penalties)) from <vts>",
        lambda vts: {"clear_pl": vts},
    )
    g.add(
        "bonus", "(another | a additional/extra) <sign> <number> _", lambda sign, n: granting("pl", sign * n)
    )
    g.add(
        "changed",
        "[give~] <sign> <number> _ to <vts> | give~ <vts> <sign> <number> _"
        " | <vts> get~/gain~ <sign> <number> _",
        lambda sign, n, vts: granting("pl", sign * n, to=vts),
    )
    g.add(
        "bonus",
        "<sign> <number> pl (during combat [<tail>] | <tail> during/in combat)",
        lambda sign, n, tail: granting("combat_pl", signed(sign, n, tail)),
    )
    g.add(
        "passive",
        "[<group> get~/have~/gain~] <sign> <number> pl [in/during combat] against/vs <cards_like>",
        _against,
    )
    g.add(
        "step",
        "split~/divide~/distribute~ <sign> <number> pl among/between <group> [as you choose/like]",
        lambda sign, n, vts: (
            {"repeat": n, "do": [{"pl": sign, "to": {**vts, "pick": 1}}]} if vts[NOUN] == "VT" else None
        ),
    )
    g.add(
        "timed",
        "<steps> ,/. this buff/bonus/boost (is/gets discarded/removed/lost | ends) after combat",
        lambda steps: (
            lasting_for(steps, {"until": "after_combat"}) if all(GRANT in each for each in steps) else None
        ),
    )
    g.add(
        "step",
        "double~ <pl_of>",
        lambda vt: {"pl": {"count": "pl", "of": vt}, "to": vt} if SELF in vt else None,
    )
    g.add("changed", "<vts> _ <sign> <number> pl", lambda vts, sign, n: granting("pl", sign * n, to=vts))
    g.add("changed", "<sign> <number> pl _ <vts>", lambda sign, n, vts: granting("pl", sign * n, to=vts))
    g.add(
        "changed",
        "<sign> <number> pl to <owner> backstage",
        lambda at, sign, n, side: granting(
            "pl",
            sign * n,
            to={"vts": BySide(side, both="any"), "spot": "backstage", AT: at, NOUN: "VT", PLURAL: True},
        ),
        placed=True,
    )


def _add_rules(g: Grammar) -> None:
    g.add("trait", "win~ ties", [{"wins": "ties", GRANT: True}])
    g.add("change", "<trait>")
    g.add("trait", "count~ it as <tide>", lambda tide: [{"tide_is": tide, GRANT: True}])
    g.add(
        "trait",
        "count~ as <element> (too | as well) | (also count~ as | are~ also) [a] <element> [vt]",
        lambda each: [{"counts_as": each, GRANT: True}],
    )
    g.add(
        "trait",
        "are~ [also] strong against <element> [vts]",
        lambda each: [{"strong_against": each, GRANT: True}],
    )
    g.add("trait", "are~ not <element>", lambda each: [{"remove_counts_as": each, GRANT: True}])
    g.add(
        "trait",
        "are~ not strong against <element>",
        lambda each: [{"remove_strong_against": each, GRANT: True}],
    )
    g.add(
        "change",
        "(cannot be | are~ immune to) <statuses_given> [by <sources>]",
        lambda changes, sources: [{**each, **(sources or {})} for each in changes],
    )
    g.table(
        "status_given",
        {
            "decay/decayed": {"prevent": "statuses", "kind": "decay"},
            "submerge/submerged": {"prevent": "statuses", "kind": "submerge"},
        },
    )
    g.add(
        "statuses_given",
        "<status_given> [([,] or/and | ,) <statuses_given>]",
        lambda first, rest: [first, *(rest or ())],
    )
    g.add(
        "change", "are~ (immune to | unaffected by) (statuses | status effects)", [{"cannot": "gain_status"}]
    )
    g.add(
        "change",
        "(are~ not affected by | are~ immune to | are~ unaffected by) burn/burns",
        [{"ignore": "burn"}],
    )
    g.add("change", "get~/have~ no [elemental] advantage", [{"cannot": "have_advantage"}])
    g.add("change", "lose~ [all [of]] its/their ability/abilities/effects", [{"cannot": "use_abilities"}])
    g.add(
        "change",
        "(do~ not | cannot) unlock after the next combat",
        [{"cannot": "unlock_after_combat", "until": "after_combat"}],
    )
    g.add(
        "change",
        "cannot be (discarded or returned to hand | removed) [by <sources>]",
        lambda sources: [{"cannot": "leave", **(sources or {})}],
    )
    g.add(
        "changed", "it is always <tide> for (you | your cards)", lambda tide: [{"tide_is": tide, "to": "you"}]
    )
    g.add(
        "changed",
        "food on <group> is not discarded after combat",
        lambda to: [{"cannot": "lose_food", "to": to}],
    )
    g.add(
        "changed",
        "[each] food on <group> gives + <number> pl instead [of + 1 [pl]]",
        lambda to, pl: [{"grant": {"food_bonus": pl - 1}, "to": to}],
    )
    g.add(
        "changed",
        "<owner> (max hand size | hand limit/size) is <raised> by <number>",
        lambda side, sign, count: [{"grant": {"hand_limit": sign * count}, "to": BySide(side)}],
    )
    g.table("raised", {"increased": 1, "reduced/decreased": -1})
    g.add(
        "change",
        "may/can evolve (more than once | any number of times) [a/per/each turn]",
        [{"ignore": "evolution_limit"}],
    )
    g.add(
        "changed",
        "<player> cannot evolve <group>",
        lambda side, vts: (
            [{"cannot": "evolve", "to": vts}] if _is_of(vts, side) and vts.get(DEFINITE) else None
        ),
    )
    g.add("timed", "<steps> [on/during] [the] next turn | next turn ,/_ <steps>", _on_their_next_turn)
    g.add(
        "changed",
        "(you [may/can] (keep/hold [up to] | discard down to) <number> [cards] [in [your] hand] after combat"
        " | your (max hand size | hand limit) is <number>) [instead of 7]",
        lambda most: (
            [{"grant": {"hand_limit": most - _HAND_LIMIT}, "to": "you"}] if most > _HAND_LIMIT else None
        ),
    )
    g.add(
        "changed",
        "prevent~ [new] (ally cards | allies) from (attaching | being attached) to <vts>"
        " | [new] (ally cards | allies) cannot (attach | be attached) to <vts>",
        lambda vts: [{"cannot": "get_allies", "to": vts}],
    )
    g.add("changed", "prevent~/stop~ <vts> from <doing>", lambda vts, action: [{"cannot": action, "to": vts}])
    g.table(
        "doing",
        {
            "evolving": "evolve",
            "moving | being moved": "move",
            "swapping | being swapped": "swap",
            "gaining pl": "gain_pl",
            "losing pl": "lose_pl",
            "unlocking": "unlock",
            "being fed": "be_fed",
            "using/triggering its effect/effects/ability/abilities": "use_abilities",
        },
    )
    g.add(
        "changed",
        "<player> draw~ <number> <direction> card/cards (at the start of | on) your/their turn/turns",
        lambda side, n, sign: [{"grant": {"draws": sign * n}, "to": BySide(side)}],
    )
    g.add(
        "steps",
        "<player> (skip~ your/their next draw | do~ not draw at the start of your/their next turn)",
        lambda at, side: [
            {
                "grant": {"draws": -1},
                "to": BySide(side),
                "during": BySide(side, "next_turn", "enemy_turn"),
                AT: at,
            }
        ],
        placed=True,
    )
    g.add(
        "changed",
        "(your coins are not lost | you do not lose [your] coins) after combat",
        [{"grant": {"coins_kept": MOST_COINS}, "to": "you"}],
    )
    g.add("change", "immune to burn/burns", [{"ignore": "burn"}])
    g.add("change", "immune to <statuses_given>")
    g.add("change", "immune to (statuses | status effects)", [{"cannot": "gain_status"}])
    g.add("passive", "<changes> [<proviso>]", _of_this_vt)


def add_to(g: Grammar) -> None:
    _add_pl(g)
    _add_rules(g)
