"""One row as the few boxes of a form. Its stats share a box, a line each."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core.set_format.sheet_definitions import kind_of
from rules.core.set_format.sheets import KEEP, Column, Sheet
from rules.core.text.wording import capitalised, listed, suggesting
from rules.sets.problems import BadSetError, Problem, refusal
from rules.sets.rows import Cells
from rules.spreadsheets.cells import BadCell, legible, quoted
from rules.spreadsheets.headings import Headings
from rules.spreadsheets.reader import value_of

_OWN_BOXES = ("name", "type", "timing", "text")
_INITIALS = ("id", "hp", "mb", "pp", "crit", "pwr")
_WORD_END = re.compile(r"(?<=[^\W\d])(?![^\W\d])")


class CardForm(NamedTuple):
    name: str = ""
    type: str = ""
    stats: str = ""
    timing: str = ""
    text: str = ""


def _label(column: str) -> str:
    return column.upper() if column in _INITIALS else capitalised(column)


def stats_of(sheet: Sheet, kind: str) -> tuple[str, ...]:
    """The columns that a card of this type usually fills."""
    if kind_of({"type": kind}):
        return ()
    known = (stats for name, stats in sheet.types.items() if name.casefold() == kind.casefold())
    return next(known, sheet.own_type_stats)


def form_of(sheet: Sheet, cells: Mapping[str, str]) -> CardForm:
    name, kind, timing, text = (cells.get(sheet.heading(each), "") for each in _OWN_BOXES)
    others = [column for column in cells if column.lower() not in (*_OWN_BOXES, KEEP)]
    columns = dict.fromkeys([*stats_of(sheet, kind), *others])
    return CardForm(
        name, kind, "\n".join(f"{_label(each)}: {cells.get(each, '')}" for each in columns), timing, text
    )


def _split(line: str, headings: Headings) -> tuple[Column | None, str]:
    """As in "Cost: 2", "extra cost 1 blade", "PL8" or "3 PP"."""
    for end in reversed([found.end() for found in _WORD_END.finditer(re.split("[:=(\\[]", line)[0])]):
        if column := headings.meaning(line[:end]):
            return column, line[end:].lstrip(" :=")
    amount, _, unit = line.partition(" ")
    return (headings.meaning(unit) if amount.lstrip("+-").isdecimal() else None), amount


def _stats(text: str, headings: Headings) -> Iterator[str]:
    """Several may share a line, though a value can have commas of its own."""
    for line in filter(None, map(str.strip, re.split("[;\n]", text))):
        stat, *parts = line.split(",")
        for part in parts:
            if all(_split(part.strip(), headings)):
                yield stat
                stat = part.strip()
            else:
                stat += f",{part}"
        yield stat.rstrip(" ,")


def cells_of(sheet: Sheet, form: CardForm) -> Cells:
    """Raises `BadSetError`."""
    headings, problems = Headings(sheet.columns), []
    cells = {sheet.heading(box): " ".join(legible(getattr(form, box)).split()) for box in _OWN_BOXES}
    cells[sheet.heading("text")] = legible(form.text)
    for stat in _stats(legible(form.stats), headings):
        column, written = _split(stat, headings)
        if column is None:
            near = headings.misspelt(re.split(r"[:=\d]", stat)[0], sheet.columns)
            usual = [_label(each) for each in (*stats_of(sheet, form.type), sheet.heading("id"))]
            hint = suggesting(_label(near.name)) if near else f"; begin each line with {listed(usual, 'or')}"
            problems.append(Problem(0, "", "Stats", f"{quoted(stat)} names no stat{hint}"))
        elif isinstance(value := value_of(" ".join(written.split()), column), BadCell):
            problems.append(Problem(0, "", _label(column.name), value.why))
        elif value and cells.get(column.name):
            problems.append(Problem(0, "", _label(column.name), "this is given twice"))
        elif value:
            cells[column.name] = value
    if problems:
        raise refusal(problems, "")
    if not cells[sheet.heading("name")]:
        raise BadSetError("Give it a name.")
    return {column: cell for column, cell in cells.items() if cell}


def with_missing_stats(sheet: Sheet, form: CardForm) -> CardForm:
    """With an empty line for each usual stat that it lacks, as its type may have changed."""
    headings = Headings(sheet.columns)
    given = {column.name for stat in _stats(form.stats, headings) if (column := _split(stat, headings)[0])}
    wanted = () if kind_of({"type": form.type}) else (*stats_of(sheet, form.type), sheet.heading("id"))
    missing = [f"{_label(each)}: " for each in wanted if each not in given]
    return form._replace(stats="\n".join(filter(None, (form.stats, *missing))))
