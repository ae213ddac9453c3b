"""Random abilities in whole games."""

from random import Random

import pytest

from rules.ai import PLAYERS
from rules.ai.simulation import check
from rules.core.engine.questions import Kind
from rules.core.engine.state import SEATS
from rules.games import GAMES
from tests.rules.effects.random_games import (
    check_decision,
    check_redealing,
    check_restores,
    check_secrets,
    dealt,
    play_out,
    positions,
)

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def test_no_game_breaks_an_invariant_or_loses_a_card(game):
    finished = fired = 0
    for seed in range(12):
        match, decks = dealt(game, seed)
        for seat, _ in positions(match, Random(seed)):
            check(match, decks)
            check_decision(match, seat)
        check(match, decks)
        finished += match.result is not None
        fired += len(match.fired - game.ability_keys)
    assert finished >= 4
    assert fired >= 10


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


def test_redealing_keeps_what_the_seat_knows_and_nothing_else(game):
    redealt = 0
    for seed in range(4, 8):
        match, _ = dealt(game, seed)
        for seat, _ in positions(match, Random(seed)):
            if match.state.memories or match.question(seat).kind is Kind.CHOICE:
                check_redealing(match, seat)
                redealt += 1
    assert redealt >= 100


@pytest.mark.parametrize(("level", "seed"), [("easy", 5), ("normal", 6), ("normal", 7), ("hard", 3)])
def test_the_computer_plays_a_game_to_its_end(game, level, seed):
    match, decks = dealt(game, seed)
    play_out(match, decks, [PLAYERS[level], PLAYERS["random"]], Random(seed), budget=30)
    assert match.result
    assert match.fired - game.ability_keys
