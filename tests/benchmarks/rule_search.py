"""How often the first answer is right, with no game given: `python -m tests.benchmarks.rule_search FILE...`.

A file is TOML: `game = "vcard"`, then `[[question]]` tables of `text` and `answers`, the ids of the entries
that would do. No ids means that nothing should be found, and a file of only those needs no `game`.

An answer is right if the asked game is shown, and its first entry is right. Showing both games would always
meet the first half of that, so how often both are shown, and how often the very first entry is right, are
reported too.
"""

import argparse
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bot.services.lookup.answers import Lookup
from bot.services.sets.server_cards import Library
from rules.games import GAMES
from rules.lookup.rulebook import entries


@dataclass(frozen=True)
class Result:
    text: str
    game: str | None
    wanted: list[str]
    shown: dict[str, str]
    """Each game's first entry, in the order shown."""
    when_told: str | None
    """The first entry if the game is given."""
    seconds: float

    @property
    def is_right(self):
        return self.shown.get(self.game) in self.wanted if self.wanted else not self.shown

    @property
    def is_very_first(self):
        return self.is_right and next(iter(self.shown), None) == self.game


def _first_entries(reply):
    return {answer.game.key: answer.entries[0].id for answer in reply.shown}


def ask_all(path):
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    game, lookup = data.get("game"), Lookup(Library(), [])
    known = entries(GAMES[game]).keys() if game else set()
    if unknown := {id_ for each in data["question"] for id_ in each["answers"]} - known:
        raise SystemExit(f"{path} names entries that do not exist: {', '.join(sorted(unknown))}")
    results = []
    for question in data["question"]:
        started = time.process_time()
        shown = _first_entries(lookup.answer(question["text"], None))
        seconds = time.process_time() - started
        when_told = _first_entries(lookup.answer(question["text"], game)).get(game)
        results.append(Result(question["text"], game, question["answers"], shown, when_told, seconds))
    return results


def rate(results, holds):
    count = sum(map(holds, results))
    return f"{count}/{len(results)} ({count / len(results):.0%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="list the questions that went wrong")
    options = parser.parse_args()
    for path in options.files:
        results, parts = ask_all(path), []
        if asked := [result for result in results if result.wanted]:
            parts += [
                f"right {rate(asked, lambda each: each.is_right)}",
                f"both games shown {rate(asked, lambda each: len(each.shown) > 1)}",
                f"very first entry right {rate(asked, lambda each: each.is_very_first)}",
                f"right when told the game {rate(asked, lambda each: each.when_told in each.wanted)}",
            ]
        if off_topic := [result for result in results if not result.wanted]:
            parts.append(f"declined {rate(off_topic, lambda each: each.is_right)}")
        print(f"{path}: {', '.join(parts)}, median {1000 * median(each.seconds for each in results):.1f} ms")
        for result in results:
            if options.misses and not result.is_right:
                print(
                    f"  {result.text!r}: wanted {result.wanted}, shown {result.shown}, told"
                    f" {result.when_told}"
                )


if __name__ == "__main__":
    main()
