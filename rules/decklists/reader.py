"""A deck list, read into cards and problems."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.catalogue import Catalogue
from rules.decklists.writer import in_order


@dataclass(frozen=True, slots=True)
class Problem:
    text: str
    line: int | None = None

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text


@dataclass(frozen=True, slots=True)
class Reading:
    title: str
    cards: tuple[str, ...]
    unread: tuple[Problem, ...]
    illegal: tuple[Problem, ...]


def read(catalogue: Catalogue, text: str) -> Reading:
    title, cards, unread = "", [], []
    for number, line in enumerate(text.splitlines(), 1):
        entry = re.fullmatch(r"(\d{1,2})x? (.+)", line.strip())
        if line.startswith("Deck: "):
            title = line.removeprefix("Deck: ")
        elif entry and len(named := catalogue.named(entry[2])) == 1:
            cards += [named[0].id] * int(entry[1])
        elif line.strip() and not line.startswith((*catalogue.game.sections, "Total")):
            unread.append(Problem(f"There is no card “{line[:60]}”.", number))
    illegal = map(Problem, catalogue.game.deck_problems(catalogue.pool, cards))
    return Reading(title, in_order(catalogue, cards), tuple(unread), tuple(illegal))


def likeliest(catalogues: Iterable[Catalogue], text: str) -> Catalogue:
    return max(catalogues, key=lambda each: len(read(each, text).cards))
