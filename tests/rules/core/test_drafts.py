"""Actions as the panel makes them: a step at a time in private, and then committed whole."""

from random import Random

import pytest

from rules.ai.seat import random_picks
from rules.ai.simulation import check
from rules.core.drafts import preview
from rules.core.engine.state import PromptSettings
from rules.core.match import Match
from rules.games import GAMES

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def drafted_actions(game, seed):
    """Random house rules and habits. Yields the match, the seat and each path on the way to an action."""
    rng = Random(seed)
    decks = [game.random_deck(game.pool, rng) for _ in range(2)]
    switches = [name for name, field in game.house_rules.model_fields.items() if field.annotation is bool]
    house_rules = game.house_rules(**{name: rng.random() < 0.5 for name in switches})
    habits = [
        PromptSettings(always_ask=rng.random() < 0.5, pick_details=rng.random() < 0.5) for _ in range(2)
    ]
    match = Match.start(game, decks, str(seed), house_rules=house_rules, habits=habits)
    while match.questions:
        seat, path = rng.choice(sorted(match.questions)), ()
        previewed = preview(match, seat, path)
        while not previewed.complete:
            path += (tuple(random_picks(previewed.match.question(seat), rng)),)
            previewed = preview(match, seat, path)
            yield match, seat, path, previewed
        match.choose(seat, path[0], previewed.answers[1:])
        check(match, decks)


def test_what_can_be_taken_back_shows_nothing_hidden(game):
    drafts = 0
    for seed in range(25):
        for match, seat, path, previewed in drafted_actions(game, seed):
            if not previewed.complete:
                twin = preview(match.resample_hidden(seat, "twin"), seat, path)
                assert not twin.complete
                assert twin.match.view(seat) == previewed.match.view(seat)
                drafts += 1
    assert drafts > 500


def test_an_action_that_nobody_answers_goes_as_it_was_drafted(game):
    compared = 0
    for seed in range(25):
        for match, seat, path, previewed in drafted_actions(game, seed):
            if previewed.complete and len(path) > 1:
                real = match.clone()
                real.set_habits(1 - seat, match.state.habits[1 - seat]._replace(standing_pass=True))
                real.events.clear()
                real.choose(seat, path[0], previewed.answers[1:])
                if match.state.turn:
                    assert real.events[: len(previewed.match.events)] == previewed.match.events
                    assert not real.state.plans[seat]
                    compared += 1
    assert compared > 300
