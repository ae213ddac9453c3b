"""A server's own sets, why an upload was refused, and the ban list."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle

from bot.records.sets import SetRow
from bot.services.sets.changes import MOST_SETS
from bot.services.sets.server_cards import Library
from cogs.ui.layout import OVER, Screen, button
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import pages, plain
from rules.core.engine.cards import CardSet
from rules.core.formats import limit_words
from rules.core.game import AnyGame
from rules.core.text.wording import counted
from rules.lookup.catalogue import catalogue
from rules.lookup.catalogue.folding import words

SETS_A_PAGE = 10
PROBLEMS_SHOWN = 15
BANS_A_PAGE = 30


def toml_name(card_set: CardSet[Any]) -> str:
    """An ASCII file name. Discord drops other letters, and would then not find the attachment."""
    return f"{'-'.join(word for word in words(card_set.name) if word.isascii()) or 'set'}.toml"


def tally(card_set: CardSet[Any]) -> str:
    cards = card_set.cards
    look_up = sum(card.look_up_only for card in cards)
    by_hand = sum(card.by_hand and not card.look_up_only for card in cards)
    parts = {
        "fully enforced": len(cards) - by_hand - look_up,
        "played by hand": by_hand,
        "for look-up only": look_up,
    }
    return f"{counted(len(cards), 'card')}: {', '.join(f'{n} {kind}' for kind, n in parts.items() if n)}"


def template_screen(game: AnyGame, files: dict[str, bytes]) -> Screen:
    screen = Screen()
    screen.text(
        f"### A {game.name} set of your own",
        "I enforce these cards' stats. Players carry out the printed text by hand, in public.",
        "1. Open either spreadsheet, and put your cards in place of the examples: one card per row. "
        "The xlsx has a second sheet that explains each column.",
        "2. Name the file after the set, and give it to /sets add.",
    )
    for name, content in files.items():
        screen.file(name, content)
    screen.text(
        "-# To have me enforce a card's text too, export the set as TOML from /sets list and write its "
        "effects there. The schema lets an editor check that file as you type."
    )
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
    sets = sorted(library.compiled.sets.items(), key=lambda each: (each[0].game, each[1].name.casefold()))
    shown, page, page_count = page_of(sets, page, SETS_A_PAGE)
    screen = Screen()
    screen.text(
        note,
        "### This server's sets",
        f"-# {len(sets)} of {MOST_SETS}. To replace one, add a set of the same name."
        if sets
        else "None yet. /sets template gives you a spreadsheet to fill in.",
    )
    for row, card_set in shown:
        text = f"**{plain(card_set.name)}**\n-# {library.game(row.game).name} · {tally(card_set)}"
        screen.entry(text, button("Open", "set_open", row.id))
    screen.buttons(page_buttons(page, page_count, "sets"))
    return screen


def set_screen(row: SetRow, card_set: CardSet[Any], browse: str, file: bytes | None) -> Screen:
    screen = Screen()
    screen.text(f"### {plain(card_set.name)}", f"{tally(card_set)}.")
    if file:
        screen.file(toml_name(card_set), file)
        screen.text("-# Edit that and give it to /sets add, to automate its cards one at a time.")
    screen.buttons(
        [
            button("See the cards", "cards", browse, 0, style=ButtonStyle.primary),
            button("All sets", "sets", 0),
            button("Remove", "set_remove", row.id, 0, style=ButtonStyle.danger),
        ]
    )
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
