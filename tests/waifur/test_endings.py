import pytest

from tests.waifur.plain import cdmg, scenario, skill, unopposed
from tests.waifur.scenario import waifur

ARMED = [waifur("Ada", programs=["Sword"])]


def ending(game):
    return game.result.winner, game.log[-1]


def test_deleting_a_waifur_wins_once_the_score_is_empty():
    game = scenario(own=ARMED, enemy=[waifur("Bea", damage=7), "Cyd"], enemy_score=0)
    game.attack("Sword", "Bea")
    assert ending(game) == (0, "Bob loses a waifur with no SCORE left, and Ann wins.")
    assert game.board.phase == "over"


def test_ruling_08_a_player_with_no_face_up_waifur_loses_whatever_is_left():
    game = scenario(own=ARMED, enemy=[waifur("Bea", damage=7)])
    game.attack("Sword", "Bea")
    assert ending(game) == (0, "Bob has no active waifur, and Ann wins.")


def test_ruling_43_having_to_draw_from_an_empty_deck_loses_and_emptying_it_does_not():
    game = scenario(filler=1, phase="start")
    assert (game.result, game.side.deck) == (None, 0)
    game.next_turn()
    game.next_turn()
    assert ending(game) == (1, "Ann must draw from an empty deck, and Bob wins.")


def test_ruling_43_an_effects_draw_counts():
    game = unopposed(skill("Flood", {"opponent": {"draw": 2}}, cost=0), hand=["Flood"], enemy_filler=1)
    game.download("Flood")
    assert game.result.winner == 0


def test_ruling_42_escalation_and_taking_score_are_not_draws():
    game = unopposed(
        skill("Rise", "escalation", cdmg(10, "host"), cost=0),
        own=["Ada", "Cyd"],
        hand=["Rise"],
        cooldown={1: 1},
        filler=0,
    )
    game.download("Rise", "Ada")
    assert (len(game.hand), game.result) == (3, None)


def test_a_card_can_win_the_game():
    game = unopposed(skill("Crown", "win", cost=0), hand=["Crown"])
    game.download("Crown")
    assert ending(game) == (0, "Ann wins by the effect of Crown.")


def test_waifur_that_fall_together_are_judged_by_the_score_before():
    game = unopposed(
        skill("Nova", cdmg(5), cost=0),
        enemy=[waifur("Ada", damage=5), waifur("Bea", damage=5), "Cyd"],
        hand=["Nova"],
        enemy_score=2,
    )
    game.download("Nova")
    assert (game.result, game.enemy.side.score) == (None, 0)


@pytest.mark.parametrize(
    ("own", "enemy", "score", "winner"),
    [
        ([waifur("Ada", damage=9)], ["Bea"], 4, 0),
        ([waifur("Ada", damage=2), waifur("Cyd", damage=2)], [waifur("Bea", damage=3)], 5, 1),
        ([waifur("Ada", damage=3)], [waifur("Bea", damage=3)], 5, None),
    ],
)
def test_ruling_45_timeout_goes_by_score_and_then_cdmg(own, enemy, score, winner):
    game = scenario(own=own, enemy=enemy, enemy_score=score, turn=12, house={"timeout": True})
    game.end_turn()
    assert game.result.winner == winner


def test_ruling_45_timeout_waits_for_both_twelfth_turns_and_is_off_by_default():
    game = scenario(turn=11, house={"timeout": True})
    game.next_turn()
    assert (game.result, game.board.turn, game.board.last_turn) == (None, 12, 12)
    game = scenario(turn=12)
    game.next_turn()
    assert (game.result, game.board.turn) == (None, 13)


def test_ruling_46_losing_together_is_a_draw():
    # No effect reaches both teams in one step, so Ada is arranged to be past her HP already.
    game = scenario(own=[waifur("Ada", programs=["Sword"], damage=10)], enemy=[waifur("Bea", damage=7)])
    game.attack("Sword", "Bea")
    assert ending(game) == (None, "Both players lose at once, so the match is a draw.")
