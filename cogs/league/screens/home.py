"""The public message of a league, and its standings and pairings in full."""

import asyncio

from bot.records.leagues import League, Phase, Status, Style
from bot.records.ratings import record_words
from bot.services.leagues import entrants, standings
from bot.services.leagues.state import LeagueState
from cogs.league.screens import words
from cogs.ui.layout import CALM, CLOSED, OVER, YOUR_MOVE, Button, Screen, button
from cogs.ui.paging import page_buttons, page_of
from cogs.ui.text import clipped, plain
from renderer.drawing.picture import Picture
from renderer.league import TableRow, bracket_picture, table_picture
from rules.core.text.wording import counted
from rules.league.standings import Standing

ROWS_A_PAGE = 16
ROWS_BESIDE_A_BRACKET = 4
NOBODY_YET = "Nobody has joined yet."

_ACCENTS = {Phase.SIGN_UP: YOUR_MOVE, Phase.RUNNING: CALM, Phase.FINISHED: OVER, Phase.CANCELLED: CLOSED}


def _table_picture(state: LeagueState, rows: list[Standing[int]], subtitle: str) -> Picture:
    drawn = [
        TableRow(
            rank,
            state.name(row.player),
            row.points,
            record_words(row.wins, row.losses, row.draws),
            float(row.omw),
            float(row.gw),
            float(row.ogw),
            out=state.entries[row.player].status is not Status.IN,
        )
        for rank, row in enumerate(rows, 1)
    ]
    league = state.league
    return table_picture(
        league.name, subtitle, drawn, league.cut if league.style is Style.SWISS and not league.bracket else 0
    )


def _bracket_picture(state: LeagueState) -> Picture:
    bouts, decided = standings.bouts(state), {each.slot: each for each in standings.counted(state)}
    scores = {}
    for bout in bouts:
        if (pairing := decided.get(bout.slot)) and (outcome := pairing.outcome):
            turned = pairing.players[0] != bout.players[0]
            scores[bout.slot] = (outcome.losses, outcome.wins) if turned else (outcome.wins, outcome.losses)
    return bracket_picture(
        state.league.name, bouts, {user: state.name(user) for user in state.league.bracket}, scores
    )


def _names(state: LeagueState, users: list[int], most: int) -> str:
    return clipped(
        ", ".join(plain(state.name(user)) + " ✓" * state.entries[user].checked_in for user in users), most
    )


def _entrants(state: LeagueState) -> str:
    active, cap = state.active, state.league.cap
    if not active:
        return NOBODY_YET + f" There are {cap} places." * bool(cap)
    count = f"{len(active)} of {cap} places taken" if cap >= len(active) else counted(len(active), "entrant")
    return f"**{count}**: {_names(state, active, 1200)}"


def _waiting_list(state: LeagueState) -> str:
    waiting = [] if state.league.over else state.with_status(Status.WAITING)
    return f"**Waiting list**: {_names(state, waiting, 300)}" * bool(waiting)


async def _add_standings(screen: Screen, state: LeagueState, *, pictures: bool) -> None:
    rows, league = await asyncio.to_thread(standings.ranking, state), state.league
    if not rows:
        screen.text(NOBODY_YET if league.is_ladder else "")
    elif pictures and league.bracket:
        screen.picture("bracket", await asyncio.to_thread(_bracket_picture, state))
    elif pictures:
        screen.picture("table", await asyncio.to_thread(_table_picture, state, rows, words.stage_of(league)))
    if not pictures or (league.bracket and league.style is Style.SWISS):
        most = ROWS_BESIDE_A_BRACKET if pictures else ROWS_A_PAGE
        screen.text(
            words.order_note(league),
            *(words.standing_line(state, rank, row) for rank, row in enumerate(rows[:most], 1)),
        )


def _add_buttons(screen: Screen, state: LeagueState) -> None:
    league = state.league
    if league.over:
        screen.buttons(words.table_buttons(league) if league.round else [])
        screen.buttons(words.history_buttons(league))
        return
    join = words.join_button(league, "Join the waiting list" if entrants.is_full(state) else "Join")
    play = [] if league.between_rounds else words.match_buttons(league)
    check_in = [words.check_in_button(league)] if league.checking_in else []
    screen.buttons(
        [
            *check_in,
            *([join] if league.open_to_all else play),
            words.me_button(league),
            *words.table_buttons(league),
        ]
    )
    screen.buttons(words.history_buttons(league))


async def home_screen(state: LeagueState, *, pictures: bool) -> Screen:
    league = state.league
    screen = Screen(_ACCENTS[league.phase])
    screen.text(f"## {plain(league.name)}", words.status_line(state), words.length_line(state))
    screen.text(*words.about(league))
    if league.round:
        await _add_standings(screen, state, pictures=pictures)
    screen.text("" if league.round or league.over else _entrants(state), _waiting_list(state))
    screen.divider()
    small_print = [words.format_line(league), *([] if league.over else words.policy(league))]
    screen.text(*(f"-# {line}" for line in small_print if line))
    _add_buttons(screen, state)
    return screen


def _other_rounds(league: League, shown: int, action: str) -> list[Button]:
    noun = league.round_noun.capitalize()
    others = [number for number in (shown - 1, shown + 1) if 1 <= number <= league.round]
    return [button(f"{noun} {number}", action, league.id, number, 0) for number in others]


def standings_screen(state: LeagueState, season: int, page: int) -> Screen:
    league = state.league
    season = min(season or league.round, league.round)
    rows = list(enumerate(standings.ranking(state, season), 1))
    shown, page, page_count = page_of(rows, page, ROWS_A_PAGE)
    screen = Screen()
    screen.text(
        f"### {plain(league.name)} · {f'Season {season}' if league.is_ladder else words.stage_of(league)}",
        *([words.standing_line(state, rank, row) for rank, row in shown] or ["Nobody has played yet."]),
        "-# A win is 3 points and a draw 1. Ties go by opponents' match wins (OMW), game wins (GW), and "
        "opponents' game wins (OGW).",
        words.order_note(league),
    )
    seasons = _other_rounds(league, season, "lg_table") if league.is_ladder else []
    screen.buttons(
        [*page_buttons(page, page_count, "lg_table", league.id, season), *seasons, words.me_button(league)]
    )
    return screen


def pairings_screen(state: LeagueState, number: int, page: int) -> Screen:
    league = state.league
    number = min(number or league.round, league.round)
    shown, page, page_count = page_of(
        state.in_round(number)[:: -1 if league.is_ladder else 1], page, ROWS_A_PAGE
    )
    screen = Screen()
    screen.text(
        f"### {plain(league.name)} · {league.round_noun.capitalize()} {number}",
        *(
            [f"- {f'{each.title}: ' * bool(each.slot)}{words.pairing_line(state, each)}" for each in shown]
            or ["No matches yet."]
        ),
    )
    turning = page_buttons(page, page_count, "lg_pairs", league.id, number)
    screen.buttons([*turning, *_other_rounds(league, number, "lg_pairs"), words.me_button(league)])
    return screen
