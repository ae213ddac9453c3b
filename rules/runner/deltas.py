"""The difference between two pieces of JSON data.

A list of one item replaces the old value. A dict changes the parts that it names, so an empty one changes
nothing.
"""

from typing import Any

Delta = dict[str, Any] | list[Any]


def delta(before: Any, after: Any) -> Delta:
    if before == after:
        return {}
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        return {key: delta(before[key], value) for key, value in after.items() if before[key] != value}
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return {str(at): delta(before[at], value) for at, value in enumerate(after) if before[at] != value}
    return [after]


def patched(before: Any, change: Delta) -> Any:
    """Shares the unchanged parts with `before`."""
    if isinstance(change, list):
        return change[0]
    if isinstance(before, list) and change:
        return [patched(item, change.get(str(at), {})) for at, item in enumerate(before)]
    return before | {key: patched(before[key], each) for key, each in change.items()} if change else before
