from tests.rules.vcard.scenario import FILLER, ability_of, fight, last_turn, scenario, vt


@ability_of("Buffpup")
def test_buffpup_backstage_raises_two_own_vts_after_combat():
    game = fight(own=["Yuzu", "Sky", "Buffpup", "Vei"])
    game.pick("Sky")
    game.pick("Buffpup", "Vei")
    assert game.changes == {"Buffpup": 1, "Vei": 1}


@ability_of("Coqui")
def test_coqui_gives_an_enemy_vt_decay():
    game = scenario(own=["Coqui"], enemy=["Sky", "Vei"])
    game.lock("Coqui", "Enemy Vei")
    assert (game.enemy.vt("Sky").decay, game.enemy.vt("Vei").decay) == (0, 1)


def doki_after_combat():
    game = last_turn(own=["Sky", "Doki's True Form"], enemy=[vt("Sky", 10), "Vei"])
    game.lock("Doki's True Form", "Sky")
    assert game.food == {"Sky": 1}
    game.end_turn()
    return game


@ability_of("Doki's True Form")
def test_doki_feeds_and_may_raise_a_vt_when_the_food_goes():
    game = doki_after_combat()
    game.pick("Give +1 PL to any VT")
    game.pick("Doki's True Form")
    assert (game.changes, game.hand) == ({"Doki's True Form": 1}, [])


@ability_of("Doki's True Form")
def test_doki_may_draw_instead():
    game = doki_after_combat()
    game.pick("Draw 1 card")
    assert (game.changes, game.hand) == ({}, [FILLER])


def test_dokis_food_pays_out_when_its_vt_returns_to_hand():
    game = scenario(own=["Doki's True Form", "Sky"], hand=["FoxyReine"])
    game.lock("Doki's True Form")
    game.play("FoxyReine", "Yes", "Sky", "Draw 1 card")
    assert game.hand == ["Sky", FILLER]


@ability_of("Laimu")
def test_laimu_backstage_lowers_every_decayed_vt_and_clears_the_decay():
    game = fight(own=["Yuzu", vt("Sky", decay=1), "Laimu"], enemy=[vt("Yuzu", 9), vt("Vei", decay=2)])
    game.pick("Sky")
    assert (game.changes, game.enemy.changes) == ({"Sky": -1 - 1}, {"Vei": -2 - 1})
    assert (game.vt("Sky").decay, game.enemy.vt("Vei").decay) == (0, 0)


def test_laimu_does_nothing_once_promoted():
    game = fight(own=["Yuzu", "Laimu"], enemy=[vt("Yuzu", 9), vt("Vei", decay=2)])
    assert (game.enemy.changes, game.enemy.vt("Vei").decay) == ({"Vei": -2}, 2)


@ability_of("Meat")
def test_meat_draws_two_once_if_backstage_vts_have_13_pl():
    game = scenario(own=["Meat"], enemy=["Sky", vt("Vei", modifier=5), vt("Yuzu", modifier=5)])
    game.lock("Meat")
    assert game.hand == [FILLER] * 2


def test_meat_counts_neither_an_active_nor_12_pl():
    game = scenario(own=[vt("Meat", modifier=9), vt("Vei", modifier=4)])
    assert not game.can("Lock Meat")


@ability_of("Silvervale")
def test_silvervale_raises_a_vt_now_and_draws_next_turn():
    game = scenario(hand=["Silvervale"], enemy=["Sky"])
    game.play("Silvervale", "Silvervale")
    assert (game.changes, game.hand, game.side.delayed) == ({"Silvervale": 1}, [], ("Grow: Silvervale",))
    game.next_turn()
    assert game.hand == [FILLER] * 2


@ability_of("Tob")
def test_tob_searches_for_any_vt_next_turn_before_the_draw():
    game = scenario(hand=["Tob"], deck=["Reaper", "Gwub", "Sky PL9"])
    game.play("Tob")
    game.next_turn()
    assert game.hand == []
    assert game.choices == [FILLER, "Sky PL9", "Take nothing"]
    game.pick("Sky PL9")
    assert "Sky PL9" in game.hand


@ability_of("Farmer Vienna")
def test_vienna_gains_one_and_mills_next_turn_if_the_enemy_active_has_decay():
    game = scenario(hand=["Farmer Vienna"], enemy=[vt("Sky", decay=1)], enemy_deck=["Meat", "Vei"])
    game.play("Farmer Vienna")
    assert (game.changes, game.enemy.discard) == ({"Farmer Vienna": 1}, [])
    game.next_turn()
    assert game.enemy.discard == ["Vei"]


def test_vienna_does_neither_for_decay_backstage():
    game = scenario(hand=["Farmer Vienna"], enemy=["Sky", vt("Vei", decay=1)])
    game.play("Farmer Vienna")
    assert (game.changes, game.side.delayed) == ({}, ())


@ability_of("Pup")
def test_pup_feeds_up_to_three_own_vts_when_played_and_after_combat():
    game = last_turn(hand=["Pup"], own=["Sky", "Vei", "Meat", "Yuzu"])
    game.play("Pup")
    assert (game.decision.fewest, game.decision.most) == (0, 3)
    game.pick("Sky", "Vei", "Yuzu")
    assert game.food == {"Sky": 1, "Vei": 1, "Yuzu": 1}
    game.end_turn()
    game.pick("Vei")
    game.pick("Meat")
    assert game.food == {"Meat": 1}


@ability_of("Tad & Cannoli")
def test_tad_and_cannoli_draws_a_card_for_each_decayed_enemy():
    game = scenario(
        hand=["Tad & Cannoli"],
        own=[vt("Yuzu", decay=1)],
        enemy=[vt("Sky", decay=1), vt("Vei", decay=2), "Meat"],
    )
    game.play("Tad & Cannoli")
    assert len(game.hand) == 2


@ability_of("Dragoons")
def test_dragoons_moves_an_enemy_ally_to_another_enemy_vt():
    game = scenario(
        hand=["Dragoons"], own=["Yuzu"], enemy=[vt("Sky", allies=["Cyanide-Chan"]), "Vei", "Meat"]
    )
    game.play("Dragoons")
    assert game.choices == ["Enemy Vei (Backstage 1)", "Enemy Meat (Backstage 2)"]
    game.pick("Enemy Meat")
    assert (game.enemy.allies("Sky"), game.enemy.allies("Meat")) == ([], ["Cyanide-Chan"])


@ability_of("Limón")
def test_limon_feeds_every_vt_that_moved_this_turn():
    game = scenario(
        hand=["White Knight", "Limón"],
        own=["Sky", "Vei", "Meat"],
        enemy=["Yuzu", "Coqui"],
        enemy_hand=["Doppelganger"],
    )
    game.play("White Knight")
    game.enemy.play("Doppelganger")
    game.pick("Sky", "Meat")
    game.play("Limón")
    assert (game.food, game.enemy.food) == ({"Sky": 1, "Meat": 1}, {"Yuzu": 1, "Coqui": 1})


def test_limon_ignores_an_earlier_turns_move():
    game = scenario(hand=["White Knight", "Limón"], own=["Sky", "Vei"])
    game.play("White Knight")
    game.next_turn()
    game.play("Limón")
    assert game.food == {}


@ability_of("Meathead")
def test_meathead_raises_each_own_fed_vt_once():
    game = scenario(
        mascot="Meathead", own=[vt("Sky", food=2), "Vei", vt("Yuzu", food=1)], enemy=[vt("Meat", food=1)]
    )
    game.lock("Meathead")
    assert (game.changes, game.enemy.changes) == ({"Sky": 1, "Yuzu": 1}, {})
    assert game.food == {"Sky": 2, "Yuzu": 1}


@ability_of("Petal Pals")
def test_petal_pals_feeds_one_vt_twice():
    game = scenario(hand=["Petal Pals"], own=["Sky"], enemy=["Vei"])
    game.play("Petal Pals", "Sky")
    assert (game.food, game.enemy.food) == ({"Sky": 2}, {})


@ability_of("Batsard Cat")
def test_batsard_cat_gives_an_enemy_vt_decay():
    game = scenario(hand=["Batsard Cat"], own=["Meat"], enemy=["Sky", "Vei"])
    game.play("Batsard Cat")
    assert game.choices == ["Enemy Sky (Active)", "Enemy Vei (Backstage 1)"]
    game.pick("Enemy Vei")
    assert (game.enemy.vt("Sky").decay, game.enemy.vt("Vei").decay) == (0, 1)


@ability_of("Farmer Cosmate")
def test_cosmate_raises_two_vts_next_turn():
    game = scenario(hand=["Farmer Cosmate"], own=["Sky", "Meat"], enemy=["Vei"])
    game.play("Farmer Cosmate")
    assert game.changes == {}
    game.next_turn()
    game.pick("Sky", "Enemy Vei")
    assert (game.changes, game.enemy.changes) == ({"Sky": 1}, {"Vei": 1})
