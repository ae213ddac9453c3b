"""Validates a set file, and collects every problem with its location."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.core.effects.language import Language
from rules.core.set_format import definitions
from rules.core.set_format.error_wording import in_plain_words
from rules.core.text.models import Model

Where = tuple[str | int, ...]
"""A path into a set's data, such as ("mascot", 3, "element")."""

M = TypeVar("M", bound=Model)
E = TypeVar("E", bound=Model)


class SetProblem(NamedTuple):
    where: Where
    text: str


class SetProblemsError(ValueError):
    def __init__(self, problems: Iterable[SetProblem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("; ".join(f"{'.'.join(map(str, where))}: {text}" for where, text in self.problems))


def read_set(
    data: Mapping[str, Any],
    language: Language,
    file_model: type[M],
    tables: Mapping[str, type[E]],
    check_entry: Callable[[Where, E], Iterable[SetProblem]],
    id_problems: Iterable[SetProblem],
) -> tuple[M, list[tuple[Where, E]]]:
    """The file's header and its cards' entries. Raises `SetProblemsError`.

    Each card is validated separately, so that one bad card hides nothing about the others.
    """
    problems: list[SetProblem] = []
    header = _validated(file_model, (), {**data, **dict.fromkeys(tables, ())}, language, problems)
    for where, problem in definitions.problems(data, language):
        if isinstance(problem, str):
            problems.append(SetProblem(where, problem))
        else:
            problems += _located(problem, where, data[where[0]][where[1]][where[2]])
    entries: list[tuple[Where, E]] = []
    for table, model in tables.items():
        if not isinstance(written := data.get(table, []), list):
            problems.append(SetProblem((table,), f"write each of these cards under its own [[{table}]]"))
            continue
        for index, each in enumerate(written):
            if (entry := _validated(model, (table, index), each, language, problems)) is not None:
                entries.append(((table, index), entry))
                problems += check_entry((table, index), entry) if language.strict else ()
    problems += id_problems
    if problems or header is None:
        raise SetProblemsError(problems)
    return header, entries


def _validated(
    model: type[M], where: Where, written: Any, language: Language, problems: list[SetProblem]
) -> M | None:
    """None if it is invalid, and then the reasons are added to `problems`."""
    try:
        return model.model_validate(written, context=language)
    except ValidationError as error:
        problems += _located(error, where, written)
        return None


def _located(error: ValidationError, where: Where, written: Any) -> Iterator[SetProblem]:
    by_place: dict[Where, list[ErrorDetails]] = {}
    for each in error.errors():
        path = _as_written(written, each["loc"], missing=each["type"] == "missing")
        by_place.setdefault(path, []).append(each)
    holders = {path[:length] for path in by_place for length in range(len(path))}
    for path, errors in by_place.items():
        texts = in_plain_words(errors, has_inner_errors=path in holders)
        yield from (SetProblem((*where, *path), text) for text in texts)


def _as_written(written: Any, location: Where, *, missing: bool) -> Where:
    """Pydantic's path also names unions' members and the keys that a short form leaves out."""
    path: list[str | int] = []
    for part in location[:-1] if missing else location:
        in_list = isinstance(written, list) and isinstance(part, int) and part < len(written)
        if in_list or (isinstance(written, dict) and part in written):
            written = written[part]
            path.append(part)
    return (*path, *(location[-1:] if missing else ()))
