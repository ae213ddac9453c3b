"""A filtered list of cards."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from discord import ButtonStyle

from bot.errors import UserError
from bot.services.sets.server_cards import Library
from cogs.lookup.answer_screens import add_card_menu
from cogs.ui.layout import Screen, button
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import bold_name, clipped, plain
from rules.core.text.wording import counted
from rules.lookup.catalogue import FACETS, Catalogue, catalogue
from rules.lookup.catalogue.filter_words import FilterError
from rules.lookup.catalogue.filtering import Selection, select, unknown_value

LONGEST_TEXT = 40
LONGEST_FILTER = 150
CARDS_A_PAGE = 10
_ROOM_IN_AN_ID = 84


@dataclass(frozen=True, slots=True)
class Filter:
    cards: Catalogue
    facets: dict[str, str]
    written: str

    @classmethod
    def of(
        cls, catalogues: list[Catalogue], facets: dict[str, str], typed: str, text: str, sort: str
    ) -> Self:
        """Filters the game that has matching cards and makes most sense of the words, or else the first."""
        filters, errors = [], []
        for cards in catalogues:
            if (known := _as_known(cards, facets)) is None:
                continue
            try:
                selection = select(cards, typed, text=text, sort=sort)
            except FilterError as error:
                errors.append(error)
            else:
                filters.append((selection.plain_words, cls(cards, known, selection.written)))
        if not filters:
            furthest = max(errors, key=lambda error: error.understood, default=None)
            raise UserError(clipped(str(furthest or _unknown_value(catalogues, facets)), 900))
        _, best = min(filters, key=lambda each: (each[0], not each[1].selection.cards))
        if len(str(best)) > _ROOM_IN_AN_ID:
            raise UserError("That filter has too many parts for a list with buttons. Leave one or two out.")
        return best

    @property
    def selection(self) -> Selection:
        found = select(self.cards, self.written)
        having = [self.cards.having(*each) for each in self.facets.items()]
        return replace(found, cards=[card for card in found.cards if all(card.id in ids for ids in having)])

    def in_other_games(self, library: Library) -> list[Self]:
        """The same filter for each other game in which it finds a card."""
        found = []
        for cards in (catalogue(game) for game in library.games.values() if game.key != self.cards.game.key):
            with suppress(UserError):
                found.append(self.of([cards], self.facets, self.written, "", ""))
        return [each for each in found if each.selection.cards]

    def __str__(self) -> str:
        """Encodes the filter for a button's id. To keep it short, each facet is its value's index."""
        positions = (self.cards.values(f).index(self.facets[f]) if f in self.facets else "" for f in FACETS)
        return ",".join((self.cards.game.key, *map(str, positions), self.written))

    @classmethod
    def parse(cls, library: Library, encoded: str) -> Self:
        try:
            game, *positions, written = encoded.split(",", len(FACETS) + 1)
            cards = catalogue(library.games[game])
            facets = {f: cards.values(f)[int(at)] for f, at in zip(FACETS, positions, strict=True) if at}
            return cls(cards, facets, select(cards, written).written)
        except (ValueError, LookupError):
            raise UserError("That list is out of date. Ask for it again with /cards.") from None


def _as_known(cards: Catalogue, facets: dict[str, str]) -> dict[str, str] | None:
    known = {}
    for facet, value in facets.items():
        spelt = {each.casefold(): each for each in cards.values(facet)}.get(value.strip().casefold())
        if spelt is None:
            return None
        known[facet] = spelt
    return known


def _unknown_value(catalogues: list[Catalogue], facets: dict[str, str]) -> str:
    for facet, value in facets.items():
        if all(_as_known(cards, {facet: value}) is None for cards in catalogues):
            return unknown_value(catalogues, facet, value)
    return "Those filters belong to different games."


def card_list_screen(library: Library, wanted: Filter, page: int, shown_by: str | None = None) -> Screen:
    selection = wanted.selection
    found = selection.cards
    shown, page, page_count = page_of(found, page, CARDS_A_PAGE)
    asked = [f"{facet} {value}" for facet, value in wanted.facets.items()]
    asked += selection.reading
    screen = Screen()
    screen.text(
        f"### {counted(len(found), f'{wanted.cards.game.name} card')}",
        f"-# {plain(' · '.join(asked))}" if asked else "",
        *(
            f"**{plain(wanted.cards.label(card))}** · {plain(card.type_line)}\n"
            f"-# {plain(clipped(' '.join(card.text.split()), 170)) or 'No text.'}"
            for card in shown
        ),
    )
    if shown:
        screen.divider()
        screen.text(*dict.fromkeys(f"-# {plain(card.notice)}" for card in shown))
        add_card_menu(screen, "Open a card", [(wanted.cards, card) for card in shown])
    screen.text("" if shown_by is None else f"-# Shown by {bold_name(shown_by)}")
    share = button("Show the channel", "show_cards", str(wanted), page, style=ButtonStyle.primary)
    elsewhere = [
        button(f"{other.cards.game.name} cards", "cards", str(other), 0)
        for other in wanted.in_other_games(library)
    ]
    screen.buttons(
        [
            *page_buttons(page, page_count, "cards", str(wanted)),
            *([share, *elsewhere] if shown and shown_by is None else []),
        ]
    )
    return screen
