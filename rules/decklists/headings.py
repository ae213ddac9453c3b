"""Headings and totals, and whether the numbers that they state are right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.engine.derived import once_each
from rules.core.text.wording import counted
from rules.decklists.problems import Problem
from rules.lookup.catalogue import Catalogue
from rules.lookup.catalogue.folding import fold, words

_WHOLE_DECK = frozenset(words("total totals subtotal sum deck decklist list main mainboard card cards size"))
_FILLER = frozenset(
    words("and in of other starter starters starting line lines name count qty quantity game")
)
LEVEL = re.compile(r"\b(?:pl|lv|lvl|level) ?\d+s?\b")
_OUT_OF = re.compile(r"(?<=\d) ?/ ?\d+|(?<=\d)\.0+\b")
_MARKED = re.compile(r"[^:]+:|(?:==|--).+(?:==|--)")
_ASIDE = re.compile(r"\b(?:side|maybe)(?:board|deck)?\b")


@dataclass(frozen=True, slots=True)
class Heading:
    stated: int | None = None
    is_total: bool = False
    could_be_title: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """A heading, and where it stands."""

    heading: Heading
    line: int
    above: int
    """How many cards come before it."""


def _with_plurals(names: Sequence[str]) -> frozenset[str]:
    singulars = words(" ".join(names))
    return frozenset(form for word in singulars for form in (word, f"{word}s", f"{word[:-1]}ies"))


@once_each
def _vocabulary(catalogue: Catalogue) -> tuple[frozenset[str], frozenset[str]]:
    """The words for kinds of card, and those for families of them."""
    kinds = _with_plurals([*catalogue.game.sections, *catalogue.values("type")]) | _WHOLE_DECK | _FILLER
    return kinds, _with_plurals([*catalogue.values("element"), *catalogue.values("set"), catalogue.game.name])


def is_canonical(catalogue: Catalogue, text: str) -> bool:
    """Whether it is a heading as an export has it, which stays one even if a card has that name."""
    return bool(re.fullmatch(rf"(?:{'|'.join(catalogue.game.sections)}) \(\d+\)|Total: \d+", text))


def heading(catalogue: Catalogue, text: str) -> Heading | None:
    kinds, families = _vocabulary(catalogue)
    rest, levels = LEVEL.subn("", _OUT_OF.sub("", fold(text)))
    numbers = [word for word in words(rest) if word.isdecimal()]
    said = set(words(rest)) - set(numbers)
    if len(numbers) > 1 or any(len(number) > 9 for number in numbers) or _ASIDE.search(rest):
        return None
    stated = int(numbers[0]) if numbers else None
    if said <= kinds and (said or levels):
        return Heading(
            stated, is_total=not levels and bool(said & _WHOLE_DECK) and said <= _WHOLE_DECK | _FILLER
        )
    # "3 Fire" and "Vesper LV4" are mistyped cards, not headings.
    if said and said <= kinds | families and (said & kinds or not (levels or rest[:1].isdecimal())):
        return Heading(stated, could_be_title=stated is None)
    if _MARKED.fullmatch(text) and not numbers and not catalogue.resembles_a_card(text):
        return Heading(could_be_title=True)
    return None


def miscounts(marks: Sequence[Mark], size: int) -> Iterator[Problem]:
    """A heading may cover later headings, and a total may close one section or the whole list."""
    bounds = [0, *(mark.above for mark in marks), size]
    for at, mark in enumerate(marks, 1):
        if (stated := mark.heading.stated) is None:
            continue
        below = [bound - mark.above for bound in bounds[at + 1 :]]
        above = [mark.above - bound for bound in bounds[:at]]
        if stated in below or (stated in (size, *above) and (mark.heading.is_total or not below[0])):
            continue
        actual = f"the list has {size}" if mark.heading.is_total else f"the lines under it have {below[0]}"
        yield Problem(f"This says {counted(stated, 'card')}, but {actual}. Correct or delete it.", mark.line)
