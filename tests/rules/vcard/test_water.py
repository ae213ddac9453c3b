from tests.rules.vcard.scenario import FILLER, ability_of, fight, last_turn, scenario, vt


@ability_of("Monarch")
def test_monarch_sends_the_enemy_mascot_into_its_deck():
    game = scenario(hand=["Monarch"], mascot="B", enemy_mascot="Mimi")
    game.play("Monarch")
    assert (game.mascot, game.enemy.mascot) == ("B", None)
    assert (game.enemy.side.deck, game.enemy.discard) == (21, [])


@ability_of("Bao the Whale")
def test_bao_locks_an_enemy_card_without_its_effect():
    game = scenario(own=["Bao the Whale"], enemy=["Sky", "Dya Rikku"])
    game.lock("Bao the Whale", "Enemy Dya Rikku")
    assert game.enemy.vt("Dya Rikku").locked
    assert not game.enemy.vt("Sky").locked
    assert game.enemy.side.coins == 0


@ability_of("Ebiko")
def test_ebiko_sends_last_turns_evolution_into_the_deck():
    game = scenario(hand=["Ebiko"], enemy=[vt("Sky", 9), vt("Vei", 9)], enemy_hand=["Vei PL10"])
    game.end_turn()
    game.enemy.play("Vei PL10")
    game.enemy.end_turn()
    game.play("Ebiko")
    assert game.enemy.spots == ["Sky PL9", "Vei PL9"]
    assert game.enemy.side.deck == 20 - 1 - 2 + 1


def test_ebikos_player_picks_one_of_several_evolutions():
    game = scenario(hand=["Ebiko"], enemy=["Sky", "Vei"], enemy_hand=["Sky PL9", "Vei PL9"])
    game.end_turn()
    game.enemy.play("Sky PL9")
    game.enemy.play("Vei PL9")
    game.enemy.end_turn()
    game.play("Ebiko", "Enemy Sky")
    assert game.enemy.spots == ["Sky", "Vei PL9"]


def test_ebiko_sees_the_opponents_last_turn_when_her_player_takes_two_running():
    game = scenario(
        turn=5, second=True, hand=["Ebiko"], own=[vt("Sky", 9)], enemy=["Sky", "Vei"], enemy_hand=["Vei PL9"]
    )
    game.end_turn()
    game.enemy.play("Vei PL9")
    game.enemy.end_turn()
    game.end_turn()
    game.play("Ebiko")
    assert game.enemy.spots == ["Vei"]


def test_ebiko_sees_only_the_second_when_the_opponent_takes_two_running():
    game = scenario(turn=6, hand=["Ebiko"], enemy=["Sky", "Vei"], enemy_hand=["Vei PL9"])
    game.end_turn()
    game.enemy.play("Vei PL9")
    game.enemy.end_turn()
    game.enemy.end_turn()
    game.play("Ebiko")
    assert game.enemy.spots == ["Vei PL9"]


def test_ebiko_ignores_an_older_evolution():
    game = scenario(hand=["Ebiko"], enemy=["Vei"], enemy_hand=["Vei PL9"])
    game.end_turn()
    game.enemy.play("Vei PL9")
    game.enemy.end_turn()
    game.next_turn()
    game.play("Ebiko")
    assert game.enemy.spots == ["Vei PL9"]


@ability_of("FoxyReine")
def test_foxyreine_may_return_an_own_vt_to_hand():
    game = scenario(hand=["FoxyReine"] * 2, own=["Sky", "Vei"], enemy=["Meat"])
    game.play("FoxyReine", "No thanks")
    assert game.spots == ["Sky", "Vei", "FoxyReine"]
    game.play("FoxyReine", "Yes")
    assert game.choices == ["Sky (Active)", "Vei (Backstage 1)", "FoxyReine (Backstage 2)"]
    game.pick("Vei")
    assert game.hand == ["Vei"]


@ability_of("FroggyLoch", "Orca Pup")
def test_submerges_an_enemy_vt(name):
    game = scenario(hand=[name], own=["Meat"], enemy=["Sky", "Vei"])
    game.play(name)
    assert game.choices == ["Enemy Sky (Active)", "Enemy Vei (Backstage 1)"]
    game.pick("Enemy Vei")
    assert (game.enemy.vt("Sky").submerged, game.enemy.vt("Vei").submerged) == (False, True)


@ability_of("MegalodonVT")
def test_megalodon_backstage_makes_the_loser_discard_a_support():
    game = fight(own=[vt("Sky", 9), "MegalodonVT"], enemy=["Sky"], enemy_hand=["Vei", "Reaper", "Harpoon"])
    assert game.enemy.choices == ["Harpoon", "Reaper"]
    game.enemy.pick("Reaper")
    assert game.enemy.hand == ["Harpoon", "Vei"]


def test_megalodon_strikes_at_the_win_before_the_hand_limit():
    game = fight(own=[vt("Sky", 9), "MegalodonVT"], enemy=["Sky"], enemy_hand=["Reaper", *["Vei"] * 7])
    assert (game.enemy.hand, game.asked) == (["Vei"] * 7, "turn")


def test_megalodon_needs_a_win_from_backstage():
    fought = fight(own=[vt("MegalodonVT", 10)], enemy=["Meat"], enemy_hand=["Reaper"])
    lost = fight(own=["Sky", "MegalodonVT"], enemy=[vt("Sky", 9)], enemy_hand=["Reaper"])
    assert "Reaper" in fought.enemy.hand
    assert "Reaper" in lost.enemy.hand


@ability_of("Nyanners")
def test_nyanners_at_low_tide_draws_one_of_two_and_buries_the_other():
    game = scenario(own=["Nyanners"], deck=["Sky", "Vei", "Meat"], filler=0)
    game.lock("Nyanners")
    assert game.choices == ["Sky PL8", "Vei PL8"]
    game.pick("Vei")
    assert game.hand == ["Vei"]
    game.next_turn()
    assert game.hand == ["Meat", "Vei"]
    assert game.side.deck == 1


@ability_of("Nyanners")
def test_nyanners_at_high_tide_reveals_the_enemys_top_card_and_may_bury_it():
    game = scenario(own=["Nyanners"], turn=4, enemy_deck=["Sky", "Vei"])
    game.lock("Nyanners")
    assert "Ann reveals Sky PL8 from Bob's deck." in game.enemy.log
    assert game.choices == ["Top: Sky PL8", "Bottom: Sky PL8"]
    game.pick("Bottom: Sky")
    game.end_turn()
    assert game.enemy.hand == ["Vei"]


@ability_of("Shylily")
def test_shylily_at_low_tide_discards_one_and_then_draws_two():
    game = scenario(own=["Shylily"], hand=["Sky", "Vei"])
    game.lock("Shylily", "Sky")
    assert (game.hand, game.discard) == ([FILLER, FILLER, "Vei"], ["Sky"])


def test_shylily_draws_with_an_empty_hand():
    game = scenario(own=["Shylily"])
    game.lock("Shylily")
    assert game.hand == [FILLER] * 2


@ability_of("Shylily")
def test_shylily_at_high_tide_lets_each_player_move_an_ally():
    game = scenario(
        turn=4,
        own=[vt("Shylily", allies=["Battle Cry"]), "Sky"],
        enemy=[vt("Vei", allies=["Cyanide-Chan"]), "Meat"],
    )
    game.lock("Shylily", "Yes")
    game.enemy.pick("Yes")
    assert game.allies("Sky") == ["Battle Cry"]
    assert game.enemy.allies("Meat") == ["Cyanide-Chan"]


@ability_of("Monarch Messenger Clone")
def test_messenger_clone_may_swap_when_played_and_after_combat():
    game = last_turn(hand=["Monarch Messenger Clone"], own=["Sky", "Vei", vt("Meat", 9)])
    game.play("Monarch Messenger Clone", "Yes", ("Sky", "Vei"))
    assert game.spots == ["Vei", "Sky", "Meat PL9"]
    game.end_turn()
    game.pick("Sky")
    game.pick("Yes")
    assert game.spots == ["Meat PL9", None, "Sky"]


def test_messenger_clone_needs_an_evolved_vt():
    game = scenario(hand=["Monarch Messenger Clone"], own=["Sky", "Vei"], enemy=[vt("Meat", 9)])
    game.play("Monarch Messenger Clone")
    assert game.asked == "turn"


@ability_of("Pestonini")
def test_pestonini_raises_the_active_at_low_tide_and_draws_at_high():
    low, high = (scenario(mascot="Pestonini", own=["Sky", "Vei"], turn=turn) for turn in (3, 4))
    low.lock("Pestonini")
    high.lock("Pestonini")
    assert (low.changes, low.hand) == ({"Sky": 1}, [])
    assert (high.changes, high.hand) == ({}, [FILLER])


@ability_of("Gwub")
def test_gwub_draws_and_then_lowers_a_backstage_vt():
    game = scenario(hand=["Gwub"], own=["Sky", "Vei"], enemy=["Meat", "Yuzu"])
    game.play("Gwub")
    assert game.hand == [FILLER]
    assert game.choices == ["Vei (Backstage 1)", "Enemy Yuzu (Backstage 1)"]
    game.pick("Enemy Yuzu")
    assert game.enemy.changes == {"Yuzu": -1}


@ability_of("Bro")
def test_bro_raises_an_own_vt_and_moves_it_to_an_empty_spot():
    game = scenario(hand=["Bro"], own=["Sky", "Vei"])
    game.play("Bro", "Vei", "Backstage 3")
    assert (game.spots, game.changes) == (["Sky", None, None, "Vei"], {"Vei": 1})


def test_bro_still_raises_on_a_full_board():
    board = ["Sky", "Vei", "Meat", "Yuzu", "Coqui"]
    game = scenario(hand=["Bro"], own=board)
    game.play("Bro", "Vei")
    assert (game.spots, game.changes) == (board, {"Vei": 1})


@ability_of("Froglodyte")
def test_froglodyte_limits_the_opponent_to_one_support_for_one_turn():
    game = scenario(hand=["Froglodyte"], enemy=["Sky"], enemy_hand=["Double Down"] * 3)
    game.play("Froglodyte")
    game.end_turn()
    game.enemy.play("Double Down")
    assert game.enemy.refusals["Double Down"] == "You may play only 1 Support this turn."
    game.enemy.next_turn()
    game.enemy.play("Double Down")
    game.enemy.play("Double Down")
    assert game.enemy.changes == {"Sky": 3}


@ability_of("Sashimi")
def test_sashimi_at_low_tide_lets_each_player_search_for_a_mascot():
    game = scenario(mascot="Sashimi", deck=["Sky", "Gwub"], enemy_deck=["Mimi"])
    game.lock("Sashimi", "Yes")
    assert game.choices == ["Gwub", "Take nothing"]
    game.pick("Gwub")
    game.enemy.pick("Yes")
    game.enemy.pick("Mimi")
    assert (game.hand, game.enemy.hand) == (["Gwub"], ["Mimi"])


@ability_of("Sashimi")
def test_sashimi_at_high_tide_gives_two_to_any_vt_and_one_to_the_enemy_active():
    game = scenario(mascot="Sashimi", turn=4, own=["Sky", "Vei"], enemy=["Meat", "Yuzu"])
    game.lock("Sashimi", "Vei")
    assert (game.changes, game.enemy.changes) == ({"Vei": 2}, {"Meat": 1})


@ability_of("Goro")
def test_goro_discards_and_then_locks_an_enemy_card():
    game = scenario(hand=["Goro", "Sky", "Vei"], enemy=["Meat"], enemy_mascot="B")
    game.play("Goro", "Sky", "Enemy B")
    assert game.discard == ["Sky"]
    assert game.enemy.side.mascot.locked
    assert game.enemy.side.delayed == ()


def test_goro_works_with_nothing_to_discard():
    game = scenario(hand=["Goro"], enemy=["Meat"])
    game.play("Goro")
    assert game.enemy.vt("Meat").locked
