"""The answers to "why not?"."""

from tests.rules.waifur.plain import cdmg, once, scenario, support
from tests.rules.waifur.scenario import program, waifur


def test_each_card_in_the_hand_that_cannot_be_played_says_why():
    hand = ["Ada LV2", "Bea", "Box", "Crate", "Dodge", "Sabre", "Vault"]
    game = scenario(own=[waifur("Ada", programs=["Bow", "Cloak"], charge=1)], hand=hand)
    assert game.refusals == {
        "Ada LV2": "Waifur are upgraded in your UPDATE-PHASE, once a turn.",
        "Bea LV1": "A spare LEVEL1 waifur is good only for charging.",
        "Crate": "No waifur that it could be installed on has the MB for it.",
        "Dodge": "None of its effects could do anything once it was paid for.",
        "Sabre": "The waifur who downloads it must pay its COST from her own CHARGE.",
        "Vault": "A waifur must be of at least its LEVEL to download it.",
    }


def test_the_obstacle_is_that_of_the_waifur_who_comes_nearest():
    game = scenario(own=[waifur("Ada", charge=5), waifur("Bea", 2)], hand=["Vault"])
    assert "COST" in game.refusals["Vault"]


def test_the_update_phase_explains_itself():
    assert scenario(hand=["Ada LV2", "Ada LV3", "Box"], phase="update").refusals == {
        "Ada LV3": "It goes on a face-up LEVEL2 waifur, and you have none.",
        "Box": "Programs are downloaded in your ACTION-PHASE.",
    }
    assert scenario(hand=["Bea LV2"], phase="update").refusals == {
        "Bea LV2": "A CROSS-UPGRADE needs another card in your HAND, to send to CACHE."
    }


def test_a_window_says_what_may_respond():
    game = scenario(enemy=[waifur("Bea", charge=1)], enemy_hand=["Jab", "Zap"])
    game.end_turn()
    assert game.enemy.refusals == {"Zap": "Only a program with [REVERSAL] can be downloaded in response."}


def test_each_effect_that_cannot_be_used_says_why():
    cards = [
        support("Solo", manual=[once(cdmg(1))]),
        support("Gate", manual=[once(cdmg(1), **{"if": {"cache_at_least": 1}})]),
        support("Toll", manual=[{"cost": {"discharge": 1}, "do": [cdmg(1)]}]),
        support("Kit", manual=[once({"repair": 1, "on": "host"})]),
    ]
    installed = ["Solo", "Gate", "Toll", "Kit", program("Sword", enabled=False)]
    game = scenario(*cards, own=[waifur("Ada", 2, installed)])
    game.use("Solo")
    assert game.refusals == {
        "Using Solo": "It is UNIQUE, and a card of this name has used it this turn.",
        "Using Gate": "Its condition is not met.",
        "Using Toll": "Its cost cannot be paid.",
        "Using Kit": "Its effect has nothing to work on now.",
        "Using Sword": "It is disabled. Every card is enabled when the next turn starts.",
    }
