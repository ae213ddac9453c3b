"""Players' names, as people type them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache

from rapidfuzz.distance import OSA

from rules.lookup.catalogue.folding import words
from rules.spreadsheets.cells import ERROR_VALUE, legible, quoted, tidy

_MARKS = str.maketrans("‘’ʼ“”–—", "'''\"\"--")
_NUMBERED = re.compile(r"(?:^| )#\d+$")
_SHORTEST_WITH_A_TYPO = 4
LONGEST_NAME = 100

_words = lru_cache(maxsize=4096)(words)


def too_long(name: str) -> str:
    """A clause that says so, or nothing."""
    return (
        f"{quoted(name)} is over {LONGEST_NAME} characters, the limit for a name"
        if len(name) > LONGEST_NAME
        else ""
    )


def name_key(written: str) -> str:
    """What the spellings of one name have in common. Accents and punctuation tell players apart."""
    return "".join(unicodedata.normalize("NFKC", tidy(written)).translate(_MARKS).casefold().split())


class Names:
    """One spelling for each player: the first that was seen."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}
        self.exact: set[str] = set()
        """Those that the bot wrote, and so are different players however alike."""

    def __contains__(self, written: str) -> bool:
        return name_key(written) in self._spellings

    def add_exact(self, name: str) -> None:
        self.exact.add(name)
        self._spellings.setdefault(name_key(name), name)

    def of(self, written: str) -> str:
        return (
            written if written in self.exact else self._spellings.setdefault(name_key(written), tidy(written))
        )

    def has_near(self, written: str) -> bool:
        return any(self.look_mistyped(written, name) for name in self._spellings.values())

    def look_mistyped(self, first: str, second: str) -> bool:
        """Whether they differ only by an accent or one typo in a word. "P1" and "P2" are two players."""
        ours, theirs = _words(first), _words(second)
        if not ours or len(ours) != len(theirs) or {first, second} <= self.exact:
            return False
        differing = [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]]
        return len(differing) <= 1 and all(
            "".join(pair).isalpha()
            and max(map(len, pair)) >= _SHORTEST_WITH_A_TYPO
            and OSA.distance(*pair, score_cutoff=1) == 1
            for pair in differing
        )


class TypoIndex:
    """Finds the names that may be a typo away from another, without comparing it with them all.

    Two such names are the same once each has lost at most one letter.
    """

    def __init__(self) -> None:
        self._names: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, name: str) -> None:
        for form in _forms(name):
            self._names[form].append(name)

    def near(self, name: str) -> set[str]:
        return (
            {other for form in _forms(name) for other in self._names.get(form, ())} if self._names else set()
        )


def _forms(name: str) -> set[str]:
    text = " ".join(_words(name))
    shorter = (text[:at] + text[at + 1 :] for at, letter in enumerate(text) if letter.isalpha())
    return {text, *shorter} if text else set()


def export_names(names: Mapping[int, str]) -> dict[int, str]:
    """Names by entry number, to read back from a file. An empty, shared or unsafe one gains its number."""
    clean = {number: " ".join(legible(name).split()) for number, name in names.items()}
    uses = Counter(name.casefold() for name in clean.values())
    return {
        number: name
        if name and uses[name.casefold()] == 1 and not (ERROR_VALUE.fullmatch(name) or _NUMBERED.search(name))
        else f"{name} #{number}".lstrip()
        for number, name in clean.items()
    }
