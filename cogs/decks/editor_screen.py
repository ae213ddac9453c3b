"""The deck editor."""

from collections import Counter

from discord import ButtonStyle

from bot.services.decks.checks import DeckCheck
from bot.services.decks.saved import reference_to
from bot.services.lookup.answers import card_reference
from cogs.decks.screens import deck_heading
from cogs.ui.layout import SELECT_SIZE, Screen, address, button, in_runs, option
from cogs.ui.paging import page_of
from rules.core.engine.cards import Card
from rules.core.engine.derived import once_each
from rules.core.game import AnyGame
from rules.lookup.catalogue import Catalogue, catalogue

MOST_COPIES_A_PRESS = 4
LONGEST_SECTION = 3 * SELECT_SIZE
_SECTIONS_A_MENU = SELECT_SIZE - 1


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


def _add_card_menus(
    screen: Screen, action: str, verb: str, cards: list[Card], labels: Catalogue, held: Counter[str]
) -> None:
    for start, part in in_runs(cards, SELECT_SIZE):
        span = f" ({part[0].name} to {part[-1].name})" if len(cards) > SELECT_SIZE else ""
        options = [
            option(
                labels.label(card) + (f" (has {held[card.id]})" if held[card.id] else ""),
                card_reference(card),
                "✋ " * card.by_hand + (card.text or card.type_line),
            )
            for card in part
        ]
        screen.select(address(action, start), verb + span, options, most=len(options))


async def editor_screen(deck: DeckCheck, section: int | None, copies: int, *, pictures: bool) -> Screen:
    """`section` is the index of the card group to browse. None picks that of the deck's first card."""
    saved, sections, own = deck.saved, _sections(deck.game), list(dict.fromkeys(deck.cards))
    screen, held = await deck_heading(deck, pictures=pictures), Counter(saved.deck.cards)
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
    screen.select(
        address("deck_browse", saved.id, copies), f"Browsing {name} · pick other cards to add", options
    )
    where, labels = (saved.id, section, copies), catalogue(deck.game)
    amount = f"{copies} {'copy' if copies == 1 else 'copies'}"
    _add_card_menus(screen, address("deck_add", *where), f"Add {amount} of…", cards, labels, held)
    _add_card_menus(
        screen, address("deck_remove", *where), f"Remove {amount} of…", _by_name(own), labels, held
    )
    screen.buttons(
        [
            button("Done", "deck_show", reference_to(saved), style=ButtonStyle.success),
            *(
                button(f"{n} at a time", "deck_editor", saved.id, section, n)
                for n in range(1, MOST_COPIES_A_PRESS + 1)
                if n != copies
            ),
            *([button("Drop the lost cards", "deck_drop_lost", saved.id)] if deck.missing else []),
        ]
    )
    return screen
