"""The little grammar that rules text and events need."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_LONGEST_QUOTE = 40
_MOST_NAMED = 8


@lru_cache(maxsize=1024)
def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def one(noun: str) -> str:
    return f"{'an' if noun.lstrip('[')[0].lower() in 'aeiou' else 'a'} {noun}"


def third_person(verb: str) -> str:
    """Of a phrase, the first word is the verb."""
    first, space, rest = verb.partition(" ")
    if first in ("may", "cannot", "can"):
        return verb
    ending = "es" if first.endswith(("ch", "sh", "s", "o")) else "s"
    return {"are": "is", "have": "has", "were": "was"}.get(first, first + ending) + space + rest


def lowered(text: str) -> str:
    """For a sentence that becomes a clause. A word in capitals stays as it is."""
    return text if text[:2].isupper() else text[:1].lower() + text[1:]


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


def shown(written: object) -> str:
    """A value from a set file, for an error."""
    if isinstance(written, dict | list):
        return "a table" if isinstance(written, dict) else "a list"
    if isinstance(written, str):
        written = shortened(written)
    return str(written).lower() if isinstance(written, bool) else repr(written)
