"""A set as TOML that is pleasant to edit: a table a card, and its steps inline."""

import json
import re
from typing import Any

from rules.core.engine.cards import CardSet
from rules.core.game import AnyGame

_WIDTH = 110
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def as_toml(game: AnyGame, card_set: CardSet[Any]) -> str:
    data = game.stored_data(card_set.source)
    data.pop("language", None)
    return data_as_toml(data)


def data_as_toml(data: dict[str, Any]) -> str:
    tables = {
        key: value
        for key, value in data.items()
        if isinstance(value, list) and all(isinstance(each, dict) for each in value)
    }
    blocks = [_pairs({key: value for key, value in data.items() if key not in tables})]
    blocks += [
        f"[[{_key(table)}]]\n{_pairs(entry)}" for table, entries in tables.items() for entry in entries
    ]
    return "\n".join(blocks)


def _pairs(table: dict[str, Any]) -> str:
    return "".join(f"{_pair(key, value)}\n" for key, value in table.items() if value is not None)


def _pair(key: str, value: Any) -> str:
    line = f"{_key(key)} = {inline(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        return line
    return "\n".join([f"{_key(key)} = [", *(f"    {inline(each)}," for each in value), "]"])


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else inline(key)


def inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {inline(each)}" for key, each in value.items() if each is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    # JSON's strings, numbers and booleans are also TOML's.
    return json.dumps(value, ensure_ascii=False)
