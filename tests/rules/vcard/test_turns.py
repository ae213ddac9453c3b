import pytest

from tests.rules.vcard.scenario import FILLER, fight, last_turn, locked, opening, scenario, vt


def test_a_turn_begins_with_one_draw_and_may_be_passed():
    game = scenario(enemy_deck=["Sky"])
    game.end_turn()
    assert (game.enemy.hand, game.enemy.asked, game.asked) == (["Sky"], "turn", None)


def test_a_turn_with_nothing_left_to_do_ends_itself():
    game = scenario(hand=["Sky"], enemy_hand=["Vei"], hurried=True)
    game.play("Sky")
    assert game.enemy.asked == "turn"


def test_any_number_of_pl8s_fill_the_active_spot_and_then_four_backstage():
    names = ["Sky", "Meat", "Yuzu", "Coqui", "FeFe"]
    game = scenario(hand=[*names, "Fream"])
    for name in names:
        game.play(name)
    assert game.spots == names
    assert not game.can("Play Fream")


def test_one_mascot_a_turn_and_the_next_replaces_it():
    game = scenario(hand=["Mimi", "B"])
    game.play("Mimi")
    assert not game.can("Play B")
    game.next_turn()
    game.play("B")
    assert (game.mascot, game.discard) == ("B", ["Mimi"])


def test_two_supports_a_turn_and_locking_an_ally_is_not_one():
    game = scenario(hand=["Battle Cry", "Double Down", "Harpoon"], own=[vt("Sky", 10)])
    game.play("Battle Cry")
    game.play("Double Down")
    assert (game.can("Play Harpoon"), game.can("Lock Battle Cry")) == (False, True)
    game.next_turn()
    assert game.can("Play Harpoon")


def test_ruling_08_six_turns_each_and_then_the_count_restarts():
    game = scenario(own=["Sky"], deck=["Meat"], enemy_filler=6)
    for _ in range(6):
        game.next_turn()
    headings = [line for line in game.log if line.startswith("Round")]
    turns = [f"Round 2, turn {turn}: {name}" for turn in range(1, 7) for name in ("Ann", "Bob")]
    assert headings == [*turns[1:], "Round 2: combat", "Round 3, turn 1: Ann"]


def test_ruling_09_a_vt_evolves_within_its_line_whose_name_may_change():
    game = scenario(own=[vt("Dya Rikku", 9), "Sky"], hand=["Dyante PL10", "Vei PL9"])
    assert not game.can("Evolve Vei PL9")
    game.play("Dyante PL10")
    assert game.spots == ["Dyante PL10", "Sky"]


def test_house_rule_evolve_any_line():
    game = scenario(own=["Dya Rikku"], hand=["Sky PL9"], mascot="Haze", house={"evolve_any_line": True})
    game.play("Sky PL9")
    game.lock("Sky")
    assert (game.spots, game.side.coins, game.vt("Sky").pl) == (["Sky PL9"], 2, 9 + 2)


def test_ruling_10_an_evolved_vt_keeps_all_that_it_had_and_does_not_snap_again():
    marked = vt("Pirate Trickywi", allies=["Cyanide-Chan"], modifier=2, decay=1, locked=True)
    game = scenario(own=[marked, vt("Dya Rikku", 9)], hand=["Pirate Trickywi PL9"])
    game.play("Pirate Trickywi PL9")
    evolved = game.vt("Pirate Trickywi")
    assert (evolved.pl, evolved.decay, evolved.locked, game.enemy.discard) == (9 + 2 + 1, 1, True, [])
    assert game.can("Lock Dya Rikku")


def test_ruling_11_each_vt_evolves_once_a_turn_even_on_arrival_and_draws():
    game = scenario(own=["Meat"], hand=["Sky", "Sky PL9", "Sky PL10", "Meat PL9"])
    game.play("Sky")
    assert not game.can("Evolve Sky PL10")
    game.play("Sky PL9")
    game.play("Meat PL9")
    assert (game.hand.count(FILLER), game.can("Evolve Sky PL10")) == (2, False)
    game.next_turn()
    game.play("Sky PL10")
    assert game.hand == [FILLER] * (2 + 1 + 2)


def test_ruling_11_a_vt_evolves_on_the_first_turn():
    game = opening(["Meat", "Meat PL9"])
    game.enemy.pick("Active: Sky")
    game.enemy.pick("Ready")
    game.play("Meat PL9")
    assert game.spots == ["Meat PL9"]


def test_ruling_12_discard_three_draw_two_is_the_whole_turn():
    game = scenario(hand=["Sky", "Sky", "Vei", "Meat"])
    game.pick("Discard 3, draw 2")
    game.pick("Sky", "Sky", "Meat")
    assert (game.hand, game.enemy.asked) == ([FILLER, FILLER, "Vei"], "turn")


def test_ruling_12_it_needs_three_cards_and_no_earlier_action():
    assert not scenario(hand=["Sky", "Vei"]).can("Discard 3, draw 2")
    game = scenario(hand=[FILLER] * 3, own=["Dya Rikku"])
    game.lock("Dya Rikku")
    assert not game.can("Discard 3, draw 2")


def test_ruling_13_duplicates_are_legal_and_no_vt_leaves_at_will():
    game = scenario(hand=["Sky", "Sky"], own=["Sky", "Meat", "Yuzu", "Vei"])
    game.play("Sky")
    assert (game.spots.count("Sky"), game.choices) == (2, ["End turn"])


def test_ruling_14_a_swap_takes_a_card_and_two_vts():
    assert scenario(own=["Sky", "Vei"]).choices == ["End turn"]
    assert not scenario(own=["Fream"], coins=1).can("Lock Fream")


def test_ruling_15_spots_do_not_close_up_and_a_gap_breaks_adjacency():
    game = scenario(hand=["FoxyReine", "Vei"], own=["Sky", "Fream", "Meat"], burned=(3,))
    game.play("FoxyReine", "Yes", "Meat")
    assert game.spots == ["Sky", "Fream", None, None, "FoxyReine"]
    game.play("Vei", "Backstage 3")
    assert game.log[-1] == "Vei does nothing (Chain is not met)."


def test_ruling_15_an_emptied_active_spot_is_refilled_at_once_even_by_the_vt_that_left():
    game = scenario(hand=["Bro"], own=["Sky", "Vei"])
    game.play("Bro", "Sky", "Backstage 4")
    assert game.choices == ["Vei (Backstage 1)", "Sky (Backstage 4)"]
    game.pick("Sky")
    assert game.spots == ["Sky", "Vei"]


def test_ruling_16_any_number_of_cards_lock_once_each_even_on_arrival():
    game = scenario(hand=["Dya Rikku", "Cimp"], own=["Dya Rikku"])
    game.play("Dya Rikku")
    game.play("Cimp")
    for name in ("Dya Rikku (Active)", "Dya Rikku (Backstage 1)", "Cimp"):
        game.lock(name)
    game.next_turn()
    assert (game.side.coins, game.choices) == (5, ["End turn"])


@pytest.mark.parametrize("name", ["Fream", "Punkalopi", "FeFe", "Shoto"])
def test_ruling_16_a_lock_whose_cost_cannot_be_paid_is_not_offered(name):
    assert not scenario(own=[name, "Sky"], enemy=["Vei"], discard=["Meat"]).can(f"Lock {name}")


@pytest.mark.parametrize(
    "position",
    [
        {"own": ["Coqui"], "enemy": [vt("Sky", submerged=True)]},
        {"own": [vt("Heavenly Father", bolstered=True)]},
        {"own": ["Bao the Whale"], "enemy": [vt("Sky", locked=True)]},
        {"own": ["Nanoless"], "coins": 1},
        {"own": ["Sky"], "mascot": "Meathead"},
    ],
)
def test_a_lock_that_could_do_nothing_is_not_offered(position):
    assert scenario(**position).choices == ["End turn"]


def test_ruling_17_the_hand_limit_waits_for_combat():
    game = scenario(hand=[FILLER] * 9)
    game.next_turn()
    assert len(game.hand) == 10


def test_ruling_18_allies_go_on_own_vts_several_to_one_and_follow_it():
    game = scenario(
        hand=["Cyanide-Chan", "White Knight"], own=[vt("Sky", allies=["Battle Cry"]), "Vei"], enemy=["Meat"]
    )
    game.play("Cyanide-Chan")
    assert game.choices == ["Sky (Active)", "Vei (Backstage 1)"]
    game.pick("Sky")
    game.play("White Knight")
    assert (game.spots, game.allies("Sky")) == (["Vei", "Sky"], ["Battle Cry", "Cyanide-Chan"])


def test_ruling_18_moving_an_ally_is_not_playing_it_and_respects_submerge_and_element():
    own = [vt("Shylily", allies=["Water Shield"]), vt("Ebiko", submerged=True), "Sky", "Monarch"]
    game = scenario(turn=4, own=own)
    game.lock("Shylily", "Yes")
    assert (game.allies("Monarch"), game.can("Lock Sky")) == (["Water Shield"], False)


def test_identical_allies_are_offered_once():
    game = scenario(own=[vt("Punkalopi", 10, ["Battle Cry", "Battle Cry", locked("Battle Cry")], modifier=1)])
    assert game.choices == ["Lock Punkalopi", "Lock Battle Cry (Active)", "End turn"]
    game.lock("Punkalopi")
    assert game.choices == ["Battle Cry (Active)", "Battle Cry (Active, locked)"]


@pytest.mark.parametrize(("mascot", "bonus"), [("Pup", 0), ("B", 1), ("Haze", 2)])
def test_ruling_22_the_mascot_gives_the_active_one_for_element_and_one_for_partner(mascot, bonus):
    game = scenario(mascot=mascot, own=[vt("Sky", 9), "Sky"])
    assert [each.pl for each in game.side.spots[:2]] == [9 + bonus, 8]


def test_ruling_23_a_mascot_outlasts_combat():
    assert fight(mascot="B", own=["Sky"]).mascot == "B"


def test_ruling_23_replacing_a_mascot_ends_its_bonus_but_not_what_it_did():
    game = last_turn(mascot="Pestonini", hand=["B"], own=[vt("Bao the Whale", modifier=1)])
    game.lock("Pestonini")
    assert game.vt("Bao the Whale").pl == 8 + 1 + 2
    game.play("B")
    assert (game.vt("Bao the Whale").pl, game.side.mascot.locked) == (8 + 1, False)


def test_ruling_54_two_vts_are_different_ones_and_fewer_will_do():
    game = scenario(hand=["Double Down"], own=["Sky"], enemy=["Vei"])
    game.play("Double Down")
    assert game.changes == {"Sky": 1}


def test_ruling_54_an_unqualified_vt_is_on_either_side():
    game = scenario(hand=["Petal Pals"], own=["Sky"], enemy=["Vei"])
    game.play("Petal Pals", "Enemy Vei")
    assert game.enemy.food == {"Vei": 2}


def test_ruling_55_a_search_reveals_its_find_and_may_find_nothing():
    game = scenario(hand=["Grass Guardian"] * 2, deck=["Meat", "Coqui"])
    game.play("Grass Guardian", "Meat")
    game.play("Grass Guardian", "Take nothing")
    assert "Ann searches and takes Meat PL8." in game.enemy.log
    assert (game.hand, game.enemy.log[-1]) == (["Meat"], "Ann searches and takes nothing.")


def test_ruling_55_a_search_shuffles():
    game = scenario(hand=["Grass Guardian"], deck=["Sky"], filler=49)
    game.play("Grass Guardian")
    game.next_turn()
    assert game.hand == [FILLER]


def test_ruling_56_a_returned_vt_brings_its_evolutions_and_loses_the_rest():
    game = scenario(hand=["FoxyReine"], own=[vt("Sky", 9, ["Battle Cry"], modifier=3, decay=1)])
    game.play("FoxyReine", "Yes")
    assert (game.hand, game.discard, game.spots) == (["Sky", "Sky PL9"], ["Battle Cry"], ["FoxyReine"])
    game.play("Sky")
    assert (game.vt("Sky").pl, game.vt("Sky").decay) == (8, 0)


def test_ruling_57_foxyreine_returns_another_copy_but_not_herself():
    game = scenario(hand=["FoxyReine"], own=[vt("FoxyReine", 9)])
    game.play("FoxyReine", "Yes")
    assert (game.spots, game.hand) == (["FoxyReine"], ["FoxyReine", "FoxyReine PL9"])
    alone = scenario(hand=["FoxyReine"])
    alone.play("FoxyReine")
    assert (alone.spots, alone.asked) == (["FoxyReine"], "turn")


def test_ruling_57_rainhoe_unlocks_another_copy_but_not_herself():
    game = scenario(own=["Rainhoe", vt("Rainhoe", locked=True)])
    game.lock("Rainhoe")
    assert [each.locked for each in game.side.spots[:2]] == [True, False]
    assert not scenario(own=["Rainhoe"]).can("Lock Rainhoe")


def test_ruling_57_a_turn_ends_after_200_actions():
    game = scenario(hand=["Sky", "Meat", "Yuzu"])
    game.sitting.match.state.tally.actions = 198
    game.play("Sky")
    game.play("Meat")
    assert (game.hand, game.enemy.asked) == (["Yuzu"], "turn")
    assert "A turn ends after 200 actions." in game.log


def test_ruling_59_a_player_orders_their_simultaneous_triggers():
    game = scenario(hand=["Tob PL8", "Farmer Cosmate"])
    game.play("Tob")
    game.play("Farmer Cosmate")
    game.next_turn()
    assert game.choices == ["Tob PL8", "Farmer Cosmate"]
    game.pick("Farmer Cosmate")
    assert (game.changes, game.prompt) == ({"Tob": 1}, "Tob: Search your deck for a VT.")
