"""The cards that a line asks for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.engine.cards import Card
from rules.decklists.counts import Split, copies, splits
from rules.decklists.levels import spread, take_series
from rules.decklists.lines import Line, uncommented, without_markup
from rules.decklists.tables import cells
from rules.lookup.catalogue import LONGEST_QUERY, Catalogue
from rules.lookup.catalogue.folding import key, words

MOST_ENTRIES = 300
"""Several decks' worth. It bounds the work, since each misspelt name costs a search."""

ID = re.compile(r"(?P<set>[A-Za-z][A-Za-z0-9]{0,7})-\d{2,4}\b|(?P<series>[A-Za-z]{1,4})\d{3,4}(?:-\w\S*|\b)")
"""What an id looks like, loaded or not: RS-022, W001-RAM."""
REMARK = re.compile(r"(?P<name>.+?)\s*(?:[(\[]|\t| [-–—] )(?P<remark>[^(\[]+?)[)\]]?")

_TOKEN = re.compile(r"(?:\d+ ?[x×]? )?[^\s,;]+(?: [x×]\d+\b)?")
_FINISH = re.compile(
    r" (?:\*[a-z]\*|[*(\[]?(?:(?:non-?)?foil|holo(?:foil)?|etched)[*)\]]?)(?!\S)", re.IGNORECASE
)
"""How a copy is printed, which deck sites add to a line."""
_NEXT_COUNT = re.compile(r" (?=\d{1,2}[x×]? [^\W\d])")


@dataclass(frozen=True, slots=True)
class Entry:
    count: str | None
    name: str
    cards: tuple[Card, ...] = ()
    """All that have the name."""
    unclear_levels: bool = False
    """It has a row of counts or levels that does not fit the cards."""

    @property
    def is_clear(self) -> bool:
        return len(self.cards) == 1 and copies(self.count) is not None and not self.unclear_levels


def entries(catalogue: Catalogue, line: Line) -> list[Entry]:
    """One entry, unless the line lists several cards."""
    whole = _entry(catalogue, line.text, line.count)
    text = uncommented(without_markup(line.text))
    is_title = any(key(card.title) == key(whole.name) for card in whole.cards)
    if not (whole.is_clear and is_title) and (levels := _levels(catalogue, text, line.count)):
        return levels
    if whole.cards or line.count is not None:
        return [whole]
    tokens = _TOKEN.findall(" ".join(text.split()))
    ids = sum(bool(ID.search(token)) or token in catalogue.listings for token in tokens)
    if ids > max(1, len(tokens) / 2):
        return [_entry(catalogue, token) for token in tokens[: MOST_ENTRIES + 1]]
    for pieces in (re.split(r"[,;]", text), _NEXT_COUNT.split(text)):
        if not 1 < len(pieces) <= MOST_ENTRIES:
            continue
        run = [_entry(catalogue, piece) for piece in pieces if piece.strip()]
        # A table row is not a list of cards, though its count could pass for a card's number.
        is_run = all(entry.count for entry in run) or all(entry.cards for entry in run)
        if is_run and any(entry.cards for entry in run) and not any(each.name.isdecimal() for each in run):
            return run
    return [whole]


def _levels(catalogue: Catalogue, text: str, count: str | None) -> list[Entry]:
    """An entry for each level, if the line asks for several of one character."""
    written = f"{count or ''} {_FINISH.sub('', text)}".strip()
    series, rest = take_series(written[:LONGEST_QUERY])
    if not series or len(written) > LONGEST_QUERY:
        return []
    entry = _entry(catalogue, rest)
    cards = {catalogue.listings[card.id].level: card for card in entry.cards}
    if not (cards and all(cards)):
        # A misspelt name is the fault, and not the numbers beside it.
        return [Entry(None, entry.name)] if not cards and catalogue.resembles_a_card(entry.name) else []
    if len(cards) == len(entry.cards) and (counted := spread(series, entry.count, cards)):
        return [Entry(each, card.title, (card,)) for each, card in counted]
    is_table_row = "," in series[0].text and not entry.count
    return [] if is_table_row else [Entry(None, written, entry.cards, unclear_levels=True)]


def _entry(catalogue: Catalogue, text: str, count: str | None = None) -> Entry:
    # A name may hold anything, even a comment's mark or what looks like a count.
    for literal in (Split(count, text.strip()), *(_splits(text.strip()) if count is None else ())):
        if cards := [card for card in catalogue.named(literal.name) if card.title == literal.name]:
            return Entry(literal.count, literal.name, tuple(cards))
    text = without_markup(text)
    tried: list[Entry] = []
    forms = (uncommented(text, keep_numbers=True), uncommented(text))
    for kept in dict.fromkeys((*forms, *(_FINISH.sub("", form) for form in forms))):
        for split in _readings(catalogue, kept) if count is None else [Split(count, kept)]:
            tried.append(Entry(split.count, split.name, _named(catalogue, split.name)))
            if tried[-1].is_clear:
                return tried[-1]
    return next((entry for entry in tried if entry.cards), None) or _likeliest(tried)


def _splits(text: str) -> list[Split]:
    return splits(text) if len(text) <= LONGEST_QUERY else [Split(None, text)]


def _readings(catalogue: Catalogue, text: str) -> Iterator[Split]:
    if any(key(card.title) == key(text) for card in catalogue.named(text)):
        yield Split(None, text)
    yield from _splits("\t".join(filter(None, cells(text))))


def _named(catalogue: Catalogue, name: str) -> tuple[Card, ...]:
    """A remark such as "(Water VT)" may follow the name, if it is true of the card."""
    if (cards := catalogue.named(name)) or len(name) > LONGEST_QUERY:
        return tuple(cards)
    if not (remarked := REMARK.fullmatch(name)):
        return ()
    remark = set(words(remarked["remark"]))
    return tuple(card for card in _named(catalogue, remarked["name"]) if remark <= _facts(catalogue, card))


def _facts(catalogue: Catalogue, card: Card) -> set[str]:
    listing = catalogue.listings[card.id]
    return set(words(" ".join((*listing.types, *listing.elements, listing.section))))


def _likeliest(tried: list[Entry]) -> Entry:
    """Of the readings that name no card, the one to report: "3 x Pupp" is about "Pupp"."""
    return min((entry for entry in tried if entry.count == tried[0].count), key=lambda each: len(each.name))
