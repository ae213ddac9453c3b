"""Set files that were written in the effect language's version 1."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.core.engine.cards import LANGUAGE_VERSION
from rules.core.game import AnyGame
from rules.core.set_format.problems import SetProblem, SetProblemsError, Where
from rules.sets.problems import MOST_BYTES, TOO_LARGE, BadSetError, refusal
from rules.sets.sources import Toml
from rules.sets.toml_writing import data_as_toml, inline

_UNKNOWN = ("there is no ", "no ", "a selector is a table", "nothing is picked here")
"""How the problems begin that an old spelling causes."""


def upgraded_file(game: AnyGame, content: bytes, name: str) -> str:
    """Raises `BadSetError`. The result names its version, so upgrading it again changes nothing."""
    if len(content) > MOST_BYTES:
        raise BadSetError(TOO_LARGE)
    source = Toml(content, "", name)
    data = source.data if source.data.get("language") == LANGUAGE_VERSION else _upgraded(game, source.data)
    if problems := source.problems(_problems(game, data)):
        raise refusal(problems, source.unit)
    return data_as_toml({"language": LANGUAGE_VERSION} | data)


def with_replacements(
    game: AnyGame, data: Mapping[str, Any], problems: Sequence[SetProblem]
) -> Iterator[SetProblem]:
    """The same problems, but one that an old spelling causes shows the new spelling."""
    suspects = {problem for problem in problems if problem.text.startswith(_UNKNOWN)}
    new = _upgraded(game, data) if suspects else data
    left = {problem.where for problem in _problems(game, new)} if new != data else None
    for problem in problems:
        mended = left is not None and problem in suspects and problem.where not in left
        if mended and (instead := _replacement(data, new, problem.where)):
            yield SetProblem(problem.where, f"this spelling has been replaced, so write {instead}")
        else:
            yield problem


def _upgraded(game: AnyGame, data: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return game.upgrade_set({key: value for key, value in data.items() if key != "language"})
    except (TypeError, AttributeError):  # it expects a set that was valid, and compiling says why this is not
        return dict(data)


def _problems(game: AnyGame, data: Mapping[str, Any]) -> Sequence[SetProblem]:
    try:
        game.compile_set(data)
    except SetProblemsError as error:
        return error.problems
    return ()


def _replacement(old: Any, new: Any, where: Where) -> str:
    """What became of the innermost table on this path. For a card's own table, only the keys that changed."""
    depth = 0
    for key in where:
        if isinstance(old, list):
            follows = isinstance(new, list) and len(new) == len(old)
        else:
            follows = isinstance(new, dict) and key in new and key in old
        if not (follows and isinstance(old[key], dict | list)):
            break
        old, new, depth = old[key], new[key], depth + 1
    if depth > 2 or not (isinstance(old, dict) and isinstance(new, dict)):
        return inline(new) if new != old else ""
    return ", ".join(f"{key} = {inline(value)}" for key, value in new.items() if old.get(key) != value)
