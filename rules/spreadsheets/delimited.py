"""CSV, read with any delimiter and written so that no cell is taken for a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count

from rules.spreadsheets.cells import Record, legible
from rules.spreadsheets.files import SpreadsheetError

_DELIMITERS = ",;\t|"
_STATED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
_SAMPLE = 32 * 1024


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return file.getvalue()


def _unguarded(cell: str) -> str:
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return text[1] if (text := _KEPT_AS_TEXT.fullmatch(cell)) else cell


def _lenient(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    lines = _lines(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        start = reader.line_num
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error:
            line = lines[start]
            if len(line) > csv.field_size_limit():
                raise SpreadsheetError(f"Row {number} is far too long.") from None
            # Text after a closing quote does no harm, but an open quote would swallow the rows below.
            if reader.line_num > start + 1 or line.count('"') % 2:
                raise SpreadsheetError(
                    f'Row {number} opens a quotation mark (") and never closes it.'
                ) from None
            yield _lenient(line, delimiter)


def records(text: str, fit: Callable[[Sequence[str]], int]) -> Iterator[Record]:
    """The delimiter is the one that makes some line `fit` best as a header."""
    if (stated := _STATED.match(text)) and stated[1] != '"':
        text, delimiters = text[stated.end() :], stated[1] + _DELIMITERS
    else:
        delimiters = _DELIMITERS
    sample = _lines(text.lstrip()[:_SAMPLE])[:100]
    delimiter = max(
        delimiters, key=lambda each: max((fit(_lenient(line, each)) for line in sample), default=0)
    )
    for number, row in enumerate(_rows(text, delimiter), 1):
        if any(row) and any(cells := [cell and legible(_unguarded(cell)) for cell in row]):
            yield Record(number, cells)
