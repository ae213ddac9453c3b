"""A league's published deck lists, and its metagame."""

from collections.abc import Sequence

from bot.records.leagues import League
from bot.services.leagues import deck_lists, metagame
from bot.services.leagues.deck_lists import DeckList, kind_words
from bot.services.leagues.metagame import CardUse, KindRecord
from bot.services.leagues.state import LeagueState
from cogs.league.screens.words import lists_button, me_button
from cogs.ui.layout import SELECT_SIZE, Button, Screen, address, button, option
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import bold_name, clipped, plain
from renderer.league import MetagameRow, MetagameTable, metagame_picture
from rules.core.game import AnyGame
from rules.core.text.wording import counted

LISTS_A_PAGE = 8
PAGES_A_MENU = SELECT_SIZE // LISTS_A_PAGE
KINDS_A_PAGE = 8
CARDS_A_PAGE = 8
LONGEST_KIND = 80

LADDER_NOTE = "A deck is listed from its first match of the season."
_WHAT_COUNTS = (
    "-# Counts games played, reported or scored by a judge, but no mirrors, byes, forfeits or voids. "
    "A draw is half a win."
)


def _title(league: League, what: str) -> str:
    return f"### {plain(league.name)} · {f'Season {league.round} · ' * league.is_ladder}{what}"


def _kind(kind: Sequence[str]) -> str:
    return clipped(kind_words(kind), LONGEST_KIND)


def _about(each: DeckList) -> str:
    return " · ".join(filter(None, (_kind(each.kind), each.when)))


def lists_screen(
    state: LeagueState, game: AnyGame, lists: Sequence[DeckList], page: int, *, files: bool
) -> Screen:
    league = state.league
    shown, page, page_count = page_of(lists, page, LISTS_A_PAGE)
    screen = Screen()
    screen.text(
        _title(league, counted(len(lists), "deck list")),
        *(
            f"`{each.rank:>2}` {bold_name(state.name(each.user_id))} · {plain(_about(each))}"
            for each in shown
        ),
    )
    screen.text(f"-# {LADDER_NOTE}" * (league.is_ladder and not league.over))
    offered, _, _ = page_of(lists, page // PAGES_A_MENU, PAGES_A_MENU * LISTS_A_PAGE)
    options = [option(f"{each.rank}. {state.name(each.user_id)}", each.key, _about(each)) for each in offered]
    screen.select(address("lg_pick_list", league.id), "Open a list", options)
    if files:
        screen.file("deck-lists.txt", deck_lists.as_text(league, game, lists).encode())
    else:
        screen.text("-# With the Attach Files permission here, I could give you all of them in one file.")
    turning = page_buttons(page, page_count, "lg_lists", league.id)
    screen.buttons([*turning, button("Metagame", "lg_metagame", league.id, 0), me_button(league)])
    return screen


def list_note(each: DeckList) -> str:
    return f"-# Place {each.rank} · {plain(_kind(each.kind))}"


def browsing_buttons(league: League, lists: Sequence[DeckList], at: int) -> list[Button]:
    steps = (("Previous", at - 1), ("Next list", at + 1))
    return [
        *(
            button(label, "lg_open_list", league.id, lists[to].key)
            for label, to in steps
            if 0 <= to < len(lists)
        ),
        lists_button(league, at // LISTS_A_PAGE, "All lists"),
    ]


def _kind_row(record: KindRecord) -> MetagameRow:
    rate = "–" if record.win_rate is None else f"{record.win_rate:.0%}"
    won = f"won {rate} of {counted(record.games, 'game')}" if record.games else "no games"
    return MetagameRow(
        record.kind or (kind_words(record.kind),),
        record.decks,
        (str(record.decks), rate, str(record.games)),
        f"{_kind(record.kind)}: {counted(record.decks, 'deck')}, {won}",
    )


def _card_row(use: CardUse) -> MetagameRow:
    words = f"{use.name}: {counted(use.decks, 'deck')}"
    return MetagameRow((use.name,), use.decks, (str(use.decks), str(use.copies)), words)


def metagame_screen(
    state: LeagueState, game: AnyGame, lists: Sequence[DeckList], page: int, *, pictures: bool
) -> Screen:
    """It has as many pages as the kinds need, and the cards carry on beside them."""
    league, found = state.league, metagame.of_lists(state, game, lists)
    kinds, page, page_count = page_of(found.kinds, page, KINDS_A_PAGE)
    cards = found.cards[page * CARDS_A_PAGE :][:CARDS_A_PAGE]
    both = (
        MetagameTable(
            (game.deck_kind_heading, "Decks", "Won", "Games"),
            list(map(_kind_row, kinds)),
            found.kinds[0].decks,
        ),
        MetagameTable(
            ("Next most played" if page else "Most played cards", "Decks", "Copies"),
            list(map(_card_row, cards)),
            found.decks,
        ),
    )
    tables = [table for table in both if table.rows]
    decks = f"{counted(found.decks, 'deck')} of {counted(len(found.kinds), 'kind')}"
    totals = f"{decks} · {counted(found.games, 'game')}"
    screen = Screen()
    if pictures:
        season = f"Season {league.round} · " * league.is_ladder
        screen.picture("metagame", metagame_picture(league.name, season + totals, tables))
    else:
        screen.text(_title(league, "Metagame"), f"-# {totals}")
        for table in tables:
            screen.text(f"**{table.headings[0]}**", *(plain(row.words) for row in table.rows))
    replaced = " Replaced decks count too." * any(each.when for each in lists)
    screen.text(_WHAT_COUNTS + replaced, *(f"-# {plain(each)}" for each in deck_lists.notices(game, lists)))
    screen.buttons([*page_buttons(page, page_count, "lg_metagame", league.id), lists_button(league)])
    return screen
