"""What is wrong with a set, all of it at once, and where."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.core.effects.language import Language
from rules.core.set_format.error_wording import in_plain_words
from rules.core.text.models import Model

Where = tuple[str | int, ...]
"""A path into a set's data, such as ("mascot", 3, "element")."""

M = TypeVar("M", bound=Model)


class SetProblem(NamedTuple):
    where: Where
    text: str


class SetProblemsError(ValueError):
    def __init__(self, problems: Iterable[SetProblem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__("; ".join(f"{'.'.join(map(str, where))}: {text}" for where, text in self.problems))


class SetChecker:
    """Reads a set a part at a time, so that one bad card hides nothing about the others."""

    def __init__(self, data: Mapping[str, Any], language: Language) -> None:
        self._data = data
        self._language = language
        self.problems: list[SetProblem] = []

    def note(self, where: Where, text: str) -> None:
        self.problems.append(SetProblem(where, text))

    def header(self, model: type[M], tables: Iterable[str]) -> M | None:
        """The whole file's model, with its tables of cards left empty."""
        return self._read(model, (), {**self._data, **dict.fromkeys(tables, ())})

    def entries(self, table: str, model: type[M]) -> Iterator[tuple[Where, M]]:
        """The table's cards that are sound in themselves."""
        written = self._data.get(table, [])
        if not isinstance(written, list):
            self.note((table,), f"write each of these cards under its own [[{table}]]")
            return
        for index, each in enumerate(written):
            if (entry := self._read(model, (table, index), each)) is not None:
                yield (table, index), entry

    def raise_if_any(self) -> None:
        if self.problems:
            raise SetProblemsError(self.problems)

    def _read(self, model: type[M], where: Where, written: Any) -> M | None:
        try:
            return model.model_validate(written, context=self._language)
        except ValidationError as error:
            by_place: dict[Where, list[ErrorDetails]] = {}
            for each in error.errors():
                path = _as_written(written, each["loc"], missing=each["type"] == "missing")
                by_place.setdefault(path, []).append(each)
            holders = {path[:length] for path in by_place for length in range(len(path))}
            for path, errors in by_place.items():
                for text in in_plain_words(errors, has_inner_errors=path in holders):
                    self.note((*where, *path), text)
            return None


def _as_written(written: Any, location: Where, *, missing: bool) -> Where:
    """Pydantic's path also names unions' members and the keys that a short form leaves out."""
    path: list[str | int] = []
    for part in location[:-1] if missing else location:
        in_list = isinstance(written, list) and isinstance(part, int) and part < len(written)
        if in_list or (isinstance(written, dict) and part in written):
            written = written[part]
            path.append(part)
    return (*path, *(location[-1:] if missing else ()))
