"""`duelhall league` on large files of many shapes: `python -m tests.benchmarks.paper [SHAPE...]`.

Each figure is the CPU seconds of the whole command, in this process. It fails if a row of the largest file
takes over twice as long as a row of the smallest.
"""

import io
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from itertools import islice, product
from pathlib import Path
from random import Random
from string import ascii_lowercase

from openpyxl import Workbook

from bot.cli import main
from rules.spreadsheets import as_csv

SIZES = (5_000, 12_500, 25_000, 50_000)
HEADER = ("round", "player", "opponent", "wins", "losses", "draws")


def people(count, rng):
    def word(length):
        return "".join(rng.choices(ascii_lowercase, k=length)).title()

    return [f"{word(5)} {word(7)}" for _ in range(count)]


def alike(count):
    """Each is one letter from dozens of others."""
    return [f"Sam Lee{''.join(end)}" for end in islice(product(ascii_lowercase, repeat=4), count)]


def rounds(fields, rng):
    return [
        (number, *pair, *rng.choice([(2, 0, 0), (2, 1, 0), (1, 2, 0), (0, 2, 0), (1, 1, 1)]))
        for number, field in enumerate(fields, 1)
        for pair in zip(*[iter(rng.sample(field, len(field)))] * 2, strict=True)
    ]


def steady(names, size, rng):
    return rounds([names] * -(-2 * size // len(names)), rng)[:size], names


def changing(size, rng):
    """Two rounds, with nobody in both."""
    names = people(2 * size, rng)
    return rounds([names[:size], names[size:]], rng), names[size:]


def misspelt(size, rng):
    names = alike(2 * size)
    return rounds([names[::2], names[1::2]], rng), names


def drifting(size, rng):
    """Two players a round, of whom one is new."""
    names = people(size + 1, rng)
    return rounds([names[at : at + 2] for at in range(size)], rng), names[-100:]


def remarks(size, rng):
    rows, names = steady(people(64, rng), size // 2, rng)
    return [each for row in rows for each in (row, ("Checked by the judge",))], names


SHAPES = {
    "5 rounds": lambda size, rng: steady(people(2 * size // 5, rng), size, rng),
    "8 players": lambda size, rng: steady(people(8, rng), size, rng),
    "256 players": lambda size, rng: steady(people(256, rng), size, rng),
    "4,096 players": lambda size, rng: steady(people(4096, rng), size, rng),
    "alike names": lambda size, rng: steady(alike(2 * size // 5), size, rng),
    "misspelt names": misspelt,
    "changing field": changing,
    "drifting field": drifting,
    "remarks": remarks,
}
RUNS = [
    *((shape, "csv", "standings", False) for shape in SHAPES),
    *((shape, "csv", "standings", True) for shape in ("5 rounds", "drifting field")),
    *((shape, "csv", "pair", False) for shape in ("5 rounds", "8 players", "256 players", "4,096 players")),
    ("5 rounds", "xlsx", "standings", True),
]


def saved(path, rows):
    if path.suffix == ".xlsx":
        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        book.save(path)
    else:
        path.write_text(as_csv(rows), newline="")
    return str(path)


def measure(folder, size, shape, kind, action, with_roster):
    """The seconds and the exit status."""
    rows, names = SHAPES[shape](size, Random(size))
    arguments = ["league", action, saved(folder / f"results.{kind}", [HEADER, *rows])]
    if with_roster:
        arguments += ["--roster", saved(folder / f"roster.{kind}", [("name",), *zip(names)])]
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        started = time.process_time()
        status = main(arguments)
        return time.process_time() - started, status


if __name__ == "__main__":
    print(f"{'rows':44}", *(f"{size:7,}" for size in SIZES))
    slow = False
    with tempfile.TemporaryDirectory() as folder:
        for shape, kind, action, with_roster in (run for run in RUNS if run[0] in (sys.argv[1:] or SHAPES)):
            runs = [measure(Path(folder), size, shape, kind, action, with_roster) for size in SIZES]
            title = f"{shape}, {kind}, {action}{', roster' * with_roster}"
            print(
                f"{title:44}", *(f"{took:6.2f}{'*' if status else ' '}" for took, status in runs), flush=True
            )
            slow |= runs[-1][0] / SIZES[-1] > 2 * runs[0][0] / SIZES[0]
    print("* refused")
    sys.exit(slow)
