"""Decides whether an effect is manual, auto or global, and adds what its card's columns say."""

from collections.abc import Callable
from typing import Any

from rules.core.reading.drafts import AT, EXACT, SELF, SIDE, BySide, Draft, Side, merged, tables, without
from rules.core.reading.events import EVENT, as_pattern
from rules.core.reading.notes import KEYWORD, OF_ANOTHER, QUOTED
from rules.core.reading.selectors import UNSAID
from rules.waifur.model.events import ARRIVALS
from rules.waifur.reading.card import Card
from rules.waifur.reading.effects import is_paid_for
from rules.waifur.reading.notes import (
    BY_PRONOUN,
    FROM_ZONE,
    HOST_SIDE,
    OTHER_EVENT,
    SAID_HOST,
    SHORT,
    UNSTYLED,
)
from rules.waifur.reading.splitting import Part

KIND = "table"
"""The key, in a read effect, of the table that it goes in."""

_OWN = BySide(Side.YOU, "ally", "enemy", "any")
_LEAVING = ("delete", "cancelled", "return", "downloaded", "destroyed", "discharged")
_ANSWERS = {
    "downloaded": "download",
    "download": "download",
    "use": "effect",
    "attack": "any",
    "attacked": "any",
}


def _copied(draft: Any) -> Any:
    if type(draft) is dict:
        return {key: _copied(each) for key, each in draft.items()}
    return [_copied(each) for each in draft] if type(draft) is list else draft


def _with_its_event(effect: Draft, part: Part, kind: str) -> Draft | None:
    event, whose = part.event
    if event and not whose:
        event = (
            {"delete": "waifur_deleted"}.get(event, event)
            if kind == "waifur"
            else {"download": "install"}.get(event, event)
        )
    if effect.get(SHORT) and kind == "waifur" and effect[EVENT] == "delete":
        effect |= {EVENT: "waifur_deleted", "on": "waifur_deleted"}
    if effect.get(SHORT) and kind != "waifur" and effect[EVENT] == "download":
        effect |= {EVENT: "install", "on": "install"}
    if effect.get(SHORT) and kind != "waifur" and effect[EVENT] == "cancel":
        # It may be its waifur's CANCEL, or that of its own download.
        return None
    if effect.get(SHORT) and effect[EVENT] == "return" and kind != "skill":
        # On a global effect of a program, it might be the card's own return.
        if part.kind == "global" and kind != "waifur":
            return None
        effect |= {EVENT: "escalation", "on": "escalation", "by": None}
    if part.kind == "manual" and effect.get(EVENT) == "action_phase" and effect["by"] == _OWN:
        return without(effect, EVENT, "on", "by")
    if effect.get(EVENT) in ARRIVALS:
        is_own = effect["by"] == _OWN and part.kind in ("", "global")
        return {**without(effect, "by"), "in": "hand"} if is_own else None
    if not event:
        return effect
    if EVENT in effect or "do" not in effect:
        return effect if effect.get(EVENT) == event else None
    return {**effect, EVENT: event, "on": event, "by": whose or "this", AT: -1}


def _as_an_answer(effect: Draft) -> Draft | None:
    """A manual effect with a "when" is used in answer to that."""
    event, by = effect[EVENT], effect.get("by")
    is_theirs = by == "enemy" or (isinstance(by, BySide) and by.side is Side.OPPONENT)
    if (
        event not in _ANSWERS
        or (event == "attacked") == is_theirs
        or (effect.get("what") and event in ("attacked", "download"))
    ):
        return None
    tests: list[Draft] = [{"incoming": effect.get("kind") or _ANSWERS[event], "what": effect.get("what")}]
    if event == "attacked" and not isinstance(by, BySide):
        tests.append({"exists": {"waifur": "this" if by == "this" else by, "defending": True}})
    return without(effect, EVENT, AT, "on", "by", "what", "kind") | {
        "if": [*tests, *(effect.get("if") or ())],
        "quick": True,
    }


def _zone_from_conditions(effect: Draft) -> None:
    for table in [effect, *(effect.get("do") or ())[:1]]:
        zones = [each[FROM_ZONE] for each in table.get("if") or () if FROM_ZONE in each]
        if zones and not table.get("else"):
            table["if"] = [each for each in table["if"] if FROM_ZONE not in each] or None
            effect["in"] = zones[0]
            if table is not effect and not table["if"]:
                effect["do"][:1] = table["then"]


def _table(effect: Draft, said: str, kind: str) -> str:
    """Empty if it cannot be told."""
    if "do" in effect and EVENT not in effect:
        first = effect["do"][0]
        is_used = (
            kind == "skill"
            or effect.keys() & {"unique", "quick"}
            or effect.get("once_per")
            or is_paid_for(first)
            or any("attack" in each for each in tables(effect))
        )
        return "manual" if said == "manual" or (not said and is_used) else ""
    to = effect.get("to")
    of_its_download = (
        isinstance(to, dict)
        and to.get(SELF) == "card"
        and (
            effect.get("cannot") in ("be_cancelled", "be_downloaded")
            or effect.get("grant", {}).keys() & {"cost", "cost_to_cancel"}
        )
    )
    leaves = effect.get("by") == "this" and (
        effect[EVENT] == "waifur_deleted" or (effect[EVENT] in _LEAVING and kind != "waifur")
    )
    if leaves or effect.get("in") in ("hand", "cooldown") or (of_its_download and not said):
        return "global"
    is_gone_by_then = kind == "skill" and effect.get("by") != "this"
    return "" if said == "manual" else said or ("" if is_gone_by_then else "auto")


def _with_other_event(effect: Draft) -> list[Draft] | None:
    """Two effects could not share one limit."""
    if OTHER_EVENT not in effect:
        return [effect]
    if effect.get("unique") or effect.get("once_per"):
        return None
    other, first = effect[OTHER_EVENT], without(effect, OTHER_EVENT)
    return [first, _copied(without(first, "by", "what", "kind", "cause", SHORT)) | as_pattern(other, "on")]


def _others_steps(step: Draft) -> list[Draft]:
    """Those that it says the opponent does, or both players, but not in Duelhall's quotation marks."""
    if OF_ANOTHER in step:
        return step.get("opponent") or step.get("each_player") or []
    return [each for each in step.get("unless", ()) if QUOTED not in each]


def _as_their_own(tables_: list[Draft]) -> None:
    """Another player does not use this card's waifur or her programs, unless the text says so."""
    for each in tables_:
        if "discharge" in each and not each.get("from") and SAID_HOST not in each:
            each["from"] = {"waifur": "ally", "pick": 1}
        elif each.get("programs") == "own" and UNSAID in each:
            each["programs"] = "ally"
        elif (each.get("to") in ("charge", "cache") and not each.get("onto")) or (
            each.get("in") in ("charge", "cache") and "of" not in each
        ):
            each[EXACT] = "it does not say which waifur the other player uses"


def _fill_in(effect: Draft, card: Card, table: str) -> None:
    """Adds what the card's columns say."""
    printed, everything = dict(card.attack), list(tables(effect))
    handed_over = [table for each in everything for table in tables(_others_steps(each))]
    if not card.on_enemy:
        _as_their_own(handed_over)
    for each in everything:
        if "attack" in each and not each.get("with") and table == "manual":
            each |= {key: value for key, value in printed.items() if not each.get(key) and not each.get("on")}
            each["attack"] = printed.get("attack", "printed") if UNSTYLED in each else each["attack"]
        elif each.get("in") in ("charge", "cache") and not handed_over:
            each.update({SIDE: side} if (side := each.get("of", card.host).get(SIDE)) else {})
        elif each.get("to") in ("charge", "cache") and not (each.get("onto") or handed_over):
            each[HOST_SIDE] = card.host[SIDE]


def _may_be_two(effect: Draft, part: Part) -> bool:
    """With no marker, an attack after a trigger's steps may be the card's manual effect."""
    later = (effect.get("do") or ())[1:] if EVENT in effect and not part.kind else ()
    return any("attack" in each and not each.get("with") for each in later)


def _placed(effect: Draft, part: Part, card: Card) -> Draft | None:
    said, kind, fields = part.kind, card.kind, dict(part.fields)
    timed = _with_its_event(effect, part, kind)
    if (
        timed
        and EVENT in timed
        and (said == "manual" or (kind == "skill" and not said and timed.get("by") != "this"))
    ):
        timed = _as_an_answer(timed) or (timed if not said else None)
    whole = timed and merged({key: each for key, each in timed.items() if each is not None}, fields)
    if not whole or _may_be_two(whole, part):
        return None
    _zone_from_conditions(whole)
    notes = {key for each in tables(whole) for key in each}
    if FROM_ZONE in notes or (card.links and BY_PRONOUN in notes) or not (table := _table(whole, said, kind)):
        return None
    if (kind == "skill" or table != "manual") and not fields.get("quick"):
        whole.pop("quick", None)
    _fill_in(whole, card, table)
    return {**whole, KIND: table}


def placed(
    part: Part, card: Card, as_written: Callable[[Draft], Draft], found: list[Draft]
) -> list[Draft] | None:
    if part.kind == "fact":
        return found
    # What the heading and the Timing column say is about the first effect.
    later = Part(part.text, part.body, "" if part.kind == "manual" else part.kind)
    effects = []
    for at, written in enumerate(_copied(found)):
        for each in _with_other_event(written) or [{}]:
            if not each or (effect := _placed(each, later if at else part, card)) is None:
                return None
            body = as_written(effect)
            leaves = body.get("on") in (*_LEAVING, "waifur_deleted") and body.get("by", "this") == "this"
            effects.append(effect | ({KIND: "global"} if KEYWORD in effect and leaves else {}))
    return effects
