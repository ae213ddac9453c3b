"""PROJECT:WAIFUR's own ways to change stats, tags, costs and rules."""

from functools import partial
from typing import Any

from rules.core.reading.amounts import signed
from rules.core.reading.changes import granting
from rules.core.reading.drafts import NOUN, SELF, SIDE, BySide, Draft, Side, Steps, without
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import as_filter
from rules.core.reading.style import Style
from rules.waifur.model.events import PHASES
from rules.waifur.reading.nouns import host


def _trait(key: str, value: str) -> Steps:
    return [{key: value, "@grant": True}]


def _spared(card: Draft, steps: Steps) -> list[Draft]:
    return [{"prevent": "deletion", "to": card, "instead": steps}]


def _add_traits(g: Grammar) -> None:
    g.add(
        "bonus",
        "<plain_count> <label> [<tail>]",
        lambda count, stat, tail: granting(stat, signed(1, count, tail)) if stat.endswith("shield") else None,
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
    g.add(
        "changed",
        "prevent the next <harm> <named> would take",
        lambda harm, to: [{**harm, "to": to, "uses": 1}],
    )
    g.add(
        "changed",
        "[the] <damage_kind> on <group> cannot be repaired",
        lambda _, to: [{"cannot": "be_repaired", "to": to}],
    )
    g.add(
        "passive", "if/when <group> would be deleted ,/: (<clauses> instead | instead [,] <clauses>)", _spared
    )
    g.add(
        "first_effect",
        "\\( if/when <group> would be deleted \\) : (<clauses> instead | instead [,] <clauses>)",
        _spared,
    )
    g.add(
        "change",
        "take~ <plain_count> <direction> <damage_kind> from attacks",
        lambda count, sign, kind: (
            [{"prevent": kind, "kind": "attack", "amount": count}] if sign < 0 else None
        ),
    )
    g.add(
        "changed",
        "reduce~ [all] <harm> (dealt/done to <group> | <group> take~) by <number>",
        lambda harm, to, count: [{**harm, "amount": count, "to": to}],
    )


def _add_destinations(g: Grammar) -> None:
    g.add("other_zone", "[your/their] cooldown [zone] <number>", lambda number: f"cooldown{number}")
    g.add("usual_zone", "[,] (instead [of [your/their] cooldown [3]] | rather than cooldown [3])", True)
    for trait, pattern in {
        "deleted_to": "(go~ | are~ sent) to <other_zone> [<usual_zone>] when deleted [<usual_zone>]",
        "deletes_to": "delete~ programs to <other_zone> when attacking",
        "discharges_to": "discharge~ [cards] to <other_zone> [<usual_zone>]",
    }.items():
        g.add("change", pattern, lambda zone, *_, trait=trait: _trait(trait, zone))
    g.table("skipped", {f"{phase} phase": phase for phase in PHASES})
    g.add("change", "skip~ the/your/their <skipped>", partial(_trait, "skip"))


def _add_costs(g: Grammar) -> None:
    g.add(
        "cheaper",
        "cost~ <plain_count> [charge] <direction> [charge] [to download] [<tail>]",
        lambda count, sign, tail: signed(sign, count, tail),
    )
    g.add(
        "cheaper",
        "cost~ <sign> <plain_count> [<tail>] | get~/have~ <sign> <plain_count> cost [<tail>]",
        signed,
    )
    g.add("cheaper", "have~ its/their cost <raised> by <plain_count> [<tail>]", signed)
    g.table("raised", {"increased": 1, "reduced/lowered/decreased": -1})
    g.add(
        "changed",
        "<named> <cheaper>",
        lambda it, amount: [{"grant": {"cost": amount}, "to": it}] if it.get(SELF) == "card" else None,
    )

    def downloads(phrase: Draft | None, by: Any, amount: Any, **more: Any) -> Steps | None:
        what = {} if phrase is None else as_filter(phrase)
        what = without(what, "type") if what and what.get("type") == "program" else what
        return (
            None
            if what is None
            else [{"grant": {"download_cost": amount}, "what": what or None, "to": by, **more}]
        )

    g.add("downloader", "<group>", lambda waifur: waifur if waifur[NOUN] == "waifur" else None)
    g.add("downloader", "<player>", BySide)
    g.add(
        "changed",
        "<phrase> (downloaded by <downloader> | [that] <downloader> download~) <cheaper>",
        downloads,
    )
    g.add("changed", "<possessor> downloads <cheaper>", lambda by, amount: downloads(None, by, amount))
    g.add(
        "changed",
        "(<owner> | enemy) downloads <cheaper>",
        lambda side, amount: downloads(None, BySide(side or Side.OPPONENT, both="each_player"), amount),
    )
    g.add(
        "changed",
        "<owned_phrase> <cheaper>",
        lambda phrase, amount: (
            downloads(without(phrase, SIDE), BySide(phrase[SIDE]), amount)
            if SIDE in phrase and phrase["@plural"]
            else None
        ),
    )
    g.add(
        "changed",
        "<phrase> <cheaper>",
        lambda at, phrase, amount: (
            None
            if not phrase["@plural"]
            else downloads(
                without(phrase, SIDE), BySide(phrase[SIDE]) if SIDE in phrase else host(at), amount
            )
        ),
        placed=True,
    )
    g.add(
        "changed",
        "the next <phrase> (downloaded by <downloader> | [that] <downloader> download~) [<span>] <cheaper>",
        lambda phrase, by, span, amount: downloads(phrase, by, amount, uses=1, **(span or {})),
    )
    g.add(
        "change",
        "[must] pay~ <plain_count> <direction> [charge/cost] to [use] cancel",
        lambda count, sign: granting("cancel_cost", signed(sign, count, None)),
    )
    g.add(
        "changed",
        "(the download of <named> | <named> 's download) cannot be cancelled",
        lambda it: [{"cannot": "be_cancelled", "to": it}] if it.get(SELF) == "card" else None,
    )
    g.add(
        "changed",
        "(<possessor> downloads | programs downloaded by <downloader>) cannot be cancelled",
        lambda her, by: [{"cannot": "be_cancelled", "to": her or by}],
    )
    g.add(
        "changed",
        "<owner> downloads cannot be cancelled",
        lambda side: [{"cannot": "be_cancelled", "to": BySide(side)}],
    )
    g.add(
        "changed",
        "<phrase> cannot be installed to/on <group>",
        lambda phrase, to: (
            (
                what := as_filter(
                    without(phrase, SIDE)
                    if phrase.get(SIDE) is Side.OPPONENT and phrase[NOUN] == "virus"
                    else phrase
                )
            )
            and [{"cannot": "host", "what": what, "to": to}]
        ),
    )


def add_to(g: Grammar, style: Style) -> None:
    _add_traits(g)
    _add_destinations(g)
    _add_costs(g)
