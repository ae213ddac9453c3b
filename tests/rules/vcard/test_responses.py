import pytest

from rules.core.engine.state import PromptSettings
from tests.rules.vcard.scenario import FILLER, opening, scenario, vt


def duel(hand, enemy_hand, **position):
    return scenario(hand=hand, enemy_hand=enemy_hand, own=["Sky"], enemy=["Meat"], **position)


def test_a_window_names_the_action_and_offers_only_what_answers_it():
    game = duel(["Double Down"], ["Reaper", "Snack Cat", "Butcher's Blade", "Doppelganger"])
    game.play("Double Down")
    assert game.enemy.prompt == "Ann played Double Down. Respond?"
    assert game.enemy.choices == ["Play Doppelganger", "Play Reaper", "Pass"]
    assert [(seat, shown.name) for seat, shown in game.board.resolving] == [(0, "Double Down")]
    game.enemy.pick("Pass")
    assert (game.changes, game.board.resolving) == ({"Sky": 1}, ())


def test_ruling_19_a_cancelled_support_and_a_reinforcement_both_count_on_your_turn():
    game = duel(["Double Down", "Harpoon", "Doppelganger"], ["Reaper"])
    game.play("Double Down")
    game.enemy.play("Reaper")
    game.play("Doppelganger")
    assert not game.can("Play Harpoon")


def test_ruling_19_reinforcements_are_unlimited_on_the_opponents_turn():
    game = scenario(own=["Dya Rikku"], enemy=["Sky"], enemy_hand=["Butcher's Blade"] * 3 + ["Harpoon"] * 2)
    game.lock("Dya Rikku")
    for _ in range(3):
        game.enemy.play("Butcher's Blade")
    game.end_turn()
    game.enemy.play("Harpoon")
    game.enemy.play("Harpoon")
    assert len(game.enemy.discard) == 5


def test_ruling_20_a_reinforcement_answers_a_reinforcement_newest_first():
    game = duel(["Double Down", "Reaper"], ["Reaper"])
    game.play("Double Down")
    game.enemy.play("Reaper")
    game.play("Reaper")
    assert (game.changes, game.discard) == ({"Sky": 1}, ["Double Down", "Reaper"])


def test_ruling_20_the_turn_player_needs_a_spare_support_play():
    game = duel(["Harpoon", "Double Down", "Reaper"], ["Reaper"])
    game.play("Harpoon")
    game.enemy.pick("Pass")
    game.play("Double Down")
    game.enemy.play("Reaper")
    assert (game.asked, game.changes) == ("turn", {})


def test_ruling_20_a_support_can_be_copied_and_then_cancelled_but_not_answered_after_that():
    game = duel(["Double Down"], ["Doppelganger", "Reaper", "Reaper"])
    game.play("Double Down")
    game.enemy.play("Doppelganger")
    game.enemy.play("Reaper")
    assert (game.asked, game.changes, game.enemy.changes) == ("turn", {}, {"Meat": 1})


def test_ruling_20_a_second_butchers_blade_answers_the_same_lock():
    game = scenario(own=["Dya Rikku"], enemy_hand=["Butcher's Blade"] * 3)
    game.lock("Dya Rikku")
    game.enemy.play("Butcher's Blade")
    game.enemy.play("Butcher's Blade")
    game.enemy.pick("Pass")
    assert (game.asked, game.changes) == ("turn", {"Dya Rikku": -4})


def test_ruling_20_a_second_snack_cat_answers_the_same_mascot():
    game = duel(["Chatblin"], ["Snack Cat"] * 2, enemy_deck=["Pup", "Gwub"])
    game.play("Chatblin")
    game.enemy.play("Snack Cat", "Pup")
    game.enemy.play("Snack Cat", "Gwub")
    assert game.enemy.hand == ["Gwub", "Pup"]


def test_ruling_20_butchers_blade_comes_after_the_locks_effect():
    game = scenario(own=["Dya Rikku"], enemy_hand=["Butcher's Blade"])
    game.lock("Dya Rikku")
    assert (game.side.coins, game.enemy.prompt) == (2, "Ann locked Dya Rikku. Respond?")


def test_ruling_21_a_copied_ally_stays_attached_and_leaves_as_a_doppelganger():
    game = duel(["Cyanide-Chan", "Smolcci"], ["Doppelganger"])
    game.play("Cyanide-Chan")
    game.enemy.play("Doppelganger")
    assert (game.vt("Sky").pl, game.enemy.vt("Meat").pl, game.enemy.discard) == (9, 9, [])
    game.play("Smolcci")
    assert game.enemy.discard == ["Doppelganger"]


def test_ruling_21_a_copied_ally_with_no_host_is_discarded():
    game = duel(["Electric Shield"], ["Doppelganger"])
    game.play("Electric Shield")
    game.enemy.play("Doppelganger")
    assert (game.enemy.allies("Meat"), game.enemy.discard) == ([], ["Doppelganger"])


def test_ruling_21_a_copied_reaper_cancels_that_reaper():
    game = duel(["Double Down", "Doppelganger"], ["Reaper"])
    game.play("Double Down")
    game.enemy.play("Reaper")
    game.play("Doppelganger")
    assert game.changes == {"Sky": 1}


def test_ruling_21_a_copied_butchers_blade_does_nothing():
    game = scenario(own=["Dya Rikku"], hand=["Doppelganger"], enemy=["Sky"], enemy_hand=["Butcher's Blade"])
    game.lock("Dya Rikku")
    game.enemy.play("Butcher's Blade")
    game.play("Doppelganger")
    assert (game.changes, game.enemy.changes) == ({"Dya Rikku": -2}, {})


def test_a_copy_of_a_copy_is_the_original():
    game = duel(["Double Down", "Doppelganger"], ["Doppelganger"])
    game.play("Double Down")
    game.enemy.play("Doppelganger")
    game.play("Doppelganger")
    assert (game.changes, game.enemy.changes) == ({"Sky": 2}, {"Meat": 1})


def test_a_copy_pays_the_cost_again():
    game = duel(["Work-Life Balance", "Vei"], ["Doppelganger", "Yuzu"], enemy_burned=(0,))
    game.play("Work-Life Balance")
    game.enemy.play("Doppelganger")
    assert (game.enemy.hand, game.enemy.side.burned) == ([], ())


def test_a_supports_cost_is_paid_before_the_window():
    game = duel(["Work-Life Balance", "Vei"], ["Reaper"], burned=(0,))
    game.play("Work-Life Balance")
    assert game.discard == ["Vei"]
    game.enemy.play("Reaper")
    assert (game.hand, game.side.burned) == ([], (0,))


def test_a_player_with_no_answer_is_not_asked():
    game = duel(["Double Down"], [FILLER])
    game.play("Double Down")
    assert (game.asked, game.enemy.asked) == ("turn", None)


def test_always_ask_pauses_alike_whatever_the_hand_holds():
    bluffing, armed = duel(["Double Down"], [FILLER]), duel(["Double Down"], ["Reaper"])
    for game in (bluffing, armed):
        game.enemy.set_habits(always_ask=True)
        game.play("Double Down")
    assert bluffing.enemy.choices == ["Pass"]
    assert (bluffing.view, bluffing.log) == (armed.view, armed.log)


def test_always_ask_skips_a_window_that_an_empty_hand_rules_out():
    game = duel(["Double Down"], [])
    game.enemy.set_habits(always_ask=True)
    game.play("Double Down")
    assert game.asked == "turn"


def test_always_ask_waits_at_a_turn_with_only_unplayable_cards():
    game = scenario(hand=["Sky", FILLER], hurried=True)
    game.set_habits(always_ask=True)
    game.play("Sky")
    assert game.choices == ["End turn"]


@pytest.mark.parametrize(("habit", "next_turn"), [("standing_pass", None), ("pass_this_turn", "response")])
def test_a_pass_habit_closes_the_open_window_and_later_ones(habit, next_turn):
    game = duel(["Double Down"] * 3, ["Reaper"])
    game.play("Double Down")
    game.enemy.set_habits(**{habit: True})
    game.play("Double Down")
    assert game.changes == {"Sky": 2}
    game.next_turn()
    game.play("Double Down")
    assert game.enemy.asked == next_turn


def test_the_backstage_spot_is_the_leftmost_without_burn():
    game = scenario(hand=["Meat"], own=["Sky", "Vei"], burned=(2,))
    game.play("Meat")
    assert game.spots == ["Sky", "Vei", None, "Meat"]


def test_pick_details_asks_for_the_spot():
    game = scenario(hand=["Meat"], own=["Sky", "Vei"], burned=(3,))
    game.set_habits(pick_details=True)
    game.play("Meat")
    assert game.choices == ["Backstage 2, by Vei", "Backstage 4", "Backstage 3, Burned"]


def test_pick_details_asks_for_the_spot_at_set_up_too():
    game = opening(["Meat", "Yuzu"], habits=PromptSettings(pick_details=True))
    for label in ("Active: Meat", "Backstage: Yuzu", "Backstage 4"):
        game.pick(label)
    assert game.spots == ["Meat", None, None, None, "Yuzu"]


@pytest.mark.parametrize("name", ["CyYu", "Totless"])
def test_a_card_that_minds_its_neighbours_always_asks(name):
    game = scenario(hand=[name], own=[vt("Sky")])
    game.play(name)
    assert game.prompt == f"Place {name} in which spot?"
