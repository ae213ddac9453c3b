"""A player's decks: the list, one deck, the editor, and what came of an import."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle

from bot.records import SavedDeck
from bot.services.deck_imports import Review
from bot.services.decks import LARGEST_DRAFT, problems_of, reference_to
from cogs.ui.forms import LONGEST_TEXT
from cogs.ui.layout import (
    CLOSED,
    OVER,
    SELECT_SIZE,
    YOUR_MOVE,
    Screen,
    address,
    button,
    in_runs,
    notice,
    option,
)
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import bold_name, clipped, pages, plain
from renderer.painters import PAINTERS
from rules.catalogue import catalogue
from rules.core.cards import Card
from rules.core.wording import counted
from rules.games import GAMES

DECKS_A_PAGE = 10
PROBLEMS_SHOWN = 6
PROBLEMS_A_PAGE = 12
MOST_COPIES_A_PRESS = 4


def _cards(saved: SavedDeck) -> list[Card]:
    counts = Counter(saved.deck.cards)
    listings = catalogue(GAMES[saved.game]).listings
    return [listing.card for card, listing in listings.items() for _ in range(counts[card])]


def _standing(saved: SavedDeck) -> str:
    state = "starter" if not saved.id else "draft" if problems_of(saved) else "ready to play"
    return f"{GAMES[saved.game].name} · {counted(len(saved.deck.cards), 'card')} · {state}"


async def _deck(saved: SavedDeck, *, pictures: bool, note: str = "", listed: bool = False) -> Screen:
    """The top of any screen about one deck. `listed` says that its cards follow in words."""
    problems, cards = problems_of(saved), _cards(saved)
    screen = Screen(CLOSED if problems else YOUR_MOVE)
    screen.text(note, f"### {plain(saved.deck.name)}", f"-# {_standing(saved)}", plain(saved.deck.plan))
    if pictures and cards:
        screen.picture("deck", await asyncio.to_thread(PAINTERS[saved.game].deck, tuple(cards)))
    elif not listed:
        screen.text(
            clipped(" · ".join(f"{n}× {plain(card.title)}" for card, n in Counter(cards).items()), 2000)
        )
    more = len(problems) - PROBLEMS_SHOWN
    screen.text(
        *(f"⚠️ {plain(problem)}" for problem in problems[:PROBLEMS_SHOWN]),
        f"-# And {counted(more, 'more problem')}." if more > 0 else "",
        *dict.fromkeys(f"-# {plain(card.notice)}" for card in cards),
    )
    return screen


async def deck_screen(saved: SavedDeck, *, pictures: bool, note: str = "") -> Screen:
    screen, reference = await _deck(saved, pictures=pictures, note=note), reference_to(saved)
    own = [
        button("Rename", "deck_rename", saved.id),
        button("Delete", "deck_delete", saved.id, 0, style=ButtonStyle.danger),
    ]
    screen.buttons(
        [
            button("Edit" if saved.id else "Edit a copy", "deck_edit", reference, style=ButtonStyle.primary),
            button("Export", "deck_export", reference),
            button("Show the channel", "deck_share", reference),
            *(own if saved.id else []),
        ]
    )
    return screen


def _fenced(listing: str) -> str:
    # A deck's name is in the list, and must not be able to close the fence.
    return "```\n" + clipped(listing.replace("`", "'").strip(), 3000) + "\n```"


async def shared_screen(saved: SavedDeck, listing: str, owner: str, *, pictures: bool) -> Screen:
    screen = await _deck(saved, pictures=pictures, note=f"-# Shared by {bold_name(owner)}", listed=True)
    if pictures:
        screen.file("deck.txt", listing.encode())
    else:
        screen.text(_fenced(listing))
    screen.text("-# To keep a copy, give that list to /deck import.")
    return screen


def export_screen(saved: SavedDeck, listing: str, *, files: bool) -> Screen:
    screen = Screen()
    screen.text(_fenced(listing))
    if files:
        screen.file("deck.txt", listing.encode())
    screen.buttons([button("Back to the deck", "deck_show", reference_to(saved))])
    return screen


def list_screen(decks: Sequence[SavedDeck], page: int, note: str = "") -> Screen:
    shown, page, page_count = page_of(decks, page, DECKS_A_PAGE)
    screen = Screen()
    privacy = "Only you can see them, on any server." if decks[0].id else "None yet."
    screen.text(note, "### Your decks", f"-# {privacy} Add one with /deck import or /deck new.")
    first_starter = next((saved for saved in shown if not saved.id), None)
    for saved in shown:
        if saved is first_starter:
            screen.text("### Starter decks")
        screen.entry(
            f"**{plain(saved.deck.name)}**\n-# {_standing(saved)}",
            button("Open", "deck_show", reference_to(saved)),
        )
    screen.buttons(page_buttons(page, page_count, "deck_list"))
    return screen


def delete_screen(saved: SavedDeck) -> Screen:
    return notice(
        f"Delete **{plain(saved.deck.name)}**? This cannot be undone. Matches under way keep their lists.",
        button("Yes, delete it", "deck_delete", saved.id, 1, style=ButtonStyle.danger),
        button("Keep it", "deck_show", reference_to(saved)),
    )


def families(game: str) -> list[str]:
    return list(dict.fromkeys(listing.family for listing in catalogue(GAMES[game]).listings.values()))


def _add_card_menus(
    screen: Screen, action: tuple[str | int, ...], verb: str, cards: list[Card], held: Counter[str]
) -> None:
    cards = sorted(cards, key=lambda card: card.name.casefold())
    for start, part in in_runs(cards[:LARGEST_DRAFT], SELECT_SIZE):
        span = f" ({part[0].name} to {part[-1].name})" if len(cards) > SELECT_SIZE else ""
        options = [
            option(
                card.title + (f" (has {held[card.id]})" if held[card.id] else ""),
                card.id,
                card.text or card.type_line,
            )
            for card in part
        ]
        screen.select(address(str(action[0]), *action[1:], start), verb + span, options, most=len(options))


async def editor_screen(saved: SavedDeck, family: int | None, copies: int, *, pictures: bool) -> Screen:
    """`family` is the position of the one being browsed. With none, it is that of the deck's first card."""
    screen, held = await _deck(saved, pictures=pictures), Counter(saved.deck.cards)
    listings, names = catalogue(GAMES[saved.game]).listings, families(saved.game)
    own = list(dict.fromkeys(_cards(saved)))
    if family is None:
        family = names.index(listings[own[0].id].family) if own else 0
    family %= len(names)
    shelves = [option(name, str(number)) for number, name in enumerate(names[:SELECT_SIZE])]
    screen.select(
        address("deck_browse", saved.id, copies),
        f"Browsing {names[family]} · pick other cards to add",
        shelves,
    )
    shelf = [listing.card for listing in listings.values() if listing.family == names[family]]
    where = saved.id, family, copies
    amount = f"{copies} {'copy' if copies == 1 else 'copies'}"
    _add_card_menus(screen, ("deck_add", *where), f"Add {amount} of…", shelf, held)
    _add_card_menus(screen, ("deck_remove", *where), f"Remove {amount} of…", own, held)
    screen.buttons(
        [
            button("Done", "deck_show", reference_to(saved), style=ButtonStyle.success),
            *(
                button(f"{n} at a time", "deck_editor", saved.id, family, n)
                for n in range(1, MOST_COPIES_A_PRESS + 1)
                if n != copies
            ),
        ]
    )
    return screen


def review_screen(review: Review, page: int) -> Screen:
    held, problems = review.held, review.problems
    if not problems:
        return notice(
            f"You already have a deck called **{plain(review.name)}**.",
            button("Replace it", "import_keep", held.id, 1, style=ButtonStyle.danger),
            button("Keep both", "import_keep", held.id, 0, style=ButtonStyle.primary),
            accent=OVER,
        )
    texts = pages([f"- {plain(problem)}" for problem in problems], PROBLEMS_A_PAGE, 3400)
    (text,), page, page_count = page_of(texts, page, 1)
    screen = Screen(OVER)
    screen.text(
        f"### {counted(len(problems), 'problem')} in this {GAMES[review.game].name} list",
        "-# Nothing has been saved or changed.",
        text,
    )
    mend = button("Mend the list", "import_mend", held.id, style=ButtonStyle.primary)
    screen.buttons(
        [
            *([mend] if len(held.text) <= LONGEST_TEXT else []),
            *([] if review.reading.unread else [button("Keep it as a draft", "import_keep", held.id, 0)]),
            *page_buttons(page, page_count, "import_review", held.id),
        ]
    )
    return screen
