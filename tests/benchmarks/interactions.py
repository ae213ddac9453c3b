"""How often Play it out makes two cards meet: `python -m tests.benchmarks.interactions`.

The pairs are in `pairs.toml`. Each names two cards by title, or a keyword by its entry's id.
"""

import argparse
import time
import tomllib
from pathlib import Path
from statistics import median

from rules.core.engine.events import with_names
from rules.games import GAMES
from rules.sandbox.interactions import Topic, play_out


def topic(game, written):
    return Topic(entry=written) if written.islower() else Topic(game.pool.titled(written).id)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).parent / "pairs.toml")
    parser.add_argument("--reports", action="store_true", help="print what each pair is told")
    options = parser.parse_args()
    pairs = tomllib.loads(options.file.read_text(encoding="utf-8"))["pair"]
    for game in GAMES.values():
        results, seconds = [], []
        for pair in (each for each in pairs if each["game"] == game.key):
            started = time.process_time()
            played = play_out(
                game, game.house_rules(), [topic(game, pair[each]) for each in ("first", "second")]
            )
            seconds.append(time.process_time() - started)
            results.append(played)
            if options.reports or not played:
                told = " ".join(each.public for each in played.lines) if played else "They did not meet."
                if played and played.otherwise:
                    told += f" | If {played.otherwise[0]} did nothing: {' '.join(played.otherwise[1])}"
                print(f"{pair['first']} and {pair['second']} ({pair['how']})\n    {with_names(told, 'AB')}")
        if not results:
            continue
        met = list(filter(None, results))
        print(
            f"{game.name}: {len(met)} of {len(results)} met. "
            f"Median {median(seconds):.1f} s, at most {max(seconds):.1f} s."
        )


if __name__ == "__main__":
    main()
