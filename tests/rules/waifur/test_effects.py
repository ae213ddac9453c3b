"""Manual, auto and global effects, their conditions and their reach."""

import pytest

from tests.rules.waifur.plain import (
    ENEMY_PROGRAMS,
    cdmg,
    character,
    globally,
    once,
    scenario,
    skill,
    support,
    unopposed,
    when,
)
from tests.rules.waifur.scenario import face_down, program, waifur

HOST_IS_DAMAGED = {"exists": {"waifur": "this", "damaged": True}}


def damaged(game):
    """Every card with damage on it, on either side."""
    team = [each for side in game.board.sides for each in side.waifur if each.card]
    return {each.card.name for each in (*team, *(p for w in team for p in w.programs)) if each.damage}


@pytest.mark.parametrize(
    ("kind", "to", "reached"),
    [
        ("cdmg", {"waifur": "this"}, {"Ada"}),
        ("cdmg", {"waifur": "ally"}, {"Ada", "Cyd"}),
        ("cdmg", {"waifur": "another_ally"}, {"Cyd"}),
        ("cdmg", {"waifur": "enemy"}, {"Bea"}),
        ("pdmg", {"programs": "own"}, {"Source", "Box"}),
        ("pdmg", {"programs": "another"}, {"Box"}),
        ("pdmg", {"programs": "ally"}, {"Source", "Box", "Bow", "Worm"}),
        ("pdmg", {"programs": "another_ally"}, {"Box", "Bow", "Worm"}),
        ("pdmg", {"programs": "enemy"}, {"Cloak"}),
    ],
)
def test_ruling_38_the_five_targeting_phrases(kind, to, reached):
    game = scenario(
        support("Source", manual=[once({kind: 1, "to": to})]),
        own=[waifur("Ada", programs=["Source", "Box"]), waifur("Cyd", programs=["Bow"])],
        enemy=[waifur("Bea", programs=["Cloak", "Worm"])],
    )
    game.use("Source")
    assert damaged(game) == reached


def test_ruling_38_a_trigger_hears_only_its_own_waifur_unless_it_says_more():
    team = [waifur("Ada", programs=["Ear"], charge=1), waifur("Cyd", charge=1)]
    game = scenario(support("Ear", auto=[when("download", cdmg(1))]), own=team, hand=["Box", "Bow"])
    game.download("Box", "Cyd")
    assert game.enemy.damage == {}
    game.download("Bow")
    assert game.enemy.damage == {"Bea": 1}


@pytest.mark.parametrize(("hurt", "dealt"), [(1, 4), (0, 1)])
def test_if_and_else(hurt, dealt):
    card = skill("Spite", {"if": HOST_IS_DAMAGED, "then": cdmg(4), "else": cdmg(1)}, cost=0)
    game = unopposed(card, own=[waifur("Ada", damage=hurt)], hand=["Spite"])
    game.download("Spite")
    assert game.enemy.damage == {"Bea": dealt}


@pytest.mark.parametrize(
    ("condition", "met", "unmet"),
    [
        ({"hand_at_least": 2}, {"hand": 2}, {"hand": 1}),
        ({"score_at_most": 2}, {"score": 2}, {"score": 3}),
        ({"exists": ENEMY_PROGRAMS}, {"enemy": [waifur("Bea", programs=["Box"])]}, {}),
    ],
)
def test_faq_a_manual_effect_waits_for_its_condition_and_its_player(condition, met, unmet):
    card, team = support("Gate", manual=[once(cdmg(1), **{"if": condition})]), [waifur("Ada", 1, ["Gate"])]
    assert scenario(card, own=team, **met).choices == ["Use Gate", "End turn"]
    assert scenario(card, own=team, **unmet).choices == ["End turn"]


def test_ruling_36_a_trigger_is_mandatory_unless_it_says_may():
    cards = [
        support("Must", cost=0, auto=[when("install", cdmg(1, "host"))]),
        support("Might", cost=0, auto=[when("install", {"may": cdmg(5, "host")})]),
    ]
    game = unopposed(*cards, hand=["Must", "Might"])
    game.act("Download Must", "Download Might", "No thanks")
    assert game.damage == {"Ada": 1}


def test_only_a_global_effect_works_while_its_card_is_disabled():
    card = support(
        "Mix", manual=[once(cdmg(1))], auto=[when("turn_end", cdmg(2))], **globally(when("turn_end", cdmg(4)))
    )
    game = scenario(card, own=[waifur("Ada", programs=[program("Mix", enabled=False)])])
    assert game.choices == ["End turn"]
    game.end_turn()
    assert game.enemy.damage == {"Bea": 4}


@pytest.mark.parametrize(
    ("zone", "position", "works"),
    [
        ("hand", {"hand": ["Ghost"]}, True),
        ("field", {"hand": ["Ghost"]}, False),
        ("cooldown", {"cooldown": {3: ["Ghost"]}}, True),
        ("cooldown", {"cooldown": {3: [face_down("Ghost")]}}, False),
        ("hand", {"own": [waifur("Ada", charge=["Ghost"], cache=["Ghost"])]}, False),
    ],
)
def test_ruling_36_a_global_effect_works_face_up_or_from_the_hand_where_it_says(zone, position, works):
    game = scenario(support("Ghost", **globally(when("turn_end", cdmg(1), **{"in": zone}))), **position)
    game.end_turn()
    assert bool(game.enemy.damage) == works
    assert ("Ann reveals Ghost from their HAND." in game.enemy.log) == (works and zone == "hand")


def test_ruling_36_a_covered_card_is_inert():
    game = scenario(
        character("Dot", **globally(when("turn_end", cdmg(1)))), own=[waifur("Bea", 2, under=["Dot"])]
    )
    game.end_turn()
    assert game.enemy.damage == {}


def test_a_programs_global_effect_hears_its_waifur_fall():
    will = support("Will", **globally(when("waifur_deleted", cdmg(2))))
    game = scenario(
        will, own=[waifur("Ada", 1, ["Sword"])], enemy=[waifur("Bea", 1, ["Will"], damage=9), "Cyd"]
    )
    game.attack("Sword", "Bea")
    assert game.damage == {"Ada": 2}


def test_any_program_that_returns_face_up_is_heard():
    bell = support("Bell", auto=[when("return", cdmg(1), by="ally"), when("return", cdmg(5), by="own")])
    cooling = {1: ["Box", "Bow", face_down("Sword"), "Ada LV2"]}
    game = scenario(bell, own=["Cyd", waifur("Ada", programs=["Bell"])], cooldown=cooling, phase="start")
    assert game.enemy.damage == {"Bea": 2}


def test_ruling_37_unique_is_once_a_turn_for_each_player_and_effect_across_copies():
    card = support("Solo", manual=[once(cdmg(1), quick=True), once({"draw": 1})])
    team = [waifur("Ada", programs=["Solo"]), waifur("Cyd", programs=["Solo"])]
    game = scenario(card, own=team, enemy=[waifur("Bea", programs=["Solo"])])
    game.use("Solo on Ada (1)")
    game.enemy.use("Solo (1)")
    assert (game.damage, game.enemy.damage) == ({"Ada": 1, "Cyd": 1}, {"Bea": 1})
    assert game.choices == ["Use Solo on Ada (2)", "Use Solo on Cyd (2)", "End turn"]
    game.end_turn()
    game.enemy.skip_to("action")
    assert game.enemy.can("Use Solo (1)")


def test_faq_unique_stops_a_second_copys_trigger():
    card = support("Solo", auto=[when("turn_end", cdmg(1), unique=True)])
    game = scenario(card, own=[waifur("Ada", programs=["Solo", "Solo"])])
    game.end_turn()
    assert game.enemy.damage == {"Bea": 1}


BUSY = support(
    "Busy",
    shield=1,
    tags=["priority"],
    manual=[once(cdmg(1))],
    **globally(when("delete", cdmg(2)), when("turn_end", cdmg(4)), {"grant": {"mb": 2}, "to": "host"}),
)


def test_faq_a_face_down_card_has_no_text_but_keeps_its_pp_mb_and_damage():
    game = scenario(BUSY, own=[waifur("Ada", programs=[program("Busy", face_up=False, damage=1)])])
    ada = game.waifur("Ada")
    (shown,) = ada.programs
    assert (shown.card, shown.tags, shown.pp, shown.damage) == (None, (), 3, 1)
    assert (ada.shield, ada.mb, ada.mb_used, game.choices) == (0, 4, 1, ["End turn"])
    game.end_turn()
    assert game.enemy.damage == {}


@pytest.mark.parametrize("face_up", [True, False])
def test_faq_a_card_deleted_face_down_cools_without_its_global_effects(face_up):
    target = waifur("Bea", programs=[program("Busy", face_up=face_up, damage=2)])
    game = scenario(BUSY, own=[waifur("Ada", programs=["Sword"])], enemy=[target])
    game.attack("Sword", "Bea")
    assert (game.enemy.cooldown(), game.damage) == (["Busy"], {"Ada": 2} if face_up else {})
    assert game.piles["Bob's COOLDOWN3, face up"] == ["Busy"] * face_up


@pytest.mark.parametrize("narrowed", [{"type": "support"}, {"tag": "priority"}, {"level_at_most": 1}])
def test_a_face_down_program_has_no_type_tag_or_level(narrowed):
    purge = skill("Purge", {"delete": ENEMY_PROGRAMS | narrowed}, cost=0)
    game = unopposed(
        purge, enemy=[waifur("Bea", 1, [program("Decoy", face_up=False), "Decoy"])], hand=["Purge"]
    )
    game.download("Purge")
    assert game.enemy.programs("Bea") == [None]


def test_a_flipped_program_turns_up_on_the_flipping_players_next_turn():
    game = unopposed(
        skill("Dark", {"flip": ENEMY_PROGRAMS}, cost=0), enemy=[waifur("Bea", 1, ["Sword"])], hand=["Dark"]
    )
    game.download("Dark")
    game.enemy.skip_to("action")
    assert game.enemy.choices == ["End turn"]
    game.enemy.end_turn()
    assert game.enemy.programs("Bea") == ["Sword"]


def test_a_cost_cannot_be_put_on_a_waifur_who_cannot_pay_it():
    tax = support(
        "Tax", manual=[{"cost": {"discharge": 2, "from": {"waifur": "ally", "pick": 1}}, "do": [cdmg(1)]}]
    )
    game = scenario(tax, own=[waifur("Ada", 1, ["Tax"], charge=1), waifur("Cyd", charge=2)])
    game.use("Tax")
    assert ([each.charge for each in game.side.waifur], game.enemy.damage) == ([1, 0, 0], {"Bea": 1})


def test_an_enemy_discharges_as_much_as_she_has():
    drain = support("Drain", manual=[once({"discharge": 3, "from": {"waifur": "enemy"}})])
    game = scenario(drain, own=[waifur("Ada", programs=["Drain"])], enemy=[waifur("Bea", charge=1)])
    game.use("Drain")
    assert game.enemy.waifur("Bea").charge == 0


def test_a_search_reveals_its_find_and_shuffles():
    cards = ["Sword", "Box", "Cloak", "Crate", "Decoy", "Drone", "Plate"]
    find = skill("Find", {"search": "weapon"}, {"draw": 6}, cost=0)
    game = unopposed(find, hand=["Find"], deck=cards, filler=0)
    game.download("Find")
    assert game.choices == ["Sword", "Take nothing"]
    game.pick("Sword")
    assert "Ann searches and takes Sword." in game.enemy.log
    assert (game.hand, game.log[-1] == f"Ann draws {', '.join(cards[1:])}.") == (sorted(cards), False)


def test_ruling_56_a_card_off_the_field_takes_the_centre_waifur_for_its_own():
    ghost = support("Ghost", **globally(when("turn_end", cdmg(1, "host"), **{"in": "cooldown"})))
    game = scenario(ghost, own=["Ada", "Bea", "Cyd"], cooldown={3: ["Ghost"]})
    game.end_turn()
    assert game.damage == {"Bea": 1}
