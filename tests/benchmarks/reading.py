"""How long it takes to read printed text: `python -m tests.benchmarks.reading`.

A set of 2,000 cards is uploaded. Each has one of the test suite's texts and one more sentence, with its
numbers varied so that few are the same. The time is that of reading and compiling them.
"""

import re
import time
from random import Random

from rules.games import GAMES
from rules.sets import MOST_CARDS
from tests.rules.reading.reading import card_of, row, uploaded
from tests.rules.reading.test_declining import SLOW
from tests.rules.reading.test_phrases import cases


def seconds(call, *given):
    start = time.process_time()
    call(*given)
    return time.process_time() - start


def rows_of(game):
    rng = Random(game)
    known = [each.values[1:4] for each in cases() if each.values[0] == game and each.values[1] != "VT"]
    for number in range(MOST_CARDS):
        kind, timing, text = rng.choice(known)
        text = f"{text.rstrip('.')}. Draw {number % 60 + 10} cards."
        yield row(
            kind, re.sub(r"\b[2-9]\b", lambda _: str(rng.randint(2, 9)), text), timing, f"Card {number}"
        )


if __name__ == "__main__":
    for key in GAMES:
        rows = list(rows_of(key))
        distinct = len({each["Text"] for each in rows})
        print(f"{key}: {len(rows)} cards, {distinct} different texts, {seconds(uploaded, key, *rows):.1f} s")
    print(f"slowest sentence: {max(seconds(card_of, 'vcard', 'VT', text, 'Snap') for text in SLOW):.2f} s")
