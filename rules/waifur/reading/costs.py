"""Changes to what downloading and cancelling take."""

from typing import Any

from rules.core.reading.amounts import signed
from rules.core.reading.changes import granting
from rules.core.reading.drafts import (
    NOUN,
    PLURAL,
    PRONOUN,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    Steps,
    merged,
    without,
)
from rules.core.reading.grammar import Grammar
from rules.core.reading.selectors import as_filter
from rules.core.reading.style import Style
from rules.waifur.reading.nouns import host


def _downloaded(phrase: Draft) -> Draft | None:
    """As a filter. Only programs are downloaded, so that type goes without saying."""
    what = as_filter(phrase)
    return without(what, "type") if what and what.get("type") == "program" else what


def add_to(g: Grammar, style: Style) -> None:
    g.add(
        "cheaper",
        "cost~ <plain_count> [charge] <direction> [charge/cost] [to download] [<tail>]",
        lambda count, sign, tail: signed(sign, count, tail),
    )
    g.add(
        "cheaper",
        "cost~ <sign> <plain_count> [<tail>] | get~/have~ (<sign> <plain_count> cost"
        " | cost <sign> <plain_count>) [to download] [<tail>]",
        signed,
    )
    g.add("cheaper", "have~ its/their cost <raised> by <plain_count> [<tail>]", signed)
    g.add("cheaper", "are~ <plain_count> cheaper [to download]", lambda count: signed(-1, count, None))
    g.table("raised", {"increased": 1, "reduced/lowered/decreased": -1})
    g.add(
        "changed",
        "<named> <cheaper>",
        lambda it, amount: [{"grant": {"cost": amount}, "to": it}] if it.get(SELF) == "card" else None,
    )

    def downloads(phrase: Draft | None, by: Any, amount: Any, **more: Any) -> Steps | None:
        what = {} if phrase is None else _downloaded(phrase)
        return (
            None
            if what is None
            else [{"grant": {"download_cost": amount}, "what": what or None, "to": by, **more}]
        )

    g.add("downloader", "<group>", lambda waifur: waifur if waifur[NOUN] == "waifur" else None)
    g.add("downloader", "<player>", BySide)
    g.add("downloaded_by", "downloaded by/with/to <downloader> | [that] <downloader> download~")
    g.add(
        "downloaded_by",
        "[that] you download with/to/on/for <named>",
        lambda waifur: waifur if waifur[NOUN] == "waifur" else None,
    )
    g.add("changed", "<phrase> <downloaded_by> <cheaper>", downloads)
    g.add(
        "changed",
        "<possessor> <phrase> <cheaper>",
        lambda by, phrase, amount: (
            downloads(phrase, by, amount) if phrase[PLURAL] and by[NOUN] == "waifur" else None
        ),
    )
    g.add(
        "changed", "<possessor> download/downloads <cheaper>", lambda by, amount: downloads(None, by, amount)
    )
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
            if SIDE in phrase and phrase[PLURAL]
            else None
        ),
    )
    g.add(
        "changed",
        "<phrase> <cheaper>",
        lambda at, phrase, amount: (
            None
            if not phrase[PLURAL]
            else downloads(
                without(phrase, SIDE), BySide(phrase[SIDE]) if SIDE in phrase else host(at), amount
            )
        ),
        placed=True,
    )
    g.add(
        "changed",
        "the next <phrase> <downloaded_by> [<span>] <cheaper>",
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

    def uncancellable(phrase: Draft, by: Any) -> Steps | None:
        what = _downloaded(phrase)
        if what is None:
            return None
        if any(key[0] != "@" for key in what):
            return [{"cannot": "have_cancelled", "what": what, "to": by}]
        return [{"cannot": "be_cancelled", "to": by}]

    g.add(
        "changed",
        "<phrase> <downloaded_by> cannot be cancelled | your opponent cannot cancel <phrase> <downloaded_by>",
        uncancellable,
    )
    g.add(
        "changed",
        "<possessor> download/downloads cannot be cancelled"
        " | your opponent cannot cancel <possessor> download/downloads",
        lambda her: [{"cannot": "be_cancelled", "to": her}],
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
    g.add(
        "changed",
        "<phrase> <cheaper> for <downloader> [to download]",
        lambda phrase, amount, by: downloads(phrase, by, amount) if phrase[PLURAL] else None,
    )

    def of_cost(
        at: int, phrase: Draft | None, it: Draft | None, sign: int, count: Any, tail: Draft | None, by: Any
    ) -> Steps | None:
        amount = signed(sign, count, tail)
        if it:
            return [{"grant": {"cost": amount}, "to": it}] if it.get(SELF) == "card" and not by else None
        side = (phrase or {}).get(SIDE)
        return (
            None
            if side and by
            else downloads(without(phrase or {}, SIDE), by or (BySide(side) if side else host(at)), amount)
        )

    g.add("priced", "<phrase>", lambda phrase: phrase if phrase[PLURAL] else None)
    g.add(
        "priced",
        "<owner> <phrase>",
        lambda side, phrase: merged(phrase, {SIDE: side}) if phrase[PLURAL] else None,
    )
    g.add(
        "changed",
        "the cost of (<priced> | <named>) is <raised> by <plain_count> [<tail>] [for <downloader>]",
        of_cost,
        placed=True,
    )
    g.add(
        "changed",
        "the cost of <phrase> <downloaded_by> is <raised> by <plain_count> [<tail>]",
        lambda phrase, by, *amount: downloads(phrase, by, signed(*amount)),
    )
    g.add(
        "changed",
        "reduce the cost of <phrase> <downloaded_by> by <plain_count> [<tail>]",
        lambda phrase, by, *amount: downloads(phrase, by, signed(-1, *amount)),
    )
    g.add(
        "changed",
        "reduce the cost of (<priced> | <named>) by <plain_count> [<tail>] [for <downloader>]",
        lambda at, phrase, it, *rest: of_cost(at, phrase, it, -1, *rest),
        placed=True,
    )
    g.add(
        "changed",
        "the first <phrase> <downloaded_by> each/per/a/every <period> <cheaper>",
        lambda phrase, by, period, amount: downloads(phrase, by, amount, once_per=period),
    )
    g.add(
        "changed",
        "<named> costs <plain_count> <direction> [charge/cost] to cancel"
        " | your opponent must pay/discharge <plain_count> <direction> [charge/cost/card/cards] to"
        " cancel <named>",
        lambda it, count, sign: (
            [{"grant": {"cost_to_cancel": signed(sign, count, None)}, "to": it}]
            if it.get(SELF) == "card"
            else None
        ),
    )
    g.add(
        "changed",
        "[<downloader>] ignore~ [all/the] extra cost/costs when <downloader:2> download~ [<cards_like>]",
        lambda who, by, what: (
            [{"ignore": "extra_cost", "what": what or None, "to": who or by}]
            if not who or who == by or (isinstance(by, dict) and PRONOUN in by)
            else None
        ),
    )
