"""Start a set of cards from a template, or check or upgrade one."""

import argparse
import asyncio
import io
import json
import sys
from pathlib import Path
from textwrap import indent

from bot.cli.files import contents
from bot.errors import UserError
from bot.services.sets.checks import SetRefusedError, check
from rules.core.engine.cards import Card
from rules.core.text.wording import counted
from rules.games import GAMES
from rules.sets import MOST_BYTES, BadSetError, as_toml, schema, template_csv, template_xlsx, upgraded_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    parsers = {}
    for name, action in {
        "template": _template,
        "check": _check,
        "upgrade": _upgrade,
        "schema": _schema,
    }.items():
        parsers[name] = actions.add_parser(name, help=action.__doc__, description=action.__doc__)
        parsers[name].add_argument("--game", required=True, choices=GAMES)
        parsers[name].set_defaults(action=action)
    parsers["template"].add_argument("--xlsx", metavar="FILE", type=Path, help="write a workbook instead")
    parsers["check"].add_argument("file", metavar="FILE", help="CSV, xlsx or TOML, or - for standard input")
    parsers["upgrade"].add_argument("file", metavar="FILE", help="TOML, or - for standard input")
    parsers["check"].add_argument("--name", default="", help="the set's name, in place of the file's")
    parsers["check"].add_argument("--toml", action="store_true", help="print the set as TOML")


def main(options: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # what is printed is often saved as a file
    return int(options.action(options))


def _template(options: argparse.Namespace) -> int:
    """Print a spreadsheet with example rows, as CSV."""
    game = GAMES[options.game]
    if not options.xlsx:
        print(template_csv(game), end="")
        return 0
    try:
        with options.xlsx.open("xb") as file:  # "x": never overwrite a sheet that has been filled in
            file.write(template_xlsx(game))
    except OSError as error:
        raise UserError(f"Cannot write {options.xlsx}: {error.strerror}.") from None
    return 0


def _schema(options: argparse.Namespace) -> int:
    """Print the JSON Schema of the game's TOML sets."""
    print(json.dumps(schema(GAMES[options.game]), indent=2, ensure_ascii=False))
    return 0


def _upgrade(options: argparse.Namespace) -> int:
    """Print a TOML set that was written for release 0.2.0 or earlier in today's effect language."""
    name = "Custom set" if options.file == "-" else Path(options.file).stem
    try:
        print(upgraded_file(GAMES[options.game], contents(options.file, MOST_BYTES), name), end="")
    except BadSetError as refusal:
        print(refusal, file=sys.stderr)
        return 1
    return 0


def _check(options: argparse.Namespace) -> int:
    """Check a set as an upload is checked, and print its cards as they were read."""
    content = contents(options.file, MOST_BYTES)
    filename = "" if options.file == "-" else options.file
    try:
        checked = asyncio.run(check(GAMES[options.game], filename, content, options.name))
    except SetRefusedError as refusal:
        print(refusal, file=sys.stderr if options.toml else sys.stdout)
        return 1
    cards = checked.card_set.cards
    print(
        as_toml(GAMES[options.game], checked.card_set) if options.toml else "\n".join(map(_described, cards)),
        end="",
        flush=True,
    )
    # Notes are kept apart from the cards, so that any two files of one set print the same.
    summary = f"{checked.card_set.name}: {counted(len(cards), 'card')}."
    print("", summary, *checked.notes, sep="\n", file=sys.stderr)
    return 0


def _described(card: Card) -> str:
    how = "look-up only" if card.look_up_only else "by hand" if card.by_hand else "enforced"
    details = "\n".join(filter(None, (card.type_line, card.text)))
    return f"{card.id}  {card.title}  [{how}]\n{indent(details, '    ')}\n"
