"""How the PROJECT:WAIFUR starter decks fare against one another, between "normal" computer players.

    python -m tests.benchmarks.balance [--games 600] [--seed NAME] [--any-leader]

Every pair of starters plays equally often. Each seed is played twice with the seats swapped, so that each
deck goes first in one of the two.
"""

import argparse
import re
from collections import Counter
from itertools import combinations, cycle, islice
from math import ceil, floor, sqrt
from random import Random
from statistics import median
from typing import NamedTuple

from rules.ai import PLAYERS, Seat
from rules.ai.simulation import Z_95, wilson
from rules.core.engine.events import PLAYER, LogKind
from rules.core.match import Match
from rules.waifur.game import WAIFUR

ENDINGS = ("no SCORE", "no active waifur", "empty deck", "card effect", "draw")


class Outcome(NamedTuple):
    decks: tuple[str, ...]
    winner: str | None
    first_player_won: bool
    turns: int
    """Of the player whose turn it was."""
    ending: str
    finisher: str
    """The character of the last card that the winner used, unless the game was drawn or a deck ran out."""


def play(decks, seed, any_leader=False):
    match, rng = Match.start(WAIFUR, decks, seed), Random(seed)
    while match.questions:
        seat = min(match.questions)
        player = "random" if any_leader and not match.state.turn else "normal"
        match.choose(seat, PLAYERS[player](Seat(match, seat), rng))
    return match


def ending(match):
    """A deletion that both empties the field and finds no SCORE counts as the former."""
    result = match.result
    if result.winner is None:
        return "draw"
    if not match.state.active(1 - result.winner):
        return "no active waifur"
    if "no SCORE" in result.reason:
        return "no SCORE"
    return "empty deck" if "empty deck" in result.reason else "card effect"


def finisher(match):
    if ending(match) in ("draw", "empty deck"):
        return ""
    winner = PLAYER[match.result.winner]
    actions = [e.public for e in match.events if e.kind is LogKind.ACTION and e.public.startswith(winner)]
    characters = {card.name: card.character for card in match.cards.values()}
    return characters[re.search("|".join(characters), actions[-1].rpartition("downloads")[2])[0]]


def outcome(match, decks):
    state, winner = match.state, match.result.winner
    first = state.player if state.turn % 2 else 1 - state.player
    return Outcome(
        decks=tuple(deck.name for deck in decks),
        winner=None if winner is None else decks[winner].name,
        first_player_won=winner == first,
        turns=state.sides[state.player].turns,
        ending=ending(match),
        finisher=finisher(match),
    )


def schedule(games, seed):
    seatings = [seated for pair in combinations(WAIFUR.starters, 2) for seated in (pair, pair[::-1])]
    return [(decks, f"{seed}/{number // 2}") for number, decks in enumerate(islice(cycle(seatings), games))]


def median_interval(values):
    """The 95% interval of a median, from the ranks on either side of it."""
    ordered, middle, spread = sorted(values), len(values) / 2, Z_95 * sqrt(len(values)) / 2
    return ordered[max(0, floor(middle - spread) - 1)], ordered[min(len(values) - 1, ceil(middle + spread))]


def share(label, flags):
    low, high = wilson(sum(flags), len(flags))
    return f"  {label:30}{sum(flags) / len(flags):6.1%}  ({low:.1%} to {high:.1%}, of {len(flags)})"


def report(outcomes):
    names = sorted({name for each in outcomes for name in each.decks})
    yield "Wins against the field (target: 40% to 60%)"
    for name in names:
        yield share(name, [each.winner == name for each in outcomes if name in each.decks])
    yield "Wins of the first deck of each pair"
    for pair in combinations(names, 2):
        if games := [each for each in outcomes if set(each.decks) == set(pair)]:
            yield share(" v ".join(pair), [each.winner == pair[0] for each in games])
    yield "Going first (target: 42% to 58%)"
    yield share("first player wins", [each.first_player_won for each in outcomes])
    turns = [each.turns for each in outcomes]
    low, high = median_interval(turns)
    yield "Length, in one player's turns (target: a median of about 10)"
    yield f"  median {median(turns):g} ({low} to {high}), shortest {min(turns)}, longest {max(turns)}"
    yield "Endings (target: under 20% by an empty deck)"
    for way in ENDINGS:
        yield share(way, [each.ending == way for each in outcomes])
    yield "Games ended by each character's cards"
    for character in sorted({each.finisher for each in outcomes} - {""}):
        endings = Counter(each.ending for each in outcomes if each.finisher == character)
        ways = ", ".join(f"{count} {way}" for way, count in endings.most_common())
        yield f"{share(character, [each.finisher == character for each in outcomes])}: {ways}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=600, help="a multiple of 12 treats all decks alike")
    parser.add_argument("--seed", default="published")
    parser.add_argument("--any-leader", action="store_true", help="pick each LEADER at random")
    arguments = parser.parse_args()
    games = schedule(arguments.games, arguments.seed)
    print(
        "\n".join(report([outcome(play(decks, seed, arguments.any_leader), decks) for decks, seed in games]))
    )


if __name__ == "__main__":
    main()
