from itertools import permutations

import pytest

from rules.core.engine.events import story
from rules.runner.replays import highlights
from tests.rules.vcard.scenario import FILLER, fight, last_turn, locked, scenario, vt

BEATS = ["FeFe", "Meat", "Fream", "Sky", "Ebiko"]
"""Fire, Grass, Platinum, Electric, Water: each is strong against the next."""


def score(game):
    return game.side.points, game.enemy.side.points


def play_out_the_round(game):
    player = game if game.asked else game.enemy
    for _ in range(12):
        player.end_turn()
        player = player.enemy


def test_the_higher_active_scores_and_goes_first_and_both_fighters_are_discarded():
    game = fight(own=[vt("Sky", 9, ["Battle Cry"]), "Vei"], enemy=["Sky", vt("Meat", 10)])
    assert (score(game), game.board.player) == ((1, 0), 0)
    assert (game.discard, game.enemy.discard) == (["Sky PL9", "Sky", "Battle Cry"], ["Sky"])
    assert (game.spots, game.enemy.spots) == (["Vei"], ["Meat PL10"])


@pytest.mark.parametrize(("own", "enemy"), list(permutations(range(5), 2)))
def test_each_element_is_strong_against_the_next(own, enemy):
    game = fight(own=[BEATS[own]], enemy=[BEATS[enemy]])
    assert score(game) == (enemy == (own + 1) % 5, own == (enemy + 1) % 5)


def test_ruling_24_the_total_adds_every_part_and_weakness_costs_nothing():
    fighter = vt("Sky", 10, ["Cyanide-Chan"], modifier=3, food=2)
    game = fight(own=[fighter], mascot="Haze", burned=(0,), enemy=["Ebiko"])
    parts = "base 10, effects +3, Allies +1, Food +2, Burn −2, Mascot +2, advantage +1"
    assert f"Ann's Sky 17 ({parts}) against Bob's Ebiko 8." in game.log


def test_ruling_25_a_threshold_counts_the_mascot_and_not_advantage():
    own = [vt("Sky", 10, ["Battle Cry"])]
    assert scenario(own=own, mascot="B").can("Lock Battle Cry")
    assert not scenario(own=own, enemy=["Ebiko"]).can("Lock Battle Cry")


def test_ruling_26_a_change_outlasts_combat_and_pl_has_no_floor():
    game = fight(own=["Sky", vt("Vei", modifier=-10)])
    assert game.vt("Vei").pl == -2


def test_ruling_27_a_tie_adds_the_best_of_as_many_backstage_vts_as_the_smaller_side_has():
    game = fight(
        own=["Sky", "Meat", vt("Vei", 10, ["Cyanide-Chan"]), "Yuzu"],
        enemy=["Sky", vt("FeFe", 10, modifier=2)],
        enemy_burned=(1,),
        enemy_mascot="Tricky",
    )
    (combat,) = highlights(story(game.sitting.events, None))
    assert combat.cause.endswith("Level, so each adds 1 Backstage VT: 19 against 18.")
    assert (score(game), game.discard) == ((1, 0), ["Sky"])


def test_ruling_27_an_empty_backstage_leaves_nothing_to_add():
    assert score(fight(own=["Sky", vt("Vei", 10)], enemy=["Sky"])) == (0, 0)


def test_ruling_28_a_full_tie_keeps_the_actives_without_their_buffs_and_debuffs():
    fighter = vt("Sky", 9, ["Cyanide-Chan"], modifier=-2, food=1, submerged=True, locked=True)
    game = fight(own=[fighter], enemy=[vt("Sky", modifier=1, decay=2, bolstered=True)], coins=2)
    sky, enemy = game.vt("Sky"), game.enemy.vt("Sky")
    assert (score(game), sky.pl, sky.submerged, sky.locked, game.side.coins) == ((0, 0), 10, False, False, 0)
    assert (enemy.pl, enemy.decay, enemy.bolstered) == (8, 0, False)


def test_ruling_28_a_full_tie_spares_burn_and_the_backstage():
    game = fight(own=[vt("Sky", 10), vt("Vei", decay=1, bolstered=True)], burned=(0,), enemy=["Sky"])
    vei = game.vt("Vei")
    assert (score(game), game.side.burned, vei.decay, vei.bolstered) == ((0, 0), (0,), 1, True)


def test_ruling_29_after_a_full_tie_the_same_player_goes_first():
    assert fight(own=["Sky"], enemy=["Sky"]).board.player == 1


def test_house_rule_tie_alternates_first():
    assert fight(own=["Sky"], enemy=["Sky"], house={"tie_alternates_first": True}).board.player == 0


def test_ruling_30_no_vt_loses_the_combat_only():
    game = fight(enemy=[vt("Sky", modifier=-20)])
    assert (score(game), game.result) == ((0, 1), None)


def test_ruling_30_no_vt_on_either_side_is_a_full_tie():
    assert fight().log[1:3] == ["Ann and Bob have no VT to fight with.", "A full tie: no point."]


@pytest.mark.parametrize(("points", "winner"), [(0, None), (1, 0)])
def test_ruling_31_ten_full_ties_in_a_row_end_the_match(points, winner):
    game = last_turn(points=points)
    game.sitting.match.state.ties = 9
    game.end_turn()
    assert game.result.winner == winner
    assert game.log[-1].startswith("After 10 full ties in a row")


def test_ruling_31_a_win_restarts_the_count():
    game = last_turn(own=["Sky"], house={"max_ties": 2})
    game.sitting.match.state.ties = 1
    game.end_turn()
    play_out_the_round(game)
    assert (game.result, game.board.round) == (None, 4)


def test_house_rule_max_ties():
    game = fight(house={"max_ties": 2})
    assert game.result is None
    play_out_the_round(game)
    assert game.result == (None, "After 2 full ties in a row, the match is a draw.")


def test_ruling_32_the_third_point_ends_the_match_at_once():
    game = fight(own=["Sky", "Vei", "Meat"], points=2, enemy_points=2, mascot="Rancid")
    assert (game.result.winner, game.asked, game.enemy.discard) == (0, None, [])
    assert game.log[-1] == "Ann wins the combat and the match, 3–2."


def test_ruling_33_the_first_player_promotes_first_and_promotion_is_a_move():
    game = fight(own=[vt("Sky", 9), "Meat", "CottontailVA"], enemy=["Sky", "Vei", "Yuzu"])
    assert game.asked is None
    game.enemy.pick("Yuzu")
    assert game.log[-1] == "Bob promotes Yuzu."
    game.pick("CottontailVA")
    assert game.changes == {"CottontailVA": 1}


def test_every_card_unlocks_after_combat():
    game = fight(own=["Sky", vt("Vei", allies=[locked("Battle Cry")], locked=True)], mascot=locked("B"))
    assert [each.locked for each in (game.vt("Vei"), *game.vt("Vei").allies, game.side.mascot)] == [False] * 3


def test_hands_are_discarded_down_to_seven_after_combat():
    game = fight(hand=["Sky", "Vei", *[FILLER] * 7], enemy_hand=[FILLER] * 7)
    assert (game.decision.fewest, game.decision.most) == (2, 2)
    game.pick("Sky", "Vei")
    assert (game.hand, game.enemy.discard) == ([FILLER] * 7, [])


@pytest.mark.parametrize(("enemy", "points"), [("Sky", (1, 0)), (vt("Sky", 9), (0, 0))])
def test_ruling_34_food_on_a_fighter_pays_before_the_hand_limit_after_a_win_or_a_tie(enemy, points):
    game = last_turn(own=["Sky", "Doki's True Form"], enemy=[enemy], hand=[FILLER] * 7)
    game.lock("Doki's True Form", "Sky")
    game.end_turn()
    game.pick("Draw 1 card")
    start = game.log.index("Food of Ann's Doki's True Form:")
    assert score(game) == points
    assert f"Ann discards {FILLER}." in game.log[start:]


def test_ruling_34_other_food_goes_after_the_hand_limit_then_coins_then_decay():
    game = last_turn(own=["Doki's True Form", vt("Sky", decay=1)], coins=2, hand=[FILLER] * 8)
    game.lock("Doki's True Form")
    game.end_turn()
    game.pick("Draw 1 card")
    start = game.log.index("Ann promotes Sky.")
    assert game.log[start + 1 : start + 6] == [
        f"Ann discards {FILLER}.",
        "Food of Ann's Doki's True Form:",
        f"Ann draws {FILLER}.",
        "Ann keeps none of 2 Coins.",
        "Ann's Sky Decays: −1 PL.",
    ]


def test_ruling_35_the_first_player_resolves_all_of_theirs_first_left_to_right():
    game = fight(
        own=["Sky", "Meat", "Buffpup"],
        enemy=["Meat", "Sky", "Buffpup", "Laimu", vt("Vei", decay=1)],
        mascot="B",
    )
    game.enemy.pick("Sky")
    game.pick("Meat")
    game.enemy.pick("Sky", "Vei")
    assert [line for line in game.log if line.startswith("Passive")] == [
        "Passive of Bob's Buffpup:",
        "Passive of Bob's Laimu:",
        "Passive of Ann's Buffpup:",
    ]


def test_ruling_35_backstage_is_judged_after_promotion():
    assert fight(own=["Buffpup", "Buffpup"]).changes == {}


def test_ruling_36_echo_follows_the_passives_and_fires_once():
    game = fight(own=["Sky", "Meat", "Buffpup"], mascot="Rancid", enemy_mascot="Rancid")
    game.pick("Meat")
    assert [line for line in game.log if line.endswith(":")] == [
        "Passive of Ann's Buffpup:",
        "Echo of Bob's Rancid:",
        "Echo of Ann's Rancid:",
    ]


def test_an_echo_with_nothing_to_work_on_is_not_announced():
    assert not any("Echo" in line for line in fight(mascot="Pyro Pup", own=["Sky"]).log)


def test_ruling_37_grow_and_aftershock_cross_combat_and_outlive_their_source():
    game = last_turn(hand=["Silvervale", "Mimi"], mascot="B")
    game.lock("B")
    game.play("Mimi")
    game.play("Silvervale")
    game.end_turn()
    assert (game.spots, len(game.hand), game.side.delayed) == ([], 2, ("Aftershock: B",))
    game.end_turn()
    assert len(game.hand) == 3


def test_ruling_37_a_delayed_effect_picks_its_targets_on_resolving():
    game = scenario(own=["Sky", "Quinn Benet"], enemy_hand=["Meat"])
    game.lock("Quinn Benet")
    game.end_turn()
    game.enemy.play("Meat")
    game.enemy.end_turn()
    game.end_turn()
    assert game.can("Enemy Meat")


@pytest.mark.parametrize(
    ("enemy_points", "standing"), [(0, "leads 1–0"), (1, "draws level at 1–1"), (2, "trails 1–2")]
)
def test_a_combats_score_says_who_is_ahead(enemy_points, standing):
    game = fight(own=["Sky", "Vei", "Meat"], enemy_points=enemy_points, mascot="Rancid")
    assert f"Ann wins the combat, and {standing}." in game.log
