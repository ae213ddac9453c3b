"""Made-up results."""

from rules.league.results import Played

SCORES = [(2, 0, 0), (2, 1, 0), (1, 2, 0), (0, 2, 0)] * 3 + [(1, 1, 1)]


def results_of(pairing, number, rng):
    byes = [] if pairing.bye is None else [Played(number, pairing.bye, None)]
    return [Played(number, *pair, *rng.choice(SCORES)) for pair in pairing.pairs] + byes
