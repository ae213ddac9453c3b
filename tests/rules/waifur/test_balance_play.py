"""The habits of the computer player, and of the suggested CHARGE, that the balance figures rest on."""

from functools import partial
from random import Random

import pytest

from rules.ai import PLAYERS, Seat
from rules.core.engine.questions import Kind
from rules.waifur.ai.budgeting import suggestion
from rules.waifur.game import WAIFUR
from tests.rules.core.random_play import positions
from tests.rules.waifur import scenario as harness
from tests.rules.waifur.scenario import waifur

scenario = partial(harness.scenario, hurried=True)


def computer_picks(game):
    (pick,) = PLAYERS["normal"](Seat(game.sitting.match, game.seat), Random(1))
    return game.choices[pick]


def suggested(game):
    match = game.sitting.match
    return {match.cards[w.card].name: [match.cards[c].title for c in cs] for w, cs in suggestion(match, 0)}


def test_it_attacks_the_waifur_who_is_already_hurt():
    game = scenario(own=[waifur("Vesper", 1, ["Pocket Edge"])], enemy=["Vesper", waifur("Halcyon", damage=4)])
    assert computer_picks(game).startswith("Pocket Edge → Halcyon")


def test_it_attacks_with_a_weapon_whose_bonus_stops_while_it_is_disabled():
    game = scenario(
        own=[waifur("Bastia", 2, ["Siege Plate", "Buckler", "Buckler"])], enemy=["Vesper", "Halcyon"]
    )
    assert computer_picks(game).startswith("Siege Plate →")


def test_it_goes_for_a_quill_whose_cache_is_filling():
    enemy = [waifur("Vesper", 2), waifur("Quill", 2, cache=9)]
    game = scenario(own=[waifur("Vesper", 1, ["Pocket Edge"])], enemy=enemy)
    assert computer_picks(game).startswith("Pocket Edge → Quill")


@pytest.mark.parametrize(("deck", "choice"), [(20, "Draw"), (5, "No more draws")])
def test_it_stops_drawing_when_its_deck_runs_low(deck, choice):
    game = scenario(own=[waifur("Vesper", charge=1)], phase="start", filler=deck)
    assert computer_picks(game).startswith(choice)


def test_it_does_not_cross_upgrade_a_healthy_waifur():
    game = scenario(own=["Vesper", "Halcyon", "Bastia"], hand=["Vesper LV3", "Miasma LV2"], phase="update")
    assert computer_picks(game) == "Skip"


@pytest.mark.parametrize(
    ("program", "choice"), [("Twin Fangs", "CANCEL Twin Fangs"), ("Cold Storage", "Pass")]
)
def test_it_spends_its_last_charge_to_cancel_a_weapon_but_not_a_trifle(program, choice):
    game = scenario(own=[waifur("Vesper", charge=2)], enemy=[waifur("Halcyon", charge=2)], hand=[program])
    game.download(program)
    assert computer_picks(game.enemy).startswith(choice)


@pytest.mark.parametrize(("level", "wins"), [("normal", False), ("hard", True)])
def test_hard_gives_up_its_extra_draws_for_a_weapon_that_wins(level, wins):
    own, hand = ["Vesper", "Halcyon", "Bastia"], ["Pocket Edge", "Quill", "Quill"]
    match = scenario(own=own, enemy=[waifur("Vesper", damage=9)], hand=hand, phase="charge").sitting.match
    turn = match.state.turn
    while 0 in match.questions and match.state.turn == turn:
        match.choose(0, PLAYERS[level](Seat(match, 0), Random(1)))
    assert (match.result is not None and match.result.winner == 0) is wins


def test_the_suggestion_pays_for_a_weapon_and_a_draw_with_spare_waifur():
    game = scenario(own=["Vesper"], hand=["Pocket Edge", "Quill", "Quill"], phase="charge")
    assert suggested(game) == {"Vesper": ["Quill LV1", "Quill LV1"]}


def test_the_suggestion_keeps_the_next_upgrade():
    game = scenario(own=["Vesper", "Halcyon", "Bastia"], hand=["Vesper LV2", "Lunge"], phase="charge")
    assert suggested(game) == {"Vesper": ["Lunge"]}


def test_the_suggestion_ignores_hidden_cards():
    charged = 0
    for seed in range(6):
        for match, seat, _ in positions(WAIFUR, seed):
            question = match.question(seat)
            if question.kind is Kind.BATCH and not match.state.lanes[0].frames[-1].at:
                shares = suggestion(match, seat)
                charged += bool(shares)
                assert suggestion(match.resample_hidden(seat, "elsewhere"), seat) == shares
    assert charged > 20
