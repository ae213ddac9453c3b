"""Steps that give and remove Food, Bolster and the statuses."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import AT, DEFINITE, NOUN, PLURAL, PRONOUN, BySide, Draft, Side, Steps
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import assuming, pronoun
from rules.core.reading.steps import follower
from rules.core.reading.style import Style
from rules.vcard.reading.notes import NEEDS_EVENT


def add_to(g: Grammar, style: Style) -> None:
    def each(make: Callable[..., Draft | None]) -> Callable[..., Steps | None]:
        def action(at: int, targets: list[Draft], *more: Any) -> Steps | None:
            steps = [make(target, *more) for target in targets]
            return [{**step, AT: at} for step in steps if step] if all(steps) else None

        return action

    def add(pattern: str, make: Callable[..., Draft | None]) -> None:
        g.add("steps", pattern, each(make), placed=True)

    enemy = partial(assuming, side=Side.OTHER, style=style)

    def feed(vts: Draft, times: Any, tail: Draft | None) -> Draft | None:
        count = with_tail(1 if times is None else times, tail)
        return count and {"feed": vts, "times": None if count == 1 else count}

    def decay(vts: Draft, count: Any, tail: Draft | None) -> Draft | None:
        amount = with_tail(count, tail)
        return amount and {"decay": amount, "to": enemy(vts)}

    add("feed~ <some_vts> [<times>] [<tail>]", feed)
    add(
        "decay~ <some_vts> by [a additional | another] <count> [more] [<tail>]"
        " | give~ <some_vts> decay <count> [<tail>]"
        " | <some_vts> get~/gain~ decay <count> [<tail>]",
        decay,
    )
    g.add(
        "steps",
        "(give~/apply/applies/add~/put~ (decay <count> | <count> decay)"
        " | decay <count>) to/on <some_vts> [<tail>]",
        lambda at, count, targets, tail: each(decay)(at, targets, count, tail),
        placed=True,
    )
    add("submerge~ <some_vts> | <some_vts> become~ submerged", lambda vts: {"submerge": enemy(vts)})
    add(
        "bolster~ <some_vts> | give~ <some_vts> bolster | <some_vts> gain~/get~ bolster",
        lambda vts: {"bolster": vts},
    )
    g.add(
        "open",
        "<steps> ; when that food is discarded , <clauses>",
        lambda first, later: (
            [{**first[0], "when_discarded": later}] if "feed" in first[0] and not first[1:] else None
        ),
    )
    g.add(
        "sentence",
        "when that/this/the food is discarded , <clauses>",
        lambda later: follower("fields", [], of="feed", fields={"when_discarded": later}),
    )

    g.table("spot_kind", {"occupied": "occupied", "empty/open/unoccupied": "empty", "backstage": "backstage"})
    g.table(
        "spot_has",
        {
            "[that] a [enemy | opponent 's] vt is on | with a vt [on it]": "occupied",
            "with no vt [on it] | without a vt [on it]": "empty",
        },
    )
    g.add(
        "spot",
        "(a/any/target | <number>) [<spot_kind>] [enemy"
        " | <opponent> ['s]] [<spot_kind:2>] [vt/board] spot/spots [<spot_has>]",
        lambda count, kind, _, after, has: (
            None
            if sum(map(bool, (kind, after, has))) > 1
            else (count or 1, {"burn": kind or after or has or "any"})
        ),
    )
    g.add(
        "spot",
        "<number> of <owner> [<spot_kind>] [vt/board] spots [<spot_has>]",
        lambda count, side, kind, has: (
            None if kind and has else (count, {"burn": kind or has or "any", "of": BySide(side)})
        ),
    )
    g.add(
        "spot",
        "(a/any/target | <number>) [<spot_kind>] [vt/board] spot/spots on <owner> side/board [of the board]",
        lambda count, kind, side: (count or 1, {"burn": kind or "any", "of": BySide(side)}),
    )
    g.add(
        "step",
        "(burn~ | apply/applies [a] burn to) <spot>",
        lambda spot: spot[1] if spot[0] == 1 else {"repeat": spot[0], "do": [spot[1]]},
    )
    g.add(
        "step",
        "burn~ (the spot/spots of <vts> | the spot/spots [that] <vts> are~ on/in | <vts> ['s spot])",
        lambda vts: {"burn_spot_of": enemy(vts)},
    )
    g.add(
        "step",
        "burn~ (its spot | the spot it is on/in)",
        lambda at: {"burn_spot_of": {PRONOUN: "any", AT: at, NOUN: "VT", PLURAL: False, DEFINITE: True}},
        placed=True,
    )
    g.add(
        "step",
        "move~ a burn on <owner> side to another spot [there]",
        lambda side: {"move_burn": BySide(side)},
    )

    g.table(
        "cleansed",
        {
            "a/1 status [effect]": True,
            "every status [effect] | all (statuses | status effects)": "all",
            "a/1 burn": "burn",
            "every burn | all burn/burns": "all_burn",
        },
    )
    g.add(
        "step",
        "remove~ <cleansed> [from/on <owner> (side/board [of the board] | vts and [board] spots)]",
        lambda what, side: {"cleanse": what, "of": side and BySide(side, both="any")},
    )
    g.add("step", "remove~ <cleansed> at the spot of <group>", lambda what, at: {"cleanse": what, "at": at})
    g.add(
        "step",
        "remove~ <cleansed> from [1 of | all [of]] <owner> spot/spots",
        lambda what, side: (
            {"cleanse": what, "of": BySide(side, both="any")} if what in ("burn", "all_burn") else None
        ),
    )
    g.add(
        "step",
        "burn~ (<owner> | [the] enemy | opponent) active [vt] spot",
        lambda side: {"burn": "active", "of": BySide(side or Side.OTHER)},
    )
    g.add(
        "step",
        "burn~ (a/any/target) spot on <owner> backstage",
        lambda side: {"burn": "backstage", "of": BySide(side)},
    )
    g.add(
        "step",
        "move~ a burn to (a different/new | another) [<opponent> ['s] | enemy] spot",
        {"move_burn": BySide(Side.OTHER)},
    )
    add("increase~ the decay on/of <some_vts> by <count> [<tail>]", decay)
    g.add(
        "step",
        "burn~ up to <number> [enemy | <opponent> ['s]] spots",
        lambda n, _: {"repeat": n, "do": [{"may": [{"burn": "any"}]}]},
    )
    g.add("step", "remove~/clear~/cleanse~ a/1 status [effect] from/on <vts>", _one_status_from)
    g.add(
        "step",
        "remove~ (it | that/the status [effect])",
        lambda at: {"remove": "any", "from": pronoun(at, "any", "VT"), NEEDS_EVENT: "gain_status"},
        placed=True,
    )
    g.add(
        "step",
        "remove~ a/1 status [effect] from (1 of <owner> vts or [board] spots"
        " | a vt or [board] spot <player> control~)",
        lambda owner, player: {"cleanse": True, "of": BySide(owner or player)},
    )
    g.add(
        "steps",
        "give~/apply/applies/add~/put~/place~ <count_or_a> food to/on <some_vts> [<tail>]",
        lambda at, count, targets, tail: each(feed)(at, targets, count, tail),
        placed=True,
    )
    add("(give~ <some_vts> | <some_vts> gain~/get~) <count_or_a> food [<tail>]", feed)
    add("decay~ <some_vts> _ <number>", lambda vts, count: decay(vts, count, None))
    add("(give~ <some_vts> | <some_vts> gain~/get~) <count> decay [<tail>]", decay)
    add(
        "apply/applies submerge to <some_vts> | <some_vts> are~/get~ submerged",
        lambda vts: {"submerge": enemy(vts)},
    )
    add(
        "apply/applies/give~ bolster to <some_vts> | <some_vts> become~/get~ bolstered",
        lambda vts: {"bolster": vts},
    )
    add(
        "the next time your opponent affects <some_vts> , cancel that/the effect [done to (it"
        " | this/that vt)]",
        lambda vts: {"bolster": vts},
    )


def _one_status_from(vts: Draft) -> Draft | None:
    """A VT has only one, so this takes all that there are. Of several VTs, it might be one in all."""
    return None if vts[PLURAL] else {"remove": "any", "from": vts}
