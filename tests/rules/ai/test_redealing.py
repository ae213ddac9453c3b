"""The computer's copy of a match keeps the hidden cards that its seat has been shown."""

from collections import Counter

from tests.rules.vcard import scenario as vcard
from tests.rules.vcard.language import cases as vcard_cases
from tests.rules.waifur import plain
from tests.rules.waifur.language.cases import ada, does

SEEDS = "abcdef"


def test_cards_that_were_looked_at_stay_in_order_though_the_deck_has_copies():
    steps = '{ look_at = { in = "deck", top = 3 } }, { look = 2, pick = "hand", rest = "bottom" }'
    pool = vcard_cases.pool_with(vcard_cases.set_of("boost", f"snap = [{steps}]"))
    game = vcard.scenario(pool=pool, own=["Coal"], enemy=["Volt"], hand=["X"], deck=["Jab", "Rot", "Sip"] * 3)
    game.play("X")
    match = game.sitting.match
    for seed in SEEDS:
        assert match.resample_hidden(0, seed).state.sides[0].deck[-3:] == match.state.sides[0].deck[-3:]


def test_the_enemys_hand_is_kept_while_the_seat_picks_from_it():
    kit = does('{ send = { in = "hand", of = "enemy", pick = 1 }, to = "cooldown3" }')
    game = plain.unopposed(kit, own=[ada("Kit")], enemy_hand=["Sword", "Box", "Box"])
    game.use("Kit")
    match = game.sitting.match
    for seed in SEEDS:
        assert sorted(match.resample_hidden(0, seed).state.sides[1].hand) == ["Box", "Box", "Sword"]


def test_a_card_that_was_seen_to_join_the_enemys_hand_is_there_until_it_is_played():
    game = vcard.scenario(
        own=["Sky", "Meat"], enemy=["Vei"], hand=["Electric Guardian", "Reaper"], deck=["CyYu"]
    )
    game.play("Electric Guardian", "CyYu")
    match, found = game.sitting.match, vcard.card("CyYu").id
    assert all(found in match.resample_hidden(1, seed).state.sides[0].hand for seed in SEEDS)
    game.play("CyYu", "Backstage 2")
    match = game.sitting.match
    assert not all(found in match.resample_hidden(1, seed).state.sides[0].hand for seed in SEEDS)


def test_the_enemy_is_dealt_no_more_copies_than_a_deck_may_hold():
    game = vcard.scenario(
        own=["Sky"], enemy=["Vei", "Meat"], enemy_discard=["Reaper"] * 3, enemy_hand=["Tob"] * 6
    )
    for seed in SEEDS:
        match = game.sitting.match.resample_hidden(0, seed)
        dealt = Counter(match.cards[card] for card in match.game.owned(match.state, 1))
        assert max(dealt.values()) == dealt[vcard.card("Reaper")] == 3
        assert {card.element for card in dealt} == {"", "grass", "platinum"}
