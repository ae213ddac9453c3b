"""How many presses a match takes each player. Run it with `python -m tests.benchmarks.presses`.

Each question that the engine asks is one press: a button, or one use of a menu.
"""

from collections import Counter
from itertools import permutations
from statistics import median

from rules.ai import PLAYERS
from rules.core.questions import Kind
from rules.core.state import Habits
from rules.games import GAMES
from rules.simulation import play_games

MODES = {"default settings": Habits(), "always ask": Habits(always_ask=True)}


def presses(game, habits):
    """For each player of each game, between every two starter decks: their presses by kind, and the turns."""
    asked = Counter()

    def player(seat, rng):
        asked[seat.number, seat.question.kind] += 1
        return PLAYERS["normal"](seat, rng)

    for seed, decks in enumerate(permutations(game.starters, 2)):
        for played in play_games(game, [player, player], 2, seed, decks=decks, habits=habits):
            for number in (0, 1):
                kinds = Counter({kind: count for (seat, kind), count in asked.items() if seat == number})
                yield kinds, played.match.state.turn / 2
            asked.clear()


def main():
    for game in GAMES.values():
        for mode, habits in MODES.items():
            samples = list(presses(game, habits))
            total, turns = median(kinds.total() for kinds, _ in samples), median(n for _, n in samples)
            kinds = {kind.value: median(each[kind] for each, _ in samples) for kind in Kind}
            print(
                f"{game.name}, {mode}: {total:g} presses in {turns:g} turns ({len(samples) // 2} games)",
                kinds,
            )


if __name__ == "__main__":
    main()
