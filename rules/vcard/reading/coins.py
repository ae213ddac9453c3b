"""Steps that gain and spend Coins, or score."""

from functools import partial
from typing import Any

from rules.core.reading.amounts import with_tail
from rules.core.reading.drafts import AT, Draft
from rules.core.reading.grammar import Grammar
from rules.vcard.reading.notes import IN_PART

ANY_NUMBER = {"up_to": 99}


def add_to(g: Grammar) -> None:
    def coins(key: str, count: Any, tail: Draft | None) -> Draft | None:
        amount = with_tail(1 if count is None else count, tail)
        return amount and {key: amount}

    g.add(
        "step", "gain~/get~ <count_or_a> [more/extra/additional] coin/coins [<tail>]", partial(coins, "coins")
    )
    g.add(
        "step",
        "(add~/put~ | +) <count_or_a> [coin/coins] to/in/into [your/their/the] coin pile [<tail>]",
        partial(coins, "coins"),
    )
    g.add(
        "step",
        "coin pile/piles [<times> | [+] <number>] [<tail>]",
        lambda times, n, tail: coins("coins", times or n, tail),
    )
    g.add(
        "step",
        "(gain~/get~ [a number of] coins | coin pile [a number of times]) <equal_to>",
        lambda amount: {"coins": amount},
    )
    g.add(
        "step",
        "pay~/spend~ <count_or_a> [more] coin/coins [from your/their coin pile] [<tail>]",
        partial(coins, "pay"),
    )
    g.add(
        "step", "pay~ <number> coin/coins \\( or as many as possible \\)", lambda n: {"pay": n, IN_PART: True}
    )
    g.add("step", "+/plus <number> coin/coins [<tail>]", partial(coins, "coins"))
    g.add("step", "pay~/spend~ any number/amount of coins", {"pay": ANY_NUMBER})
    g.add("step", "pay~/spend~ all [of] [your/their] coins", {"pay": {"count": "coins"}})
    g.add(
        "step",
        "lose~ <count_or_a> coin/coins [from your/their coin pile] [<tail>]",
        partial(coins, "lose_coins"),
    )
    g.add("step", "lose~ all [of] [your/their] coins", {"lose_coins": {"count": "coins"}})
    g.add(
        "open",
        "pay~ any number of coins ; for every <number> paid , <clauses>",
        lambda lot, steps: [{"spend": lot, "each": steps}],
    )
    g.add("step", "score~/gain~/get~ (<number> | a) point/points", lambda points: {"points": points or 1})
    g.add(
        "kept",
        "store~/keep~ [up to] (<number> | a) coin/coins (for | until) after combat"
        " | store~ [up to] (<number> | a) coin/coins | keep~ [up to] (<number>"
        " | a) [of your] coin/coins (after [each] combat | between rounds)",
        lambda count: count or 1,
    )
    g.add("step", "<kept>", lambda count: {"keep_coins": count})
    g.add("lasting", "[you [may/can]] <kept>", lambda count: [{"grant": {"coins_kept": count}, "to": "you"}])
    g.add("step", "double~ your/their (coin pile | coins)", {"coins": {"count": "coins"}})
    g.add(
        "steps",
        "steal~/take~ ([up to] <number> | a) coin/coins from <opponent> ['s coin pile]"
        " | steal~ ([up to] <number> | a) coin/coins",
        lambda at, n, _: [{"opponent": [{"lose_coins": n or 1}], AT: at}, {"coins": {"count": "that"}}],
        placed=True,
    )
    g.add(
        "step",
        "remove~ <number> coin/coins from <opponent> 's coin pile",
        lambda n, _: {"opponent": [{"lose_coins": n}]},
    )
