"""Random games with a new set's cards, to find what reading it cannot."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from rules.ai.seat import random_picks
from rules.core.cards import Card, CardSet, Deck
from rules.core.game import AnyGame
from rules.core.machine import EndlessLoopError
from rules.core.match import AnyMatch, Match
from rules.core.questions import PASS, Kind, Question
from rules.core.wording import counted, listed
from rules.sets.problems import BadSetError
from rules.simulation import EVERY_CHOICE, MOST_DECISIONS, BrokenInvariantError, check

FEWEST_GAMES, MOST_GAMES = 20, 60
"""Once every card has been dealt, games go on to the latter only while some ability has yet to fire."""
MOST_DECISIONS_A_TURN = 2000

_OFFERED = 60
_PRESSES_DONE = 0.8
_MOST_NAMED = 8
_RECENT = 40


class _UnendingError(Exception):
    pass


class Trial:
    """The rules have no clock, so the caller says when time is up."""

    def __init__(self, game: AnyGame, card_set: CardSet[Any]) -> None:
        self._game = game
        self._rng = Random(card_set.digest)
        self._cards: dict[str, Card] = {card.id: card for card in card_set.cards if not card.look_up_only}
        self._games = 0
        self._dealt: set[str] = set()
        self._unfired = {
            key for card in self._cards.values() if not card.by_hand for key in card.ability_keys
        }
        self._homeless: list[Card] = []
        self._decks: Sequence[Deck] = ()
        self._match: AnyMatch | None = None

    def run(self, another_game: Callable[[], bool] = lambda: True) -> list[str]:
        """Returns notes, or raises `BadSetError`. A `TimeoutError` from within a game refuses its cards."""
        waiting = self._in_order()
        while waiting and (not self._games or another_game()):
            waiting = self._try(waiting)
            if not waiting and self._games < (MOST_GAMES if self._unfired else FEWEST_GAMES):
                waiting = self._in_order()
        games = counted(self._games, "random game")
        notes = [f"Played {games} with {len(self._dealt):,} of the set's cards."] if self._games else []
        if self._homeless:
            notes.append(
                f"No legal deck could be built with {_named(card.title for card in self._homeless)}."
            )
        return notes

    def _in_order(self) -> list[Card]:
        cards = [card for card in self._cards.values() if card not in self._homeless]
        self._rng.shuffle(cards)
        return sorted(cards, key=lambda card: (self._unfired.isdisjoint(card.ability_keys), not card.by_hand))

    def _try(self, waiting: list[Card]) -> list[Card]:
        """Play a game with the first of these cards, and return those that it left out."""
        game, first = self._game, waiting[0]
        self._match, self._decks = None, (Deck("", (first.id,)),)
        try:
            decks = [game.deck_around(game.pool, waiting[:_OFFERED], self._rng)]
            if first.id not in decks[0].cards or game.deck_problems(game.pool, decks[0].cards):
                self._homeless.append(first)
                return waiting[1:]
            # Some loops need a card on each side, so a small set meets itself.
            rest = [card for card in waiting if card.id not in decks[0].cards]
            second = game.deck_around(game.pool, rest[:_OFFERED], self._rng) if rest else decks[0]
            self._decks = (decks[0], decks[0] if game.deck_problems(game.pool, second.cards) else second)
            self._play()
        except Exception as error:
            raise BadSetError(self._complaint(error)) from error
        dealt = {card for deck in self._decks for card in deck.cards if card in self._cards}
        self._dealt |= dealt
        return [card for card in waiting if card.id not in dealt]

    def _play(self) -> None:
        self._games += 1
        seed = f"{self._rng.getrandbits(32):x}"
        match = self._match = Match.start(self._game, self._decks, seed, habits=(EVERY_CHOICE, EVERY_CHOICE))
        by_turn: Counter[int] = Counter()
        for _ in range(MOST_DECISIONS):
            if match.result:
                self._unfired -= match.fired
                return
            by_turn[match.state.turn] += 1
            if by_turn[match.state.turn] > MOST_DECISIONS_A_TURN:
                break
            seat = min(match.questions)
            if match.questions[seat].kind in (Kind.CHOICE, Kind.BY_HAND):
                match.view(seat)  # these questions are worded from the cards
            match.choose(seat, self._picks(match.questions[seat]))
            check(match, self._decks)
        raise _UnendingError

    def _picks(self, question: Question) -> Sequence[int]:
        if question.kind is Kind.BY_HAND and self._rng.random() < _PRESSES_DONE:
            return (question.options.index(PASS),)
        return random_picks(question, self._rng)

    def _complaint(self, error: Exception) -> str:
        if isinstance(error, EndlessLoopError):
            return f"A trial game went into an endless loop. Look at {self._suspects(error.titles)}."
        if isinstance(error, _UnendingError):
            what = "never ended, as its players were asked the same things again and again"
        elif isinstance(error, TimeoutError):
            what = "ran past the time limit"
        elif isinstance(error, MemoryError):
            what = "ran past the memory limit"
        elif isinstance(error, BrokenInvariantError):
            what = f"broke the rules ({str(error).partition(': ')[2]})"
        else:
            what = f"stopped with a fault in the engine ({type(error).__name__})"
        return f"A trial game {what}. Look at {self._suspects()}."

    def _suspects(self, titles: Sequence[str] = ()) -> str:
        """The set's cards that were at work when the game stopped, or else all that were in it."""
        dealt = list(
            dict.fromkeys(card for deck in self._decks for card in deck.cards if card in self._cards)
        )
        cards = sorted((self._cards[card] for card in dealt), key=lambda card: not card.ability_keys)
        if self._match:
            frames = [frame for lane in self._match.state.lanes for frame in lane.frames[-_RECENT:]]
            at_work = {each.origin.card for frame in frames for each in (frame, *frame.held)}
            story = "\n".join(event.public for event in self._match.events[-_RECENT:])
            cards = (
                [card for card in cards if card.id in at_work or card.title in titles]
                or [card for card in cards if card.ability_keys and card.name in story]
                or cards
            )
        return _named([*(card.title for card in cards), *titles])


def _named(titles: Iterable[str]) -> str:
    names = list(dict.fromkeys(titles))
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more:,} more"] if more > 1 else names)
