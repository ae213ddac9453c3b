"""Deck screens: the list, one deck, and an import's problems."""

import asyncio
from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle

from bot.records import SavedDeck
from bot.services.decks.checks import DeckCheck
from bot.services.decks.history import DeckRecord
from bot.services.decks.imports import Review
from bot.services.decks.saved import reference_to
from bot.services.sets.server_cards import Library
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
from cogs.ui.text import BY_HAND, bold_name, clipped, pages, plain
from renderer.painters import PAINTERS
from rules.core.text.wording import counted
from rules.games import GAMES
from rules.lookup.catalogue import catalogue

DECKS_A_PAGE = 10
LONGEST_LIST = 2800
PROBLEMS_SHOWN = 6
PROBLEMS_A_PAGE = 12


def _standing(deck: DeckCheck) -> str:
    state = plain(deck.state) or ("ready to play" if deck.saved.id else "starter")
    facts = deck.game.name, counted(len(deck.saved.deck.cards), "card"), state, BY_HAND * deck.by_hand
    return " · ".join(filter(None, facts))


def _in_words(deck: DeckCheck) -> str:
    """Under the headings of a deck list, with a row for the levels of each VT or waifur."""
    counts, listings = Counter(deck.cards), catalogue(deck.game).listings
    rows: list[str] = []
    for section in deck.game.sections:
        lines: dict[str, list[str]] = {}
        names: dict[str, str] = {}
        cards = [card for card in counts if listings[card.id].section == section]
        for card in cards:
            line = listings[card.id].line
            repeats = line and names.get(line) == card.name != card.title
            title = card.title.removeprefix(card.name).strip() if repeats else card.title
            lines.setdefault(line, []).append(f"{counts[card]}×\u00a0{plain(title)}")
            names[line] = card.name
        if cards:
            rows += [f"-# {section} ({sum(counts[card] for card in cards)})", *map(", ".join, lines.values())]
    lost = Counter(deck.saved.deck.cards)
    if deck.missing:
        rows += [
            "-# Not here",
            ", ".join(f"{lost[card]}× {plain(title)}" for card, title in deck.missing.items()),
        ]
    return clipped("\n".join(rows), LONGEST_LIST)


def _heading(deck: DeckCheck, note: str, plan: str = "") -> Screen:
    screen = Screen(YOUR_MOVE if deck.ready else CLOSED)
    screen.text(note, f"### {plain(deck.saved.deck.name)}", f"-# {_standing(deck)}", plain(plan))
    return screen


def _add_remarks(screen: Screen, deck: DeckCheck) -> None:
    for mark, remarks, noun in (
        ("⚠️", deck.problems + deck.breaches, "problem"),
        ("💡", deck.warnings, "warning"),
    ):
        more = len(remarks) - PROBLEMS_SHOWN
        screen.text(
            *(f"{mark} {plain(remark)}" for remark in remarks[:PROBLEMS_SHOWN]),
            f"-# And {counted(more, f'more {noun}')}." if more > 0 else "",
        )
    screen.text(*dict.fromkeys(f"-# {plain(card.notice)}" for card in deck.cards))


def deck_in_words(deck: DeckCheck, note: str) -> Screen:
    """The top of the editor."""
    screen = _heading(deck, note)
    screen.text(_in_words(deck))
    _add_remarks(screen, deck)
    return screen


async def deck_heading(deck: DeckCheck, *, pictures: bool, note: str = "", listed: bool = False) -> Screen:
    """The top of a screen that shows one deck. `listed` says that its cards follow in words."""
    screen, cards = _heading(deck, note, deck.saved.deck.plan), deck.cards
    if pictures and cards and not deck.other_server:
        screen.picture("deck", await asyncio.to_thread(PAINTERS[deck.saved.game].deck, tuple(cards)))
    elif not listed:
        screen.text(_in_words(deck))
    _add_remarks(screen, deck)
    return screen


def _record_lines(record: DeckRecord) -> list[str]:
    rows = [
        f"{'Earlier lists vs' if kind.is_earlier_list else 'vs'} "
        f"{'the computer' if kind.against_computer else 'people'}: {score.wins} won, {score.losses} lost"
        + f", {score.draws} drawn"
        * bool(score.draws)
        for kind, score in record.items()
    ]
    return ["**Your record**", *rows] if rows else ["-# You have not finished a match with it yet."]


async def deck_screen(deck: DeckCheck, record: DeckRecord, *, pictures: bool, note: str = "") -> Screen:
    """For its owner alone."""
    saved = deck.saved
    screen, reference = await deck_heading(deck, pictures=pictures, note=note), reference_to(saved)
    screen.text(*_record_lines(record))
    edit = button("Edit" if saved.id else "Edit a copy", "deck_edit", reference, style=ButtonStyle.primary)
    own = [
        button("Rename", "deck_rename", saved.id),
        button("Delete", "deck_delete", saved.id, 0, style=ButtonStyle.danger),
    ]
    screen.buttons(
        [
            *([] if deck.other_server else [edit]),
            *([] if deck.problems else [button("Test", "deck_test", reference, "")]),
            button("Export", "deck_export", reference),
        ]
    )
    screen.buttons([button("Show the channel", "deck_share", reference), *(own if saved.id else [])])
    return screen


def _fenced(listing: str) -> str:
    # The list includes the deck's name, which must not be able to close the code block.
    return "```\n" + clipped(listing.replace("`", "'").strip(), 3000) + "\n```"


async def shared_screen(
    deck: DeckCheck, listing: str, owner: str, shown_id: int | None, *, pictures: bool
) -> Screen:
    screen = await deck_heading(deck, pictures=pictures, note=f"-# Shared by {bold_name(owner)}", listed=True)
    if pictures:
        screen.file("deck.txt", listing.encode())
    else:
        screen.text(_fenced(listing))
    if shown_id is None:
        screen.text("-# To keep a copy, give that list to /deck import on the server that has its cards.")
    else:
        screen.buttons([button("Copy to my decks", "deck_copy", shown_id, style=ButtonStyle.primary)])
    return screen


def export_screen(saved: SavedDeck, listing: str, *, files: bool) -> Screen:
    screen = Screen()
    screen.text(_fenced(listing))
    if files:
        screen.file("deck.txt", listing.encode())
    screen.buttons([button("Back to the deck", "deck_show", reference_to(saved))])
    return screen


def list_screen(library: Library, decks: Sequence[SavedDeck], page: int, note: str = "") -> Screen:
    shown, page, page_count = page_of(decks, page, DECKS_A_PAGE)
    screen = Screen()
    privacy = "Only you can see them, on any server." if decks[0].id else "None yet."
    screen.text(note, "### Your decks", f"-# {privacy} Add one with /deck import or /deck new.")
    first_starter = next((saved for saved in shown if not saved.id), None)
    for saved in shown:
        if saved is first_starter:
            screen.text("### Starter decks")
        screen.entry(
            f"**{plain(saved.deck.name)}**\n-# {_standing(DeckCheck.of(saved, library))}",
            button("Open", "deck_show", reference_to(saved)),
        )
    screen.buttons(page_buttons(page, page_count, "deck_list"))
    return screen


def add_deck_choices(
    screen: Screen, decks: Sequence[DeckCheck], own_action: str, starter_action: str
) -> None:
    """Adds menus of the player's own decks, and a button for each allowed starter."""
    for start, part in in_runs([deck for deck in decks if deck.saved.id], SELECT_SIZE):
        options = [
            option(deck.saved.deck.name, reference_to(deck.saved), deck.state or BY_HAND * deck.by_hand)
            for deck in part
        ]
        screen.select(address(own_action, start), "One of your own decks", options)
    for deck in (each.saved.deck for each in decks if each.ready and not each.saved.id):
        pick = button(deck.name, starter_action, deck.name, style=ButtonStyle.primary)
        screen.entry(f"**{plain(deck.name)}** · {plain(deck.plan)}", pick)


def delete_screen(saved: SavedDeck) -> Screen:
    return notice(
        f"Delete **{plain(saved.deck.name)}**? This cannot be undone. Matches under way keep their lists.",
        button("Yes, delete it", "deck_delete", saved.id, 1, style=ButtonStyle.danger),
        button("Keep it", "deck_show", reference_to(saved)),
    )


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
