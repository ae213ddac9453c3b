"""A deck list, read into cards and problems."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.core.engine.cards import DeckProblem
from rules.decklists import lines
from rules.decklists.counts import copies
from rules.decklists.entries import ID, MOST_ENTRIES, Entry, entries
from rules.decklists.error_wording import entry_errors, from_elsewhere, quoted
from rules.decklists.files import MOST_BYTES
from rules.decklists.headings import LEVEL, Heading, Mark, heading, is_canonical, miscounts
from rules.decklists.lines import Line
from rules.decklists.problems import Problem
from rules.decklists.tables import untabled
from rules.decklists.titles import bare_title, stated_title, title_line
from rules.decklists.writer import in_order
from rules.lookup.catalogue import Catalogue
from rules.lookup.catalogue.folding import fold, key, words
from rules.spreadsheets.cells import ERROR_VALUE

_LONGEST_TITLE = 100
_WHOLE_WORDS = 1
"""The tier of a search that matched whole words of a name."""
_COUNTED = re.compile(r"\d+/\d|(?:one|two|three|four) ", re.IGNORECASE)
_SIZED = re.compile(r"(?P<title>.{1,100}?) *(?:[-–—] (?=\d+ cards)|\()(?P<size>\d\d)(?: cards)?\)?")


@dataclass(frozen=True, slots=True)
class ParsedDeck:
    title: str
    cards: tuple[str, ...]
    """Ids, one a copy, in canonical order."""
    unread: tuple[Problem, ...]
    """What could not be turned into cards."""
    illegal: tuple[Problem, ...]
    """The deck rules that the cards break."""


class _Reader:
    def __init__(self, catalogue: Catalogue, written: Sequence[Line]) -> None:
        self.catalogue = catalogue
        self.title = ""
        self.cards: list[str] = []
        self.lines_of: dict[str, list[int]] = {}
        self.unread: list[Problem] = []
        self.marks: list[Mark] = []
        self.claimed = 0
        """How many cards the list asks for, read or not, so that a typo is not also a wrong total."""
        self.is_claim_sure = True
        """False once a line has a count that cannot be read."""
        self.entries = 0
        self.doubts: list[Problem] = []
        """Problems to report if the title, which is part of a card's name, leaves the deck illegal."""
        is_of_counts = key(written[0].text) in ("count", "qty", "quantity", "copies")
        self._is_by_number = (
            not is_of_counts
            and sum(not re.search(r"[^\W\dx]", line.text) for line in written) > len(written) / 2
        )

    def take(self, line: Line, *, is_first: bool) -> None:
        if (title := stated_title(line.text)) is not None:
            self._name(title, line)
            return
        found = entries(self.catalogue, line)
        text = lines.uncommented(lines.without_markup(line.text))
        error = ERROR_VALUE.search(text)
        if error and not any(error[0] in card.title for card in found[0].cards):
            self.is_claim_sure = False
            message = f"The spreadsheet has {quoted(error[0])} here in place of a value. Type the value in."
            self.unread.append(Problem(message, line.number))
            return
        if len(found) == 1 and self._may_be_no_card(text, found[0]):
            said = heading(self.catalogue, " ".join(filter(None, (text, line.count))))
            if is_first and not line.count and self._took_title(line, found[0], said):
                return
            if said := said or heading(self.catalogue, line.text.strip()):
                self.marks.append(Mark(said, line.number, self.claimed))
                return
        for entry in found[: MOST_ENTRIES + 1 - self.entries]:
            self._add(entry, line)

    def _may_be_no_card(self, text: str, entry: Entry) -> bool:
        # A colon makes a heading of "Vesper", who is a family as well as a card.
        return (
            not entry.cards
            or (text.endswith(":") and not entry.is_clear)
            or is_canonical(self.catalogue, text)
        )

    def _name(self, title: str, line: Line) -> None:
        if self.title and title != self.title:
            self.unread.append(
                Problem(f"{quoted(title)} is a second title. Give one deck at a time.", line.number)
            )
        self.title = self.title or title

    def _took_title(self, line: Line, entry: Entry, said: Heading | None) -> bool:
        text = bare_title(lines.without_markup(line.text)).removesuffix(":")
        sized = _SIZED.fullmatch(text)
        title = sized["title"] if sized else text
        if not (said.could_be_title if said else (sized or not entry.count) and self._is_no_card(title)):
            return False
        self.title = title
        found = self.catalogue.find(title)
        if found.card and found.tier <= _WHOLE_WORDS and not (said or sized):
            hint = f"If it is the title, write {quoted(title_line(title))}."
            self.doubts = [
                Problem(f"{text} {hint}", line.number) for text in entry_errors(self.catalogue, entry)
            ]
        if sized:
            self.marks.append(Mark(Heading(int(sized["size"]), is_total=True), line.number, 0))
        return True

    def _is_no_card(self, text: str) -> bool:
        return not (
            len(text) > _LONGEST_TITLE
            or all(word.isdecimal() for word in words(text))
            or _COUNTED.match(text)
            or self.catalogue.resembles_a_card(text)
            or LEVEL.search(fold(text))
            or ID.match(text)
            or (from_elsewhere(self.catalogue, text) and "(" not in text)
        )

    def _add(self, entry: Entry, line: Line) -> None:
        self.entries += 1
        count = copies(entry.count) or 0
        self.claimed += count
        self.is_claim_sure &= entry.is_clear or bool(entry.count and count)
        if entry.count is None and re.fullmatch(r"\d\d?", entry.name) and not self._is_by_number:
            text = f"{quoted(entry.name)} could be a count or a card's number. Add the card's name."
            self.unread.append(Problem(text, line.number))
        elif entry.is_clear:
            self.cards += [entry.cards[0].id] * count
            self.lines_of.setdefault(entry.cards[0].id, []).append(line.number)
        else:
            self.unread += [Problem(text, line.number) for text in entry_errors(self.catalogue, entry)]

    def _deck_problems(self, cards: Sequence[str]) -> list[DeckProblem]:
        """Leaves out those that fixing the unread lines might cure, so that one typo is one problem."""
        game, pool = self.catalogue.game, self.catalogue.pool
        if not self.unread:
            return game.check_deck(pool, cards)
        # The unread copies are tried as no card at all, and as a character of the lowest level.
        missing = self.claimed - len(cards)
        lowest = min(self.catalogue.listings.values(), key=lambda each: (not each.level, each.level)).card.id
        either_way = game.check_deck(pool, [*cards, *[lowest] * missing]) if self.is_claim_sure else []
        return [
            each
            for each in game.check_deck(pool, [*cards, *[""] * missing])
            if each.card or each in either_way
        ]

    def reading(self) -> ParsedDeck:
        totals = miscounts(self.marks, self.claimed) if self.is_claim_sure else ()
        unread = dict.fromkeys([*self.unread, *totals])
        cards = in_order(self.catalogue, self.cards)
        illegal = [
            Problem(problem.text, self.lines_of[problem.card][-1] if problem.card else None)
            for problem in self._deck_problems(cards)
        ]
        if illegal and self.doubts:
            return ParsedDeck("", cards, _by_line([*self.doubts, *unread]), _by_line(illegal))
        return ParsedDeck(self.title, cards, _by_line(unread), _by_line(illegal))


def _by_line(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    return tuple(sorted(problems, key=lambda problem: problem.line or 0))


def _refusal(text: str) -> ParsedDeck:
    return ParsedDeck("", (), (Problem(text),), ())


def read(catalogue: Catalogue, text: str) -> ParsedDeck:
    if len(text) > MOST_BYTES:
        return _refusal(f"That is over {MOST_BYTES // 1024} KB, which is too long for a deck list.")
    written = [line for line in untabled(lines.split(text)) if line.count or not lines.is_blank(line.text)]
    if not written:
        return _refusal("The list has no cards in it.")
    reader = _Reader(catalogue, written)
    for at, line in enumerate(written):
        reader.take(line, is_first=at == 0)
        if max(at, reader.entries) > MOST_ENTRIES:
            return _refusal(f"The list has over {MOST_ENTRIES} entries, which is too many for one deck.")
    if not (reader.entries or reader.marks or reader.doubts):
        reader.unread.append(Problem("The list has a title, but no cards."))
    return reader.reading()


def likeliest(catalogues: Iterable[Catalogue], text: str) -> Catalogue:
    """The catalogue that knows most of the list's names, or the first of those that tie."""
    written = [line for line in untabled(lines.split(text[:MOST_BYTES])) if not lines.is_blank(line.text)]

    def fit(catalogue: Catalogue) -> tuple[int, int]:
        found = [entry for line in written[:MOST_ENTRIES] for entry in entries(catalogue, line)]
        missed = [entry.name for entry in found[:MOST_ENTRIES] if not entry.cards]
        return sum(bool(entry.cards) for entry in found), sum(map(catalogue.resembles_a_card, missed))

    return max(catalogues, key=fit)
