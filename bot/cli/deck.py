"""Check a deck list, and print it in canonical form."""

import argparse
import sys

from bot.cli.files import deck_list
from rules.core.engine.cards import Deck
from rules.decklists import write
from rules.games import GAMES
from rules.lookup.catalogue import catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    check = actions.add_parser("check", help=__doc__, description=__doc__)
    check.add_argument("file", metavar="FILE", help="a text, CSV or xlsx file, or - for standard input")
    check.add_argument("--game", required=True, choices=GAMES)


def main(options: argparse.Namespace) -> int:
    game = GAMES[options.game]
    reading = deck_list(game, options.file)
    # Notes are kept out of the list, so that any two lists of one deck print the same.
    if reading.title:
        print(f"Title: {reading.title!r}", file=sys.stderr)
    if problems := (*reading.unread, *reading.illegal):
        print(*problems, sep="\n")
        return 1
    print(write(catalogue(game), Deck("", reading.cards)), end="")
    return 0
