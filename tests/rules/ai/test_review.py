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
