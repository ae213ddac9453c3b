"""Turns what the grammar read, phrase by phrase, into the effects that the rulings make of it."""

from typing import Any

from rules.core.reading.drafts import EXACT, NOUN, SIDE, Draft, UnreadableError, tables, without
from rules.waifur.reading.notes import DAMAGE_OF, HOST_SIDE, ITS_WAIFUR, NOUNLESS

_KINDS = {"waifur": "cdmg", **dict.fromkeys(("program", "weapon", "support", "virus"), "pdmg")}
_ATTACKED = {"did": "attack", "by": "own", "when": "this_turn"}
_WAIFUR_OF = {"it": "its", "this": "this", "subject": "triggering"}


def _check_nounless(table: Draft) -> None:
    """The rulebook's "ally" and "enemy" are any card, but for "another ally"."""
    for key, cards in table.items():
        if (
            type(cards) is not dict
            or NOUNLESS not in cards
            or cards.get("other")
            or "not" in cards
            or key[0] == "@"
        ):
            continue
        stats = table.get("grant") or {"": 0}
        is_for_a_waifur = table.keys() & {"cdmg", "attack", "discharge"} or table.get(DAMAGE_OF) == "waifur"
        if not (is_for_a_waifur or key == "onto" or stats.keys() <= {"hp", "mb", "shield"}):
            raise UnreadableError("it does not say whether it means a waifur or a program")


def _damage_to(selector: Any) -> str:
    noun = selector.get(NOUN) if isinstance(selector, dict) else None
    kinds = {_KINDS.get(str(each)) for each in (noun if isinstance(noun, list) else [noun])}
    kind = (
        "pdmg"
        if isinstance(selector, dict) and "programs" in selector
        else kinds.pop()
        if len(kinds) == 1
        else None
    )
    if kind is None:
        raise UnreadableError("it does not say whether the damage is CDMG or PDMG")
    return kind


def _renamed(table: Draft, old: str, new: str) -> None:
    table[new] = table.pop(old)


def _settle_waifur(ability: Draft) -> None:
    for table in tables(ability):
        if table.pop(ITS_WAIFUR, None):
            scope = _WAIFUR_OF.get(table.pop("card", ""))
            if scope is None and EXACT not in table:
                raise UnreadableError("it is unclear which waifur it means")
            table["waifur"] = scope or "its"
        if table.get("in") in ("charge", "cache") and SIDE in table.get("of", ()):
            table[SIDE] = table["of"][SIDE]
        _check_nounless(table)
    for table in tables(ability):
        holder = table.get(HOST_SIDE) or (table.get("onto") or {}).get(SIDE)
        if "send" in table and {holder, table["send"].get(SIDE)} == {"own", "enemy"}:
            table[EXACT] = "a card can only go under one of its owner's waifur"


def finish(ability: Draft) -> None:
    _settle_waifur(ability)
    for table in list(tables(ability)):
        if table.get("count") == "program_count" and "of" in table:
            # The same words also count a selector of programs.
            table[EXACT] = True
        if "damage" in table and "to" in table:
            _renamed(table, "damage", _damage_to(table["to"]))
        for amounts in (table.get("grant"), table.get("limit")):
            if amounts and "damage_taken" in amounts:
                _renamed(amounts, "damage_taken", f"{_damage_to(table.get('to'))}_taken")
        if (taker := table.get(DAMAGE_OF)) and "on" in table and _KINDS[taker] != _damage_to(table["on"]):
            raise UnreadableError("a waifur has CDMG, and a program has PDMG")
        for key, taker in (("cdmg", "waifur"), ("pdmg", "program")):
            if (
                key in table
                and isinstance(to := table.get("to"), dict)
                and _KINDS.get(str(to.get(NOUN)), key) != key
                and EXACT not in to
            ):
                raise UnreadableError(f"only a {taker} takes {key.upper()}")


def _without_offer(table: Draft) -> Draft:
    """To use a manual effect is the choice."""
    (offer, *others) = table.get("do") or [{}]
    if table.get("table") != "manual" or others:
        return table
    if offer.keys() == {"may", "then"} and not table.get("cost") and not _names_its_pick(offer["then"]):
        return {**table, "cost": offer["may"], "do": offer["then"]}
    is_limited = table.get("once_per") or table.get("unique")
    return {**table, "do": offer["may"]} if offer.keys() == {"may"} and is_limited else table


def _names_its_pick(steps: list[Draft]) -> bool:
    return any(each.get("card") == "it" or each.get("waifur") == "its" for each in tables(steps))


def tidied(table: Draft) -> Draft:
    table = _without_offer(table)
    if table.get("on") == {"waifur": "this"} and table.get("programs") in ("any", "ally"):
        table = without(table, "on") | {"programs": "own"}
    if table.get("other"):
        for head, scope, others in (
            ("programs", "own", "another"),
            ("programs", "ally", "another_ally"),
            ("waifur", "ally", "another_ally"),
        ):
            if table.get(head) == scope:
                table = without(table, "other") | {head: others}
    for test, filter_ in (
        ({"not": _ATTACKED}, {"not": {"did_this_turn": "attack"}}),
        (_ATTACKED, {"did_this_turn": "attack"}),
    ):
        if table == {"exists": {"waifur": "this", **filter_}}:
            return test
    if table.get("face_up") is True and table.get("waifur"):
        table = without(table, "face_up")
    counted = table.get("count")
    if (
        isinstance(counted, dict)
        and counted.get("in") in ("charge", "cache")
        and counted.keys() <= {"in", "of"}
        and "different" not in table
    ):
        table = {**table, "count": counted["in"], "of": counted.get("of", {"waifur": "this"})}
    if table.get("to") in ("charge", "cache") and table.get("onto") == {"waifur": "this"}:
        table = without(table, "onto")
    return table
