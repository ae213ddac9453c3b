"""PROJECT:WAIFUR's own ways to name and describe cards, and its own conditions."""

from typing import Any

from rules.core.reading.amounts import that
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    WORD,
    BySide,
    Draft,
    Side,
    exact,
    merged,
)
from rules.core.reading.filters import bounded
from rules.core.reading.grammar import Grammar, Several
from rules.core.reading.selectors import IN_PLAY, pronoun, selector_of
from rules.core.reading.style import Style

ROLE = "@role"
"""A card that is named by its part in an attack, which the rest of the ability settles."""
ITS_WAIFUR = "@its_waifur"
"""On a pronoun: it stands for a program, and that program's waifur is meant."""

_NAMED_OUTRIGHT = {
    "the attacked waifur": ({"card": "target"}, "waifur", "victim"),
    "the defending waifur": ({"card": "defender"}, "waifur", "victim"),
    "the target | the waifur hit": ({"card": "it"}, "waifur", "victim"),
    "the attacking program": ({"card": "attacker"}, "program", "attacker"),
    "the attacker": ({"card": "it"}, "program", "attacker"),
    "the attacking waifur": ({"waifur": "attacking"}, "waifur", "attacking waifur"),
    "the downloading waifur": ({"waifur": "downloading"}, "waifur", "downloader"),
    "the program hit": ({"card": "it"}, "program", "program hit"),
    "the card linked to": ({"card": "it"}, "card", ""),
}


def her(at: int) -> Draft:
    return pronoun(at, "any", "waifur") | {WORD: "her"}


def host(at: int) -> Draft:
    return {"waifur": "this", AT: at, NOUN: "waifur", PLURAL: False, DEFINITE: True, SELF: "host"}


def _add_roles(g: Grammar) -> None:
    def named(at: int, selector: Draft, noun: str, role: str) -> Any:
        notes = {AT: at, NOUN: noun, PLURAL: False, DEFINITE: True}
        literal = [selector, *[{"card": "it"}] * (role == "downloader")]
        return Several(
            [{**notes, ROLE: role} if role else None, *({**each, **notes, EXACT: True} for each in literal)]
        )

    for pattern, meaning in _NAMED_OUTRIGHT.items():
        g.add("named", pattern, lambda at, meaning=meaning: named(at, *meaning), placed=True)
    g.add(
        "named",
        "the hit/targeted waifur | the attack 's target | its target",
        lambda at: named(at, {"card": "target"}, "waifur", "victim")[0],
        placed=True,
    )
    g.add(
        "named",
        "the attacking weapon",
        lambda at: named(at, {"card": "attacker"}, "program", "attacker")[0],
        placed=True,
    )
    g.add(
        "named",
        "the linked <noun>",
        lambda at, noun: (
            None
            if noun[PLURAL]
            else {"card": "linked", AT: at, NOUN: noun[NOUN], PLURAL: False, DEFINITE: True}
        ),
        placed=True,
    )
    for pattern, scope in {
        "linked cards/programs": "linked",
        "attacked waifur": "target",
        "defending waifur": "defender",
    }.items():
        g.add(
            "several",
            f"the {pattern}",
            lambda at, scope=scope: (
                {"card": scope, AT: at, NOUN: "card", PLURAL: True}
                | ({} if scope == "linked" else {EXACT: True})
            ),
            placed=True,
        )

    def waifur_of(named: Draft) -> Draft | None:
        if PRONOUN not in named:
            return exact(
                {AT: named[AT], NOUN: "waifur", PLURAL: named[PLURAL], DEFINITE: True, "waifur": "its"}
            )
        return {**named, ITS_WAIFUR: True, NOUN: "waifur", "@of_noun": named[NOUN] or "program"}

    g.add(
        "named",
        "the waifur of (<named> | <several>) | the waifur <named> is installed on/to",
        lambda one, several: waifur_of(one or several),
    )
    g.add("named", "<earlier> 's waifur/host", waifur_of)
    g.add("earlier", "she/her/herself", her, placed=True)
    g.add("owning", "her", her, placed=True)
    g.add("possessor", "her", her, placed=True)
    g.add("holders", "her", her, placed=True)


def _add_descriptions(g: Grammar, style: Style) -> None:
    g.add(
        "tag", "<bracketed>", lambda tag: None if tag.lower() == "shield" else "-".join(tag.lower().split())
    )
    g.add("name", "<quoted>")
    g.add("character", "<quoted>")
    g.add("mastery", "<icon>")
    g.add("extra_cost", "<icon>")
    g.add("had", "[a/the] <tag_list> [tag]", lambda tags: {"tag": tags if tags[1:] else tags[0]})
    g.add("had", "\\[ shield \\] | shield", {"shield_at_least": 1})
    g.add("had", "[a/any] <countable_unit> on it/her", lambda unit: bounded(unit, "at_least", 1))
    g.add("had", "<bound> <countable_unit> on it/her", lambda bound, unit: bounded(unit, *bound))
    g.add("had", "<bound> card/cards in [her] <pile_name>", lambda bound, pile: bounded(pile, *bound))
    g.add("predicate", "cost~ <bound> [charge]", lambda bound: bounded("cost", *bound))
    g.add("predicate", "cost~ <number> [charge]", lambda cost: {"cost": cost})
    g.add(
        "predicate",
        "take~ up (<bound> mb | <number> mb <or_beyond>)",
        lambda bound, size, beyond: bounded("mb", *(bound or (beyond, size))),
    )
    g.add(
        "being",
        "[a] <more_or_less> level than <group> | of [a] <more_or_less> level than <group>",
        lambda how, other: other.get(DEFINITE) and bounded("level", how, {"count": "level", "of": other}),
    )
    g.add("state", "<owner> leader", lambda side: {"leader": True, SIDE: side})
    g.add("state", "the leader", {"leader": True})
    g.add("qualifier", "of yours", {SIDE: Side.YOU})
    g.add("qualifier", "installed | on the field", {IN_PLAY: True, "@installed": True})
    g.add("qualifier", "[that] <player> [already] have~ installed", lambda side: {SIDE: side, IN_PLAY: True})
    g.add("qualifier", ", ally and/or enemy [,] | \\( ally and/or enemy \\)", {SIDE: Side.BOTH})
    g.add("premodifier", "ally", {SIDE: Side.YOU})
    g.add("premodifier", "installed", {"@installed": True})
    g.add(
        "noun",
        "<type_noun> program",
        lambda noun: None if noun[PLURAL] or noun[NOUN] in ("waifur", "program") else noun,
    )
    g.add(
        "noun",
        "<type_noun> programs",
        lambda noun: None if noun[PLURAL] or noun[NOUN] in ("waifur", "program") else noun | {PLURAL: True},
    )
    g.add("noun", "(active | face up) <type_noun>", lambda noun: noun if noun[NOUN] == "waifur" else None)
    g.add("bare_phrase", "leader", {NOUN: "waifur", PLURAL: False, "leader": True})
    g.add("bare_phrase", "<quoted>", lambda name: {NOUN: "card", PLURAL: False, "name": name})
    g.add("host", "<related>", lambda waifur: waifur if waifur.get(NOUN) == "waifur" else None)

    def hosting(at: int, phrase: Draft) -> Draft | None:
        program = selector_of(style, at, merged(phrase, {"@anywhere": True}))
        return {"hosts": program} if program and "programs" in program else None

    g.add("had", "<a_phrase> installed [to/on her]", hosting, placed=True)
    g.add(
        "had",
        "no <phrase> installed [to/on her]",
        lambda at, phrase: (
            ((found := hosting(at, phrase)) and phrase[NOUN] != "program" and {"not": found}) or None
        ),
        placed=True,
    )

    def on_her(waifur: Draft, phrase: Draft) -> Draft | None:
        is_a_program = style.heads.get(str(phrase[NOUN]), phrase.get("@family")) in ("programs", "program")
        return merged(phrase, {"on": waifur}) if waifur[NOUN] == "waifur" and is_a_program else None

    g.add("owned_phrase", "<owning> <phrase>", on_her)
    g.add(
        "every",
        "<owning> <phrase>",
        lambda at, waifur, phrase: selector_of(style, at, on_her(waifur, phrase)) if phrase[PLURAL] else None,
        placed=True,
    )
    g.add(
        "selector",
        "<how_many> [card/cards] (of <holders> <pile_name> | <pile_name> from/of <selector>)",
        lambda at, count, holder, pile, source: {
            "in": pile,
            "of": holder or source,
            **count,
            AT: at,
            NOUN: "card",
            PLURAL: count != {"pick": 1},
        },
        placed=True,
    )
    g.add(
        "whole_zone",
        "all <pile_name> of/from <selector>",
        lambda at, pile, holder: {"in": pile, "of": holder, AT: at, NOUN: "card", PLURAL: True},
        placed=True,
    )
    g.add(
        "whole_zone",
        "(everything | all the cards) in/from <zone>",
        lambda at, zone: {
            **zone,
            AT: at,
            NOUN: "card",
            PLURAL: True,
            SIDE: zone.get("of") if isinstance(zone.get("of"), BySide) else None,
        },
        placed=True,
    )


def _add_amounts(g: Grammar) -> None:
    g.add("quantity", "score [card/cards]", "score")
    g.add(
        "things",
        "<countable_unit>",
        lambda at, unit: {"count": unit, "of": host(at)} if unit in ("charge", "cache") else None,
        placed=True,
    )
    g.add(
        "things", "[card/cards | charge] discharged [this way]", lambda at: that(at, "discharge"), placed=True
    )
    g.add(
        "things",
        "<type_noun> deleted [this way]",
        lambda at, noun: that(at, "delete") if noun[NOUN] == "program" else None,
        placed=True,
    )
    g.add(
        "things",
        "(damage/cdmg/pdmg) (repaired/healed/removed) [this way]",
        lambda at: that(at, "repair"),
        placed=True,
    )
    g.add(
        "things",
        "(damage/cdmg/pdmg) dealt [this way]",
        lambda at: that(at, "cdmg", "pdmg", "damage", "event"),
        placed=True,
    )
    g.add(
        "tally",
        "the (damage/cdmg/pdmg) dealt/taken",
        lambda at: that(at, "cdmg", "pdmg", "damage", "event"),
        placed=True,
    )
    g.add("tally", "the <countable_unit> on/of <group>", lambda unit, of: {"count": unit, "of": of})


def _add_conditions(g: Grammar) -> None:
    g.table(
        "queued",
        {
            "attack": "any",
            "melee attack | attack \\/ melee": "melee",
            "ranged attack | attack \\/ ranged": "ranged",
            "download": "download",
            "effect": "effect",
        },
    )
    g.add("enemy_action", "(enemy | opponent 's) <queued> [of <card_like>]", lambda kind, what: (kind, what))
    g.add(
        "condition",
        "a <enemy_action> is on the queue",
        lambda action: {"incoming": action[0], "what": action[1]},
    )
    g.table("phase", {f"{each} phase": each for each in ("start", "action", "end")})
    g.add("condition", "it is the <phase>", lambda phase: {"phase": phase})
    g.table(
        "was",
        {
            "in melee | a melee attack": "melee",
            "at range | a ranged attack": "ranged",
            "[by] a cross upgrade": "cross",
            "from a attack": "attack",
            "from/by a effect": "effect",
            "by pdmg": "pdmg",
            "by cdmg": "cdmg",
            "by a cancel": "cancel",
            "with its waifur": "waifur",
        },
    )
    g.add("condition", "that/it was <was>", lambda kind: {"was": kind})
    g.add(
        "condition",
        "<itself> is [face up] in [your] <zone_name>",
        lambda it, zone: {"@from": zone} if it[SELF] != "host" and zone in ("hand", "cooldown") else None,
    )
    g.add(
        "condition",
        "<has> <number> <phrase>",
        lambda at, side, count, phrase: (
            {"count": {"waifur": BySide(side, "ally"), AT: at, NOUN: "waifur", PLURAL: True}, "at_least": 3}
            if (count, phrase) == (3, {NOUN: "waifur", PLURAL: True, "@either": True})
            else None
        ),
        placed=True,
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_roles(g)
    _add_descriptions(g, style)
    _add_amounts(g)
    _add_conditions(g)
