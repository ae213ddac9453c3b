"""Seeded random games, a position at a time."""

from itertools import islice
from random import Random

from rules.ai.lookahead import is_obvious
from rules.ai.seat import random_picks
from rules.core.engine.state import PromptSettings
from rules.core.match import Match


def dealt(game, seed, always_ask=False):
    rng = Random(seed)
    decks = [game.random_deck(game.pool, rng) for _ in range(2)]
    habits = PromptSettings(always_ask=always_ask, pick_details=seed % 2 == 0)
    return Match.start(game, decks, str(seed), habits=[habits] * 2), decks


def positions(game, seed, always_ask=False):
    """Yields the match, who is asked and what they are about to pick."""
    match, _ = dealt(game, seed, always_ask)
    rng = Random(seed)
    while match.questions:
        seat = rng.choice(sorted(match.questions))
        picks = random_picks(match.question(seat), rng)
        yield match, seat, picks
        match.choose(seat, picks)


def decisions(game, seed, every):
    asked = ((match, seat, picks) for match, seat, picks in positions(game, seed))
    return islice((each for each in asked if not is_obvious(each[0].question(each[1]))), 0, None, every)
