"""What a card's type, its Timing column and the rulings add to the abilities that were read."""

import itertools
from typing import Any

from rules.core.reading.drafts import AT, FOLLOWS, NOUN, SIDE, BySide, Draft, Side, tables
from rules.core.reading.events import EVENT
from rules.core.reading.notes import CONTROLLED
from rules.core.reading.selectors import picks
from rules.core.reading.steps import COST, paid_for
from rules.vcard.reading.notes import (
    FROM_TIMING,
    FUEL,
    IN_PART,
    NOT_ITSELF,
    ON_ATTACHING,
    ON_LOCKING,
    ON_PLAY,
)
from rules.vcard.reading.splitting import Part

_ANSWERED = {
    "enemy_mascot": {EVENT: "play", "what": {"type": "Mascot"}},
    "enemy_support": {EVENT: "play", "what": {"type": "Support"}},
    "enemy_lock": {EVENT: "lock", "what": {"type": ["VT", "Ally"]}},
    "any": {EVENT: "lock", "what": {"type": ["VT", "Ally"]}},
}
_PRICES = ("try", "unless", "play_cost")


def _bought(steps: list[Any]) -> list[Any]:
    """Coins and Fuel pay for what follows them, even with no "to" or colon."""
    for at, (step, following) in enumerate(itertools.pairwise(steps)):
        is_a_price = type(step) is dict and (
            FUEL in step or (type(step.get("pay")) is int and IN_PART not in step)
        )
        if is_a_price and FOLLOWS not in following:
            return [*steps[:at], *paid_for([step], steps[at + 1 :])]
    return steps


def _with_defaults(draft: Any, kind: str, slot: str) -> Any:
    if type(draft) is not dict:
        return [_with_defaults(each, kind, slot) for each in draft] if type(draft) is list else draft
    table = {}
    for key, each in draft.items():
        is_paid = key in _PRICES or (key == "may" and (draft.get("then") or draft.get("else")))
        table[key] = _with_defaults(_bought(each) if type(each) is list and not is_paid else each, kind, slot)
    offered = table.get("may") or []
    if len(offered) == 1 and offered[0].get(COST) and not (table.get("then") or table.get("else")):
        return {"may": offered[0]["try"], "then": offered[0]["then"]}
    if table.pop(NOT_ITSELF, False) and table[NOUN] in (kind, "card") and (slot == "lock" or kind == "VT"):
        table["other"] = True
    returned = table.get("send") if table.get("to") == "hand" and kind == "VT" else None
    if (
        returned
        and picks(returned)
        and "vts" in returned
        and returned.get(SIDE) == BySide(Side.YOU, both="any")
        and CONTROLLED in returned
    ):
        returned["other"] = True
    if slot != "lock" and table.get(COST) and FUEL in table["try"][0]:
        return {"may": table["try"], "then": table["then"]}
    return table


def _set_off(ability: Draft, event: str) -> Draft | None:
    """By what the Timing column names."""
    if event in ("win", "after_combat", "move", "chain"):
        return ability if ability.get("on", "").startswith(event) else None
    answers = _ANSWERED[event]
    if EVENT in ability:
        return (
            ability
            if event == "any"
            or all(ability.get(key) == answers[key] for key in (EVENT, "what")[: 1 + (event != "enemy_lock")])
            else None
        )
    return {**answers, "on": event, AT: -1, "by": "enemy", **ability, FROM_TIMING: True}


def _is_an_allys_bonus(step: Draft) -> bool:
    """That lasts while the Ally is attached, and so is no Snap."""
    return "pl" in step.get("grant", ()) and "to" not in step


def _as_an_action(ability: Draft) -> list[Draft] | None:
    """It is "once a turn, you may …", with nothing to set it off."""
    offer, *rest = ability["do"]
    if "may" not in offer or offer.get("else") or rest:
        return None
    steps = paid_for(offer["may"], offer["then"]) if offer.get("then") else offer["may"]
    return [{"do": steps, "once_per": ability["once_per"], "slot": "action"}]


def completed(part: Part, kind: str, found: list[Draft]) -> list[Draft] | None:
    """With what the card's type and its Timing column add."""
    found = _with_defaults(found, kind, part.slot)
    first = found[0]
    if (
        part.event == "?"
        or (part.slot == "fact" and "pl" in first and kind != "Ally")
        or (ON_PLAY in first and part.slot != "snap")
        or (ON_LOCKING in first and part.slot != "lock")
    ):
        return None
    if (
        ON_ATTACHING in first
        and not first.get("once_per")
        and (kind != "Ally" or any(map(_is_an_allys_bonus, tables(first))))
    ):
        return None
    if "attach_to" in first:
        return [{**first, "is_ally": kind == "Ally" or None}]
    if (
        part.slot in ("passive", "")
        and first.get("once_per")
        and "do" in first
        and EVENT not in first
        and not part.event
    ):
        return _as_an_action(first)
    if part.slot == "passive" and "do" in first and EVENT not in first:
        return [{EVENT: part.event, "on": part.event, AT: -1, **first}] if part.event else None
    if part.event and first.get("do"):
        return [ability] if len(found) == 1 and (ability := _set_off(first, part.event)) else None
    return None if part.event or (part.slot == "response" and EVENT not in first) else found
