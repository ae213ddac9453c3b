from tests.rules.waifur.plain import cdmg, once, scenario, skill, support, unopposed, when
from tests.rules.waifur.scenario import face_down, program, waifur


def test_the_phases_come_in_order():
    game = scenario(own=[waifur("Ada", charge=1)], phase="start")
    seen = []
    for nothing in ("No more draws", "Skip", "Done", "End turn"):
        seen.append(game.board.phase)
        game.pick(nothing)
    assert (seen, game.board.player) == (["draw", "update", "charge", "action"], 1)


def test_ruling_28_both_players_cards_are_enabled_as_a_turn_starts():
    tired = {"enabled": False, "programs": [program("Sword", enabled=False)]}
    game = scenario(own=[waifur("Ada", **tired)], enemy=[waifur("Bea", **tired)])
    game.end_turn()
    assert [each.program("Sword").enabled for each in (game, game.enemy)] == [True, True]
    assert [game.waifur("Ada").enabled, game.enemy.waifur("Bea").enabled] == [True, True]


def test_the_cooldown_phase_returns_the_first_zone_and_moves_the_rest_down():
    game = scenario(cooldown={1: ["Box"], 2: 2, 3: 3, 4: 4}, deck=["Sword"], phase="start")
    assert (game.hand, game.side.cooldown) == (["Box", "Sword"], (2, 3, 4, 0))


def test_ruling_41_a_card_returns_in_its_owners_third_cooldown_phase():
    game = scenario(cooldown={3: ["Box"]})
    game.enemy.skip_to("action")
    assert game.side.cooldown == (0, 0, 1, 0)
    returned = []
    for _ in range(3):
        game.next_turn()
        returned.append("Box" in game.hand)
    assert returned == [False, False, True]


def test_ruling_41_escalation_only_empties_the_first_zone_and_cooldown_moves_all():
    cards = skill("Rise", "escalation", cost=0), skill("Cool", "cooldown", cost=0)
    game = unopposed(*cards, hand=["Rise", "Cool"], cooldown={1: ["Box"], 2: ["Bow"]})
    game.download("Rise")
    assert (game.hand, game.side.cooldown) == (["Box", "Cool"], (0, 1, 1, 0))
    game.download("Cool")
    assert (game.cooldown(1), game.cooldown(2), game.cooldown(3)) == (["Bow"], ["Rise"], ["Cool"])


def test_ruling_42_each_waifur_may_pay_for_one_extra_draw():
    team = [waifur("Ada", charge=2), waifur("Bea", charge=1), "Cyd"]
    game = scenario(own=team, deck=["Box", "Bow"], phase="start")
    assert (game.hand, game.choices) == (
        ["Box"],
        ["Draw with both", "Draw with Ada", "Draw with Bea", "No more draws"],
    )
    game.pick("Draw with Ada")
    assert (game.hand, game.choices) == (["Bow", "Box"], ["Draw with Bea", "No more draws"])
    game.pick("No more draws")
    assert [each.charge for each in game.side.waifur] == [1, 1, 0]
    assert game.side.cooldown == (0, 0, 1, 0)


def test_all_the_extra_draws_take_one_press():
    game = scenario(own=[waifur(name, charge=2) for name in ("Ada", "Bea", "Cyd")], phase="start")
    game.pick("Draw with all 3")
    assert (len(game.hand), game.board.phase, game.side.cooldown) == (4, "charge", (0, 0, 3, 0))


def test_ruling_43_an_extra_draw_that_the_deck_cannot_give_is_not_offered():
    team = [waifur("Ada", charge=1), waifur("Bea", charge=1)]
    game = scenario(own=team, filler=2, phase="start")
    assert not game.can("Draw with both")
    game.pick("Draw with Ada")
    assert (game.result, game.side.deck, game.board.phase) == (None, 0, "update")


def test_ruling_43_an_optional_draw_from_an_empty_deck_is_not_offered():
    card = support("Tap", auto=[when("install", {"may": {"draw": 1}})], cost=0)
    game = unopposed(card, hand=["Tap"], filler=0)
    game.download("Tap")
    assert (game.result, game.asked) == (None, "turn")


def test_any_cards_can_be_charged_to_any_active_waifur():
    game = scenario(own=["Ada", "Bea"], hand=["Box", "Box", "Ada LV3", "Zap"], phase="charge")
    game.charge("Ada", "Box", "Ada LV3")
    game.charge("Bea", "Box")
    game.pick("Done")
    assert (game.piles["CHARGE of Ada"], game.piles["CHARGE of Bea"]) == (["Ada LV3", "Box"], ["Box"])
    assert game.hand == ["Zap"]


def test_faq_a_spare_starter_is_good_only_for_charging():
    game = scenario(own=["Ada", "Bea", "Cyd"], hand=["Ada"], phase="update")
    assert game.board.phase == "charge"
    game.charge("Ada", "Ada")
    assert game.waifur("Ada").charge == 1


def test_ruling_09_a_face_down_waifur_takes_no_part():
    sleeper = face_down("Cyd", charge=3)
    game = scenario(own=[waifur("Ada", programs=["Sword"]), sleeper], enemy=["Bea", sleeper], hand=["Box"])
    assert game.choices == ["Sword → Bea: 3 CDMG", "End turn"]

    game = scenario(own=[waifur("Ada", charge=1), sleeper], enemy=["Bea", sleeper], hand=["Drone"])
    game.download("Drone")
    assert game.programs("Ada") == ["Drone"], "nobody was asked to CANCEL it, or where it should go"

    game = scenario(own=["Ada", sleeper], phase="start")
    assert game.board.phase == "update"
    game.pick("Skip")
    assert {choice.group for choice in game.decision.choices} == {"Charge Ada (has 0)", ""}


def test_house_rule_charge_face_down():
    game = scenario(
        own=["Ada", face_down("Cyd")], hand=["Box"], phase="charge", house={"charge_face_down": 1}
    )
    game.charge("face-down centre waifur", "Box")
    game.skip_to("update")
    game.pick("Summon Cyd")
    assert game.piles["CHARGE of Cyd"] == ["Box"]


def test_ruling_44_only_an_effect_charges_outside_the_charge_phase():
    game = scenario(
        support("Coil", manual=[once({"charge": 1})]), own=[waifur("Ada", 1, ["Coil"])], hand=["Box"]
    )
    assert game.choices == ["Use Coil", "End turn"]
    game.use("Coil")
    assert game.piles["CHARGE of Ada"] == ["Box"]


def test_ruling_44_the_turns_end_runs_its_triggers_and_then_ends_modifiers():
    boost = once({"modify": {"crit": 2}, "on": {"programs": "another"}})
    card = support("Oil", manual=[boost], auto=[when("turn_end", cdmg(1))])
    game = scenario(card, own=[waifur("Ada", programs=["Sword", "Oil"])])
    game.use("Oil")
    assert game.program("Sword").attack == (5, 2)
    game.end_turn()
    assert (game.enemy.damage, game.program("Sword").attack) == ({"Bea": 1}, (3, 2))


def test_faq_the_hand_has_no_limit():
    game = scenario(hand=45)
    game.next_turn()
    assert len(game.hand) == 46
