"""The seeded monkey at length. Run it with `python -m tests.benchmarks.monkey`.

Each seed has a hall of its own. It exits with 1 if there was any fault.
"""

import argparse
import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path
from time import monotonic

import pytest

from tests.cogs.harness import close_hall, open_hall
from tests.cogs.monkey.runner import Monkey

KINDS = ("unanswered", "limit", "error", "ping", "leak")


async def let_loose(seed, interactions):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        hall = await open_hall(Path(folder), monkeypatch)
        monkey = Monkey(hall, seed, monkeypatch)
        try:
            await monkey.play(interactions)
        finally:
            for fault in monkey.watch.faults:
                print(f"Seed {seed}, {fault.kind} after {fault.after}:\n{fault.detail[-1500:]}\n")
            await close_hall(hall)
        return monkey


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(10))
    parser.add_argument("--each", type=int, default=2000, help="interactions for each seed")
    arguments = parser.parse_args()
    tried, reached, depth, faults, began = Counter(), Counter(), Counter(), Counter(), monotonic()
    for seed in arguments.seeds:
        monkey = asyncio.run(let_loose(seed, arguments.each))
        tried, reached, depth = (
            tried + monkey.hands.tried,
            reached + monkey.hands.reached,
            depth + monkey.depth,
        )
        faults.update(fault.kind for fault in monkey.watch.faults)
        print(
            f"Seed {seed}: {tried.total():,} interactions so far, in {monotonic() - began:.0f} s", flush=True
        )
    print(f"{reached.total():,} were not refused. Faults:", {kind: faults[kind] for kind in KINDS})
    for kind, names in monkey.hands.targets.items():
        missed = [name for name in names if not reached[name]]
        print(f"{kind}: {len(names) - len(missed)} of {len(names)} reached. Missed: {missed}")
    for what, count in sorted(depth.items()):
        print(f"{count:6} {what}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
