"""Autocomplete over 5,000 cards, against its target: `python -m tests.benchmarks.autocomplete`."""

import sys
import time
from random import Random
from statistics import median
from string import ascii_lowercase

from tests.rules.lookup.catalogue.generated import large_catalogue

TARGET_MS = 20


def inputs(titles, rng):
    def misspelt(title):
        at = rng.randrange(len(title))
        return title[:at] + rng.choice("qxj") + title[at + 1 :]

    def nonsense():
        return " ".join("".join(rng.choices(ascii_lowercase, k=6)) for _ in range(rng.randint(1, 14)))

    return {
        "typical": [title[: rng.randint(3, 20)] for title in rng.sample(titles, 500)],
        "empty": ["", " "] * 20,
        "short": [*ascii_lowercase, *(first + second for first in ascii_lowercase for second in "aeoz")],
        "misspelt": [misspelt(title[: rng.randint(5, 30)]) for title in rng.sample(titles, 500)],
        "nonsense": [nonsense() + rng.choice(("", " pl 9", " pl 9 rs")) for _ in range(200)],
    }


def cpu_ms(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def main():
    catalogue = large_catalogue()
    titles = [listing.card.title for listing in catalogue.listings.values()]
    indexing = cpu_ms(type(catalogue), catalogue.game, catalogue.pool)
    print(f"{len(titles):,} cards, indexed in {indexing:.0f} ms; target {TARGET_MS} ms of CPU a keystroke")
    worst = 0
    for kind, texts in inputs(titles, Random(1)).items():
        times = [cpu_ms(catalogue.complete, text) for text in texts]
        print(f"{kind:<9} p50 {median(times):5.2f} ms   worst {max(times):5.2f} ms   ({len(texts)} inputs)")
        worst = max(worst, *times)
    return int(worst > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
