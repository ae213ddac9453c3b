"""Measures the expert computer and the review.

    python -m tests.benchmarks.computer strength vcard --games 200 --seed 2027
    python -m tests.benchmarks.computer blunders waifur --games 20 --seed 2027

`strength` plays the games of `duelhall simulate --starters --players expert,hard`, and also checks the
review's graph against their results. `blunders` plants one bad move in each of the expert's games.
"""

import argparse
import gc
import time
from collections import Counter, defaultdict
from random import Random
from statistics import fmean

from rules.ai import PLAYERS, Seat, review
from rules.ai.greedy import rank_answers
from rules.ai.lookahead import LOOP_WORTH, Lookahead
from rules.ai.simulation import Report, play_starters, wilson
from rules.core.drafts import preview
from rules.core.engine.questions import Kind
from rules.core.engine.state import QUICK, SEATS
from rules.core.match import Match
from rules.games import GAMES

BANDS = 5
BLUNDER = {"vcard": 8.0, "waifur": 6.0}
"""How much worse than the best move, by the evaluation of `normal`, which the review does not use."""
OPEN = (0.2, 0.8)
"""A blunder is planted while the expert's chance is within these. Later on, a move can cost nothing."""


class Watched:
    """Times a player, and notes both seats' chances at the last decision of each turn, as the graph does."""

    def __init__(self, level, chances):
        self.player, self.chances = PLAYERS[level], chances
        self.decisions, self.turns = [], Counter()

    def __call__(self, seat, rng):
        match, started = seat._match, time.process_time()  # noqa: SLF001
        picks = self.player(seat, rng)
        self.decisions.append(time.process_time() - started)
        self.turns[match.state.seed, seat.number, seat.turn] += self.decisions[-1]
        if seat.turn:
            self.chances[seat.turn] = match.clone()
        return picks


def strength(game, games, seed):
    latest, bands, report = {}, defaultdict(list), Report()
    expert, hard = Watched("expert", latest), Watched("hard", latest)
    for played in play_starters(game, [expert, hard], games, seed):
        report.add(played)
        winner = played.match.result.winner
        for match in latest.values():
            for seat in SEATS:
                chance = review.chance(match, seat)
                bands[min(BANDS - 1, int(chance * BANDS))].append(
                    (chance, 0.5 if winner is None else winner == seat)
                )
        latest.clear()
        if report.games % 20 == 0 or report.games == games:
            low, high = wilson(report.wins[0], report.games)
            print(f"expert won {report.wins[0]} of {report.games} ({low:.1%} to {high:.1%})", flush=True)
    for name, each in (("expert", expert), ("hard", hard)):
        print(
            f"{name}: {sum(each.decisions) / games:.1f} s a game, slowest decision"
            f" {max(each.decisions):.2f} s,",
            f"slowest turn {max(each.turns.values()):.1f} s",
        )
    for _, pairs in sorted(bands.items()):
        said, won = map(fmean, zip(*pairs, strict=True))
        print(f"said {said:.1%}, won {won:.1%}, of {len(pairs)} positions")
    print(f"Brier score {fmean((said - won) ** 2 for pairs in bands.values() for said, won in pairs):.3f}")


def blunder(match, rng):
    """One of the clearly bad answers to a question that starts an action, if there are any."""
    seat = Seat(match, 0)
    if seat.question.kind is not Kind.TURN or not OPEN[0] < review.chance(match, 0) < OPEN[1]:
        return None
    ahead = Lookahead(seat, rng)
    trials = rank_answers(seat, ahead, ahead.answers(seat.question))
    bad = [
        each.picks for each in trials if LOOP_WORTH < each.worth < trials[0].worth - BLUNDER[match.game.key]
    ]
    # Any other action may only put the best one off.
    idle = [picks for picks in bad if seat.question.options[picks[0]].verb in ("pass", "cycle")]
    worse = [each.picks for each in trials if each.picks in bad and each.worth < ahead.evaluate(match, 0) - 1]
    return rng.choice(idle + worse) if idle or worse else None


def with_a_blunder(game, name):
    """The expert is in seat 0. Returns the snapshots, its decisions, and the position of the blunder."""
    rng = Random(name)
    match = Match.start(game, rng.sample(game.starters, 2), name, habits=(QUICK, QUICK))
    snapshots, decisions, planted, earliest = (
        [],
        [],
        None,
        rng.randint(2, {"vcard": 30, "waifur": 9}[game.key]),
    )
    while match.questions:
        seat, path = min(match.questions), ()
        snapshots.append(match.snapshot())
        if seat == 0 and planted is None and match.state.turn >= earliest and (picks := blunder(match, rng)):
            planted, path = len(snapshots) - 1, (picks,)
        while not (previewed := preview(match, seat, path)).complete:
            player = PLAYERS["normal" if seat else "expert"]
            path = (*path, tuple(player(Seat(previewed.match, seat), rng)))
        if seat == 0:
            decisions.append(review.Decided(len(snapshots) - 1, previewed.answers))
        match.choose(seat, path[0], previewed.answers[1:])
    return snapshots, decisions, planted


def blunders(game, games, seed):
    found, tried, others, seconds = 0, 0, 0, []
    for number in range(5 * games):
        snapshots, decisions, planted = with_a_blunder(game, f"{seed}/{number}")
        if planted is None:
            continue
        started = time.process_time()
        doubts = review.shortlist(
            review.doubts(game, 0, [(each, snapshots[each.position]) for each in decisions])
        )
        mistakes = [review.confirm(game, 0, each, snapshots[each.position]) for each in doubts]
        shown = [each.position for each in review.costliest([each for each in mistakes if each])]
        seconds.append(time.process_time() - started)
        found, tried, others = found + (planted in shown), tried + 1, others + len(set(shown) - {planted})
        print(f"found {found} of {tried}, and named {others} of the expert's own moves", flush=True)
        if tried == games:
            break
    print(f"a review took {fmean(seconds):.1f} s, and at most {max(seconds):.1f} s")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("strength", "blunders"))
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    game = GAMES[options.game]
    print(f"{game.name}, {len(game.starters)} starter decks")
    gc.freeze()
    {"strength": strength, "blunders": blunders}[options.what](game, options.games, options.seed)


if __name__ == "__main__":
    main()
