"""PROJECT:WAIFUR's own counts and conditions."""

from rules.core.reading.amounts import PER, that
from rules.core.reading.drafts import AT, FALLBACK, NOUN, PLURAL, SELF, BySide, Side, merged
from rules.core.reading.events import EVENT, as_pattern
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import EITHER, FAMILY
from rules.core.reading.selectors import selector_of
from rules.core.reading.style import Style
from rules.waifur.reading.notes import FROM_ZONE
from rules.waifur.reading.nouns import host


def _add_amounts(g: Grammar, style: Style) -> None:
    g.add("quantity", "score [card/cards] [left/remaining]", "score")
    g.add(
        "things",
        "<countable_unit>",
        lambda at, unit: {"count": unit, "of": host(at)} if unit in ("charge", "cache") else None,
        placed=True,
    )
    g.add(
        "things", "[card/cards | charge] discharged [this way]", lambda at: that(at, "discharge"), placed=True
    )
    g.add("things", "1 you deleted", lambda at: that(at, "delete"), placed=True)
    g.add("quantity", "card/cards left/remaining in [your] score", "score")
    g.add("things", "card/cards charged/cached this way", lambda at: that(at, "send"), placed=True)
    g.add(
        "condition",
        "<bound> [card/cards/program/programs] were~ <done_by_a_step> [this way]",
        lambda at, bound, step: {**that(at, step), bound[0]: bound[1]},
        placed=True,
    )
    g.table("done_by_a_step", {"deleted": "delete", "discharged": "discharge", "sent/charged/cached": "send"})
    g.add(
        "things",
        "<type_noun> [you] deleted [this way | by this effect]",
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
    g.add("tail", "for each", lambda at: that(at, "discharge", "delete", "send") | {PER: True}, placed=True)
    g.add("things", "of <holders> <pile_name>", lambda of, pile: {"count": pile, "of": of})
    g.add(
        "counted_cards",
        "<phrase> [that] <named> have~ [installed]",
        lambda at, phrase, on: (
            selector_of(style, at, merged(phrase, {"on": on}))
            if on[NOUN] == "waifur" and FAMILY in phrase
            else None
        ),
        placed=True,
    )


def _add_conditions(g: Grammar, style: Style) -> None:
    g.add(
        "condition",
        "<bound> <phrase> are~ installed [to/on <host>]",
        lambda at, bound, phrase, on: (
            {"count": programs, bound[0]: bound[1]}
            if bound[1]
            and (programs := selector_of(style, at, merged(phrase, on and {"on": on})))
            and "programs" in programs
            else None
        ),
        placed=True,
    )
    g.add(
        "condition",
        "<earlier> is/was deleted [this way | by this [effect/damage]]"
        " | this/that [effect/damage] deletes <earlier>",
        lambda at, it: {
            "all_of": [{**that(at, "cdmg", "pdmg", "damage"), "at_least": 1}, {"not": {"exists": it}}]
        },
        placed=True,
    )
    g.add(
        "condition",
        "<possessor> <unit> is <relative> <possessor:2>",
        lambda first, unit, how, second: {"count": unit, "of": first, how: {"count": unit, "of": second}},
    )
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
        lambda it, zone: {FROM_ZONE: zone} if it[SELF] != "host" and zone in ("hand", "cooldown") else None,
    )
    g.add(
        "condition",
        "<has> <number> <phrase>",
        lambda at, side, count, phrase: (
            {"count": {"waifur": BySide(side, "ally"), AT: at, NOUN: "waifur", PLURAL: True}, "at_least": 3}
            if (count, phrase) == (3, {NOUN: "waifur", PLURAL: True, EITHER: True})
            else None
        ),
        placed=True,
    )
    g.add(
        "condition",
        "she is your only [active | face up] waifur",
        {"count": {"waifur": BySide(Side.YOU, "ally")}, "exactly": 1},
    )
    g.add(
        "condition",
        "<missed_event>",
        lambda event: (
            {"not": {**as_pattern(event, "did"), "when": "this_turn"}, FALLBACK: True}
            if event[EVENT] == "attack"
            else None
        ),
    )
    g.add(
        "while",
        "on/during the turn [that] it is/was installed/downloaded",
        [{"exists": {"card": "this", "did_this_turn": "install"}}],
    )
    g.table("moment", {f"the {edge} of the next turn": f"following_turn_{edge}" for edge in ("start", "end")})


def add_to(g: Grammar, style: Style) -> None:
    _add_amounts(g, style)
    _add_conditions(g, style)
