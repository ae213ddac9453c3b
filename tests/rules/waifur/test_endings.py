import pytest

from tests.rules.waifur.plain import cdmg, scenario, skill, unopposed
from tests.rules.waifur.scenario import waifur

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


@pytest.mark.parametrize(
    ("whose", "score", "winner"),
    [("enemy", 1, 0), ("enemy", 3, 0), ("enemy", 4, None), ("own", 2, 1), ("own", 3, None)],
)
def test_ruling_53_waifur_that_fall_together_go_in_the_order_best_for_the_effects_player(
    whose, score, winner
):
    team = [waifur("Ada", damage=5), waifur("Bea", 2, damage=10), "Cyd"]
    position = {"enemy": team, "enemy_score": score} if whose == "enemy" else {"own": team, "score": score}
    nova = skill("Nova", cdmg(5, {"waifur": "enemy" if whose == "enemy" else "ally"}), cost=0)
    game = unopposed(nova, hand=["Nova"], **position)
    game.download("Nova", *["Cyd"] * (whose == "own"))
    assert (game.result and game.result.winner) == winner


def test_ruling_16_a_skills_draw_that_would_lose_the_match_can_be_declined():
    greed = skill("Greed", cost=0, manual=[[cdmg(1)], [{"draw": 2}]])
    game = unopposed(greed, hand=["Greed"], filler=1)
    game.download("Greed", "No thanks")
    assert (game.result, game.enemy.damage) == (None, {"Bea": 1})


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
