"""What a choice is said to do is what it does, and tells nothing of a hidden card."""

import re

import pytest

from rules.core.engine.questions import Kind
from rules.core.previews import with_previews
from rules.games import GAMES
from tests.rules.core.random_play import positions

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_a_preview_is_the_same_whatever_the_hidden_cards_are(game):
    shown = 0
    for match, seat, _ in positions(game, 1):
        if match.question(seat).kind is not Kind.SETUP:
            twin = match.resample_hidden(seat, "twin")
            view = with_previews(match, match.view(seat))
            assert with_previews(twin, twin.view(seat)) == view
            shown += any(choice.result for choice in view.decision.choices)
    assert shown > 5


@each_game
def test_a_target_ends_at_the_figure_that_its_choice_gave(game):
    compared = 0
    for seed in range(4):
        for match, seat, picks in positions(game, seed):
            choice = with_previews(match, match.view(seat)).decision.choices[picks[0]] if picks else None
            if len(picks) == 1 and choice.is_target and (said := re.match(r"\d+ → (\d+)", choice.result)):
                after, target = match.clone(), match.question(seat).options[picks[0]].ref
                after.choose(seat, picks)
                is_over = after.state.turn == match.state.turn and seat in after.questions
                if is_over and after.question(seat).kind is Kind.TURN:
                    assert game.figures(after)[target].value == int(said[1])
                    compared += 1
    assert compared
