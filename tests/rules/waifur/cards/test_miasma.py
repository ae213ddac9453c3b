from tests.rules.waifur.cards.tables import TRIO, end_turn
from tests.rules.waifur.scenario import ability_of, card, scenario, waifur


@ability_of("Miasma LV1", effect="auto0")
def test_miasma_charges_herself_at_turn_end():
    game = scenario(own=["Miasma"])
    end_turn(game)
    assert (game.waifur("Miasma").charge, game.side.deck) == (1, 19)


@ability_of("Miasma LV1", effect="global0")
def test_miasma_deals_one_to_each_enemy_as_she_falls():
    own = [waifur("Vesper", 1, ["Pocket Edge"]), *TRIO[1:]]
    game = scenario(own=own, enemy=[waifur("Miasma", damage=9), "Quill"])
    game.attack("Pocket Edge", "Miasma")
    assert game.damage == dict.fromkeys(TRIO, 1)


@ability_of("Miasma LV2", "Miasma LV3", effect="manual0")
def test_miasma_deals_one_for_each_virus_once_a_turn(name):
    enemy = [waifur("Vesper", 1, ["Leech Worm", "Siphon"]), waifur("Rondo", 1, ["Buckler"])]
    game = scenario(own=[waifur("Miasma", int(name[-1]))], enemy=enemy)
    game.use("Miasma", "Enemy Rondo")
    assert game.enemy.damage == {"Rondo": 2}
    assert not game.can("Use Miasma")


@ability_of("Miasma LV3", effect="auto0")
def test_miasma_lv3_hurts_whoever_downloads():
    game = scenario(
        own=[waifur("Vesper", charge=1), "Rondo"], enemy=[waifur("Miasma", 3)], hand=["Twin Fangs"]
    )
    game.download("Twin Fangs")
    assert game.damage == {"Vesper": 1}


@ability_of("Leech Worm")
def test_leech_worm_deals_one_a_turn_through_shield():
    game = scenario(own=["Miasma"], enemy=[waifur("Rondo", 1, ["Buckler"])], hand=["Leech Worm"])
    game.download("Leech Worm")
    end_turn(game)
    assert (game.enemy.programs("Rondo"), game.enemy.damage) == (["Buckler", "Leech Worm"], {"Rondo": 1})


@ability_of("Bloatware")
def test_bloatware_squeezes_a_program_out():
    enemy = [waifur("Rondo", 1, ["Pocket Edge", "Pin Pistol"])]
    game = scenario(own=[waifur("Miasma", 2)], enemy=enemy, hand=["Bloatware"])
    game.download("Bloatware")
    game.enemy.pick("Pin Pistol")
    assert game.enemy.programs("Rondo") == ["Pocket Edge", "Bloatware"]
    assert game.enemy.waifur("Rondo").mb == 2


@ability_of("Logic Bomb")
def test_logic_bomb_goes_off_at_its_players_next_turn():
    game = scenario(own=["Miasma"], enemy=[waifur("Rondo", 1, ["Logic Bomb"])])
    end_turn(game)
    assert game.enemy.damage == {}
    game.next_turn()
    assert (game.enemy.damage, game.enemy.programs("Rondo")) == ({"Rondo": 6}, [])


@ability_of("Siphon")
def test_siphon_drains_one_charge_and_deals_two():
    game = scenario(own=["Miasma"], enemy=[waifur("Rondo", 1, ["Siphon"], charge=3)])
    end_turn(game)
    assert (game.enemy.damage, game.enemy.waifur("Rondo").charge) == ({"Rondo": 2}, 2)


def stung(viruses):
    enemy = ["Vesper", waifur("Rondo", 1, ["Leech Worm"] * viruses)]
    game = scenario(own=[waifur("Miasma", 1, ["Stinger"])], enemy=enemy)
    game.attack("Stinger", "Vesper")
    return game.enemy.damage["Vesper"]


@ability_of("Stinger", effect="manual0")
def test_stinger_alone_deals_one():
    assert stung(0) == 1


@ability_of("Stinger", effect="auto0")
def test_stinger_gains_one_crit_a_virus_up_to_three():
    assert (stung(2), stung(4)) == (3, 4)


@ability_of("Stinger", effect="global0")
def test_stinger_stings_everyone_when_cancelled():
    game = scenario(
        own=[waifur("Miasma", charge=1)], enemy=[waifur("Vesper", charge=2), *TRIO[1:]], hand=["Stinger"]
    )
    game.download("Stinger")
    game.enemy.cancel("Stinger")
    assert game.enemy.damage == dict.fromkeys(TRIO, 1)


@ability_of("Blackout")
def test_blackout_blanks_a_program_until_its_players_next_turn():
    own = [waifur("Miasma", 1, ["Boomerang"])]
    game = scenario(own=own, enemy=[waifur("Rondo", 1, ["Buckler"])], hand=["Blackout"])
    game.download("Blackout")
    game.attack("Boomerang", "Rondo")
    end_turn(game)
    assert (game.enemy.damage, game.enemy.programs("Rondo")) == ({"Rondo": 2}, [None])
    game.next_turn()
    assert game.enemy.programs("Rondo") == ["Buckler"]


@ability_of("Spam Flood")
def test_spam_flood_deals_nine_and_makes_the_opponent_draw_two():
    game = scenario(own=[waifur("Miasma", 2, charge=3)], enemy=["Rondo"], hand=["Spam Flood"])
    game.download("Spam Flood")
    assert (game.enemy.damage, len(game.enemy.hand)) == ({"Rondo": 9}, 2)


def test_spam_flood_wins_against_a_deck_of_one():
    game = scenario(own=[waifur("Miasma", 2, charge=3)], hand=["Spam Flood"], enemy_filler=1)
    game.download("Spam Flood")
    assert game.log[-1] == "Bob must draw from an empty deck, and Ann wins."


@ability_of("Pandemic")
def test_pandemic_deals_three_to_each_and_drains_two():
    enemy = [waifur("Vesper", charge=3), waifur("Halcyon", charge=1), "Rondo"]
    game = scenario(own=[waifur("Miasma", 3, charge=1)], enemy=enemy, hand=["Pandemic"])
    game.download("Pandemic")
    assert game.enemy.damage == dict.fromkeys(TRIO, 3)
    assert [game.enemy.waifur(name).charge for name in TRIO] == [1, 0, 0]


def test_pandemic_wins_by_deleting_two_waifur_at_one_score():
    dying = [waifur(name, damage=card(name).hp - 1) for name in ("Vesper", "Quill")]
    own = [waifur("Miasma", 3, charge=1)]
    game = scenario(own=own, hand=["Pandemic"], enemy=[*dying, "Bastia"], enemy_score=1)
    game.download("Pandemic")
    assert game.log[-1] == "Bob loses a waifur with no SCORE left, and Ann wins."
