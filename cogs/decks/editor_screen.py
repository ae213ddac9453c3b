"""The deck editor."""

from collections import Counter

from discord import ButtonStyle

from bot.services.decks.checks import DeckCheck
from bot.services.decks.saved import reference_to
from bot.services.lookup.answers import card_reference
from cogs.decks.screens import deck_in_words
from cogs.ui.layout import SELECT_SIZE, Screen, address, button, in_runs, option
from cogs.ui.paging import page_of
from cogs.ui.text import clipped
from rules.core.engine.cards import Card
from rules.core.engine.derived import once_each
from rules.core.game import AnyGame
from rules.lookup.catalogue import Catalogue, catalogue

MOST_COPIES_A_PRESS = 4
LONGEST_SECTION = 3 * SELECT_SIZE
_SECTIONS_A_MENU = SELECT_SIZE - 1
LONGEST_PLACEHOLDER = 24
"""A phone cuts off what is longer."""
_MOST_LETTERS = 3


def _by_name(cards: list[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.name.casefold())


@once_each
def _sections(game: AnyGame) -> list[tuple[str, list[Card]]]:
    """The cards that a deck may hold, by family, with a large family in several parts."""
    families: dict[str, list[Card]] = {}
    for listing in catalogue(game).listings.values():
        if not listing.card.look_up_only:
            families.setdefault(listing.family, []).append(listing.card)
    return [
        (family + (f" {start // LONGEST_SECTION + 1}" if len(cards) > LONGEST_SECTION else ""), list(part))
        for family, cards in families.items()
        for start, part in in_runs(_by_name(cards), LONGEST_SECTION)
    ]


def _span(cards: list[Card], start: int, end: int) -> str:
    """As on the spine of a dictionary: enough letters to tell this part from its neighbours."""

    def letters(at: int, beside: int) -> str:
        name, other = cards[at].name, cards[beside].name if 0 <= beside < len(cards) else ""
        distinct = (n for n in range(1, _MOST_LETTERS) if name[:n].casefold() != other[:n].casefold())
        return name[: next(distinct, _MOST_LETTERS)].strip()

    return f"{letters(start, start - 1)}–{letters(end - 1, end)}"


def _add_card_menus(
    screen: Screen, action: str, verb: str, cards: list[Card], labels: Catalogue, held: Counter[str]
) -> None:
    for start, part in in_runs(cards, SELECT_SIZE):
        span = f": {_span(cards, start, start + len(part))}" if len(cards) > SELECT_SIZE else ""
        options = [
            option(
                labels.label(card) + (f" (has {held[card.id]})" if held[card.id] else ""),
                card_reference(card),
                "✋ " * card.by_hand + (card.text or card.type_line),
            )
            for card in part
        ]
        screen.select(address(action, start), verb + span, options, most=len(options))


def editor_screen(deck: DeckCheck, section: int | None, copies: int) -> Screen:
    """`section` is the index of the card group to browse. None picks that of the deck's first card."""
    saved, sections, own = deck.saved, _sections(deck.game), list(dict.fromkeys(deck.cards))
    note = "" if saved.id else "-# Your first change saves a copy of this starter."
    screen, held, reference = deck_in_words(deck, note), Counter(saved.deck.cards), reference_to(saved)
    if section is None:
        section = next((at for at, (_, cards) in enumerate(sections) if own and own[0] in cards), 0)
    section %= len(sections)
    shown, page, page_count = page_of(
        list(enumerate(sections)), section // _SECTIONS_A_MENU, _SECTIONS_A_MENU
    )
    options = [option(name, str(at)) for at, (name, _) in shown]
    if page_count > 1:
        options.append(option("More…", str((page + 1) % page_count * _SECTIONS_A_MENU)))
    name, cards = sections[section]
    browsing = clipped(f"Browsing {name}", LONGEST_PLACEHOLDER)
    screen.select(address("editor_browse", reference, copies), browsing, options)
    where, labels = (reference, section, copies), catalogue(deck.game)
    _add_card_menus(screen, address("editor_add", *where), f"Add {copies} each", cards, labels, held)
    _add_card_menus(
        screen, address("editor_remove", *where), f"Remove {copies} each", _by_name(own), labels, held
    )
    screen.buttons(
        [
            button("Done", "deck_show", reference, style=ButtonStyle.success),
            *(
                button(f"{n} at a time", "editor", reference, section, n)
                for n in range(1, MOST_COPIES_A_PRESS + 1)
                if n != copies
            ),
            *([button("Drop the lost cards", "deck_drop_lost", saved.id)] if deck.missing else []),
        ]
    )
    return screen
