"""The little grammar that rules text and events need."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_LONGEST_QUOTE = 40
_MOST_NAMED = 8


@dataclass(frozen=True, slots=True)
class Voice:
    """Whom a clause is about. The default speaks to the card's player."""

    this: str = "this card"
    it: str = "it"
    your: str = "your"
    conjugated: bool = False

    def does(self, verb: str) -> str:
        if not self.conjugated:
            return verb
        return verb + ("es" if verb.endswith(("ch", "sh", "s")) else "s")

    def about_another(self) -> "Voice":
        return replace(self, your="their", conjugated=True)

    def after_may(self) -> "Voice":
        return replace(self, conjugated=False)


@lru_cache(maxsize=1024)
def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def one(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def signed(amount: int) -> str:
    return f"+{amount}" if amount >= 0 else f"−{-amount}"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return capitalised(clause) + ("" if clause.endswith(".") else ".")


def shortened(text: str) -> str:
    """What somebody wrote, cut to fit in an error message."""
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 1]}…"


def nearest(written: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """The known word that is most like this one, or nothing if none is close."""
    # Sorted, so that a tie does not depend on the order of a set.
    best = process.extractOne(
        written, sorted(known, reverse=True), scorer=fuzz.ratio, score_cutoff=100 * likeness
    )
    return best[0] if best else ""


def within_typos(written: str, known: Sequence[str], typos: int) -> list[tuple[str, int, int]]:
    """Each word that is at most so many typos away, with its distance and its index. Nearest first."""
    return process.extract(written, known, scorer=OSA.distance, score_cutoff=typos, limit=None)


def suggesting(near: str) -> str:
    """The end of an error message, or nothing if there is nothing to suggest."""
    return f"; did you mean {near!r}?" if near else ""


def did_you_mean(written: str, known: Iterable[str]) -> str:
    return suggesting(nearest(written[:80], known))


def top_cards(count: int) -> str:
    return "the top card" if count == 1 else f"the top {count} cards"


def listed_briefly(items: Sequence[str]) -> str:
    more = len(items) - _MOST_NAMED
    return listed([*items[:_MOST_NAMED], f"{more:,} more"] if more > 1 else items)
