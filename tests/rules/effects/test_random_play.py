"""Random abilities in whole games."""

from itertools import islice
from random import Random

import pytest

from rules.ai import PLAYERS, Seat
from rules.ai.simulation import check
from rules.core.engine.questions import Kind
from rules.core.engine.state import SEATS
from rules.games import GAMES
from tests.rules.effects.random_games import check_decision, check_restores, check_secrets, dealt, positions

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_no_game_breaks_an_invariant_or_loses_a_card(game):
    finished = fired = 0
    for seed in range(8):
        match, decks = dealt(game, seed)
        for seat, _ in positions(match, Random(seed)):
            check(match, decks)
            check_decision(match, seat)
        check(match, decks)
        finished += match.result is not None
        fired += len(match.fired - game.ability_keys)
    assert finished >= 4
    assert fired >= 20


def test_a_match_can_be_restored_at_every_decision(game):
    for seed in range(2):
        match, _ = dealt(game, seed)
        for seat, picks in positions(match, Random(seed)):
            check_restores(match, seat, picks)


def test_no_view_log_or_pause_depends_on_a_hidden_card(game):
    compared = 0
    for seed in range(2, 6):
        match, _ = dealt(game, seed)
        for at, (seat, picks) in enumerate(positions(match, Random(seed))):
            if at % 6 == 0 or match.question(seat).kind is Kind.CHOICE:
                compared += sum(check_secrets(match, seat, picks, viewer) for viewer in SEATS)
    assert compared >= 100


@pytest.mark.parametrize("level", sorted(PLAYERS.keys() - {"random"}))
def test_the_computer_makes_a_legal_choice(game, level):
    for seed in (6, 7):
        match, decks = dealt(game, seed)
        for seat, _ in islice(positions(match, Random(seed)), 0, 150, 10):
            tried = match.clone()
            tried.choose(seat, PLAYERS[level](Seat(match, seat, 60), Random(seed)))
            check(tried, decks)
