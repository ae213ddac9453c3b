"""A filtered list of cards."""

from dataclasses import dataclass, replace
from typing import Self

from discord import ButtonStyle

from bot.errors import UserError
from bot.services.sets.server_cards import Library
from cogs.lookup.answer_screens import add_card_menu
from cogs.ui.layout import Screen, button
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import bold_name, clipped, plain
from rules.core.text.wording import counted, listed
from rules.lookup.catalogue import FACETS, Catalogue, catalogue

LONGEST_TEXT = 40
CARDS_A_PAGE = 10


@dataclass(frozen=True, slots=True)
class Filter:
    cards: Catalogue
    facets: dict[str, str]
    text: str

    @classmethod
    def of(cls, catalogues: list[Catalogue], facets: dict[str, str], text: str) -> Self:
        """Filters the first game with matching cards, or else the first that knows these values."""
        filters = [
            cls(cards, known, " ".join(text.replace(":", " ").split()))
            for cards in catalogues
            if (known := _as_known(cards, facets)) is not None
        ]
        if not filters:
            raise UserError(_unknown_value(catalogues, facets))
        return next((each for each in filters if each.cards.filter(each.text, **each.facets)), filters[0])

    def in_other_games(self, library: Library) -> list[Self]:
        """The same filter for each other game in which it finds a card."""
        others = (catalogue(game) for game in library.games.values() if game.key != self.cards.game.key)
        return [
            replace(self, cards=cards, facets=known)
            for cards in others
            if (known := _as_known(cards, self.facets)) is not None and cards.filter(self.text, **known)
        ]

    def __str__(self) -> str:
        """Encodes the filter for a button's id. To keep it short, each facet is its value's index."""
        positions = (self.cards.values(f).index(self.facets[f]) if f in self.facets else "" for f in FACETS)
        return ",".join((self.cards.game.key, *map(str, positions), self.text))

    @classmethod
    def parse(cls, library: Library, written: str) -> Self:
        try:
            game, *positions, text = written.split(",", len(FACETS) + 1)
            cards = catalogue(library.games[game])
            facets = {f: cards.values(f)[int(at)] for f, at in zip(FACETS, positions, strict=True) if at}
        except (ValueError, LookupError):
            raise UserError("That list is out of date. Ask for it again with /cards.") from None
        return cls(cards, facets, text)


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
            values = list(dict.fromkeys(each for cards in catalogues for each in cards.values(facet)))
            return clipped(f"No card has the {facet} “{value[:40]}”. There is {listed(values, 'or')}.", 900)
    return "Those filters belong to different games."


def card_list_screen(library: Library, wanted: Filter, page: int, shown_by: str | None = None) -> Screen:
    found = wanted.cards.filter(wanted.text, **wanted.facets)
    shown, page, page_count = page_of(found, page, CARDS_A_PAGE)
    asked = [f"{facet} {value}" for facet, value in wanted.facets.items()]
    asked += [f"“{wanted.text}”"] * bool(wanted.text)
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
