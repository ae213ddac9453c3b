from tests.rules.waifur.cards.tables import TRIO, end_turn, struck
from tests.rules.waifur.scenario import ability_of, face_down, program, scenario, waifur

TRACK = {1: ["Lunge"], 2: ["Buckler"], 3: ["Purge"]}


@ability_of("Rondo LV1")
def test_rondo_charges_herself_at_turn_end():
    game = scenario(own=["Rondo"])
    end_turn(game)
    assert (game.waifur("Rondo").charge, game.side.deck) == (1, 19)


@ability_of("Rondo LV2")
def test_rondo_lv2_pays_one_charge_for_an_escalation():
    game = scenario(own=[waifur("Rondo", 2, charge=1)], cooldown=TRACK)
    game.use("Rondo")
    assert (game.hand, game.cooldown(2), game.waifur("Rondo").charge) == (["Lunge"], ["Buckler"], 0)


@ability_of("Rondo LV3", effect="auto0")
def test_rondo_lv3_moves_the_track_twice_a_turn():
    game = scenario(own=[waifur("Rondo", 3)], phase="start", cooldown=TRACK, deck=["Redact"])
    assert (game.hand, game.cooldown(1)) == (["Buckler", "Lunge", "Redact"], ["Purge"])


@ability_of("Rondo LV3", effect="manual0")
def test_rondo_lv3_installs_beyond_cancel_for_two_charge():
    enemy = [waifur("Vesper", 2, charge=9)]
    game = scenario(own=[waifur("Rondo", 3, charge=2)], enemy=enemy, hand=["Arc Sabre", "Duskfall"])
    game.use("Rondo")
    assert game.choices == ["Arc Sabre", "Take nothing"]
    game.pick("Arc Sabre")
    assert (game.programs("Rondo"), game.waifur("Rondo").charge) == (["Arc Sabre"], 0)


@ability_of("Crescendo")
def test_crescendo_gains_one_crit_for_two_cards_in_hand_up_to_four():
    assert [struck("Rondo", "Crescendo", hand=hand) for hand in (1, 5, 10)] == [(1, 1), (3, 1), (5, 1)]


@ability_of("Boomerang", effect="manual0")
def test_boomerang_attacks():
    assert struck("Rondo", "Boomerang") == (2, 0)


@ability_of("Boomerang", effect="global0")
def test_boomerang_hits_everyone_as_it_returns_face_up():
    game = scenario(enemy=TRIO, phase="start", cooldown={1: ["Boomerang", face_down("Boomerang")]})
    assert game.enemy.damage == dict.fromkeys(TRIO, 1)


@ability_of("Metronome")
def test_metronome_moves_the_track_twice_a_turn():
    game = scenario(own=[waifur("Vesper", 2, ["Metronome"])], phase="start", cooldown=TRACK, deck=["Redact"])
    assert (game.hand, game.cooldown(1)) == (["Buckler", "Lunge", "Redact"], ["Purge"])


@ability_of("Jump Start")
def test_jump_start_summons():
    game = scenario(own=[waifur("Rondo", charge=1), face_down("Quill")], hand=["Jump Start"])
    game.download("Jump Start", "Summon Quill")
    assert game.team == ["Rondo LV1", "Quill LV1"]


def test_jump_start_upgrades():
    game = scenario(own=[waifur("Rondo", charge=1), "Quill", "Vesper"], hand=["Jump Start", "Quill LV2"])
    game.download("Jump Start", "Upgrade Quill to LV2")
    assert game.team == ["Rondo LV1", "Quill LV2", "Vesper LV1"]


def test_jump_start_cross_upgrades():
    hand = ["Jump Start", "Quill LV2", "Lunge"]
    game = scenario(own=[waifur("Rondo", charge=1), "Bastia", "Vesper"], hand=hand)
    game.download("Jump Start", "Cross-upgrade Vesper to Quill LV2")
    assert (game.team[2], game.piles["CACHE of Quill"]) == ("Quill LV2", ["Lunge"])


@ability_of("Overture")
def test_overture_is_an_escalation():
    game = scenario(own=["Rondo"], hand=["Overture"], cooldown=TRACK)
    game.download("Overture")
    assert (game.hand, game.cooldown(2)) == (["Lunge"], ["Buckler"])


@ability_of("Understudy", effect="auto0")
def test_understudy_repairs_the_other_programs_by_two():
    game = scenario(
        own=["Rondo", waifur("Bastia", 1, [program("Siege Plate", damage=3)])], hand=["Understudy"]
    )
    game.download("Understudy")
    assert game.program("Siege Plate").damage == 1


@ability_of("Understudy", effect="global0")
def test_understudy_in_hand_repairs_the_survivors_by_two():
    enemy = [waifur("Halcyon", damage=9), waifur("Rondo", damage=5)]
    game = scenario(own=[waifur("Vesper", 1, ["Pocket Edge"])], enemy=enemy, enemy_hand=["Understudy"] * 2)
    game.attack("Pocket Edge", "Halcyon")
    assert game.enemy.damage == {"Rondo": 3}


@ability_of("Echo", effect="manual0")
def test_echo_deals_two_through_shield():
    game = scenario(own=[waifur("Rondo", charge=1)], enemy=[waifur("Bastia", 3)], hand=["Echo"])
    game.download("Echo")
    assert game.enemy.damage == {"Bastia": 2}


@ability_of("Echo", effect="global0")
def test_echo_rings_from_cooldown_with_four_cards_in_hand():
    games = [scenario(enemy=TRIO, phase="start", hand=hand, cooldown={3: ["Echo"] * 2}) for hand in (3, 4)]
    assert [game.enemy.damage for game in games] == [{}, dict.fromkeys(TRIO, 1)]


@ability_of("Finale")
def test_finale_deals_one_for_each_card_left_in_hand_up_to_twelve():
    def dealt(others):
        hand = ["Finale", *["Vesper"] * others]
        game = scenario(own=[waifur("Rondo", 2, charge=1)], enemy=[waifur("Bastia", 3)], hand=hand)
        game.download("Finale")
        return game.enemy.damage["Bastia"]

    assert (dealt(7), dealt(15)) == (7, 12)
