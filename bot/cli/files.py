"""Reads the files that are named on the command line."""

import argparse
import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

from bot.errors import UserError
from bot.services.sets.checks import SetRefusedError, check, upload
from rules import decklists
from rules.core.game import AnyGame
from rules.lookup.catalogue import catalogue
from rules.sets import MOST_BYTES


def contents(name: str, most_bytes: int) -> bytes:
    """Reads at most one byte over the limit, enough to refuse a file of any size. "-" is standard input."""
    if name == "-":
        return sys.stdin.buffer.read(most_bytes + 1)
    try:
        with Path(name).open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from None


def deck_list(game: AnyGame, name: str) -> decklists.ParsedDeck:
    try:
        return decklists.read(catalogue(game), decklists.decode(contents(name, decklists.MOST_BYTES)))
    except decklists.DeckFileError as error:
        raise UserError(str(error)) from None


def add_set_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="FILE",
        help="a set of your own, whose cards are added; repeatable",
    )


def with_sets(game: AnyGame, names: Sequence[str]) -> AnyGame:
    """The game with the sets in these files, which are checked as an upload is."""
    for name in names:
        try:
            checked = asyncio.run(
                check(game, upload("" if name == "-" else name, contents(name, MOST_BYTES)))
            )
        except SetRefusedError as refusal:
            raise UserError(f"{name}: {refusal}") from None
        game = game.with_sets([*game.pool.sets, checked.card_set])
    return game
