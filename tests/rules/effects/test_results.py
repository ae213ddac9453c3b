"""What a step's words say of an earlier step's results is what it does with them."""

import pytest

from rules.core.engine.cards import Pool
from rules.core.set_format.problems import SetProblemsError
from rules.vcard.game import VCARD
from rules.waifur.game import WAIFUR
from tests.rules.vcard.scenario import scenario, vt
from tests.rules.waifur import plain
from tests.rules.waifur import scenario as waifur

AN_ENEMY = {"vts": "enemy", "pick": 1}
SPARE = "Tob PL10"


def pool_with(table="boost", **fields):
    card_set = VCARD.compile_set({"name": "Tried Cards", table: [{"number": 1, "name": "Trial", **fields}]})
    return Pool([*VCARD.pool.sets, card_set])


def holding(snap, hand=(), **position):
    position = {"own": ["Sky"], "enemy": ["Vei"]} | position
    return scenario(pool=pool_with(snap=snap), hand=["Trial", *hand], **position)


def waifur_holding(*steps, **position):
    card_set = WAIFUR.compile_set({"name": "Tried Cards", "program": [plain.skill("Trial", *steps, cost=0)]})
    return waifur.scenario(pool=Pool([*WAIFUR.pool.sets, card_set]), hand=["Trial"], **position)


def test_a_cost_can_name_the_result_of_its_own_first_step():
    cost = [{"look_at": {"in": "deck", "top": 2}}, {"send": "seen", "to": "discard"}]
    game = holding({"cost": cost, "do": {"draw": 1}}, deck=["Sky", "Vei", "Sky"])
    game.play("Trial")
    assert (game.hand, sorted(game.discard)) == (["Sky"], ["Sky", "Trial", "Vei"])


@pytest.mark.parametrize(("key", "answers"), [("try", ()), ("may", ("Yes",))])
def test_so_can_steps_that_must_be_done_in_full(key, answers):
    price = [{"select": AN_ENEMY}, {"pl": -1, "to": "it"}]
    game = holding([{key: price, "then": {"draw": 1}}])
    game.play("Trial", *answers)
    assert (game.enemy.changes, game.hand) == ({"Vei": -1}, [SPARE])


@pytest.mark.parametrize("coins", [0, 2])
def test_every_one_of_a_group_of_steps_must_be_payable(coins):
    cost = {"steps": [{"discard": 1}, {"pay": 2}]}
    game = holding({"cost": cost, "do": {"draw": 1}}, hand=[SPARE], coins=coins)
    assert game.can("Play Trial") == bool(coins)


@pytest.mark.parametrize(
    ("loop", "own", "enemy"),
    [
        (lambda steps: {"each_player": steps}, 3 + 2, 2),
        (lambda steps: {"repeat": 2, "do": steps}, 3 + 2 + 2, 0),
        (lambda steps: {"for_each": {"vts": "any"}, "do": steps}, 3 + 2 + 2, 0),
    ],
)
def test_that_amount_is_the_same_each_time_round(loop, own, enemy):
    game = holding([{"draw": 3}, loop([{"draw": "that"}, {"discard": 1, "random": True}])])
    game.play("Trial")
    assert (len(game.hand), len(game.enemy.hand)) == (own, enemy)


def test_in_a_passing_trigger_that_amount_is_the_events():
    waiting = {"whenever": "gain_pl", "until": "turn_end", "do": {"draw": "that"}}
    game = holding([{"mill": 5}, waiting, {"pl": 2, "to": {"vts": "own"}}])
    game.play("Trial")
    assert len(game.hand) == 2


def test_the_other_vts_of_an_ally_are_those_that_it_is_not_on():
    pool = pool_with("ally", lock=[{"pl": 1, "to": {"vts": "own", "other": True}}])
    game = scenario(pool=pool, own=[vt("Sky", allies=["Trial"]), "Vei"], enemy=["Sky"])
    game.lock("Trial")
    assert game.changes == {"Vei": 1}


def test_the_second_highest_does_not_stand_in_for_one_that_cannot_be_chosen():
    highest = {"vts": "enemy", "highest": "level"}
    shelter = {"cannot": "be_chosen", "to": highest, "until": "turn_end"}
    game = holding([shelter, {"pl": -1, "to": highest | {"pick": 1}}], enemy=[vt("Vei", 9), "Sky"])
    game.play("Trial")
    assert game.enemy.changes == {}


def test_the_top_cards_are_all_taken_before_any_goes_back_into_the_deck():
    steps = [{"send": {"in": "deck", "top": 2}, "to": "deck_top"}, {"send": "those", "to": "hand"}]
    game = holding(steps, deck=["Sky", "Vei"])
    game.play("Trial")
    assert game.hand == ["Sky", "Vei"]


def test_a_look_at_both_decks_says_whose_each_card_is():
    game = holding([{"look_at": {"in": "deck", "of": "any", "top": 1}}], deck=["Sky"], enemy_deck=["Vei"])
    game.play("Trial")
    assert {"Ann sees Sky PL8 on top of their deck.", "Ann sees Vei PL8 on top of Bob's deck."} < {*game.log}


def test_the_log_does_not_tell_which_pile_has_the_first_of_some_hidden_cards():
    def told(first, second):
        cooldown = {1: [waifur.face_down(first)], 2: [waifur.face_down(second)]}
        game = waifur_holding({"look_at": {"in": "cooldown"}}, cooldown=cooldown)
        game.download("Trial")
        game.enemy.pick("Pass")
        return [line for line in game.enemy.log if "looks at" in line]

    expected = ["Ann looks at 2 cards in their COOLDOWN1 and COOLDOWN2."]
    assert told("Quill", "Rondo") == told("Rondo", "Quill") == expected


def test_an_effect_of_the_charge_phase_does_not_tell_that_there_was_no_upgrade_in_hand():
    alarm = plain.support("Alarm", auto=[plain.when("charge_phase", {"draw": 1})])
    pool = Pool([*WAIFUR.pool.sets, WAIFUR.compile_set({"name": "Tried Cards", "program": [alarm]})])

    def seen_by_opponent(hand):
        team = [waifur.waifur("Quill", programs=["Alarm"]), "Rondo", "Vesper"]
        game = waifur.scenario(pool=pool, enemy=team, enemy_hand=hand)
        game.enemy.set_habits(always_ask=True)
        game.end_turn()
        return game.view, game.log

    assert seen_by_opponent(["Quill LV2"]) == seen_by_opponent(["Alarm"])


@pytest.mark.parametrize("top", ["Vei", SPARE])
def test_the_pause_to_put_a_seen_card_into_play_comes_whatever_it_is(top):
    game = holding([{"look": 1}, {"put_into_play": "seen"}], deck=[top], own=["Sky"])
    game.set_habits(always_ask=True)
    game.play("Trial")
    assert game.choices == ["Take nothing" if top == SPARE else "Vei PL8"]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([{"select": AN_ENEMY}, {"steps": {"select": AN_ENEMY}}, {"submerge": "it"}], "means nothing"),
        ([{"mill": 2}, {"each_player": {"draw": 1}}, {"send": "those", "to": "hand"}], "means nothing"),
        ([{"draw": 2}, {"repeat": 2, "do": {"send": "those", "to": "deck"}}], "means nothing"),
        (
            [{"mill": 2}, {"prevent": "draws", "uses": 1, "instead": {"send": "those", "to": "hand"}}],
            "means nothing",
        ),
        ([{"draw": 1}, {"send": {"cards": "those", "pick": 1}, "to": "deck"}], "nothing to choose among"),
        ([{"put_into_play": {"in": "deck", "top": 1}}], "reveal it first"),
        ([{"discard": {"up_to": 2}, "random": True}], "not chosen"),
        ([{"look": 2, "rest": "bottom"}], "needs pick"),
        ([{"if": [], "then": {"draw": 1}}], "needs a condition"),
    ],
)
def test_steps_whose_words_would_mislead_are_refused(steps, reason):
    with pytest.raises(SetProblemsError, match=reason):
        pool_with(snap=steps)
