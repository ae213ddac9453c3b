"""Answers about cards and rules."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from discord import ButtonStyle

from bot.records import Ruling
from bot.services.lookup.answers import Lookup
from cogs.ui.layout import SELECT_SIZE, Button, Screen, address, button, notice, option
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import bold_name, clipped, pages, plain, quoted, sharing
from renderer.painters import PAINTERS
from rules.core.engine.cards import Card, Definition
from rules.core.formats import limit_words
from rules.core.game import AnyGame
from rules.lookup import own_words, rulebook
from rules.lookup.catalogue import Catalogue, catalogue
from rules.lookup.rulebook import Entry, Source

NOTES_A_PAGE = 2400
REMINDERS = 700
MOST_EXAMPLES = 3

SOURCES = {
    Source.RULEBOOK: "From the rulebook, in Duelhall's words",
    Source.RULING: "A Duelhall ruling, unofficial",
    Source.SERVER: "This server's ruling",
    Source.SET: "This server's own definition, unofficial",
}

Hit = tuple[Catalogue, Card]


@dataclass(frozen=True, slots=True)
class Reader:
    """The user who asked, and what they can be shown."""

    lookup: Lookup
    pictures: bool
    is_judge: bool = False
    shown_by: str | None = None
    """The name of the user sharing it, if the answer is posted to the channel."""


def _texts(card: Card) -> list[str]:
    if not card.is_reworded or card.look_up_only:
        return [plain(card.text)]
    return [quoted(card.printed), f"**I play it as** (unofficial): {plain(card.text)}"]


def card_words(card: Card, *, reminders: bool, inherits: Sequence[Card] = ()) -> str:
    lines = (
        f"### {plain(card.title)}",
        plain(card.type_line),
        *_texts(card),
        *(f"**From {plain(each.title)}:** {plain(each.text)}" for each in inherits),
        *sharing(
            [f"-# {plain(' '.join(line.split()))}" for line in own_words.reminders(card) if reminders],
            REMINDERS,
        ),
        "-# ✋ Played by hand: I show its text, and its player carries it out." * card.by_hand,
        f"-# {plain(card.notice)}",
    )
    return "\n".join(filter(None, lines))


async def add_card_in_brief(
    screen: Screen,
    game: AnyGame,
    card: Card,
    *,
    pictures: bool,
    name: str = "card",
    inherits: Sequence[Card] = (),
) -> None:
    text = card_words(card, reminders=True, inherits=inherits)
    if pictures:
        screen.illustrated(text, name, await asyncio.to_thread(PAINTERS[game.key].card, card))
    else:
        screen.text(text)


def byline(ruling: Ruling) -> str:
    source = "This server's own entry" if ruling.on == "word" else SOURCES[Source.SERVER]
    return f"{source}, by {bold_name(ruling.author_name)} on <t:{ruling.written_at}:D>"


def ruling_note(ruling: Ruling) -> str:
    return f"⚖️ {plain(ruling.text)}\n-# {byline(ruling)}"


def example_buttons(rulings: Iterable[Ruling]) -> list[Button]:
    """For the latest sandboxes that judges have attached."""
    ids = [each.sandbox_id for each in rulings if each.sandbox_id][-MOST_EXAMPLES:]
    labels = ["See it played"] if len(ids) == 1 else [f"See example {n + 1}" for n in range(len(ids))]
    return [button(label, "sb_example", each) for label, each in zip(labels, ids, strict=True)]


def _own_word_note(word: Definition) -> str:
    mark = f"this server's own {own_words.kind_of(word)}"
    return f"**{plain(word.name)}** ({mark}): {plain(own_words.explained(word))}"


def entry_note(entry: Entry) -> str:
    mark = "rulebook" if entry.source is Source.RULEBOOK else "unofficial Duelhall ruling"
    return f"**{plain(entry.title)}** ({mark}): {plain(entry.text)}"


def finish(
    screen: Screen,
    reader: Reader,
    notes: list[str],
    page: int,
    where: tuple[str, str, str],
    more: Sequence[Button] = (),
) -> None:
    """Adds a page of notes, and the buttons that every answer has."""
    texts = pages([f"{note}\n" for note in notes], len(notes), NOTES_A_PAGE)
    page %= max(1, len(texts))
    if texts:
        screen.divider()
        screen.text(texts[page].rstrip())
    buttons: list[Button] = []
    if reader.shown_by is not None:
        screen.text(f"-# Shown by {bold_name(reader.shown_by)}")
    else:
        buttons.append(button("Show the channel", f"show_{where[0]}", *where[1:], style=ButtonStyle.primary))
    if len(texts) > 1:
        buttons.append(
            button(f"More notes ({page + 1} of {len(texts)})", f"{where[0]}_notes", *where[1:], page + 1)
        )
    buttons += more
    if reader.is_judge and reader.shown_by is None:
        buttons.append(button("Add a ruling", "ruling_add", *where))
    screen.buttons(buttons)


async def card_screen(reader: Reader, game: AnyGame, card: Card, page: int = 0) -> Screen:
    lookup, screen = reader.lookup, Screen()
    if reader.pictures:
        screen.picture("card", await asyncio.to_thread(PAINTERS[game.key].card, card))
    cards, limit = catalogue(game), lookup.library.format(game.key).limits.get(card.id)
    listing = cards.listings[card.id]
    screen.text(
        card_words(card, reminders=False, inherits=listing.inherits),
        f"-# {plain(cards.set_of(card))} · {plain(card.id)}",
        "" if limit is None else f"🚫 It is {limit_words(limit)} on this server.",
    )
    related = dict.fromkeys((*listing.related, *cards.namesakes(card)))
    screen.buttons(button(cards.label(other), "look_up", game.key, other.id) for other in related)
    stack = (card, *listing.inherits)
    entries = {
        entry.id: entry
        for find in (rulebook.rulings_on, rulebook.keywords_of)
        for each in stack
        for entry in find(game, each)
    }
    notes = [
        _own_word_note(word) for word in dict.fromkeys(word for each in stack for word in each.definitions)
    ]
    rulings = [ruling for each in stack for ruling in lookup.rulings_on(game, "card", each.id)]
    notes += map(ruling_note, rulings)
    notes += [entry_note(lookup.as_played_here(game, entry)) for entry in entries.values()]
    more = [
        *[button("Try it", "sb_try", game.key, card.id)] * (not card.look_up_only),
        *example_buttons(rulings),
    ]
    finish(screen, reader, notes, page, ("card", game.key, card.id), more)
    return screen


def add_card_menu(screen: Screen, placeholder: str, hits: Sequence[Hit], number: int = 0) -> None:
    options = [
        option(cards.label(card), f"{cards.game.key}:{card.id}", card.type_line) for cards, card in hits
    ]
    screen.select(address("look_up_picked", number), placeholder, options)


def choices_screen(query: str, hits: Sequence[Hit]) -> Screen:
    if not hits:
        return notice(f"No card is called “{plain(clipped(query, 80))}”. /cards lists the ones that I know.")
    screen = Screen()
    screen.text(f"Several cards could be “{plain(clipped(query, 80))}”.")
    add_card_menu(screen, "Which one?", hits[:SELECT_SIZE])
    return screen


async def mentioned_screen(reader: Reader, found: dict[str, list[Hit]], more: bool) -> Screen:
    screen = Screen()
    for number, (query, hits) in enumerate(found.items()):
        if len(hits) == 1:
            ((cards, card),) = hits
            inherits = cards.listings[card.id].inherits
            await add_card_in_brief(
                screen, cards.game, card, pictures=reader.pictures, name=f"card{number}", inherits=inherits
            )
            where = cards.game.key, card.id
            screen.buttons(
                [
                    button("Keywords and rulings", "look_up", *where),
                    button("Show the channel", "show_card", *where),
                ]
            )
        elif hits:
            add_card_menu(screen, f"Which card is “{query}”?", hits[:SELECT_SIZE], number)
        else:
            screen.text(f"No card is called “{plain(query)}”.")
    screen.text("-# Only the first three names are looked up." if more else "")
    return screen


def rulings_screen(lookup: Lookup, page: int, note: str = "") -> Screen:
    rulings = lookup.rulings
    shown, page_number, page_count = page_of(rulings[::-1], page, 4)
    screen = Screen()
    screen.text("### This server's rulings", note, "" if rulings else "None yet. Add one with /staff ruling.")
    for ruling in shown:
        screen.divider()
        screen.text(
            f"**{plain(lookup.subject_of(ruling))}** · {lookup.library.game(ruling.game).name}",
            plain(clipped(ruling.text, 400)),
            f"-# {byline(ruling)}",
            "-# 🧪 A sandbox is attached." * bool(ruling.sandbox_id),
        )
        screen.buttons(
            [
                button("Edit", "ruling_edit", ruling.id),
                *[button("View or detach", "sb_of_ruling", ruling.id, page_number)] * bool(ruling.sandbox_id),
                button("Remove", "ruling_remove", ruling.id, 0, style=ButtonStyle.danger),
            ]
        )
    screen.buttons(page_buttons(page_number, page_count, "rulings"))
    return screen
