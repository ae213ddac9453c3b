"""What is asked, and what is not."""

import pytest

from tests.rules.waifur.plain import cdmg, once, scenario, skill, support
from tests.rules.waifur.scenario import waifur


@pytest.mark.parametrize(
    ("always_ask", "charge", "hand", "asked"),
    [
        (False, 2, [], True),
        (False, 1, ["Box"], False),
        (False, 1, ["Jab"], True),
        (False, 0, ["Jab"], False),
        (True, 1, ["Box"], True),
        (True, 1, [], False),
        (True, 0, ["Jab"], False),
    ],
)
def test_the_opponent_is_asked_if_they_can_cancel_or_might_reverse(always_ask, charge, hand, asked):
    enemy = [waifur("Bea", 2, charge=charge)]
    game = scenario(own=[waifur("Ada", 2, charge=2)], enemy=enemy, hand=["Vault"], enemy_hand=hand)
    game.enemy.set_habits(always_ask=always_ask)
    game.download("Vault")
    assert (game.enemy.asked == "response") == asked


@pytest.mark.parametrize("habit", ["standing_pass", "pass_this_turn"])
def test_a_player_who_passes_by_habit_is_not_asked(habit):
    game = scenario(own=[waifur("Ada", charge=1)], enemy=[waifur("Bea", charge=1)], hand=["Box"])
    game.enemy.set_habits(**{habit: True})
    game.download("Box")
    assert game.programs("Ada") == ["Box"]


def test_a_phase_with_nothing_to_decide_is_skipped():
    team = ["Ada", "Bea", "Cyd"]
    game = scenario(own=team, enemy=team, phase="start", hurried=True)
    assert game.board.phase == "charge"
    game.pick("Done")
    assert (game.enemy.board.player, game.enemy.board.phase) == (1, "charge")
    assert game.board.phase == "update"


def test_under_always_ask_a_phase_waits_while_the_hand_could_matter():
    game = scenario(own=["Ada", "Bea", "Cyd"], hand=1, hurried=True, phase="charge")
    game.set_habits(always_ask=True)
    game.pick("Done")
    assert game.choices == ["End turn"]


def test_paying_takes_no_press_unless_the_player_picks_details():
    position = {"own": [waifur("Ada", charge=["Bow", "Cloak"])], "hand": ["Box"]}
    game = scenario(**position)
    game.download("Box")
    assert game.programs("Ada") == ["Box"]

    game = scenario(**position)
    game.set_habits(pick_details=True)
    game.download("Box")
    assert game.prompt == "DISCHARGE 1 card from Ada for Box."
    game.pick("Cloak")
    assert (game.piles["CHARGE of Ada"], game.cooldown()) == (["Bow"], ["Cloak"])


def test_a_player_is_not_asked_about_answering_their_own_action():
    game = scenario(own=[waifur("Ada", programs=["Sword"], charge=1)], hand=["Jab"])
    game.attack("Sword", "Bea")
    assert (game.asked, game.enemy.damage) == ("turn", {"Bea": 3})


def test_in_your_own_action_phase_a_new_program_asks_nothing():
    game = scenario(own=[waifur("Ada", charge=1)], hand=["Sword"])
    game.download("Sword")
    assert (game.asked, game.choices) == ("turn", ["Sword → Bea: 3 CDMG", "End turn"])


def test_nobody_picks_a_program_on_a_waifur_who_is_about_to_fall():
    game = scenario(
        own=[waifur("Ada", 1, ["Sword"])], enemy=[waifur("Bea", 1, ["Box", "Bow"], damage=9), "Cyd"]
    )
    game.attack("Sword", "Bea")
    assert game.enemy.team == ["Cyd LV1"]


def test_a_skills_effect_with_a_cost_can_always_be_declined():
    card = skill("Toll", manual=[{"cost": {"discharge": 1}, "do": [cdmg(1)]}])
    game = scenario(card, own=[waifur("Ada", charge=2)], hand=["Toll"])
    game.download("Toll", "No thanks")
    assert (game.waifur("Ada").charge, game.enemy.damage) == (1, {})


def test_an_effect_that_could_do_nothing_is_not_offered():
    mend = {"repair": 1, "on": "host"}
    cards = skill("Mend", mend, cost=0), support("Kit", manual=[once(mend)])
    assert scenario(*cards, own=[waifur("Ada", programs=["Kit"])], hand=["Mend", "Dodge"]).choices == [
        "End turn"
    ]


@pytest.mark.parametrize(
    "manual", [{"cost": {"discharge": 1}, "do": [cdmg(1)]}, [{"cache": 1}], [cdmg({"per": "hand"})]]
)
def test_a_skill_is_judged_as_things_will_stand_once_it_is_paid_for(manual):
    card = skill("Last", manual=[manual])
    assert not scenario(card, own=[waifur("Ada", charge=1)], hand=["Last"]).can("Download Last")
    assert scenario(card, own=[waifur("Ada", charge=2)], hand=["Last", "Spare"]).can("Download Last")
