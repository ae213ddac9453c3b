"""Of the ways to write one thing in the language, picks the one that a card's author would."""

from typing import Any

from rules.core.reading.drafts import Draft, without
from rules.core.reading.style import Style


def tidied(style: Style, data: Any, *, by_style_alone: bool = False) -> Any:
    """A copy."""
    if type(data) is list:
        steps = [tidied(style, each, by_style_alone=by_style_alone) for each in data]
        return steps if by_style_alone else _last_card_seen(style, steps)
    if type(data) is not dict:
        return data
    table = {key: tidied(style, each, by_style_alone=by_style_alone) for key, each in data.items()}
    for rewrite in () if by_style_alone else (_as_quantity, _offer_within_test):
        table = rewrite(style, table)
    return style.tidied(table)


def _as_quantity(style: Style, table: Draft) -> Draft:
    counted = table.get("count")
    if not isinstance(counted, dict) or counted.keys() != {"in", "of"} or "different" in table:
        return table
    if counted["in"] not in style.vocabulary.quantities or counted["of"] not in ("own", "enemy"):
        return table
    return {**table, "count": counted["in"], "of": counted["of"]}


def _offer_within_test(style: Style, table: Draft) -> Draft:
    """Nobody is asked about what the condition rules out."""
    offered = table.get("may")
    if table.keys() != {"may"} or len(offered or ()) != 1 or offered[0].keys() != {"if", "then"}:  # type: ignore[index]
        return table
    return {**offered[0], "then": [{"may": offered[0]["then"]}]}  # type: ignore[index]


def _last_card_seen(style: Style, steps: list[Any]) -> list[Any]:
    """There is nothing to pick when no more cards are left than are asked for."""
    seen, left = dict(style.vocabulary.bare["seen"]), None
    for at, step in enumerate(steps):
        if not isinstance(step, dict):
            break
        cards = step.get("send")
        if isinstance(looked := step.get("look_at") or step.get("show"), dict):
            left = looked.get("top")
        elif (
            isinstance(left, int)
            and isinstance(cards, dict)
            and without(cards, "pick") == seen
            and type(cards.get("pick")) is int
        ):
            steps[at] = {**step, "send": seen} if cards["pick"] == left else step
            left -= cards["pick"]
        else:
            left = None
    return steps
