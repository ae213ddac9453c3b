from itertools import islice

import pytest

from rules.ai import review
from rules.games import GAMES
from tests.rules.ai.test_computer import with_other_secrets
from tests.rules.core.random_play import decisions


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_review_is_the_same_whatever_the_seat_could_not_know(game, monkeypatch):
    monkeypatch.setattr(review, "SEARCH_STEPS", 60)
    doubted = 0
    for match, seat, picks in islice(decisions(game, 2, every=7), 8):
        decided = review.Decided(0, (match.questions[seat].answer(picks),))
        real, twin = (
            (review.chance(each, seat), review.doubts(game, seat, [(decided, each.snapshot())]))
            for each in (match, match.resample_hidden(seat, "twin"))
        )
        assert real == twin
        assert review.chance(with_other_secrets(match, seat), seat) == real[0]
        doubted += len(real[1])
    assert doubted


def test_the_chances_have_one_figure_for_each_turn_though_some_turns_have_no_position():
    game = GAMES["vcard"]
    matches = [
        (match.state.turn, match.snapshot()) for match, _, _ in islice(decisions(game, 2, every=1), 40)
    ]
    positions = {number: snapshot for number, (turn, snapshot) in enumerate(matches) if turn != 3}
    chances, _ = review.outline(game, 0, positions, {})
    assert len(chances) == matches[-1][0] + 1
    assert chances[3] == chances[2] != chances[4]
