"""Making an attack, saying more about it, and answering one."""

from typing import Any

from rules.core.reading.drafts import (
    AT,
    EXACT,
    NOUN,
    PRONOUN,
    SELF,
    WORD,
    Draft,
    Side,
    Steps,
    UnreadableError,
    exact,
    merged,
    tables,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.joining import all_blocks, blocks_in
from rules.core.reading.selectors import assuming, picks
from rules.core.reading.steps import follower
from rules.core.reading.style import Style
from rules.waifur.model.state import TEAM
from rules.waifur.reading.nouns import ROLE

UNSTYLED = "@unstyled"
"""The text does not say whether the attack is melee or ranged."""
_THIS_ATTACK = {"until": "attack_end"}
_BONUSES = {"crit", "pwr", "hits"}
_OWN_ATTACKS = ("attack", "hit", "hit_program", "deletes", "miss")


def _aimed(on: Draft) -> Any:
    """Any enemy waifur is what an attack is aimed at anyway."""
    said = {key: value for key, value in on.items() if key[0] != "@"}
    is_plain = said.keys() <= {"waifur", "pick"} and getattr(said.get("waifur"), "side", None) in (
        Side.OPPONENT,
        Side.OTHER,
    )
    count = said.get("pick", TEAM)
    if not is_plain or type(count) is not int or "@numberless" in on:
        return {"on": on}
    return Several([{"targets": count if count > 1 else None}, {"on": on, EXACT: True}])


def _extras(changes: Steps) -> Draft | None:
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


def _of_each_attack(at: int, owner: Draft, kind: str, changes: Steps) -> list[Draft] | None:
    """They are in force from the moment that the attack is declared."""
    if not _extras(changes) or not (SELF in owner or owner.get(WORD)):
        return None
    by = "own" if owner[NOUN] == "waifur" else "this"
    steps = [{**without(each, "@has"), "until": "attack_end", "to": {"card": "subject"}} for each in changes]
    return [
        {
            EVENT: "attack",
            "on": "attack",
            AT: at,
            "by": by,
            "kind": kind or None,
            "at_once": True,
            "do": steps,
        }
    ]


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
        lambda on: _aimed(assuming(on, Side.OTHER, style)) if on[NOUN] in ("waifur", "card") else None,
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
    g.add("attack_part", "[,] with <bonuses>", _extras)
    g.add("attack_part", "[,] (ignoring | that ignores) <obstacles>", lambda ignored: {"ignoring": ignored})
    g.add("attack_parts", "<attack_part> [<attack_parts>]", merged)

    def attack(kind: str, parts: Draft | None) -> Draft:
        return {
            "attack": kind,
            **(parts or {}),
            **({UNSTYLED: True} if kind == "printed" and not (parts or {}).get("with") else {}),
        }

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
        "on [each/a] hit | \\( on [each/a] hit \\) | if/when/whenever (it | this/the/that attack) hits"
        " | each time it hits",
        True,
    )
    g.add(
        "sentence",
        "<on_hit> ,/: <clauses>",
        lambda _, steps: follower("fields", [], of="attack", fields={"on_hit": steps}),
    )

    g.add("this_attack", "this/that/the attack", True)
    g.add(
        "sentence",
        "<this_attack> hits <times>",
        lambda _, hits: follower("fields", [], of="attack", fields={"hits": hits}),
    )
    g.add(
        "sentence",
        "<this_attack> hits/targets <aim>",
        lambda _, aim: follower("fields", [], of="attack", fields=aim),
    )
    g.add(
        "steps",
        "<this_attack> <changes>",
        lambda at, _, changes: (
            [{**without(each, "@has"), **_THIS_ATTACK, AT: at} for each in changes]
            if _extras(changes)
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
    g.table("attacks_of", {"attacks": "", "melee attacks": "melee", "ranged attacks": "ranged"})
    g.add("passive", "<owning> <attacks_of> <changes>", _of_each_attack, placed=True)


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


def _is_about_the_attack(step: Draft) -> bool:
    """Whether it only changes the attack's numbers, and so has to come before the attack."""
    if "if" in step:
        return all(_is_about_the_attack(each) for block in blocks_in(step) for each in block)
    to = step.get("to") or {SELF: "card"}
    is_own = isinstance(to, dict) and (to.get(SELF) == "card" or to.get(WORD) == "it")
    return bool(
        is_own
        and _extras([step])
        and step.get("until", "attack_end") == "attack_end"
        and not step.keys() & {"during", "uses"}
    )


def _before_its_attack(block: Steps) -> None:
    at = next((at for at, step in enumerate(block) if "attack" in step and not step.get("with")), None)
    while (
        at is not None
        and at + 1 < len(block)
        and _is_about_the_attack(block[at + 1])
        and EXACT not in block[at + 1]
    ):
        attack, step = block[at], block.pop(at + 1)
        extras = None if "if" in step else _extras([step])
        if extras and not extras.keys() & attack.keys():
            attack |= extras
            continue
        for change in (each for each in tables(step) if each.keys() & {"grant", "ignore"}):
            change |= {"until": "attack_end", "to": {"card": "this"}}
        block.insert(at, step)
        at += 1


def _role(role: str, event: str, *, attacks: bool, on_hit: bool) -> Draft | None:
    """`event` is empty for an effect with no trigger."""
    it = {"card": "it", "@needs_it": True}
    if role == "victim":
        if on_hit or event in ("attack", "hit"):
            return it
        return {"card": "target"} if attacks else {"card": "defender"} if event in ("", "attacked") else None
    if role == "program hit":
        return it if event == "hit_program" else None
    if role == "downloader":
        return it if event == "pay_cancel" else {"waifur": "downloading"}
    if event in ("attacked", "was_hit", "destroyed"):
        return it if role == "attacker" else {"waifur": "its", "@needs_it": True}
    if attacks or event in _OWN_ATTACKS:
        return None
    return {"card": "attacker"} if role == "attacker" else {"waifur": "attacking"}


def settle(ability: Draft) -> None:
    for block in all_blocks(ability):
        _before_its_attack(block)
    everything, event = list(tables(ability)), ability.get(EVENT, "")
    if event == "cancel" and any(each.get(ROLE) == "downloader" for each in everything):
        # The download has left the QUEUE by the time that the CANCEL is done.
        ability["on"] = ability[EVENT] = event = "pay_cancel"
    attacks = [each for each in everything if "attack" in each]
    hitting = {id(table) for each in attacks for table in tables(each.get("on_hit"))}
    for table in everything:
        if ROLE in table:
            selector = _role(table.pop(ROLE), event, attacks=bool(attacks), on_hit=id(table) in hitting)
            first = min((each[AT] for each in attacks), default=-1) if id(table) in hitting else -1
            repicked = any(
                picks(each)
                and "in" not in each
                and first < each.get(AT, -1) < table[AT]
                and not any(inner is table for inner in tables(each))
                for each in everything
            )
            if selector is None or (repicked and "@needs_it" in selector):
                raise UnreadableError("it is unclear which attack it means")
            table.update(selector)
        elif (
            table.get("other") and table.get("waifur") == "enemy" and (attacks or event in ("attack", "hit"))
        ):
            del table["other"]
            table["not"] = {
                "same_card_as": _role("victim", event, attacks=bool(attacks), on_hit=id(table) in hitting)
            }
        elif table.get(WORD) == "her" and (attacks or event in _OWN_ATTACKS) and "@names_target" in ability:
            table["card"] = "it"
            del table[PRONOUN]
        elif table.get(WORD) == "her" and (attacks or event in _OWN_ATTACKS):
            # She might be the target as well as this waifur.
            del table[WORD]
        if table.get("until") == "attack_end" and "to" not in table and EXACT not in table:
            is_an_answer = not attacks and event not in _OWN_ATTACKS
            is_another = event in _OWN_ATTACKS and (ability.get("by") != "this" or "@by_her" in ability)
            ability |= {"at_once": True} if event == "attack" else {}
            table["to"] = {"card": "attacker" if is_an_answer else "subject" if is_another else "this"}
