"""A VCard set's cards as the rows of a spreadsheet."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from rules.core.effects.language import as_key
from rules.core.effects.terms import as_list
from rules.core.engine.cards import Card
from rules.core.set_format.definitions import tables
from rules.core.set_format.printed import by_hand_texts, is_only_printed, without_short_forms
from rules.core.set_format.problems import Where
from rules.core.set_format.sheets import CardText, SheetRows
from rules.core.text.wording import signed
from rules.vcard.model.cards import BASIC_LEVEL, VCard
from rules.vcard.model.fields import near_miss
from rules.vcard.set_format import card_text, sheet_abilities
from rules.vcard.set_format.identities import IdentityIndex, first_set
from rules.vcard.set_format.sheet import EVOLUTION_REMINDER

_RULE_KEYS = ("snap", "echo", "lock", "action", "passive", "response", "play_if", "play_cost", "attach_to")
_SHIELD = {"cannot": "be_at_disadvantage"}
_TIMINGS = ("", "Snap", "Echo", "Lock", "Passive", "After combat", "Win", "Move", "Chain", "On chain")
_DELAYS = tuple(f"{slot}{delay}" for slot in ("", "Echo: ", "Lock: ") for delay in ("Grow", "Aftershock"))
_ANSWERS = ("", "Mascot", "Support", "Lock", "Any")


def _places(data: Mapping[str, Any]) -> dict[str, Where]:
    return {
        card.id: (*where, f"pl{card.level}") if card.level > BASIC_LEVEL else where
        for where, cards in IdentityIndex(data).cards.items()
        for card in cards
    }


def _elements(data: Mapping[str, Any], elements: Any) -> str:
    """One of the set's own is marked as new if it could be taken for a typo."""
    first, own = first_set()["elements"], [each.lower() for each in data.get("elements", ())]
    return ", ".join(
        each.title() + " (new)" * bool(each in own and near_miss(each, {*first, *own} - {each}))
        for each in map(str.lower, as_list(elements))
    )


def _stats(data: Mapping[str, Any], where: Where, card: Card) -> dict[str, str]:
    assert isinstance(card, VCard)
    entry = data[str(where[0])][where[1]]
    cells = {"ID": card.id, "Name": card.name, "Type": entry.get("type") or card.type.value}
    if card.level > BASIC_LEVEL:
        beats = entry.get(where[2], {}).get("strong_against")
        against = "" if beats is None else _elements(data, beats) or "-"
        return cells | {"PL": str(card.level), "Strong against": against, "Evolves from": card.line}
    partner = str(entry.get("partner", ""))
    return cells | {
        "PL": str(card.level or (signed(card.host_pl) if card.host_pl else "")),
        "Element": _elements(data, card.element),
        "Strong against": _elements(data, entry.get("strong_against", [])),
        # A bare number depends on the set's code, which a spreadsheet does not hold.
        "Partner": partner if any(map(str.isalpha, partner)) else card.line,
        "Host": _elements(data, card.host_element),
    }


def _text(where: Where, table: Mapping[str, Any], card: Card) -> CardText:
    """For abilities that are by hand, each timing is tried until one gives those abilities."""
    if card.look_up_only:
        return CardText({"Text": table.get("text", ""), "Timing": table.get("timing", "")})
    kind, is_evolution = str(where[0]), len(where) > 2
    rules, shield = {key: each for key, each in table.items() if key in _RULE_KEYS and each}, {}
    if kind == "ally" and _SHIELD in (passives := as_list(rules.get("passive", []))):
        rules["passive"], shield = [each for each in passives if each != _SHIELD], {"Blocks advantage": "yes"}
    rules = {key: each for key, each in rules.items() if each}
    if not rules:
        return CardText(shield)
    text, read = "\n".join(by_hand_texts(rules)), sheet_abilities.READERS.get(kind, sheet_abilities.of_piece)
    timings = _ANSWERS if kind == "reinforcement" else (*_TIMINGS, *_DELAYS)
    for timing in timings[is_evolution and bool(EVOLUTION_REMINDER.fullmatch(text)) :] if text else ():
        with suppress(sheet_abilities.UnknownTimingError):
            if without_short_forms(read(text, timing)) == without_short_forms(rules):
                return CardText({"Text": text, "Timing": timing, **shield})
    assert isinstance(card, VCard)
    in_columns = card_text.ally_lines(card.host_element, card.host_pl)
    lines = [line for line in card.text.splitlines()[is_evolution:] if line not in in_columns]
    return CardText({"Text": "\n".join(lines)}, exact=False)


def _by_hand(kind: str, table: Mapping[str, Any]) -> dict[str, Any]:
    read = sheet_abilities.READERS.get(kind, sheet_abilities.of_piece)
    abilities = read(table["printed"], table.get("timing", ""))
    if kind == "other":
        return {"text": table["printed"]}
    columns = {name: str(table[key]) for key, name in SHEET_ROWS.added_to.items() if key in table}
    return abilities | ({"columns": columns} if kind == "ally" else {})


def _make_playable(data: dict[str, Any]) -> None:
    with_rules = {as_key(word) for word, table in tables(data, "type") if not is_only_printed(table)}
    for entry in data["other"] if isinstance(data.get("other"), list) else ():
        is_text = isinstance(entry, dict) and isinstance(entry.get("text"), str)
        if is_text and entry["text"] == entry.get("printed") and as_key(str(entry.get("type"))) in with_rules:
            entry.update(sheet_abilities.of_card("other", entry.pop("text"), str(entry.get("timing", ""))))


SHEET_ROWS = SheetRows(
    rule_keys=_RULE_KEYS,
    added_to={"pl": "PL", "host": "Host"},
    rule_columns=("Blocks advantage",),
    references=("Partner", "Evolves from"),
    places=_places,
    stats=_stats,
    text=_text,
    by_hand=_by_hand,
    make_playable=_make_playable,
    counted_keys=("highest_pl",),
)
