"""The options that /staff league create and edit share, and those that only Discord can check."""

import discord
from discord import app_commands

from bot.errors import UserError
from bot.records import Server
from bot.records.dates import LONGEST_DATE
from bot.records.leagues import DeckChange
from bot.services.decks.saved import LONGEST_NAME
from bot.services.leagues.entrants import MOST_ENTRANTS
from bot.services.leagues.settings import LONGEST_DESCRIPTION, LONGEST_PRIZES
from cogs.common.options import suggest_house_rules
from cogs.common.permissions import why_not_to_give
from cogs.common.suggesting import F, suggesting
from cogs.league.screens.words import STYLES
from rules.core.game import AnyGame
from rules.core.text.wording import listed

Name = app_commands.Range[str, 1, LONGEST_NAME]
Date = app_commands.Range[str, 1, LONGEST_DATE]
Description = app_commands.Range[str, 1, LONGEST_DESCRIPTION]
Prizes = app_commands.Range[str, 1, LONGEST_PRIZES]
Cap = app_commands.Range[int, 0, MOST_ENTRANTS]
NoShows = app_commands.Range[int, 0, 9]

STARTS_AT = "As in saturday 7pm, or 6 March 19:00 Europe/Berlin"


def shared_options(command: F) -> F:
    command = suggesting(house_rules=suggest_house_rules)(command)
    app_commands.rename(style="format")(command)
    app_commands.describe(
        name="Its name",
        starts_at=STARTS_AT,
        round_days="Fixed days on which rounds open, as in Monday, or mon and thu 19:00",
        round_length="Or the length of a round or season, as in 50m or 3d",
        style="Swiss by default",
        best_of="1 by default",
        pace="Live by default",
        cut="Swiss: how many go on to a bracket",
        rounds="Swiss: how many rounds",
        cap="The most entrants, before a waiting list. 0 for no cap",
        description="Shown on its message",
        prizes="Shown on its message",
        repeat="Open the next season by itself",
        deck_change="When players may change decks",
        check_in="Have players check in before the start",
        drop_after="No-shows that drop a player. 2 by default; 0 for never",
        house_rules="House rules, separated by commas",
        sets="The sets allowed, separated by commas, or all",
        entrant_role="A role with no permissions, for entrants",
        champion_role="A role with no permissions, for the champion",
    )(command)
    return app_commands.choices(
        style=[app_commands.Choice(name=name, value=style.value) for style, name in STYLES.items()],
        deck_change=[app_commands.Choice(name=each.capitalize(), value=each.value) for each in DeckChange],
    )(command)


def allowed_sets(game: AnyGame, written: str) -> tuple[str, ...] | None:
    """None if nothing is written, and empty for every set."""
    names, whole = {each.name.casefold(): each.name for each in game.pool.sets}, written.strip().casefold()
    if whole in ("", "all") and whole not in names:
        return () if whole else None
    asked = [whole] if whole in names else [part.strip() for part in whole.split(",") if part.strip()]
    if unknown := [name for name in asked if name not in names]:
        raise UserError(
            f"No {game.name} set is called “{unknown[0][:40]}”. There is {listed(list(names.values()))}."
        )
    return tuple(dict.fromkeys(names[name] for name in asked))


def role_to_give(server: Server, role: discord.Role | None) -> int | None:
    if role and (reason := why_not_to_give(role.guild, server, role.id)):
        raise UserError(f"I cannot give “{role.name}”: {reason}.")
    return role.id if role else None
