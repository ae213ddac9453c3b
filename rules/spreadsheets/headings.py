"""Which row is the header, and which column each of its headings means."""

import re
from collections.abc import Iterable, Sequence

from rules.core.set_format.sheets import Column
from rules.core.text.wording import within_typos
from rules.lookup.catalogue.folding import key
from rules.spreadsheets.cells import BadCell

_ASIDE = re.compile(r"\s*[(\[].*", re.DOTALL)
_NUMBER_SIGN = re.compile(r"(?<=\w)\s*[#№]")
_LONGEST = 80


class Headings:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self._known = {key(alias): column for column in columns for alias in column.aliases}
        self._known |= {key(column.name): column for column in columns}

    def meaning(self, cell: str | BadCell) -> Column | None:
        if not cell or not isinstance(cell, str) or len(cell) > _LONGEST:
            return None
        spellings = (_NUMBER_SIGN.sub(" number", cell), cell)
        keys = (key(part) for each in spellings for part in (each, _ASIDE.sub("", each)))
        return next(filter(None, map(self._known.get, keys)), None)

    def found(self, cells: Iterable[str | BadCell]) -> set[Column]:
        return {column for cell in cells if (column := self.meaning(cell))}

    def fit(self, cells: Iterable[str | BadCell]) -> int:
        return len(self.found(cells))

    def misspelt(self, heading: str, among: Sequence[Column]) -> Column | None:
        """The column within a typo or two. Short names allow fewer, as they resemble each other."""
        for name, typos, _ in within_typos(key(heading[:_LONGEST]), list(self._known), 2):
            if self._known[name] in among and typos <= len(name) // 4:
                return self._known[name]
        return None
