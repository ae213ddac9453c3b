"""Fits a game's forecast by self-play, and writes rules/GAME/ai/weights.toml.

    python -m tests.benchmarks.fit vcard --keep games --rounds 3 --games 250

Each round plays games with the weights so far, and fits a logistic model for each contest to all the games
yet played. The targets are TD(λ) returns: a mix of how the contest ended and of the later forecasts.
"""

import argparse
import json
import tomllib
from dataclasses import replace
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from random import Random

import numpy as np

from rules.ai.greedy import greedy_player
from rules.ai.lookahead import is_routine
from rules.ai.seat import Seat, random_picks
from rules.core.engine.questions import PASS, SUGGESTED, Kind
from rules.core.engine.state import QUICK, SEATS
from rules.core.forecasts import WEIGHTS_FILE, in_order
from rules.core.match import Match
from rules.games import GAMES

PRIORS = tomllib.loads(Path(__file__).with_name("fit_priors.toml").read_text(encoding="utf-8"))
LAMBDA = 0.8
EXPLORING = 0.03
"""The share of moves that are random, so that it also sees positions that it would avoid."""
STARTERS = 0.6
"""The share of decks that are starters. The others are random."""
POSITION_WEIGHT = 0.4
"""A game's positions are alike, so each counts as less than one observation."""
OLDER = 0.7
"""How much a round's games count beside the next round's."""
SPREAD = 0.5
"""The standard deviation of the logarithm of a weight's ratio to its prior."""
OTHER_BATCHES = 0.25
MOST_TURNS = 150


def contest_of(state):
    """The number of the contest under way, and how many each seat has won."""
    if hasattr(state, "round"):
        return state.round, [side.points for side in state.sides]
    return 1, [int(bool(state.result) and state.result.winner == seat) for seat in SEATS]


def move(match, number, forecast, rng):
    seat = Seat(match, number)
    if not is_routine(seat.question) and (rng.random() < EXPLORING or not match.state.turn):
        return random_picks(seat.question, rng)
    return greedy_player(seat, rng, forecast.evaluate)


def decks_for(game, rng):
    return [
        rng.choice(game.starters) if rng.random() < STARTERS else game.random_deck(game.pool, rng)
        for _ in SEATS
    ]


def self_play(game, forecast, seed):
    """Each seat's features at the end of each turn, and how each contest ended for seat 0."""
    rng = Random(seed)
    match = Match.start(game, decks_for(game, rng), seed, habits=(QUICK, QUICK))
    match.is_sandbox = True  # so that no turn ends without a question
    positions, outcomes, won = {}, {}, [0, 0]
    while match.questions and match.state.turn < MOST_TURNS:
        number, question = min(match.questions.items())
        picks = move(match, number, forecast, rng)
        contest, won = contest_of(match.state)
        if question.kind is Kind.TURN and question.answer(picks) == (PASS,):
            positions[match.state.turn] = contest, [forecast.features(match, seat) for seat in SEATS]
        plan = ()
        if question.bundled and SUGGESTED in question.options and rng.random() < OTHER_BATCHES:
            first, *plan = rng.choice(list(game.batches(match, number, False)))
            picks = question.picks(first)
        match.choose(number, picks, plan)
        after = contest_of(match.state)[1]
        if after != won:
            outcomes[contest] = after[0] - won[0]
    return list(positions.values()), list(outcomes.items())


def series(positions, outcomes, contests):
    """For each contest and seat: how far ahead it was at each position, the features, and how it ended."""
    for contest in range(1, positions[-1][0] + contests if positions else 0):
        before = [(contest - now, features) for now, features in positions if 0 <= contest - now < contests]
        # One that was passed with no winner was a tie, and one that was never reached has no outcome.
        outcome = dict(outcomes).get(contest, 0.5 if contest < positions[-1][0] else None)
        for seat in SEATS if before else ():
            ahead, features = np.array([a for a, _ in before]), np.array([f[seat] for _, f in before], float)
            yield ahead, features, outcome if outcome is None or not seat else 1 - outcome


def logistic(log_odds):
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def returns(forecasts, outcome):
    """Without an outcome, the last position has no target."""
    targets, later = [], forecasts[-1] if outcome is None else outcome
    for forecast in forecasts[::-1]:
        targets.append(later)
        later = LAMBDA * later + (1 - LAMBDA) * forecast
    return targets[::-1]


def regress(features, targets, shares, prior):
    """Gauss-Newton on the logarithms of the weights' ratios to their priors, so that none changes sign.

    A player acts on the weights. Left free, they would say that spare CHARGE does harm, when it is only a
    sign of a poor hand. A weight whose prior is 0 is free.
    """
    free, ratios = prior == 0, np.zeros(len(prior))

    def weights():
        return np.where(free, ratios / 4, prior * np.exp(ratios))

    for _ in range(10):
        chances = logistic(features @ weights())
        slopes = features * np.where(free, 1 / 4, weights())
        gradient = slopes.T @ (shares * (targets - chances)) - ratios / SPREAD**2
        curvature = (slopes.T * shares * chances * (1 - chances)) @ slopes + np.eye(len(prior)) / SPREAD**2
        ratios = ratios + np.clip(np.linalg.solve(curvature, gradient), -0.3, 0.3)
    return weights()


def fit(rounds, priors, names):
    prior_rows = np.array(in_order(priors, names))
    data = [
        (each, OLDER**age)
        for age, games in enumerate(reversed(rounds))
        for played in games
        for each in series(*played, len(priors))
    ]
    weights = prior_rows.copy()
    ahead, features = (np.concatenate([each[column] for each, _ in data]) for column in (0, 1))
    shares = POSITION_WEIGHT * np.concatenate([[share] * len(each[0]) for each, share in data])
    for _ in range(6):
        targets = np.concatenate(
            [returns(logistic((weights[a] * f).sum(axis=1)).tolist(), outcome) for (a, f, outcome), _ in data]
        )
        for at, prior in enumerate(priors.values()):
            rows, used = ahead == at, [names.index(name) for name in prior]
            weights[at, used] = regress(
                features[rows][:, used], targets[rows], shares[rows], prior_rows[at, used]
            )
    return weights.tolist()


def names_of(game):
    return import_module(f"{game.package}.ai.forecast").Features._fields


def write(game, weights):
    priors, names = PRIORS[game.key], names_of(game)
    lines = ["# Log-odds for each feature. Written by fit.py or tune.py, in tests/benchmarks."]
    for (contest, used), row in zip(priors.items(), weights, strict=True):
        lines += ["", f"[{contest}]", *(f"{name} = {round(row[names.index(name)], 4)}" for name in used)]
    (files(f"{game.package}.ai") / WEIGHTS_FILE).write_text("\n".join(lines) + "\n", "utf-8")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", type=int, default=250, help="in each round")
    parser.add_argument(
        "--keep",
        type=Path,
        required=True,
        help="a folder for the games. A round that it has is not played again",
    )
    options = parser.parse_args()
    game, priors = GAMES[options.game], PRIORS[options.game]
    names = names_of(game)
    options.keep.mkdir(parents=True, exist_ok=True)
    rounds, weights = [], in_order(priors, names)
    for number in range(options.rounds):
        kept = options.keep / f"{game.key}-{number}.json"
        if not kept.exists():
            forecast = replace(game.forecast, weights=weights)
            games = [self_play(game, forecast, f"fit/{number}/{deal}") for deal in range(options.games)]
            kept.write_text(json.dumps(games), "utf-8")
        rounds.append(json.loads(kept.read_text("utf-8")))
        weights = fit(rounds, priors, names)
        write(game, weights)
        print(f"Round {number + 1}: {len(rounds[-1])} games", flush=True)


if __name__ == "__main__":
    main()
