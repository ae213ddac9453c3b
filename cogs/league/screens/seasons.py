"""A server's leagues, and the seasons of one, with their champions."""

from collections.abc import Mapping, Sequence

from bot.records.leagues import League
from bot.services.leagues.seasons import PastSeason
from cogs.league.screens import words
from cogs.ui.layout import Screen, button, notice
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import bold_name, plain

LEAGUES_A_PAGE = 8


def _outcome(league: League, champion: str | None) -> str:
    return words.stage_of(league) if champion is None else f"🏆 {bold_name(champion)}"


def list_screen(leagues: Sequence[League], champions: Mapping[int, str], page: int) -> Screen:
    if not leagues:
        return notice(words.NO_LEAGUE)
    shown, page, page_count = page_of(leagues, page, LEAGUES_A_PAGE)
    screen = Screen()
    screen.text("### This server's leagues")
    for league in shown:
        heading = f"**{plain(league.name)}** · {_outcome(league, champions.get(league.id))}"
        screen.entry(f"{heading}\n-# {words.format_line(league)}", button("Open", "lg_me", league.id))
    screen.buttons(page_buttons(page, page_count, "lg_list"))
    return screen


def seasons_screen(opened_from: League, seasons: Sequence[PastSeason], page: int) -> Screen:
    shown, page, page_count = page_of(seasons, page, LEAGUES_A_PAGE)
    screen = Screen()
    screen.text("### Seasons and champions", "" if seasons else "No season has been decided yet.")
    for league, number, champion in shown:
        outcome = "No champion" if number and champion is None else _outcome(league, champion)
        heading = f"**{plain(league.name)}{f' · Season {number}' * bool(number)}**"
        opener = (
            button("Standings", "lg_table", league.id, number, 0)
            if league.round
            else button("Open", "lg_me", league.id)
        )
        screen.entry(f"{heading}\n{outcome}", opener)
    is_listed = not opened_from.round and any(each.league.id == opened_from.id for each in shown)
    back = [] if is_listed else [words.me_button(opened_from)]
    screen.buttons([*page_buttons(page, page_count, "lg_seasons", opened_from.id), *back])
    return screen
