"""Making an attack, saying more about it, and answering one."""

from typing import Any

from rules.core.reading.amounts import signed
from rules.core.reading.changes import HAS, granting
from rules.core.reading.drafts import (
    AT,
    EXACT,
    NOUN,
    PLURAL,
    SELF,
    SIDE,
    WORD,
    Draft,
    Side,
    Steps,
    exact,
    merged,
    without,
)
from rules.core.reading.events import EVENT, TESTS
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.notes import NUMBERLESS
from rules.core.reading.selectors import as_filter, assuming
from rules.core.reading.steps import follower
from rules.core.reading.style import Style
from rules.waifur.model.state import TEAM
from rules.waifur.reading.notes import BY_PRONOUN, ROLE, UNSTYLED

_THIS_ATTACK = {"until": "attack_end"}
_STAT_OF = {"cdmg": "crit", "pdmg": "pwr"}
_BONUSES = {"crit", "pwr", "hits"}


def _aimed(on: Draft) -> Any:
    """Any enemy waifur is what an attack is aimed at anyway."""
    said = {key: value for key, value in on.items() if key[0] != "@"}
    is_plain = said.keys() <= {"waifur", "pick"} and getattr(said.get("waifur"), "side", None) in (
        Side.OPPONENT,
        Side.OTHER,
    )
    count = said.get("pick", TEAM)
    if not is_plain or type(count) is not int or NUMBERLESS in on:
        return {"on": on}
    return Several([{"targets": count if count > 1 else None}, {"on": on, EXACT: True}])


def attack_fields(changes: Steps) -> Draft | None:
    """The changes as fields of an attack."""
    stats = merged(*(each.get("grant") for each in changes))
    ignored = [each["ignore"] for each in changes if "ignore" in each]
    if (
        stats is None
        or not stats.keys() <= _BONUSES
        or any(not each.keys() & {"grant", "ignore"} or "tag" in each for each in changes)
    ):
        return None
    return {key: value for key, value in (("bonus", stats), ("ignoring", ignored)) if value}


def _whose_attacks(owner: Draft, kind: str) -> Draft | None:
    if not (SELF in owner or owner.get(WORD)):
        return None
    by = "own" if owner[NOUN] == "waifur" else "this"
    return {"by": by, "kind": kind or None} | ({BY_PRONOUN: True} if owner.get(WORD) else {})


def _of_each_attack(
    at: int, before: list[Draft] | None, whose: Draft, changes: Steps, after: list[Draft] | None
) -> list[Draft] | None:
    """They are in force from the moment that the attack is declared."""
    if not attack_fields(changes):
        return None
    steps = [{**without(each, HAS), "until": "attack_end", "to": {"card": "subject"}} for each in changes]
    return [
        {
            EVENT: "attack",
            "on": "attack",
            AT: at,
            **whose,
            "if": [*(before or ()), *(after or ())] or None,
            "at_once": True,
            "do": steps,
        }
    ]


def _aimed_at(at: int, waifur: Draft) -> list[Draft] | None:
    """The condition that an attack's target is such a waifur."""
    if waifur[NOUN] != "waifur":
        return None
    is_linked = waifur.get("card") == "linked"
    like = (
        {"same_card_as": waifur} if is_linked else None if AT in waifur else as_filter(without(waifur, SIDE))
    )
    if like is None or not any(key[0] != "@" for key in without(like, "type")):
        return None
    return [{"exists": {**without(like, "type"), AT: at, NOUN: "waifur", PLURAL: False, ROLE: "target"}}]


def _of_the_next_attack(at: int, owner: Draft | None, kind: str, changes: Steps) -> Steps | None:
    whose = _whose_attacks(owner, kind) if owner else {"by": "ally", "kind": kind or None}
    found = whose and _of_each_attack(at, None, whose, changes, None)
    if not found:
        return None
    return [without(found[0], "on", "at_once") | {"whenever": "attack", "until": "turn_end", "uses": 1}]


def _add_attacks(g: Grammar, style: Style) -> None:
    g.table(
        "attack_style",
        {
            "melee attack | attack \\/ melee | attack [in] melee | attack \\( melee \\)": "melee",
            "ranged attack | attack \\/ ranged | attack ranged | attack at range"
            " | attack \\( ranged \\)": "ranged",
            "attack": "printed",
        },
    )
    g.add(
        "aim",
        "<selector>",
        lambda on: _aimed(assuming(on, Side.OTHER, style)) if on[NOUN] in ("waifur", "card", "") else None,
    )
    g.add("obstacles", "<obstacle> [(, | and) <obstacles>]", lambda first, rest: [first, *(rest or ())])
    g.add(
        "attack_part",
        "(using | with) <units>",
        lambda program: (
            Several([{}, exact({"with": program})]) if program.get(SELF) == "card" else {"with": program}
        ),
    )
    g.add("attack_part", "[on/against/at/targeting] <aim>")
    g.add("attack_part", "(that hits | [,] hitting) <times> | <times>", lambda hits: {"hits": hits})
    g.add("attack_part", "(that hits/targets | [,] hitting) <aim>")
    g.add("attack_part", "[,] with <bonuses>", attack_fields)
    g.add(
        "attack_part",
        "[,] with additional/extra <label> <equal_to>",
        lambda stat, amount: attack_fields(granting(stat, amount) or []),
    )
    g.add("attack_part", "[,] (ignoring | that ignores) <obstacles>", lambda ignored: {"ignoring": ignored})
    g.table("attack_part", {"at range": {"attack": "ranged"}, "in melee": {"attack": "melee"}})
    g.add("attack_parts", "<attack_part> [<attack_parts>]", merged)

    def attack(kind: str, parts: Draft | None) -> Draft | None:
        step = merged({} if kind == "printed" else {"attack": kind}, parts)
        if step is None or {"on", "targets"} <= step.keys():
            return None
        if "attack" in step:
            return step
        return {"attack": "printed", **step, **({} if step.get("with") else {UNSTYLED: True})}

    g.add("attacking", "[make~/perform~/declare~] [a] <attack_style> [<attack_parts>]", attack)
    g.add("step", "<attacking>")
    g.add(
        "open",
        "<attacking> ; on [each] hit ,/: <clauses>",
        lambda at, step, on_hit: [{**step, AT: at, "on_hit": on_hit}],
        placed=True,
    )
    g.add(
        "on_hit",
        "on [each/a] hit | \\( on [each/a] hit \\) | \\( hit \\) | if/when/whenever (it |"
        " this/the/that attack) hits"
        " | each time it hits",
        True,
    )
    g.add(
        "sentence",
        "<on_hit> ,/: <clauses>",
        lambda _, steps: follower("fields", [], of="attack", fields={"on_hit": steps}),
    )

    g.add(
        "open",
        "<attacking> (\\( [on] hit \\) | \\[ on hit \\]) [:] <clauses>",
        lambda at, step, on_hit: [{**step, AT: at, "on_hit": on_hit}],
        placed=True,
    )

    g.add("this_attack", "this/that/the attack", True)
    g.add(
        "clause",
        "<this_attack> hits <times>",
        lambda _, hits: follower("fields", [], of="attack", fields={"hits": hits}),
    )
    g.add(
        "clause",
        "<this_attack> hits/targets <aim>",
        lambda _, aim: follower("fields", [], of="attack", fields=aim),
    )
    g.add(
        "steps",
        "<this_attack> <attack_changes>",
        lambda at, _, changes: (
            [{**without(each, HAS), **_THIS_ATTACK, AT: at} for each in changes]
            if attack_fields(changes)
            else None
        ),
        placed=True,
    )
    g.add(
        "steps",
        "repair~/heal~ <units> by as much <damage_kind> as <this_attack> dealt/deals",
        lambda at, on, kind, _: (
            follower("fields", [], of="attack", fields={"on_hit": [{"repair": "that", "on": on, AT: at}]})
            if kind != "pdmg"
            else None
        ),
        placed=True,
    )
    g.add(
        "open",
        "(<owning> | your) next <attack_kind_named> this turn <attack_changes>",
        _of_the_next_attack,
        placed=True,
    )
    g.add("attack_changes", "<changes>")
    g.add(
        "attack_changes",
        "deal~ (<plain_count> <direction> | <sign> <plain_count>) <damage_kind> [<tail>]",
        lambda count, more, sign, kind, tail: (
            granting(_STAT_OF[kind], signed(more or sign, count, tail)) if kind in _STAT_OF else None
        ),
    )
    g.table(
        "attacks_of",
        {
            "attacks": "",
            **{f"{kind} attacks | attack/attacks \\/ {kind}": kind for kind in ("melee", "ranged")},
        },
    )
    g.add("whose_attacks", "<owning> <attacks_of>", _whose_attacks)
    g.add(
        "whose_attacks",
        "<attacks_of> [made] by/of/from <named>",
        lambda kind, owner: _whose_attacks(owner, kind),
    )
    g.add(
        "whose_attacks",
        "<attacks_of> [made] by/of/from/with <owning> <type_noun>",
        lambda kind, owner, noun: (
            (
                (whose := noun[PLURAL] and owner[NOUN] == "waifur" and _whose_attacks(owner, kind))
                and whose | {"what": None if noun[NOUN] == "program" else {"type": noun[NOUN]}}
            )
            or None
        ),
    )
    # Ruling 38.
    g.add("whose_attacks", "<attacks_of> <plural_verb>", lambda kind, _: {"by": "own", "kind": kind or None})
    g.add("aimed_at", "<a_phrase>", _aimed_at, placed=True)
    g.add("aimed_at", "<named>", _aimed_at, placed=True)
    g.add("while", "while attacking <aimed_at>")
    g.add(
        "trigger",
        "when attacking [<aimed_at>]",
        lambda at, tests: {EVENT: "attack", AT: at, "by": "this", TESTS: tests},
        placed=True,
    )
    g.add(
        "passive",
        "<whose_attacks> against/on/targeting <aimed_at> <attack_changes>",
        lambda at, whose, tests, changes: _of_each_attack(at, tests, whose, changes, None),
        placed=True,
    )
    g.add(
        "whose_attacks",
        "(your | ally | all ally) (<attacks_of> | attack)",
        lambda kind: {"by": "ally", "kind": kind or None},
    )
    g.add(
        "passive",
        "[<proviso> ,] <whose_attacks> <attack_changes> [<proviso:2>]",
        _of_each_attack,
        placed=True,
    )
    g.add(
        "passive",
        "[enemy] <attacks_of> deal <plain_count> less/fewer cdmg to <group>",
        lambda kind, count, to: [{"prevent": "cdmg", "kind": kind or "attack", "amount": count, "to": to}],
    )
    g.add(
        "passive",
        "[enemy] <attacks_of> against/on/targeting <group> deal <plain_count> less/fewer cdmg",
        lambda kind, to, count: [{"prevent": "cdmg", "kind": kind or "attack", "amount": count, "to": to}],
    )
    g.add(
        "passive",
        "[enemy] programs deleted by (<this_attack> | <itself> 's attack/attacks) (go"
        " | are sent) to <other_zone> [<usual_zone>]",
        lambda _, it, zone, __: (
            None if it and it[SELF] != "card" else [{"deletes_to": zone, "to": {"card": "this"}}]
        ),
    )


def _add_answers(g: Grammar) -> None:
    g.add(
        "step",
        "<this_attack> (misses | does not hit | will not hit) [<units>]",
        lambda _, on: {"evade": True, "on": on},
    )
    g.add("step", "evade~/dodge~ (<this_attack> | it)", {"evade": True})
    g.add(
        "step",
        "redirect~ (<this_attack> | it) to <units> | change~ the/its target [of <this_attack>] to <units>",
        lambda _, to: {"redirect": to},
    )
    g.add(
        "step",
        "cancel~ the newest <enemy_action> [, sending it to cooldown <number>]",
        lambda action, zone: {"cancel": action[0], "what": action[1], "zone": zone},
    )
    g.add(
        "step",
        "cancel~/negate~ (that/the <queued> | a <enemy_action>)",
        lambda kind, action: {"cancel": kind} if kind else {"cancel": action[0], "what": action[1]},
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_attacks(g, style)
    _add_answers(g)
