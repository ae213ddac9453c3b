"""The engine's and the renderer's speed, against their targets. Run it with `make bench`.

Machines differ, so CPU time is counted in R: the time of a fixed loop that is run between the batches.
"""

import time
from statistics import mean, median

from renderer.painters import PAINTERS
from rules.ai import PLAYERS
from rules.ai.simulation import play_games
from rules.games import GAMES
from tests.rules.core.random_play import positions

BATCHES = 9


def reference_loop(n=1_000_000):
    table, acc = {}, 0
    for i in range(n):
        acc = (acc * 31 + i) % 1_000_003
        table[acc & 1023] = i
    return acc


def timed(work):
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def batches(work):
    """For each batch: its seconds, the seconds of R beside it, and its result."""
    for batch in range(BATCHES):
        seconds, result = timed(lambda batch=batch: work(batch))
        yield seconds, timed(reference_loop)[0], result


def decisions_per_r(game):
    def play(batch):
        return sum(played.decisions for played in play_games(game, [PLAYERS["random"]] * 2, 100, batch))

    return median(decisions / seconds * r for seconds, r, decisions in batches(play))


def clone_microseconds(game):
    matches = [match.clone() for seed in range(10) for match, _, _ in positions(game, seed)]
    runs = batches(lambda _: sum(1 for match in matches if match.clone()))
    return median(seconds / count * 1e6 for seconds, _, count in runs)


def board_cost(game):
    """Each batch is the successive boards of a game that has not been drawn before."""
    games = [
        list(dict.fromkeys(match.view(None).visible.board for match, _, _ in positions(game, seed)))
        for seed in range(BATCHES)
    ]
    painter = PAINTERS[game.key]
    runs = list(batches(lambda n: [len(painter.board(board, ("Alice", "Bob")).data) for board in games[n]]))
    return mean(seconds / len(sizes) / r for seconds, r, sizes in runs), max(
        max(sizes) for _, _, sizes in runs
    )


def main():
    print(f"R = {median(timed(reference_loop)[0] for _ in range(5)):.3f} s")
    for game in GAMES.values():
        board_r, board_bytes = board_cost(game)
        print(game.name)
        print(f"  decisions per R   {decisions_per_r(game):8,.0f}   (target: 3,000 or more)")
        print(f"  clone, us         {clone_microseconds(game):8.1f}   (target: 20 or less)")
        print(f"  board, R          {board_r:8.3f}   (target: 0.1 or less)")
        print(f"  largest board, KB {board_bytes / 1000:8.0f}   (target: under 58.5)")


if __name__ == "__main__":
    main()
