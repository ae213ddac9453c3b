"""Pydantic's errors, in words for someone who writes cards."""

import re
from collections.abc import Sequence

from pydantic_core import ErrorDetails

from rules.core.text.wording import counted, did_you_mean, listed, shown

_KINDS = {
    "int": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list",
    "list": "a list",
    "dict": "a table",
    "model": "a table",
}
_WRONG_KIND = re.compile(rf"({'|'.join(_KINDS)})_(?:type|parsing|from_float|attributes_type)")
_BOUNDS = {
    "greater_than_equal": "must be at least {ge}",
    "greater_than": "must be more than {gt}",
    "less_than_equal": "must be at most {le}",
    "less_than": "must be less than {lt}",
}
_CLASSES = {"A-Z": "capitals", "a-z": "small letters", "0-9": "digits", "_": "'_'", "-": "'-'", " ": "spaces"}
_SIMPLE_PATTERN = re.compile(r"\^(?:\[([^]]+)\])?\[([^]]+)\]\{\d+,(\d+)\}\$")


def in_plain_words(errors: Sequence[ErrorDetails], *, has_inner_errors: bool) -> list[str]:
    """For the errors at one place. A value that may take several forms has an error for each."""
    texts = _faults(errors, has_inner_errors=has_inner_errors)
    example = next((found for error in errors if (found := error.get("ctx", {}).get("example"))), "")
    return [*texts[:-1], f"{texts[-1]}; a right example is {example}"] if texts and example else texts


def _faults(errors: Sequence[ErrorDetails], *, has_inner_errors: bool) -> list[str]:
    specific = [error for error in errors if not _forms(error)]
    if has_inner_errors:
        # A list also counts as too short when its items are at fault.
        return [_words(error) for error in specific if error["type"] != "too_short"]
    if specific:
        # So does a list that was written as its one item.
        faults = [error for error in specific if error["type"] != "too_short"]
        return [_words(error) for error in faults or specific]
    forms = list(dict.fromkeys(form for error in errors for form in _forms(error)))
    written = errors[0]["input"]
    names = [form.strip("'") for form in forms if form.startswith("'")]
    hint = did_you_mean(written.lower(), names) if isinstance(written, str) else ""
    return [f"must be {listed(forms, 'or')}, not {shown(written)}{hint}"]


def _forms(error: ErrorDetails) -> list[str]:
    """What the value should have been, if it is of the wrong kind altogether."""
    if error["type"] in ("literal_error", "enum"):
        return ["true" if form == "True" else form for form in re.split(", | or ", error["ctx"]["expected"])]
    return [_KINDS[kind[1]]] if (kind := _WRONG_KIND.fullmatch(error["type"])) else []


def _words(error: ErrorDetails) -> str:
    limits, written = error.get("ctx", {}), error["input"]
    match error["type"]:
        case "missing":
            return "this is missing"
        case kind if kind in _BOUNDS:
            return f"{_BOUNDS[kind].format_map(limits)}, not {shown(written)}"
        case "string_too_short" | "too_short" if limits["min_length"] == 1:
            return "must not be empty"
        case "too_short":
            return f"needs at least {limits['min_length']} entries"
        case "too_long":
            return f"may have at most {counted(limits['max_length'], 'entry', 'entries')}"
        case "string_too_long":
            return f"may have at most {limits['max_length']} characters, and has {len(written):,}"
        case "string_pattern_mismatch":
            return f"{shown(written)} must {_pattern_words(limits['pattern'])}"
    return error["msg"].removeprefix("Value error, ")


def _pattern_words(pattern: str) -> str:
    if not (simple := _SIMPLE_PATTERN.fullmatch(pattern)):
        return f"match the pattern {pattern}"
    first, rest = (
        [_CLASSES.get(part, repr(part)) for part in re.findall(r"\w-\w|[^\\]", group or "")]
        for group in simple.group(1, 2)
    )
    start = f", starting with {listed(first, 'or')}" if first else ""
    return f"be up to {int(simple[3]) + bool(first)} {listed(rest, 'or')}{start}"
