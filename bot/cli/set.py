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
from bot.services.sets.checks import SetRefusedError, check, upload
from rules.core.engine.cards import Card, Definition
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
    output = parsers["check"].add_mutually_exclusive_group()
    output.add_argument("--toml", action="store_true", help="print the set as TOML")
    output.add_argument("--json", action="store_true", help="print how each card was read, as JSON")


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
        checked = asyncio.run(check(GAMES[options.game], upload(filename, content, options.name)))
    except SetRefusedError as refusal:
        print(refusal, file=sys.stderr if options.toml or options.json else sys.stdout)
        return 1
    card_set = checked.card_set
    if options.json:
        print(
            json.dumps({"cards": [_facts(card) for card in card_set.cards]}, ensure_ascii=False), flush=True
        )
    elif options.toml:
        print(as_toml(GAMES[options.game], card_set), end="", flush=True)
    else:
        print(
            "\n".join([*map(_defined, card_set.definitions), *map(_described, card_set.cards)]),
            end="",
            flush=True,
        )
    # Notes are kept apart from the cards, so that any two files of one set print the same.
    enforced = sum(map(_is_enforced, card_set.cards))
    summary = f"{card_set.name}: {counted(len(card_set.cards), 'card')}, {enforced:,} fully enforced."
    unofficial = ["Duelhall's reading of a card is unofficial."] * any(
        card.printed for card in card_set.cards
    )
    print("", summary, *checked.notes, *unofficial, sep="\n", file=sys.stderr)
    return 0


def _is_enforced(card: Card) -> bool:
    return not (card.by_hand or card.look_up_only)


def _facts(card: Card) -> dict[str, object]:
    unread = [each.words for each in card.unread]
    return {
        "id": card.id,
        "name": card.name,
        "enforced": _is_enforced(card),
        "text": card.text,
        "unread": unread,
    }


def _block(heading: str, item: Card | Definition, *reading: str) -> str:
    lines = [*reading]
    for each in item.unread:
        lines.append(f"Not read: “{each.words}”" + f" ({each.why})" * bool(each.why))
        lines.append(each.suggestion and f"This wording can be read: {each.suggestion}")
    details = "\n".join(filter(None, lines))
    return f"{heading}\n{indent(details, '    ')}\n"


def _described(card: Card) -> str:
    how = "look-up only" if card.look_up_only else "by hand" if card.by_hand else "enforced"
    printed = f"Printed: {card.printed}" * card.is_reworded
    return _block(f"{card.id}  {card.title}  [{how}]", card, card.type_line, card.text, printed)


def _defined(word: Definition) -> str:
    heading = f"{word.kind}  {word.name}  [{'by hand' if word.by_hand else 'enforced'}]"
    return _block(heading, word, word.meaning, word.printed and f"Printed: {word.printed}")
