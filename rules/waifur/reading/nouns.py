"""PROJECT:WAIFUR's own ways to name and describe cards."""

from typing import Any

from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    FALLBACK,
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
from rules.core.reading.notes import ANYWHERE, FAMILY, OF_NOUN
from rules.core.reading.selectors import IN_PLAY, pronoun, selector_of
from rules.core.reading.style import Style
from rules.waifur.reading.notes import INSTALLED, ITS_WAIFUR, NOUNLESS, ROLE

_NAMED_OUTRIGHT = {
    "the attacked [enemy] waifur": ({"card": "target"}, "waifur", "victim"),
    "the defending waifur": ({"card": "defender"}, "waifur", "victim"),
    "the waifur hit": ({"card": "it"}, "waifur", "victim"),
    "the target": ({"card": "it"}, "waifur", "target"),
    "the attacking [enemy] program": ({"card": "attacker"}, "program", "attacker"),
    "the attacker": ({"card": "it"}, "program", "attacker"),
    "the attacking [enemy] waifur": ({"waifur": "attacking"}, "waifur", "attacking waifur"),
    "the downloading [enemy] waifur": ({"waifur": "downloading"}, "waifur", "downloader"),
    "the program hit": ({"card": "it"}, "program", "program hit"),
    "the newly linked card": ({"card": "it"}, "card", ""),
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
        "the hit waifur | the waifur that was/is hit/attacked | the attack 's target | the defender",
        lambda at: named(at, {"card": "target"}, "waifur", "victim")[0],
        placed=True,
    )
    g.add("named", "its target | target", lambda at: named(at, {}, "waifur", "target")[0], placed=True)
    g.add(
        "named",
        "the target/targeted waifur",
        lambda at: named(at, {}, "waifur", "target")[0] | {FALLBACK: True},
        placed=True,
    )
    g.add(
        "named",
        "the discharging waifur",
        lambda at: {AT: at, NOUN: "waifur", PLURAL: False, DEFINITE: True, ROLE: "discharger"},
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
        "[the] linked <noun>",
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
        if named.get(SELF) == "card":
            return host(named[AT])
        if PRONOUN not in named:
            return exact(
                {AT: named[AT], NOUN: "waifur", PLURAL: named[PLURAL], DEFINITE: True, "waifur": "its"}
            )
        return {**named, ITS_WAIFUR: True, NOUN: "waifur", OF_NOUN: named[NOUN] or "program"}

    g.add(
        "named",
        "the waifur of (<named> | <several>) | the waifur [that] <named> is/was [installed] on/to",
        lambda one, several: waifur_of(one or several),
    )
    g.add("named", "<named_alone> 's waifur/host", waifur_of)
    g.add("named", "the waifur holding/carrying/hosting <named>", waifur_of)
    g.add("named_alone", "<earlier>")
    g.add("named_alone", "<itself>", lambda at, it: {**it, AT: at}, placed=True)
    g.add("named", "its waifur", lambda at: waifur_of(pronoun(at, "any") | {WORD: "it"}), placed=True)
    g.add(
        "earlier",
        "the program",
        lambda at: pronoun(at, "any", "program") | {WORD: "that", FALLBACK: True},
        placed=True,
    )
    g.add("earlier", "she/her/herself", her, placed=True)
    g.add("owning", "her", her, placed=True)
    g.add("possessor", "her", her, placed=True)
    g.add("holders", "her", her, placed=True)
    g.add(
        "several_earlier",
        "those <pile_name> cards",
        lambda at, _: pronoun(at, "any", "card", plural=True),
        placed=True,
    )
    g.add("holders", "<several> 's")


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
    g.add("had", "a/any card/cards in [her] <pile_name>", lambda pile: bounded(pile, "at_least", 1))
    g.add(
        "had",
        "<bound> program/programs [installed] [on/to her]",
        lambda bound: bounded("program_count", *bound),
    )
    g.add(
        "had",
        "<number> program/programs [installed] <or_beyond>",
        lambda count, beyond: bounded("program_count", beyond, count),
    )
    g.table(
        "level_like",
        {
            "the same level | equal level": "exactly",
            "(equal or lower/less | the same or [a] lower) level | (the same"
            " | equal) level or lower/less": "at_most",
            "[a] lower level": "below",
            "[a] higher level": "above",
        },
    )
    g.add(
        "state",
        "of/with <level_like> [as/than/to <named>]",
        lambda at, how, other: bounded("level", how, {"count": "level", "of": other or pronoun(at, "any")}),
        placed=True,
    )
    g.add(
        "bare_phrase",
        "upgraded <bare_phrase>",
        lambda phrase: merged(phrase, {"level_at_least": 2}) if phrase[NOUN] == "waifur" else None,
    )
    g.add("bare_phrase", "active <bare_phrase>", lambda phrase: phrase if phrase[NOUN] == "waifur" else None)
    for pattern, side, plural in (
        ("ally", Side.YOU, False),
        ("allies", Side.YOU, True),
        ("enemy", Side.OPPONENT, False),
        ("enemies", Side.OPPONENT, True),
    ):
        g.add("bare_phrase", pattern, {NOUN: "waifur", PLURAL: plural, SIDE: side, NOUNLESS: True})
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
    g.add(
        "state",
        "of/with [a] level <relative> <named> ['s]",
        lambda how, other: bounded("level", how, {"count": "level", "of": other}),
    )
    g.add("state", "<owner> leader", lambda side: {"leader": True, SIDE: side})
    g.add("state", "the leader", {"leader": True})
    g.add("qualifier", "of yours", {SIDE: Side.YOU})
    g.add("qualifier", "installed", {IN_PLAY: True, INSTALLED: True})
    g.add("qualifier", "[that] <player> [already] have~ installed", lambda side: {SIDE: side, IN_PLAY: True})
    g.add("qualifier", ", ally and/or enemy [,] | \\( ally and/or enemy \\)", {SIDE: Side.BOTH})
    g.add("premodifier", "ally", {SIDE: Side.YOU})
    g.add("premodifier", "installed", {INSTALLED: True})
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
    g.add("noun", "face up <type_noun>", lambda noun: noun if noun[NOUN] == "waifur" else None)
    g.add("bare_phrase", "leader", {NOUN: "waifur", PLURAL: False, "leader": True})
    g.add("bare_phrase", "<quoted>", lambda name: {NOUN: "card", PLURAL: False, "name": name})
    g.add("host", "<related>", lambda waifur: waifur if waifur.get(NOUN) == "waifur" else None)

    def hosting(at: int, phrase: Draft) -> Draft | None:
        program = selector_of(style, at, merged(phrase, {ANYWHERE: True}))
        return {"hosts": program} if program and "programs" in program else None

    g.add("had", "<a_phrase> [installed] [to/on her]", hosting, placed=True)
    g.add(
        "had",
        "no <phrase> [installed] [to/on her]",
        lambda at, phrase: (
            (
                (found := hosting(at, phrase))
                and (phrase[NOUN] != "program" or phrase.get("other"))
                and {"not": found}
            )
            or None
        ),
        placed=True,
    )

    def on_her(waifur: Draft, phrase: Draft) -> Draft | None:
        is_a_program = style.heads.get(str(phrase[NOUN]), phrase.get(FAMILY)) in ("programs", "program")
        return merged(phrase, {"on": waifur}) if waifur[NOUN] == "waifur" and is_a_program else None

    # The rulebook's {WEAPON} has no plural, so its verb tells.
    g.add(
        "phrase",
        "<bare_phrase> [<qualifiers>] <plural_verb>",
        lambda bare, more, _: (
            merged(bare | {PLURAL: True}, more) if FAMILY in bare and not bare[PLURAL] else None
        ),
    )
    # Nor has it an apostrophe.
    for phrase in ("owning", "possessor"):
        g.add(
            phrase,
            "(that | the deleted) <type_noun>",
            lambda at, noun: (
                pronoun(at, "any", noun[NOUN]) | {WORD: "that"}
                if noun[PLURAL] and noun[NOUN] != "waifur"
                else None
            ),
            placed=True,
        )
    g.add("had", "[a] <attack_kind_stated>", lambda kind: {"attacks": kind})
    g.add("premodifier", "ally and enemy | enemy and ally", {SIDE: Side.BOTH})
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
        "selector",
        "<how_many> <pile_name> [card/cards]",
        lambda at, count, pile: {"in": pile, **count, AT: at, NOUN: "card", PLURAL: count != {"pick": 1}},
        placed=True,
    )
    g.add(
        "whole_zone",
        "all [<holders>] <pile_name> [cards]",
        lambda at, holder, pile: {
            "in": pile,
            **({"of": holder} if holder else {}),
            AT: at,
            NOUN: "card",
            PLURAL: True,
        },
        placed=True,
    )
    g.add(
        "zone",
        "any of <zone_owner> cooldown zones",
        lambda side: {"in": "cooldown", "of": BySide(side, both="any")},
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


def add_to(g: Grammar, style: Style) -> None:
    _add_roles(g)
    _add_descriptions(g, style)
