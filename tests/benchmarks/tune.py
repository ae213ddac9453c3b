"""Tunes a game's forecast by what wins, from the same priors as fit.py, and writes it in the same place.

    python -m tests.benchmarks.tune waifur --keep games --pairs 1500

A fit finds what goes with winning, which is not always what brings it about. This is SPSA: two players whose
weights are nudged in opposite directions play a deal from both seats, and the weights move towards the
winner's. They are then scaled, so that the chances agree with the games that fit.py kept.
"""

import argparse
import json
from dataclasses import replace
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np

from rules.ai.greedy import greedy_player
from rules.ai.seat import Seat
from rules.core.engine.state import QUICK, SEATS
from rules.core.forecasts import in_order
from rules.core.match import Match
from rules.games import GAMES
from tests.benchmarks.fit import MOST_TURNS, PRIORS, decks_for, logistic, names_of, series, write

NUDGE = 0.4
"""Of the logarithm of each weight."""
RATE = 0.012
BATCH = 30


def lead(key, weights, number):
    """The direction in which the weights were nudged, times how much better that did than its opposite."""
    game, seed = GAMES[key], f"tune/{number}"
    signs = np.random.default_rng(number).choice((-1, 1), weights.shape)
    forecasts = [
        replace(game.forecast, weights=(weights * np.exp(NUDGE * way * signs)).tolist()) for way in (1, -1)
    ]
    decks, wins = decks_for(game, Random(seed)), 0
    for nudged_up in SEATS:
        match, rng = Match.start(game, decks, seed, habits=(QUICK, QUICK)), Random(seed)
        while match.questions and match.state.turn < MOST_TURNS:
            seat = min(match.questions)
            evaluate = forecasts[seat != nudged_up].evaluate if match.state.turn else None
            match.choose(seat, greedy_player(Seat(match, seat), rng, evaluate))
        if match.result and match.result.winner is not None:
            wins += 1 if match.result.winner == nudged_up else -1
    return signs * wins / 2


def scaled(weights, games):
    data = [each for played in games for each in series(*played, len(weights)) if each[2] is not None]
    log_odds = np.concatenate([(weights[ahead] * features).sum(axis=1) for ahead, features, _ in data])
    outcomes = np.concatenate([[outcome] * len(ahead) for ahead, _, outcome in data])
    return weights * min(
        np.arange(0.3, 3, 0.01), key=lambda by: np.mean((logistic(by * log_odds) - outcomes) ** 2)
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--pairs", type=int, default=1500, help="of games")
    parser.add_argument("--keep", type=Path, required=True, help="the folder that fit.py kept its games in")
    options = parser.parse_args()
    game = GAMES[options.game]
    steps = [np.array(in_order(PRIORS[game.key], names_of(game)))]
    with Pool() as pool:
        for start in range(0, options.pairs, BATCH):
            leads = pool.map(partial(lead, game.key, steps[-1]), range(start, start + BATCH), chunksize=1)
            steps.append(steps[-1] * np.exp(RATE * sum(leads)))
            print(start + BATCH, " ".join(f"{each:.3f}" for each in steps[-1][0]), flush=True)
    games = [
        each for kept in options.keep.glob(f"{game.key}-*.json") for each in json.loads(kept.read_bytes())
    ]
    write(game, scaled(np.mean(steps[2 * len(steps) // 3 :], axis=0), games).tolist())


if __name__ == "__main__":
    main()
