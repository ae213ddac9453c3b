"""Pools of a server's own: made-up names, many of them shared between sets."""

from random import Random

from rules.core.engine.cards import Pool
from rules.games import GAMES
from rules.lookup.catalogue import Catalogue

VCARD = GAMES["vcard"]
SYLLABLES = [
    onset + rest for onset in "bdfghklmnprstvz" for rest in ("a", "e", "i", "o", "u", "an", "el", "or")
]


def vcard_set(code, name, lines=(), allies=()):
    first_ally = 3 * len(lines) + 1
    return VCARD.compile_set(
        {
            "code": code,
            "name": name,
            "notice": "Made up.",
            "elements": ["divine", "chaos"],
            "line": [
                {"number": 3 * at + 1, "name": line, "element": "divine", "strong_against": "chaos"}
                for at, line in enumerate(lines)
            ],
            "ally": [{"number": at, "name": ally, "pl": 1} for at, ally in enumerate(allies, first_ally)],
        }
    )


def with_sets(*sets):
    return Catalogue(VCARD, Pool([*VCARD.pool.sets, *sets]))


def large_catalogue():
    """The built-in cards and 5,000 more, in five sets."""
    rng = Random(0)

    def word():
        return "".join(rng.choices(SYLLABLES, k=rng.randint(2, 4))).title()

    names = list(dict.fromkeys(" ".join(word() for _ in range(rng.randint(1, 3))) for _ in range(12_000)))
    samples = [rng.sample(names, 800) for _ in range(5)]
    return with_sets(
        *(vcard_set(f"G{n}", f"Generated {n}", each[:100], each[100:]) for n, each in enumerate(samples))
    )
