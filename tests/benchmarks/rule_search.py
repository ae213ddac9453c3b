"""How often the rule search finds the right entry: `python -m tests.benchmarks.rule_search FILE...`.

A file is TOML: `game = "vcard"`, then `[[question]]` tables of `text` and `answers`, the ids of the entries
that would do. No ids means that nothing should be found.
"""

import argparse
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bot.services.lookup.rule_search import answers
from rules.games import GAMES
from rules.lookup.rulebook import entries


@dataclass(frozen=True)
class Result:
    text: str
    wanted: list[str]
    found: list[str]
    seconds: float

    def right_within(self, places):
        return bool(set(self.found[:places]) & set(self.wanted)) if self.wanted else not self.found


def ask_all(path):
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    game = GAMES[data["game"]]
    if unknown := {id_ for each in data["question"] for id_ in each["answers"]} - entries(game).keys():
        raise SystemExit(f"{path} names entries that do not exist: {', '.join(sorted(unknown))}")
    results = []
    for question in data["question"]:
        started = time.process_time()
        found = [entry.id for entry in answers(game, question["text"])]
        results.append(Result(question["text"], question["answers"], found, time.process_time() - started))
    return results


def rate(results, places):
    right = sum(result.right_within(places) for result in results)
    return f"{right}/{len(results)} ({right / len(results):.0%})" if results else "none asked"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--misses", action="store_true", help="list the questions that went wrong")
    options = parser.parse_args()
    for path in options.files:
        results = ask_all(path)
        answerable = [result for result in results if result.wanted]
        off_topic = [result for result in results if not result.wanted]
        print(
            f"{path}: top-1 {rate(answerable, 1)}, top-3 {rate(answerable, 3)}, "
            f"correct silence {rate(off_topic, 1)}, "
            f"median {1000 * median(result.seconds for result in results):.1f} ms"
        )
        for result in results:
            if options.misses and not result.right_within(3):
                print(f"  {result.text!r}: wanted {result.wanted}, found {result.found}")


if __name__ == "__main__":
    main()
