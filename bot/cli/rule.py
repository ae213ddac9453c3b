"""Look up a keyword, or answer a question about the rules."""

import argparse
import json
import textwrap

from bot.cli.files import add_set_option, with_sets
from bot.errors import UserError
from bot.services.lookup.rule_search import answers
from rules.core import house_rules
from rules.games import GAMES
from rules.lookup.rulebook import Entry, Source, under

_STANDING = {
    Source.RULEBOOK: "from the rulebook, in our words",
    Source.RULING: "a Duelhall ruling, unofficial",
    Source.SET: "the set's own definition, unofficial",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="+", metavar="QUESTION", help="a keyword, or your own words")
    parser.add_argument("--game", required=True, choices=GAMES)
    add_set_option(parser)
    parser.add_argument("--house-rules", default="", metavar="TEXT", help="the switches in force, by name")
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def _readable(entry: Entry) -> str:
    text = textwrap.fill(entry.text, width=88, initial_indent="  ", subsequent_indent="  ")
    return f"{entry.title} ({_STANDING[entry.source]})\n{text}"


def main(options: argparse.Namespace) -> int:
    game = with_sets(GAMES[options.game], options.set)
    try:
        in_force = house_rules.parse(game.house_rules, options.house_rules)
    except house_rules.HouseRuleError as error:
        raise UserError(str(error)) from None
    found = [under(entry, in_force) for entry in answers(game, " ".join(options.question))]
    if options.json:
        fields = {"id", "title", "text", "source"}
        print(json.dumps({"answers": [entry.model_dump(mode="json", include=fields) for entry in found]}))
    else:
        print("\n\n".join(map(_readable, found)) or f"Nothing in the {game.name} rules fits that.")
    return 0
