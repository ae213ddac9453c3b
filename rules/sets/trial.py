"""Random games with a new set's cards, to find what reading it cannot."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from rules.ai.seat import random_picks
from rules.ai.simulation import EVERY_CHOICE, MOST_DECISIONS, BrokenInvariantError, check
from rules.core.engine.cards import Card, CardSet, Deck
from rules.core.engine.machine import EndlessLoopError
from rules.core.engine.questions import PASS, Kind, Question
from rules.core.formats import Format
from rules.core.game import AnyGame
from rules.core.match import AnyMatch, Match
from rules.core.text.wording import counted, listed_briefly
from rules.sets.problems import BadSetError

FEWEST_GAMES, MOST_GAMES = 20, 60
"""Once every card has been dealt, games go past the first number only while an ability has yet to fire."""
MOST_DECISIONS_A_TURN = 2000

_OFFERED = 60
_PRESSES_DONE = 0.8
_PLAYS_UNTRIED = 0.8
_RECENT = 40
_WORDED_BY_CARDS = (Kind.CHOICE, Kind.BY_HAND)
_VIEWS_A_TURN = 100


class _UnendingError(Exception):
    pass


class Trial:
    """The rules have no clock, so the caller says when time is up."""

    def __init__(self, game: AnyGame, card_set: CardSet[Any], changed: Iterable[str] = ()) -> None:
        """After an edit, the games are about the `changed` cards."""
        self._game = game
        self._rng = Random(card_set.digest)
        self._cards: dict[str, Card] = {card.id: card for card in card_set.cards if not card.look_up_only}
        self._games = 0
        self._dealt: Counter[str] = Counter()
        self._wanted = self._cards.keys() & set(changed) or set(self._cards)
        wanted = (self._cards[card] for card in self._wanted)
        self._unfired = {key for card in wanted if not card.by_hand for key in card.ability_keys}
        self._undeckable: list[Card] = []
        self._decks: Sequence[Deck] = ()
        self._match: AnyMatch | None = None

    def run(self, another_game: Callable[[], bool] = lambda: True) -> list[str]:
        """Returns notes, or raises `BadSetError`. A `TimeoutError` from within a game refuses its cards."""
        while self._cards and (not self._games or (self._has_more_to_try() and another_game())):
            try:
                if self._deal():
                    self._play()
            except Exception as error:
                raise BadSetError(self._error_message(error)) from error
        games = counted(self._games, "random game")
        notes = [f"Played {games} with {len(self._dealt):,} of the set's cards."] if self._games else []
        if self._undeckable:
            notes.append(
                f"No legal deck could be built with {_named(card.title for card in self._undeckable)}."
            )
        return notes

    def _has_more_to_try(self) -> bool:
        enough = MOST_GAMES if self._unfired else FEWEST_GAMES
        return self._games < enough or not self._wanted & self._cards.keys() <= self._dealt.keys()

    def _deal(self) -> bool:
        """One deck goes after the abilities that have not fired, and the other the cards not yet dealt."""
        self._match = None
        cards = self._rng.sample(list(self._cards.values()), len(self._cards))
        cards.sort(key=lambda card: (self._dealt[card.id], card.by_hand or not card.ability_keys))
        cards.sort(key=lambda card: card.id not in self._wanted)
        unfired = [card for card in cards if not self._unfired.isdisjoint(card.ability_keys)]
        if not (first := self._deck_around(unfired or cards)):
            return False
        # Some loops need a card on each side, so a deck meets itself once all have been dealt.
        rest = [card for card in cards if not self._dealt[card.id] and card.id not in first.cards]
        if not (second := self._deck_around(rest) if rest else first):
            return False
        self._decks = (first, second)
        self._dealt.update(card for card in dict.fromkeys(first.cards + second.cards) if card in self._cards)
        return True

    def _deck_around(self, cards: Sequence[Card]) -> Deck | None:
        game, first = self._game, cards[0]
        self._decks = (Deck("", (first.id,)),)
        deck = game.deck_around(game.pool, cards[:_OFFERED], self._rng)
        if first.id in deck.cards and not game.deck_problems(game.pool, deck.cards):
            return deck
        self._undeckable.append(self._cards.pop(first.id))
        return None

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
            if match.questions[seat].kind in _WORDED_BY_CARDS and by_turn[match.state.turn] < _VIEWS_A_TURN:
                match.view(seat)
            match.choose(seat, self._picks(match.questions[seat]))
            check(match, self._decks)
        raise _UnendingError

    def _picks(self, question: Question) -> Sequence[int]:
        if question.kind is Kind.BY_HAND and self._rng.random() < _PRESSES_DONE:
            return (question.options.index(PASS),)
        # Random play seldom gets round to one card, so those that have yet to work go first.
        untried = [at for at, each in enumerate(question.options) if self._is_untried(each.card)]
        if question.kind is Kind.TURN and untried and self._rng.random() < _PLAYS_UNTRIED:
            return (self._rng.choice(untried),)
        return random_picks(question, self._rng)

    def _is_untried(self, card: str) -> bool:
        return card in self._cards and not self._unfired.isdisjoint(self._cards[card].ability_keys)

    def _error_message(self, error: Exception) -> str:
        if isinstance(error, EndlessLoopError):
            was_read = any(card.printed and card.title in error.titles for card in self._cards.values())
            advice = " Reword one, or keep it by hand." * was_read
            return f"A trial game went into an endless loop. Look at {self._suspects(error.titles)}.{advice}"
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
            frames = [frame for stack in self._match.state.lanes for frame in stack.frames[-_RECENT:]]
            at_work = {each.origin.card for frame in frames for each in (frame, *frame.held)}
            story = "\n".join(event.public for event in self._match.events[-_RECENT:])
            cards = (
                [card for card in cards if card.id in at_work or card.title in titles]
                or [card for card in cards if card.ability_keys and card.name in story]
                or cards
            )
        return _named([*(card.title for card in cards), *titles])


def deck_to_try(
    game: AnyGame, card_set: CardSet[Any], first: str, allowed: Format, rng: Random
) -> Deck | None:
    """A deck that the computer will play against, with the card `first` and as many others as fit."""
    cards = [
        card
        for card in card_set.cards
        if not (card.by_hand or card.look_up_only or card.id in allowed.limits)
    ]
    rng.shuffle(cards)
    cards.sort(key=lambda card: (card.id != first, not card.ability_keys))
    wanted: list[Card] = []
    found = None
    # One at a time, since a card can bring others that are by hand or banned.
    for card in cards[:_OFFERED]:
        deck = game.deck_around(game.pool, [*wanted, card], rng)
        if (
            card.id in deck.cards
            and game.allows(deck.cards, allowed)
            and not game.pool.any_by_hand(deck.cards)
        ):
            wanted.append(card)
            found = Deck(card_set.name, deck.cards)
    return found


def _named(titles: Iterable[str]) -> str:
    return listed_briefly(list(dict.fromkeys(titles)))
