"""What results and rosters have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rules.core.set_format.sheets import Cell
from rules.core.text.wording import sentence
from rules.spreadsheets import SpreadsheetError

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 50_000


class EventFileError(Exception):
    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(self.problems))


@contextmanager
def reading(content: bytes) -> Iterator[None]:
    if len(content) > MOST_BYTES:
        raise EventFileError([f"That file is over {MOST_BYTES // 1024**2} MB, which is the limit."])
    try:
        yield
    except SpreadsheetError as error:
        raise EventFileError([str(error)]) from None


def refuse_any(problems: Sequence[tuple[Cell, str]]) -> None:
    if problems:
        raise EventFileError(
            sentence(f"row {cell.row}{cell.column and ', '}{cell.column}: {clause}")
            for cell, clause in sorted(problems, key=lambda problem: problem[0].row)
        )
