"""PROJECT:WAIFUR's own ways to change stats, tags and rules."""

from functools import partial

from rules.core.reading.abilities import standing
from rules.core.reading.amounts import signed
from rules.core.reading.changes import granting
from rules.core.reading.drafts import AT, SELF, WORD, BySide, Draft, Steps, without
from rules.core.reading.grammar import Grammar
from rules.core.reading.notes import GRANT, OF_YOU
from rules.core.reading.selectors import IN_PLAY, as_filter, selector_of
from rules.core.reading.style import Style
from rules.waifur.effects.vocabulary.rule_changes import STATS
from rules.waifur.model.events import PHASES
from rules.waifur.reading.notes import INSTALLED, NEXT_PHASE, SUBJECTLESS


def _trait(key: str, value: str) -> Steps:
    return [{key: value, GRANT: True}]


def _of_itself(changes: Steps) -> Steps | None:
    """With no subject, a stat goes to whichever of the card and its waifur has it, and a rule to the card."""
    found = []
    for each in changes:
        stats = [STATS.get(name) for name in each.get("grant", ())]
        if (
            each.get("ignore") == "extra_cost"
            or "skip" in each
            or (GRANT in each and all(s and s.label for s in stats))
        ):
            found.append(each)
        elif each.keys() & {"cannot", "prevent", "ignore"}:
            found.append({**each, "to": {"card": "this", SELF: "card"}})
        else:
            return None
    return found


def _add_traits(g: Grammar) -> None:
    g.add(
        "bonus",
        "<plain_count> <label> [<tail>]",
        lambda count, stat, tail: granting(stat, signed(1, count, tail)) if stat.endswith("shield") else None,
    )
    g.add(
        "bonus",
        "<label> <sign> <plain_count> [<tail>]",
        lambda stat, sign, count, tail: granting(stat, signed(sign, count, tail)),
    )
    g.add(
        "bonus",
        "<plain_count> <direction> <label> [<tail>]",
        lambda count, sign, stat, tail: granting(stat, signed(sign, count, tail)),
    )
    g.add(
        "change", "lose~ all [of] [her/its/their] (shield/shields | \\[ shield \\])", granting("shield", -99)
    )
    g.add("change", "then <change>")
    g.add("lasting", "<changes>", _of_itself)
    g.add(
        "steps",
        "<changes>",
        lambda at, changes: (
            (found := _of_itself(changes))
            and [{**each, AT: at, OF_YOU: True, SUBJECTLESS: True} for each in found]
        ),
        placed=True,
    )
    g.add("bonus", "\\[ shield \\]", granting("shield", 1))
    g.add("trait", "[the] <tag> [tag]", lambda tag: _trait("tag", tag))
    g.add("trait", "<icon> mastery", lambda icon: _trait("mastery", icon))
    g.add("change", "lose~ [the] <tag> [tag]", lambda tag: _trait("remove_tag", tag))
    g.add("change", "lose~ <icon> mastery", lambda icon: _trait("remove_mastery", icon))
    g.add("change", "(have~ to | must) be attacked first", _trait("must", "be_attacked"))
    g.add(
        "changed",
        "[all] enemy attacks must target <group> [if able/possible]",
        lambda to: [{"must": "be_attacked", "to": to}],
    )
    g.add("change", "lose~ all [of] [its/her/their] [card] effects/abilities", [{"cannot": "use_abilities"}])
    g.add("change", "(can/may ignore) <obstacle>", lambda name: [{"ignore": name}])
    g.add(
        "change",
        "take~ up <plain_count> (mb <direction> | <direction> mb)",
        lambda count, sign: granting("size", signed(sign, count, None)),
    )
    g.add(
        "change",
        "take~ <plain_count> <direction> <damage_kind> [<tail>]",
        lambda count, sign, kind, tail: granting(f"{kind}_taken", signed(sign, count, tail)),
    )
    g.add(
        "change",
        "(cannot take more than | take~ at most) <number> <damage_kind> (at a time | at once)",
        lambda most, kind: [{"limit": {f"{kind}_taken": most}}],
    )
    g.add("change", "(cannot take | take~ no | do~ not take) <harm>", lambda harm: [harm])
    g.add(
        "change",
        "can/may cancel <times> per/each/a turn [instead of once]",
        lambda times: granting("cancels", times - 1) if type(times) is int and times > 1 else None,
    )
    g.add(
        "change",
        "(are~ not disabled | do~ not (become disabled | disable)) after/by/when attacking",
        [{"cannot": "be_disabled_by_attacking"}],
    )
    g.add(
        "change",
        "may/can download [programs] [of] <number> level/levels higher than her own",
        lambda levels: granting("download_level", levels),
    )
    g.add(
        "change",
        "can/may summon or upgrade <count_or_a> extra/additional/more time/times (during/in your/each"
        " update phase | each/per turn)",
        lambda count: granting("updates", count),
    )


def _add_destinations(g: Grammar, style: Style) -> None:
    g.add("other_zone", "[your/their] cooldown [zone] <number>", lambda number: f"cooldown{number}")
    g.add(
        "usual_zone",
        "[,] (instead | (instead of | rather than) ([sending it to] [your/their] cooldown [3] | 3))",
        True,
    )
    for trait, pattern in {
        "deleted_to": "(go~ | are~ sent) to <other_zone> [<usual_zone>] when deleted [<usual_zone>]",
        "deletes_to": "delete~ programs to <other_zone> when attacking",
        "discharges_to": "discharge~ [cards] to <other_zone> [<usual_zone>]",
    }.items():
        g.add("change", pattern, lambda zone, *_, trait=trait: _trait(trait, zone))
    g.table("skipped", {f"{phase} phase": phase for phase in PHASES})
    g.add("change", "skip~ the/your/their <skipped>", partial(_trait, "skip"))
    g.add(
        "change",
        "skip~ <owner> next <skipped>",
        lambda side, phase: [
            {"skip": phase, "during": BySide(side, "next_turn", "enemy_turn"), NEXT_PHASE: True}
        ],
    )
    g.add("goes_to", "(go~ | are~ sent) to <other_zone> [<usual_zone>]", lambda zone, _: zone)
    g.add(
        "changed",
        "(<phrase> that are/get deleted | deleted <phrase>) <goes_to>",
        lambda at, phrase, zone: (to := selector_of(style, at, phrase)) and [{"deleted_to": zone, "to": to}],
        placed=True,
    )
    g.add(
        "changed",
        "cards ([that] <group> discharge~ | discharged by/from <group>) <goes_to>",
        lambda waifur, zone: [{"discharges_to": zone, "to": waifur}],
    )


def _add_hosting(g: Grammar, style: Style) -> None:
    def at_most(at: int, waifur: Draft, most: int, phrase: Draft) -> list[Draft] | None:
        what, hosted = as_filter(without(phrase, IN_PLAY, INSTALLED)), selector_of(style, at, phrase)
        if (
            what is None
            or hosted is None
            or hosted.get("programs") != "own"
            or not (SELF in waifur or waifur.get(WORD) == "her")
        ):
            return None
        what = without(what, "type") if what["type"] == "program" else what
        return standing(
            [{"cannot": "host", "what": what or None, "to": waifur}], [{"count": hosted, "at_least": most}]
        )

    g.add(
        "passive",
        "<named> (cannot have/host more than | can/may (only have/host | have/host (only"
        " | at most))) <number> <phrase>",
        at_most,
        placed=True,
    )
    for action, verb in (("host", "host/install"), ("download", "download")):
        g.add(
            "change",
            f"can/may only {verb} <cards_like>",
            lambda what, action=action: (what and [{"cannot": action, "what": {"not": what}}]) or None,
        )


def add_to(g: Grammar, style: Style) -> None:
    _add_traits(g)
    _add_destinations(g, style)
    _add_hosting(g, style)
