"""Servers replace their sets for as long as the bot runs, so nothing may hold on to the old ones."""

import gc
import weakref
from itertools import islice

import pytest

from rules.decklists.headings import heading
from rules.games import GAMES
from rules.lookup.catalogue import catalogue
from tests.rules.core.random_play import positions


def used_and_dropped(built_in):
    game = built_in.with_sets(built_in.pool.sets)
    for match, seat, _ in islice(positions(game, 0), 0, None, 10):
        match.view(seat)
        match.resample_hidden(seat, "any")
    assert heading(catalogue(game), f"{game.sections[0]} (3)")
    return weakref.ref(game.pool)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_pool_goes_with_the_last_game_that_used_it(game):
    pool = used_and_dropped(game)
    gc.collect()
    assert pool() is None
