"""What an organiser sees while making or editing a league."""

from discord import ButtonStyle

from bot.records.dates import AmbiguousTimeError
from bot.records.leagues import Phase
from bot.records.zones import UTC
from bot.services.leagues.settings import PRESETS
from bot.services.leagues.state import LeagueState
from cogs.league.screens import words
from cogs.ui.layout import YOUR_MOVE, Screen, button
from cogs.ui.text import plain, when
from rules.games import GAMES


def presets_screen(game: str, *, repeats: bool) -> Screen:
    screen = Screen(YOUR_MOVE)
    other_games = [
        button(f"Switch to {each.name}", "lg_presets", key, int(repeats))
        for key, each in GAMES.items()
        if key != game
    ]
    screen.text(
        f"### A new {GAMES[game].name} league",
        "🔁 When it ends, **the next season opens by itself**." if repeats else "It runs for **one season**.",
    )
    screen.buttons(
        [
            button("Run it once" if repeats else "Repeat it", "lg_presets", game, int(not repeats)),
            *other_games,
        ]
    )
    screen.divider()
    for each in PRESETS.values():
        screen.text(f"**{each.title}**\n-# {each.summary}")
    screen.buttons(
        button(each.title, "lg_form", key, game, int(repeats), style=ButtonStyle.success)
        for key, each in PRESETS.items()
    )
    screen.text("-# For any other format, type /staff league create with a name and its options.")
    return screen


def settings_screen(state: LeagueState, heading: str, *, zone_is_guessed: bool = False) -> Screen:
    league = state.league
    roles = (("Entrants get", league.entrant_role), ("The champion gets", league.champion_role))
    screen = Screen(YOUR_MOVE)
    screen.text(
        heading,
        "" if league.is_ladder and not league.deadline else words.status_line(state),
        words.length_line(state),
    )
    screen.text(
        *words.about(league),
        f"{league.cap} places, and then a waiting list." * bool(league.cap),
        *(f"{who} <@&{role}>." for who, role in roles if role),
        "🔁 The next season opens by itself." * league.repeats,
        f"-# {words.format_line(league)}",
        f"-# Dates are read in {UTC} unless they name a zone. /staff setup can set this server's."
        * zone_is_guessed,
    )
    if not league.over:
        screen.buttons([button("Edit", "lg_edit", league.id, style=ButtonStyle.primary)])
        early = " /staff league advance starts it now." * (
            league.phase is Phase.SIGN_UP and not league.is_ladder
        )
        screen.text(f"-# /staff league edit has the other settings.{early}")
    return screen


def which_time_screen(error: AmbiguousTimeError, question: int) -> Screen:
    screen = Screen(YOUR_MOVE)
    screen.text(f"Which time do you mean by “{plain(error.written)}”?")
    for each in error.readings:
        local = f"{each.local.day} {each.local:%B %Y, %H:%M} in {plain(each.zone)}"
        screen.entry(
            f"{when(each.at)}\n-# {local}",
            button("This one", "lg_meant", question, each.at, style=ButtonStyle.success),
        )
    return screen
