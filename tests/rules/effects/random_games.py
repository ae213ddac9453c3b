"""Random games with random sets, and what must hold at each of their decisions."""

from functools import cache
from itertools import zip_longest
from random import Random

from rules.ai.seat import Seat, random_picks
from rules.ai.simulation import check
from rules.core.engine.events import story
from rules.core.engine.questions import Kind
from rules.core.engine.state import SEATS, PromptSettings
from rules.core.match import Match
from tests.rules.effects.generator import random_set

MOST_DECISIONS = 400


@cache
def set_of(game, seed, cards=16):
    """Every other one has words of its own."""
    return random_set(game, Random(f"set {seed}"), cards, own_words=seed % 2 == 1)


def dealt(game, seed):
    """A match with as many of a random set's cards as fit, and its decks."""
    rng, card_set = Random(f"decks {seed}"), game.compile_set(set_of(game, seed))
    game = game.with_sets([*game.pool.sets, card_set])
    cards = [card for card in card_set.cards if card.ability_keys]
    decks = [game.deck_around(game.pool, rng.sample(cards, len(cards)), rng) for _ in SEATS]
    habits = PromptSettings(pick_details=seed % 3 == 0)
    return Match.start(game, decks, str(seed), habits=[habits] * 2), decks


def positions(match, rng, most=MOST_DECISIONS):
    """Yields who is asked and what they are about to pick."""
    for _ in range(most):
        if not match.questions:
            return
        seat = rng.choice(sorted(match.questions))
        picks = random_picks(match.question(seat), rng)
        yield seat, picks
        match.choose(seat, picks)


def play_out(match, decks, players, rng, budget):
    for _ in range(10 * MOST_DECISIONS):
        if match.questions:
            seat = min(match.questions)
            match.choose(seat, players[seat](Seat(match, seat, budget), rng))
            check(match, decks)


def check_redealing(match, seat):
    """The computer is asked the same in its copy, which has no trace of the cards that were replaced."""
    world = match.resample_hidden(seat, "one")
    assert world.question(seat).options == match.question(seat).options, "a card that was seen has gone"
    owned = match.game.owned
    assert sorted(owned(world.state, seat)) == sorted(owned(match.state, seat)), "its own cards changed"
    assert len(list(owned(world.state, 1 - seat))) == len(list(owned(match.state, 1 - seat)))
    again = match.resample_hidden(seat, "other").resample_hidden(seat, "one")
    assert again.snapshot() == world.snapshot(), "the copy depends on a hidden card"


def check_restores(match, seat, picks):
    saved = match.snapshot()
    twin, clone = Match.restore(match.game, match.pool, saved), match.clone()
    assert twin.events == [], "a rule spoke before it asked"
    assert twin.snapshot() == saved, "a rule changed the state before it asked"
    assert twin.view(seat) == match.view(seat), "the restored match looks different"
    twin.choose(seat, picks)
    clone.choose(seat, picks)
    assert (twin.snapshot(), twin.events) == (clone.snapshot(), clone.events), "it went on differently"
    assert match.snapshot() == saved, "playing a clone changed the match"


def check_decision(match, seat):
    decision = match.view(seat).decision
    assert decision.prompt, "no prompt"
    assert all(choice.label for choice in decision.choices), "no label"


def _told(match, viewer):
    return [line.text for line in story(match.events, viewer)]


def check_secrets(match, seat, picks, viewer):
    """With all that the viewer cannot see redealt, it looks the same, and so does the next move, up to the
    first line of the log that shows such a card. Returns whether the move could be compared."""
    real, twin = match.clone(), match.resample_hidden(viewer, "twin")
    assert twin.view(viewer) == real.view(viewer), "the view depends on a hidden card"
    assert twin.view(None) == real.view(None), "the public view depends on a hidden card"
    answer = real.question(seat).answer(picks)
    if match.question(seat).kind is Kind.SETUP or not twin.question(seat).accepts(answer):
        return False
    twin.state.seed, twin.state.rolls = real.state.seed, real.state.rolls
    twin.events.clear()
    real.choose(seat, picks)
    twin.choose(seat, twin.question(seat).picks(answer))
    for lines in zip_longest(_told(real, viewer), _told(twin, viewer), fillvalue=""):
        if lines[0] != lines[1]:
            named = [{card.name for card in match.cards.values() if card.name in line} for line in lines]
            assert any(named), f"the log depends on a hidden card: {lines}"
            return False
    assert twin.view(viewer).waiting == real.view(viewer).waiting, "a pause depends on a hidden card"
    return True
