"""Players' names, as people type them."""

import unicodedata

from rules.spreadsheets.cells import tidy

_MARKS = str.maketrans("‘’ʼ“”–—", "'''\"\"--")


class Names:
    """One spelling for each player: the first that was seen. Accents and punctuation tell players apart."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def of(self, written: str) -> str:
        name = tidy(written)
        key = unicodedata.normalize("NFKC", name).translate(_MARKS).casefold()
        return self._spellings.setdefault("".join(key.split()), name)
