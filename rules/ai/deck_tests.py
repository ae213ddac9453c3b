"""Sample hands, and games in which the computer plays a deck to see how it does."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from rules.ai import PLAYERS, Seat
from rules.ai.seat import random_picks
from rules.ai.simulation import wilson
from rules.core import house_rules
from rules.core.engine.cards import Deck
from rules.core.engine.questions import Kind
from rules.core.engine.state import QUICK, PromptSettings
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match

MOST_DECISIONS = 3000
"""About ten times the usual number. A game that is still going by then is left out."""
TESTED = 0
"""The seat of the deck that is tested."""


def sample_hand(game: AnyGame, deck: Deck, seed: str, draws: int) -> tuple[Sequence[str], Sequence[str]]:
    """An opening hand as the engine deals it, and the next cards in the order of drawing."""
    match, rng = Match.start(game, (deck, deck), seed, opener=1 - TESTED), Random(seed)
    while not (dealt := game.odds.hand_and_deck(match.state, TESTED))[0]:
        seat, question = next(iter(match.questions.items()))
        match.choose(seat, random_picks(question, rng))
    hand, rest = dealt
    return hand, rest[::-1][:draws]


class HandWatcher:
    """Counts the turns that each card spent in a seat's hand, and those in which it was dead.

    It was dead if it was still in hand after the turn, and no question offered to play it, from the start
    of that turn to the start of the seat's next. So a response is not dead if it had its chance.
    """

    def __init__(self, seat: int) -> None:
        self.held, self.dead = Counter[str](), Counter[str]()
        self._seat, self._turn = seat, -1
        self._seen, self._offered = set[str](), set[str]()
        self._kept: set[str] | None = None

    def look(self, match: AnyMatch) -> None:
        """Call it before each decision, and once more at the end."""
        odds, turn, question = match.game.odds, match.state.turn, match.questions.get(self._seat)
        hand, _ = odds.hand_and_deck(match.state, self._seat)
        if turn != self._turn and self._kept is None:
            self._kept = self._seen.intersection(hand)
        if match.result or (turn != self._turn and question and question.kind is Kind.TURN):
            # A turn that the end of the game cut short is not counted.
            if self._kept is not None:
                self.held.update(self._seen)
                self.dead.update(self._kept - self._offered)
            self._turn, self._seen, self._offered, self._kept = turn, set(), set(), None
        if turn == self._turn:
            self._seen.update(hand)
        if question:
            self._offered.update(each.card for each in question.options if each.verb in odds.playing_verbs)


class GamePlayed(NamedTuple):
    finished: bool
    winner: int | None
    held: Counter[str]
    dead: Counter[str]


def play_game(
    game: AnyGame, decks: Sequence[Deck], level: str, rules: str, seed: str, first: int
) -> GamePlayed:
    # The tested seat is asked even when it has no choice, so that a turn with nothing to play is seen.
    match = Match.start(
        game,
        decks,
        seed,
        house_rules=house_rules.parse(game.house_rules, rules),
        habits=(PromptSettings(always_ask=True), QUICK),
        opener=first,
    )
    watcher, rng = HandWatcher(TESTED), Random(f"players/{seed}")
    for _ in range(MOST_DECISIONS):
        watcher.look(match)
        if match.result:
            return GamePlayed(True, match.result.winner, watcher.held, watcher.dead)
        seat = min(match.questions)
        match.choose(seat, PLAYERS[level](Seat(match, seat), rng))
    return GamePlayed(False, None, Counter(), Counter())


@dataclass
class Score:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def interval(self) -> tuple[float, float]:
        """Of the share of games won, at 95%."""
        return wilson(self.wins, self.games)

    def add(self, winner: int | None, seat: int) -> None:
        self.wins += winner == seat
        self.losses += winner == 1 - seat
        self.draws += winner is None


@dataclass
class Results:
    total: Score = field(default_factory=Score)
    by_opponent: dict[str, Score] = field(default_factory=dict)
    by_first: tuple[Score, Score] = field(default_factory=lambda: (Score(), Score()))
    """By the seat that went first."""
    unfinished: int = 0
    held: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)

    @property
    def played(self) -> int:
        return self.total.games + self.unfinished

    def add(self, played: GamePlayed, opponent: str, first: int) -> None:
        if not played.finished:
            self.unfinished += 1
            return
        for score in (self.total, self.by_opponent.setdefault(opponent, Score()), self.by_first[first]):
            score.add(played.winner, TESTED)
        self.held += played.held
        self.dead += played.dead
