from tests.rules.waifur.plain import begun, opening, scenario
from tests.rules.waifur.scenario import waifur


def test_ruling_01_set_up_leaves_42_cards_in_the_deck():
    game = begun()
    assert [(side.deck, side.score, side.hand) for side in game.board.sides] == [(42, 5, 3)] * 2


def test_ruling_03_the_leader_starts_face_up_in_the_centre():
    game = opening()
    assert game.choices == ["Lead with Ada", "Lead with Bea", "Lead with Cyd"]
    game.enemy.pick("Lead with Cyd")
    game.pick("Lead with Bea")
    assert [each.card and each.card.name for each in game.side.waifur] == [None, "Bea", None]
    assert game.enemy.team == ["Cyd LV1"]


def test_ruling_03_losing_the_leader_is_nothing_special():
    game = scenario(own=[waifur("Ada", programs=["Sword"])], enemy=["Cyd", waifur("Bea", damage=9)])
    game.attack("Sword", "Bea")
    assert (game.result, game.enemy.team, game.enemy.side.score) == (None, ["Cyd LV1"], 3)


def test_a_player_with_spare_starters_picks_the_team():
    game = opening(own=("Ada", "Bea", "Cyd", "Spare"))
    game.act("Lead with Ada", ("Cyd", "Spare"))
    game.enemy.pick("Lead with Ada")
    assert game.piles["Ann's field"] == ["Ada LV1", "Cyd LV1", "Spare LV1"]


def test_three_identical_starters_need_no_choice():
    game = opening(own=("Ada", "Ada", "Ada"))
    assert (game.asked, game.enemy.asked) == (None, "setup")


def test_ruling_04_chance_picks_the_first_player():
    assert {begun(seed=str(seed)).seat for seed in range(8)} == {0, 1}


def test_ruling_04_only_the_first_player_skips_to_charging_and_nobody_mulligans():
    first = begun()
    assert (first.board.phase, len(first.hand)) == ("charge", 3)
    first.act("Done", "End turn")
    assert (first.board.phase, len(first.enemy.hand)) == ("update", 4)


def test_ruling_04_the_first_player_may_attack_at_once():
    first = next(game for seed in range(99) if "Sword" in (game := begun(seed=str(seed))).hand)
    others = first.hand
    others.remove("Sword")
    first.charge("Ada", others[0])
    first.pick("Done")
    first.download("Sword")
    first.attack("Sword", "Ada")
    assert (first.board.turn, first.enemy.damage) == (1, {"Ada": 3})
