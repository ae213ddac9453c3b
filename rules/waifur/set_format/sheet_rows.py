"""A PROJECT:WAIFUR set's cards as the rows of a spreadsheet."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.core.effects.terms import as_list
from rules.core.engine.cards import Card
from rules.core.set_format.printed import by_hand_texts, without_short_forms
from rules.core.set_format.problems import Where
from rules.core.set_format.sheets import CardText, Row, SheetRows, Translation
from rules.waifur.set_format.schema import TABLES
from rules.waifur.set_format.sheet import translate

_RULE_KEYS = ("manual", "auto", "global")
_ATTACK_KEYS = ("attack", "hits", "targets")
_SINGLE = ("id", "name", "type", "character", "level", "hp", "mb", "cost", "pp", "crit", "pwr", "shield")
_LEADS_ON = re.compile(r"\b(then|and|may|to|an?|make|perform|declare)$", re.IGNORECASE)
_ASKS = re.compile(r"(^|[.:]\s*)(if|when|while|unless)\b[^,.:]*$", re.IGNORECASE)
_CARRIES_ON = re.compile(r"(and|with|without|twice|for|at|on|against|ignoring|that|if|unless)\b|[\d(x×+]")
_OPENING = re.compile(r"(\d+×)?(\[[^\]]+\] ?)+|Installs on an enemy waifur\.")


def _places(data: Mapping[str, Any]) -> dict[str, Where]:
    return {entry["id"]: (kind, at) for kind in TABLES for at, entry in enumerate(data.get(kind, ()))}


def _cells(kind: str, table: Mapping[str, Any]) -> dict[str, str]:
    cells = {key: str(table[key]) for key in _SINGLE if key in table}
    if kind == "other":
        return {**table.get("columns", {}), **cells}
    return cells | {
        "type": cells.get("type", kind),
        "mastery": ", ".join(table.get("mastery", ())),
        "extra cost": ", ".join(f"{amount} {icon}" for icon, amount in table.get("extra_cost", {}).items()),
        "tags": ", ".join(table.get("tags", ())).upper(),
        "on enemy": "yes" * (table.get("host") == "enemy"),
    }


def _translated(cells: Mapping[str, str]) -> tuple[Translation, dict[str, Any]]:
    """A type of the set's own is given a definition, so that its card is taken for a program."""
    rows = [{"name": cells["type"], "type": "card type", "text": "."}, {k: v for k, v in cells.items() if v}]
    translation = translate("", [Row(number, row) for number, row in enumerate(rows)])
    return translation, next((translation.data[kind][0] for kind in TABLES if kind in translation.data), {})


def _steps(effect: Any) -> list[Any]:
    return list(as_list(effect.get("do", []) if isinstance(effect, dict) else effect))


def _attack_of(effect: Any) -> dict[str, Any]:
    first = next(iter(_steps(effect)), None)
    is_plain = isinstance(first, dict) and "attack" in first and first.keys() <= set(_ATTACK_KEYS)
    return first if isinstance(first, dict) and is_plain and first["attack"] != "printed" else {}


def _line(effect: Any, usual_style: str) -> str:
    """What was around an enforced attack was stored without the punctuation that joined it on."""
    after = " ".join(by_hand_texts(_steps(effect)))
    before = " ".join(by_hand_texts(effect.get("cost"))) if isinstance(effect, dict) else ""
    if not (attack := _attack_of(effect)) or (after and not before):
        return after
    line = "<ATTACK>" if attack["attack"] == usual_style else f"<ATTACK {attack['attack'].upper()}>"
    if before:
        is_a_cost = before.endswith(")") or not re.search(r"[.:]", before)
        joint = " " if _LEADS_ON.search(before) else ", " if _ASKS.search(before) else ".:"[is_a_cost] + " "
        line = before + joint + line
    if after:
        line += (" " if _CARRIES_ON.match(after) else ", " if after[0].islower() else ". ") + after
    return line


def _timing(key: str, effect: Any) -> str:
    table = effect if isinstance(effect, dict) else {}
    event = f"on {table['on']}".replace("_", " ") if "on" in table else "standing" * (key == "auto")
    flags = [flag for flag in ("unique", "quick") if table.get(flag)]
    return " ".join(filter(None, (key * (key != "auto"), event, table.get("by"), table.get("in"), *flags)))


def _candidates(effects: list[tuple[str, Any]], style: str) -> Iterator[dict[str, str]]:
    """The ways in which a row may have said it, the plainest first."""
    lines = [_line(effect, style) for _, effect in effects]
    marked = [
        "\\" * (_RULE_KEYS.index(key) + 1) + f" {line}" for (key, _), line in zip(effects, lines, strict=True)
    ]
    yield {"text": "\n".join(lines)}
    yield {"text": "\n".join(marked)}
    yield {"text": "\n".join(lines), "timing": "; ".join(_timing(*each) for each in effects)}


def _rules(table: Mapping[str, Any]) -> Any:
    return without_short_forms({key: table[key] for key in _RULE_KEYS if table.get(key)})


def _text(where: Where, table: Mapping[str, Any], card: Card) -> CardText:
    """For abilities that are by hand, rows are tried until one gives those abilities."""
    if where[0] == "other":
        return CardText({"text": table.get("text", ""), "timing": table.get("timing", "")})
    stats = _cells(str(where[0]), table)
    effects = [(key, each) for key in _RULE_KEYS for each in table.get(key, ())]
    attack = next((found for key, each in effects if key == "manual" and (found := _attack_of(each))), {})
    unarmed = {"attack": "none"} if where[0] == "program" and table.keys() & {"crit", "pwr"} else {}
    columns = {key: str(value) for key, value in attack.items()} or unarmed
    is_bare = bool(attack) and without_short_forms(effects[0][1]) == attack
    for said in (effects[1:], effects) if is_bare else (effects,):
        for cells in _candidates(said, attack.get("attack", "")):
            translation, entry = _translated(stats | columns | cells)
            if _rules(entry) == _rules(table) and not translation.problems:
                return CardText(columns | cells)
    lines = [line for line in card.text.splitlines() if not _OPENING.fullmatch(line)]
    return CardText({**unarmed, "text": "\n".join(lines)}, exact=False)


def _by_hand(kind: str, table: Mapping[str, Any]) -> dict[str, Any]:
    if kind == "other":
        return {"text": table["printed"]}
    typed = {key: cell for key, cell in table.get("columns", {}).items() if key in _ATTACK_KEYS}
    text = {"text": table["printed"], "timing": table.get("timing", "")}
    translation, entry = _translated(_cells(kind, table) | typed | text)
    for cell, problem in translation.problems:
        if cell.column == "timing":
            raise ValueError(problem)
    return {key: entry[key] for key in (*_RULE_KEYS, "printed", "columns", "tags", "shield") if key in entry}


SHEET_ROWS = SheetRows(
    rule_keys=_RULE_KEYS,
    added_to={"tags": "tags", "shield": "shield", "host": "on enemy"},
    rule_columns=_ATTACK_KEYS,
    references=(),
    places=_places,
    stats=lambda data, where, card: _cells(str(where[0]), data[str(where[0])][where[1]]),
    text=_text,
    by_hand=_by_hand,
)
