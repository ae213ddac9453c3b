from tests.rules.vcard.scenario import FILLER, ability_of, last_turn, scenario, vt

VT_OF = {"Fire": "FeFe", "Water": "Ebiko", "Grass": "Meat", "Electric": "Sky", "Platinum": "Fream"}
WEAK_TO = {"Fire": "Water", "Water": "Electric", "Grass": "Fire", "Electric": "Platinum", "Platinum": "Grass"}
SECOND_VT_OF = {"Fire": "Yuzu", "Water": "Shylily", "Grass": "Coqui", "Electric": "Shoto", "Platinum": "Vei"}


@ability_of(*(f"{element} Shield" for element in VT_OF))
def test_a_shield_goes_on_its_element_and_denies_advantage(name):
    element = name.split()[0]
    host, rival = VT_OF[element], VT_OF[WEAK_TO[element]]
    game = last_turn(hand=[name], own=[host, rival], enemy=[rival])
    assert game.enemy.vt(rival).pl == 9
    game.play(name)
    assert (game.allies(host), game.vt(host).pl, game.enemy.vt(rival).pl) == ([name], 8, 8)
    game.end_turn()
    assert game.enemy.side.points == 0


@ability_of(*(f"{element} Guardian" for element in VT_OF))
def test_a_guardian_finds_a_pl8_or_a_backstage_evolution_of_its_element(name):
    element = name.split()[0]
    active, backstage, alien = VT_OF[element], SECOND_VT_OF[element], VT_OF[WEAK_TO[element]]
    deck = [active, f"{active} PL9", f"{backstage} PL9", f"{backstage} PL10", alien, f"{alien} PL9"]
    game = scenario(hand=[name], own=[active, backstage, alien], deck=deck)
    game.play(name)
    assert set(game.choices) == {f"{active} PL8", f"{backstage} PL9", "Take nothing"}
    game.pick(f"{backstage} PL9")
    assert (game.hand, game.discard) == ([f"{backstage} PL9"], [name])


@ability_of("Harpoon")
def test_harpoon_takes_three_from_one_shylily():
    game = scenario(hand=["Harpoon"], own=["Shylily"], enemy=["Sky", vt("Shylily", 10)])
    game.play("Harpoon")
    assert game.choices == ["Shylily (Active)", "Enemy Shylily (Backstage 1)"]
    game.pick("Enemy Shylily")
    assert (game.changes, game.enemy.changes) == ({}, {"Shylily": -3})


def test_a_boost_with_nothing_to_work_on_says_so():
    play, _ = scenario(hand=["Harpoon"], enemy=["Sky"]).view.decision.choices
    assert (play.label, play.warning) == ("Play Harpoon", "It would do nothing.")


@ability_of("Exposed")
def test_exposed_puts_the_enemys_top_two_on_top_or_bottom_in_any_order():
    top, bottom = (
        scenario(hand=["Exposed"], enemy_deck=["Sky", "Vei", "Meat"], enemy_filler=0) for _ in range(2)
    )
    top.play("Exposed")
    assert len(top.choices) == 4
    top.pick("Top: Vei PL8 over Sky PL8")
    bottom.play("Exposed", "Bottom: Vei PL8 over Sky PL8")
    for game in (top, bottom):
        game.next_turn()
        game.end_turn()
    assert (top.enemy.hand, bottom.enemy.hand) == (["Sky", "Vei"], ["Meat", "Vei"])
    assert "Bob draws Vei PL8." in top.enemy.log[: top.enemy.log.index("Bob draws Sky PL8.")]


@ability_of("Cyanide-Chan")
def test_cyanide_gives_one_pl_and_mills_beside_happiness():
    game = scenario(own=[vt("Sky", allies=["Happiness-Chan"])], hand=["Cyanide-Chan"], enemy_deck=["Vei"])
    game.play("Cyanide-Chan")
    game.lock("Cyanide-Chan")
    assert (game.vt("Sky").pl, game.enemy.discard) == (10, ["Vei"])


@ability_of("Happiness-Chan")
def test_happiness_gives_one_pl_and_draws_beside_cyanide():
    game = scenario(own=[vt("Sky", allies=["Cyanide-Chan"])], hand=["Happiness-Chan"])
    game.play("Happiness-Chan")
    game.lock("Happiness-Chan")
    assert (game.vt("Sky").pl, game.hand) == (10, [FILLER])


def test_the_chans_need_the_same_host():
    game = scenario(own=[vt("Sky", allies=["Cyanide-Chan"]), vt("Vei", allies=["Happiness-Chan"])])
    assert (game.vt("Sky").pl, game.vt("Vei").pl, game.choices) == (9, 9, ["End turn"])


@ability_of("Snack Cat")
def test_snack_cat_finds_a_mascot_before_the_enemys_resolves():
    game = scenario(hand=["Spike"], enemy_hand=["Snack Cat"], enemy_deck=["Sky", "Pup"])
    game.play("Spike")
    game.enemy.play("Snack Cat")
    assert game.side.coins == 0
    game.enemy.pick("Pup")
    assert (game.enemy.hand, game.enemy.discard) == (["Pup"], ["Snack Cat"])
    assert (game.mascot, game.side.coins) == ("Spike", 2)


@ability_of("Work-Life Balance")
def test_work_life_balance_discards_a_card_to_remove_a_status():
    game = scenario(hand=["Work-Life Balance", "Vei"], own=[vt("Sky", decay=2)])
    game.play("Work-Life Balance")
    assert (game.vt("Sky").decay, game.discard) == (0, ["Work-Life Balance", "Vei"])


@ability_of("White Knight")
def test_white_knight_swaps_two_own_vts():
    game = scenario(hand=["White Knight"], own=["Sky", "Vei", "Meat"])
    game.play("White Knight", ("Vei", "Meat"))
    assert game.spots == ["Sky", "Meat", "Vei"]


@ability_of("Butcher's Blade")
def test_butchers_blade_takes_two_from_a_locked_vt_or_a_locked_allys_host():
    game = scenario(
        own=["Dya Rikku", vt("Sky", 10, ["Battle Cry"], modifier=1)], enemy_hand=["Butcher's Blade"] * 2
    )
    game.lock("Dya Rikku")
    game.enemy.play("Butcher's Blade", "Pass")
    game.lock("Battle Cry")
    game.enemy.play("Butcher's Blade")
    assert game.changes == {"Dya Rikku": -2, "Sky": 1 - 2}


def test_butchers_blade_ignores_a_mascots_lock():
    game = scenario(mascot="B", own=["Sky"], enemy_hand=["Butcher's Blade"])
    game.lock("B")
    assert game.enemy.asked is None


@ability_of("Doppelganger")
def test_doppelganger_copies_a_support_which_still_resolves():
    game = scenario(hand=["Double Down"], own=["Sky"], enemy=["Vei"], enemy_hand=["Doppelganger"])
    game.play("Double Down")
    game.enemy.play("Doppelganger")
    assert (game.changes, game.enemy.changes) == ({"Sky": 1}, {"Vei": 1})
    assert game.enemy.discard == ["Doppelganger"]


@ability_of("Double Down")
def test_double_down_raises_two_own_vts():
    game = scenario(hand=["Double Down"], own=["Sky", "Vei", "Meat"], enemy=["Yuzu"])
    game.play("Double Down")
    assert len(game.choices) == 3
    game.pick("Sky", "Meat")
    assert game.changes == {"Sky": 1, "Meat": 1}


@ability_of("Battle Cry")
def test_battle_cry_draws_if_its_host_has_11_pl():
    game = scenario(own=[vt("Sky", 10, ["Battle Cry"])], hand=["Double Down"])
    assert not game.can("Lock Battle Cry")
    game.play("Double Down")
    game.lock("Battle Cry")
    assert (game.vt("Sky").pl, game.hand) == (11, [FILLER])


@ability_of("Reaper")
def test_reaper_cancels_and_discards_a_boost_or_an_ally():
    game = scenario(hand=["Double Down", "Cyanide-Chan"], own=["Sky"], enemy_hand=["Reaper"] * 2)
    for name in ("Double Down", "Cyanide-Chan"):
        game.play(name)
        game.enemy.play("Reaper")
    assert (game.vt("Sky").pl, game.discard) == (8, ["Cyanide-Chan", "Double Down"])
    assert game.enemy.discard == ["Reaper"] * 2
