"""The ways to split a line into a count and a name."""

import re
from dataclasses import dataclass

MOST_COPIES = 99
"""More than any deck holds. Deck rules set the real limits."""
USUAL_COPIES = 4
"""After a name, a number up to this is read as a count rather than a level or a card's number."""

_COUNT = r"(?P<count>[-−+]?\d+(?:\.\d+|e\+?\d+)?)"
_NAME = r"(?P<name>\S.*?)"


def _forms(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(pattern, re.IGNORECASE) for pattern in patterns)


_BEFORE = _forms(
    rf"{_COUNT}(?:[.):]?\s+){_NAME}",
    rf"{_COUNT}(?:[x×*]\s*|\s+[x×*](?!\d)\s*|\s+cop(?:y|ies)(?: of)?\s+){_NAME}",
    rf"[x×] ?{_COUNT}\s+{_NAME}",
    rf"[(\[]x?{_COUNT}x?[)\]]\s*{_NAME}",
)
_TIMES_AFTER = _forms(
    rf"{_NAME}(?:[\s(\[]+x|\s*[×*]|(?<=[\d)])x)\s*{_COUNT}[)\]]?",
    rf"{_NAME}[\s(\[]+{_COUNT} ?(?:[x×]|cop(?:y|ies))[)\]]?",
)
_SET_APART = _forms(rf"{_NAME}(?:\s*[:=\t]| [-–—] )\s*{_COUNT}", rf"{_NAME}\s*[(\[]{_COUNT}[)\]]")
_BARE_AFTER = _forms(rf"{_NAME}\s+{_COUNT}")


@dataclass(frozen=True, slots=True)
class Split:
    count: str | None
    name: str


def copies(count: str | None) -> int | None:
    """How many copies a count stands for, or None if it is not a valid count."""
    if count is None:
        return 1
    whole = re.fullmatch(r"[+x×]? ?(\d{1,2})(?:\.0+)? ?[x×]?", count, re.IGNORECASE)
    return int(whole[1]) or None if whole else None


def _matching(forms: tuple[re.Pattern[str], ...], text: str) -> list[Split]:
    return [Split(match["count"], match["name"]) for form in forms if (match := form.fullmatch(text))]


def splits(text: str) -> list[Split]:
    """The likeliest first. Which is right depends on which names a card."""
    before, apart = _matching(_BEFORE, text), _matching(_SET_APART, text)
    marked, after = [*before, *_matching(_TIMES_AFTER, text)], [*apart, *_matching(_BARE_AFTER, text)]
    usual = [split for split in after if (copies(split.count) or MOST_COPIES) <= USUAL_COPIES]
    # "1 Monarch" is not card 1, and "Vesper: 2" is not level 2; but "022 Shylily" is card 22.
    if before and not re.match(r"\d{3}\b", text):
        return marked
    if set(apart) & set(usual):
        return [*marked, *usual]
    return [*marked, *usual, Split(None, text), *after]
