"""Look up a keyword, or answer a question about the rules."""

import argparse
import json
import textwrap
from collections.abc import Callable, Iterable
from functools import partial
from itertools import zip_longest
from typing import TypeVar

from bot.cli.files import add_set_option, with_sets
from bot.errors import UserError
from bot.services.lookup.rule_search import reply, search
from rules.core import house_rules
from rules.core.game import AnyGame
from rules.games import GAMES
from rules.lookup.rulebook import Entry, Source, under

T = TypeVar("T")

_STANDING = {
    Source.RULEBOOK: "from the rulebook, in our words",
    Source.RULING: "a Duelhall ruling, unofficial",
    Source.SET: "the set's own definition, unofficial",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="+", metavar="QUESTION", help="a keyword, or your own words")
    parser.add_argument("--game", choices=GAMES, help="by default, each game that the question fits")
    add_set_option(parser)
    parser.add_argument("--house-rules", default="", metavar="TEXT", help="the switches in force, by name")
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def _readable(game: AnyGame, entry: Entry) -> str:
    text = textwrap.fill(entry.text, width=88, initial_indent="  ", subsequent_indent="  ")
    return f"{game.name}: {entry.title} ({_STANDING[entry.source]})\n{text}"


def _where_valid(games: Iterable[AnyGame], read: Callable[[AnyGame], T]) -> dict[str, T]:
    """A set or a house rule belongs to the game that accepts it. If none does, each says why."""
    found, errors = {}, {}
    for game in games:
        try:
            found[game.key] = read(game)
        except (UserError, house_rules.HouseRuleError) as error:
            errors[game.name] = str(error)
    if not found:
        several = len(set(errors.values())) > 1
        raise UserError(
            "\n".join(dict.fromkeys(f"As {name}: " * several + why for name, why in errors.items()))
        )
    return found


def main(options: argparse.Namespace) -> int:
    games = {key: game for key, game in GAMES.items() if options.game in (None, key)}
    if "-" in options.set and not options.game:
        raise UserError("A set on standard input needs --game.")
    for name in options.set:
        games |= _where_valid(games.values(), partial(with_sets, names=[name]))
    in_force = _where_valid(
        games.values(), lambda game: house_rules.parse(game.house_rules, options.house_rules)
    )
    shown = reply([search(game, " ".join(options.question)) for game in games.values()]).shown
    by_game = (
        [
            (each.game, under(entry, in_force.get(each.game.key) or each.game.house_rules()))
            for entry in each.entries
        ]
        for each in shown
    )
    found = [each for place in zip_longest(*by_game) for each in place if each]
    if options.json:
        fields = {"id", "title", "text", "source"}
        answers = [
            entry.model_dump(mode="json", include=fields) | {"game": game.key} for game, entry in found
        ]
        print(json.dumps({"answers": answers}))
    else:
        names = " or ".join(game.name for game in games.values())
        print("\n\n".join(_readable(*each) for each in found) or f"Nothing in the {names} rules fits that.")
    return 0
