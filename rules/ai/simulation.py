"""Whole games between computer players, for testing, tuning and timing."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import sqrt
from random import Random

from rules.ai import BUDGET, Player, Seat
from rules.core.engine.cards import Deck
from rules.core.engine.state import QUICK, SEATS, PromptSettings
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match

MOST_DECISIONS = 20_000
"""A game that is still going by now is reported as unfinished."""
EVERY_CHOICE = QUICK._replace(pick_details=True)
Z_95 = 1.96


class BrokenInvariantError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Played:
    match: AnyMatch
    decisions: int
    first_players_seat: int
    """Where the first of the players sat. They change seats every game."""


def check(match: AnyMatch, decks: Sequence[Deck]) -> None:
    faults = [fault for holds, fault in match.game.invariants(match) if not holds]
    faults += [
        f"seat {seat} has lost or gained a card"
        for seat in SEATS
        if sorted(match.game.owned(match.state, seat)) != sorted(decks[seat].cards)
    ]
    if not match.result and not match.questions:
        faults.append("the match waits for nobody")
    if faults:
        raise BrokenInvariantError(f"in the game with seed {match.state.seed}: {'; '.join(faults)}")


def play_games(
    game: AnyGame,
    players: Sequence[Player],
    games: int,
    seed: int,
    *,
    decks: Sequence[Deck] = (),
    checked: bool = False,
    habits: PromptSettings = EVERY_CHOICE,
    budget: int = BUDGET,
) -> Iterator[Played]:
    """Each player keeps their deck, or with none given is dealt a random one each game."""
    for number in range(games):
        name = f"{seed}/{number}"
        rng = Random(name)
        turned = _turned(number)
        seated_decks = (list(decks) or [game.random_deck(game.pool, rng) for _ in SEATS])[turned]
        match = Match.start(game, seated_decks, name, habits=(habits, habits))
        decisions = _play_out(match, players[turned], rng, budget, seated_decks if checked else ())
        yield Played(match, decisions, number % 2)


def play_starters(
    game: AnyGame,
    players: Sequence[Player],
    games: int,
    seed: int,
    *,
    checked: bool = False,
    budget: int = BUDGET,
) -> Iterator[Played]:
    """Each pair of starter decks in turn. A deal is played twice, and the players swap seats and decks."""
    pairs = [list(pair) for pair in combinations(game.starters, 2)]
    for number in range(games):
        deal = number // 2
        name, decks = f"{seed}/{deal}", pairs[deal % len(pairs)][_turned(deal // len(pairs))]
        match = Match.start(game, decks, name, habits=(QUICK, QUICK))
        rng = Random(f"players/{seed}/{number}")
        decisions = _play_out(match, players[_turned(number)], rng, budget, decks if checked else ())
        yield Played(match, decisions, number % 2)


def _turned(number: int) -> slice:
    return slice(None, None, -1 if number % 2 else 1)


def _play_out(
    match: AnyMatch, players: Sequence[Player], rng: Random, budget: int, checked_decks: Sequence[Deck]
) -> int:
    decisions, questions = 0, match.questions
    while questions and decisions < MOST_DECISIONS:
        seat = 0 if 0 in questions else 1
        match.choose(seat, players[seat](Seat(match, seat, budget), rng))
        decisions += 1
        if checked_decks:
            check(match, checked_decks)
    return decisions


def wilson(hits: int, trials: int, z: float = Z_95) -> tuple[float, float]:
    """The confidence interval of a proportion."""
    centre, spread = hits + z * z / 2, z * sqrt(hits * (trials - hits) / trials + z * z / 4)
    return max(0.0, (centre - spread) / (trials + z * z)), min(1.0, (centre + spread) / (trials + z * z))


@dataclass
class Report:
    games: int = 0
    finished: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    decisions: int = 0
    fired: set[str] = field(default_factory=set)
    digest: str = ""
    """Changes if any event of any game does."""

    def add(self, played: Played) -> None:
        result = played.match.result
        self.games += 1
        self.decisions += played.decisions
        self.fired |= played.match.fired
        story = "\n".join([event.secret or event.public for event in played.match.events])
        self.digest = hashlib.sha256((self.digest + story).encode()).hexdigest()
        if result is None:
            return
        self.finished += 1
        if result.winner is None:
            self.draws += 1
        else:
            self.wins[result.winner != played.first_players_seat] += 1
