"""Turns what the grammar read, phrase by phrase, into the steps that the rulings make of it."""

import itertools
from typing import Any

from rules.core.reading.amounts import OF_STEP
from rules.core.reading.changes import HAS
from rules.core.reading.drafts import (
    AT,
    DEFINITE,
    EXACT,
    NOUN,
    PLURAL,
    SELF,
    SIDE,
    BySide,
    Draft,
    Side,
    Steps,
    UnreadableError,
    tables,
    without,
)
from rules.core.reading.events import EVENT
from rules.core.reading.joining import all_blocks
from rules.core.reading.notes import BARE, CONTROLLED, DONE, GRANT, OWNER, SAID_NOUN
from rules.core.reading.selectors import picks
from rules.core.reading.steps import COST
from rules.vcard.reading.headings import ON_ATTACHING, ON_PLAY
from rules.vcard.reading.nouns import ITS_VT
from rules.vcard.reading.splitting import Part
from rules.vcard.reading.verbs import ANY_NUMBER, FUEL, ITS_EFFECT, NOT_ITSELF, as_vts

_ANSWERED = {
    "enemy_mascot": {EVENT: "play", "what": {"type": "Mascot"}},
    "enemy_support": {EVENT: "play", "what": {"type": "Support"}},
    "enemy_lock": {EVENT: "lock", "what": {"type": ["VT", "Ally"]}},
    "any": {EVENT: "lock", "what": {"type": ["VT", "Ally"]}},
}
_LASTS = {"until", "during", "uses", HAS}


def _as_pl_step(step: Draft) -> None:
    """With no duration, PL is given for good."""
    if "pl" in step.get("grant", ()) and isinstance(to := step.get("to"), dict):
        step["to"] = as_vts(to) or {**to, EXACT: True}
    if step.get("grant", {}).keys() == {"pl"} and not step.keys() & _LASTS and GRANT in step:
        step |= {
            "pl": step.pop("grant")["pl"],
            "to": step.get("to")
            or {"vts": "this", AT: step[AT], NOUN: "VT", SELF: "host", PLURAL: False, DEFINITE: True},
        }


def _spent_in_lots(block: Steps) -> None:
    """Coins that would buy nothing are not offered for spending."""
    for at, (first, second) in enumerate(itertools.pairwise(block)):
        pay = first["may"][0] if len(first.get("may") or ()) == 1 and not first.get("then") else first
        key = next((key for key in ("repeat", "pl", "draw") if isinstance(second.get(key), dict)), "")
        if pay.get("pay") != ANY_NUMBER or not key:
            continue
        amount = second[key]
        if amount.get("count") == "coins" and BARE in amount:
            amount = second[key] = without(amount, "of") | {
                "count": "that",
                AT: second.get(AT, pay[AT] + 1),
                OF_STEP: ("pay",),
            }
        plain = amount.get("count") == "that" and not amount.keys() & {"most", "plus", "beyond", "short_of"}
        if plain and not (key == "pl" and picks(second["to"])) and at + 2 == len(block):
            each = second["do"] if key == "repeat" else [{**second, key: amount.get("times", 1)}]
            block[at:] = [{"spend": amount.get("every", 1), "each": each}]
            return


def settle(ability: Draft) -> None:
    for block in all_blocks(ability):
        for step in block:
            _as_pl_step(step)
        _spent_in_lots(block)
    if "grant" in ability:
        ability["to"] = (
            as_vts(to) or to
            if "pl" in ability["grant"] and isinstance(to := ability.get("to"), dict)
            else ability.get("to")
        )


def finish(ability: Draft) -> None:
    for change in (
        each
        for each in tables(ability)
        if each.get("cannot") == "have_advantage" and each.get("to") in ("own", "enemy")
    ):
        change["to"] = {"vts": change["to"]}
    if ability.get("@plain") or ability.get("@any"):
        ability |= {"on": "any" if "@any" in ability else ability["on"], "by": None, "what": None}
    for table in tables(ability):
        if table.get("cancel") is True and ability.get(EVENT) == "would":
            table["cancel"] = ITS_EFFECT
        if table.get("cancel") == ITS_EFFECT and ability.get(EVENT) == "lock":
            ability |= {EVENT: "would_lock", "on": "would_lock"}
            table["cancel"] = "effect"
        elif table.get("cancel") == ITS_EFFECT:
            if (
                ability.get("what") not in ({"type": "Boost"}, {"type": "Reinforcement"})
                and ability.get(EVENT) != "would"
            ):
                raise UnreadableError("it is unclear whether the card stays in play")
            table["cancel"] = "ability" if ability[EVENT] == "would" else True
        if table.pop(ITS_VT, None):
            if table.pop("cards", None) != "it" and EXACT not in table:
                raise UnreadableError("it is unclear which VT it means")
            table["vts"] = "it"
        if "@polar" in table:
            table["keyword"] = table["@polar"]
        if isinstance(sent := table.get("send"), dict) and (sent.get(DONE), sent.get(SAID_NOUN)) == (
            "evolve",
            "card",
        ):
            table |= {"devolve": table.pop("send"), OWNER: sent.get(SIDE)}


def _with_defaults(draft: Any, kind: str, slot: str) -> Any:
    if type(draft) is not dict:
        return [_with_defaults(each, kind, slot) for each in draft] if type(draft) is list else draft
    table = {key: _with_defaults(each, kind, slot) for key, each in draft.items()}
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
    return {**answers, "on": event, AT: -1, "by": "enemy", **ability, "@plain": True}


def completed(part: Part, kind: str, found: list[Draft]) -> list[Draft] | None:
    """With what the card's type and its Timing column add."""
    found = _with_defaults(found, kind, part.slot)
    first = found[0]
    if (
        part.event == "?"
        or (part.slot == "fact" and "pl" in first and kind != "Ally")
        or (ON_PLAY in first and part.slot != "snap")
    ):
        return None
    if ON_ATTACHING in first and kind != "Ally":
        return None
    if "attach_to" in first:
        return [{**first, "is_ally": kind == "Ally" or None}]
    if part.slot == "passive" and "do" in first and EVENT not in first:
        return [{EVENT: part.event, "on": part.event, AT: -1, **first}] if part.event else None
    if part.event and first.get("do"):
        return [ability] if len(found) == 1 and (ability := _set_off(first, part.event)) else None
    return None if part.event or (part.slot == "response" and EVENT not in first) else found


def _usual_selector(table: Draft) -> Draft:
    head = {"VT": "vts", "Ally": "allies", "Mascot": "mascots"}.get(str(table.get("type")))
    if head and table.get("cards") in ("own", "enemy", "any"):
        table = without(table, "cards") | {head: table["cards"]}
    if head in table:
        table = without(table, "type")
    if table.get("any_of") == [{"level": 9}, {"level": 10}] and "evolved" not in table:
        table = without(table, "any_of") | {"evolved": True}
    if table.get("attached_to") == {"vts": "this"} and ("allies" in table or "name" in table):
        table = without(table, "attached_to", "cards") | {"allies": "attached"}
    return table


def tidied(table: Draft) -> Draft:
    if (
        "use" in table
        and table["of"].get("keyword") in ("positive", "negative")
        and table["use"] in ("positive", "negative")
    ):
        # It needs such a VT anyway.
        return {**table, "of": without(table["of"], "keyword")}
    if table.get("count") == "burns" and table.get("at_least") == 1 and table["of"] in ("own", "enemy"):
        return {"burned": table["of"].replace("enemy", "opponent")}
    tests, steps = table.get("if") or [{}], table.get("do") or [{}]
    if len(tests) == len(steps) == 1 and "did" in tests[0] and "cost" not in table:
        done = steps[0].get("devolve") or steps[0].get("to")
        if isinstance(done, dict) and done == {
            "vts": tests[0].get("by"),
            f"did_{tests[0]['when']}": tests[0]["did"],
            "pick": 1,
        }:
            return without(table, "if")
    return _usual_selector(table)
