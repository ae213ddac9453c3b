"""A server's own sets, why an upload was refused, and the ban list."""

from collections.abc import Sequence
from typing import Any

from bot.records.sets import set_number
from bot.services.sets.changes import MOST_SETS
from bot.services.sets.server_cards import Library
from cogs.ui.layout import OVER, Screen, button
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import pages, plain
from rules import sets
from rules.core.engine.cards import CardSet
from rules.core.formats import limit_words
from rules.core.game import AnyGame
from rules.core.text.wording import counted
from rules.lookup.catalogue import catalogue
from rules.sets.rows import Rows

SETS_A_PAGE = 10
PROBLEMS_SHOWN = 15
BANS_A_PAGE = 30


def file_name(card_set: CardSet[Any], extension: str) -> str:
    return f"{sets.file_stem(card_set.name)}.{extension}"


def tally(card_set: CardSet[Any]) -> str:
    cards = card_set.cards
    look_up = sum(card.look_up_only for card in cards)
    by_hand = sum(card.by_hand and not card.look_up_only for card in cards)
    parts = {
        "fully enforced": len(cards) - by_hand - look_up,
        "played by hand": by_hand,
        "for look-up only": look_up,
    }
    counts = ", ".join(f"{n:,} {kind}" for kind, n in parts.items() if n)
    return f"{len(cards):,} card{'s' * (len(cards) > 1)}: {counts}" if cards else "no cards yet"


def template_screen(game: AnyGame, files: dict[str, bytes]) -> Screen:
    screen = Screen()
    screen.text(
        f"### A {game.name} set of your own",
        "Type each card as it is printed. I enforce what I can read, and the rest is played by hand.",
        "1. Open either spreadsheet, and put your cards in place of the examples: one card per row. "
        "The xlsx has a second sheet that explains each column.",
        "2. Name the file after the set, and give it to /sets add.",
    )
    for name, content in files.items():
        screen.file(name, content)
    screen.text("-# On a phone, /sets card adds cards with no file. The schema is for sets written in TOML.")
    return screen


def refused_screen(game: AnyGame, problems: Sequence[str], *, files: bool) -> Screen:
    first, *others = pages([f"- {plain(problem)}" for problem in problems], PROBLEMS_SHOWN, 3400)
    screen = Screen(OVER)
    screen.text(
        f"### {counted(len(problems), 'problem')} in this {game.name} set",
        "-# Nothing has been changed.",
        first,
    )
    if others and files:
        screen.text("-# The file has them all.")
        screen.file("problems.txt", "\n".join(problems).encode())
    elif others:
        screen.text("-# Let me attach files here, and I can list the rest.")
    return screen


def list_screen(library: Library, page: int, note: str = "") -> Screen:
    own = sorted(library.compiled.sets.items(), key=lambda each: (each[0].game, each[1].name.casefold()))
    shown, page, page_count = page_of(own, page, SETS_A_PAGE)
    screen = Screen()
    screen.text(
        note,
        "### This server's sets",
        f"-# {len(own)} of {MOST_SETS}. To replace one, add a set of the same name."
        if own
        else "None yet. /sets template gives you a spreadsheet to fill in, and /sets card adds one card.",
    )
    for row, card_set in shown:
        text = f"**{plain(card_set.name)}**\n-# {library.game(row.game).name} · {tally(card_set)}"
        screen.entry(text, button("Open", "set_open", row.id))
    screen.buttons(page_buttons(page, page_count, "sets"))
    return screen


def download_screen(game: AnyGame, card_set: CardSet[Any]) -> Screen:
    """Slow for a large set."""
    rows, screen = Rows(game, card_set), Screen()
    as_steps = sum(not rows.text(key).exact for key in rows.places)
    screen.text(
        f"### {plain(card_set.name)}", "To change many cards at once, edit this and give it to /sets add."
    )
    screen.file(file_name(card_set, "xlsx"), sets.as_xlsx(game, card_set))
    screen.text(
        f"-# For the {counted(as_steps, 'row')} whose rules were written in TOML, it has my own wording, "
        "which is read afresh when you upload it." * bool(as_steps),
        "This is the same set as TOML, in which you can write effects that I cannot read.",
    )
    screen.file(file_name(card_set, "toml"), sets.as_toml(game, card_set).encode())
    screen.buttons([button("Back to the set", "set_review", set_number(game.key, card_set.name), 1)])
    return screen


def bans_screen(library: Library, page: int, note: str = "") -> Screen:
    lines = []
    for key, game in library.games.items():
        cards, limits = catalogue(game), library.format(key).limits
        named = sorted(
            (n, cards.label(game.pool.cards[card])) for card, n in limits.items() if card in cards.listings
        )
        lines += [f"__{game.name}__"] * bool(named)
        lines += [f"- **{plain(label)}**: {limit_words(copies)}" for copies, label in named]
    texts = pages(lines, BANS_A_PAGE, 3400) or ["No card is banned or limited on this server."]
    (text,), page, page_count = page_of(texts, page, 1)
    screen = Screen()
    screen.text(note, "### Banned and limited cards", text)
    screen.buttons(page_buttons(page, page_count, "bans"))
    return screen
