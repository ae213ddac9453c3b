"""Two matches that differ only in one player's hidden cards look the same from outside, press for press,
until one of those cards is shown."""

from collections import Counter
from itertools import zip_longest
from random import Random

import pytest

from rules.ai.seat import random_picks
from rules.core.drafts import preview
from rules.core.engine.cards import Deck
from rules.core.engine.events import story
from rules.core.engine.questions import PASS, SUGGESTED, Kind
from rules.core.engine.state import QUICK, PromptSettings
from rules.core.match import Match
from rules.games import GAMES
from rules.runner.match_runner import MatchRunner

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

HOLDER, OPPONENT = 0, 1
SEEDS = 40


class Watched:
    """A table, and all that it has shown to the opponent and the channel."""

    def __init__(self, match):
        self.match = match
        self.changes = []
        self.runner = MatchRunner(match, self._commit, {})

    async def _commit(self, change):
        self.changes.append(change)
        self.match = Match.restore(self.match.game, self.match.pool, change.snapshot)

    def told(self):
        events = self.changes[-1].events
        return [line.text for viewer in (OPPONENT, None) for line in story(events, viewer)]

    def outside(self):
        sealed = [change.sealed for change in self.changes[-1:]]
        return self.runner.view(OPPONENT), self.runner.view(None), sealed, len(self.changes)


def swapped(game, deck, rng):
    """A legal deck with the same cards in the same places, but for some that are of the same sort."""
    cards, pool = list(deck.cards), list(game.pool.enforced)
    for old in rng.sample(sorted(set(cards)), 8):
        for new in rng.sample(pool, 30):
            tried = [new.id if card == old else card for card in cards]
            if new.id not in (*cards, *deck.cards) and not game.deck_problems(game.pool, tried):
                cards = tried
                break
    return Deck("", tuple(cards))


def twins(game, seed, habits):
    rng = Random(seed)
    decks = [game.random_deck(game.pool, rng) for _ in range(2)]
    other = swapped(game, decks[HOLDER], rng)
    differing = set(decks[HOLDER].cards) ^ set(other.cards)
    habits = [habits._replace(pick_details=seed % 3 == 0), PromptSettings()]
    matches = [
        Match.start(game, [each, decks[OPPONENT]], str(seed), habits=habits) for each in (decks[0], other)
    ]
    return matches, {game.pool.cards[card].name for card in differing}


def some_action(match, seat, rng):
    """A whole action at random, as its presses and what they do."""
    path = []
    while not (previewed := preview(match, seat, path)).complete:
        path.append(tuple(random_picks(previewed.match.question(seat), rng)))
    return path, previewed


def same_action(match, seat, done):
    """The presses that do the same in another match, if any do. Only one of them may need a Skip."""
    path, left = [], list(done.answers)
    while not (previewed := preview(match, seat, path)).complete:
        question = previewed.match.question(seat)
        if left[1:] and left[0] == (PASS,) and question.kind is Kind.BATCH:
            del left[0]
        if left and question.accepts(left[0]) and (left[1:] or left[0] != (PASS,) or not _skips(question)):
            path.append(question.picks(left.pop(0)))
        elif _skips(question):
            path.append(question.picks((PASS,)))
        else:
            return None
    sizes = {len(each.match.view(seat).visible.hand) for each in (done, previewed)}
    placed_more = match.question(seat).kind is Kind.SETUP and len(sizes) > 1
    return None if left or placed_more else path


def _skips(question):
    return question.kind is Kind.TURN and question.labeller and question.labeller(PASS).label == "Skip"


async def play_alike(game, seed, habits, counts):
    """Returns the first difference that shows with no differing card named, if there is one."""
    matches, differing = twins(game, seed, habits)
    if story(matches[0].events, None) != story(matches[1].events, None):
        return None  # a redrawn hand was shown
    first, second = map(Watched, matches)
    rng = Random(seed)
    while first.match.questions:
        seat = rng.choice(sorted(first.match.questions))
        tries = (some_action(first.match, seat, rng) for _ in range(10))
        # One press of the suggested batch stands for different moves with different hands.
        alike = ((path, done) for path, done in tries if (SUGGESTED,) not in done.answers)
        pairs = ((path, same_action(second.match, seat, done)) for path, done in alike)
        paths = next((pair for pair in pairs if pair[1]), None)
        if paths is None:
            return None  # only a differing card can be picked
        question = first.match.question(seat)
        ahead = first.match.may_pass_ahead(question) and question.answer(paths[0][0]) == (PASS,)
        ahead = ahead and rng.random() < 0.3
        for each, path in zip((first, second), paths, strict=True):
            sequence = each.runner.sequence(seat)
            if ahead:
                await each.runner.pass_for_the_turn(seat, sequence)
            else:
                assert await each.runner.choose(seat, sequence, tuple(path))
        counts[question.kind] += 1
        counts["passes ahead"] += ahead
        for lines in zip_longest(first.told(), second.told(), fillvalue=""):
            if lines[0] != lines[1]:
                return None if any(name in line for name in differing for line in lines) else lines
        if first.outside() != second.outside():
            return first.outside(), second.outside()
    return None


async def test_by_default_nothing_outside_depends_on_a_hidden_card(game):
    counts = Counter()
    for seed in range(SEEDS):
        assert await play_alike(game, seed, PromptSettings(), counts) is None, f"seed {seed}"
    assert min(counts[each] for each in (Kind.SETUP, Kind.TURN, Kind.RESPONSE, "passes ahead")) >= 10


async def test_the_comparison_catches_quick_mode(game):
    assert any([await play_alike(game, seed, QUICK, Counter()) for seed in range(10)])
