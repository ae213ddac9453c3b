from rules.core.engine.cards import Deck
from rules.core.engine.state import PromptSettings
from rules.core.match import Match
from rules.vcard.game import VCARD
from tests.rules.playing import Sitting
from tests.rules.vcard.scenario import FILLER, Player, card, opening


def start(seed, deck=VCARD.starters[0]):
    match = Match.start(VCARD, [deck, deck], str(seed), habits=[PromptSettings(always_ask=True)] * 2)
    return Player(Sitting(match), 0)


def place(player, active, *backstage):
    if player.asked and player.choices[0].startswith("Active"):
        player.pick(f"Active: {active}")
    for step in backstage:
        player.pick(step if step.startswith("Backstage ") else f"Backstage: {step}")
    if player.asked == "setup":
        player.pick("Ready")


def test_each_player_is_dealt_seven_of_fifty():
    game = start(1)
    assert (len(game.hand), game.board.sides[1].hand, game.side.deck) == (7, 7, 43)
    assert game.hand != game.enemy.hand


def test_ruling_03_the_first_player_is_random():
    assert {start(seed).log[0] for seed in range(12)} == {"Ann will go first.", "Bob will go first."}


def test_ruling_03_the_first_player_draws_on_turn_one():
    game = opening(["Meat"])
    place(game.enemy, "Sky")
    assert (game.board.player, len(game.hand), game.side.deck) == (0, 7, 19)


def test_ruling_04_a_hand_without_a_pl8_is_revealed_and_redrawn_until_it_has_one():
    supports = [each.id for each in VCARD.pool.cards.values() if not each.element]
    game = start(3, Deck("", (card("Sky").id, *(supports * 3)[:49])))
    redraws = [line for line in game.enemy.log if line.startswith("Ann has no PL8, so reveals and redraws: ")]
    assert len(redraws) > 1
    assert all(line.count(",") == 1 + 6 and "Sky" not in line for line in redraws)
    assert (len(game.hand), game.side.spots[0].card.name, game.choices) == (6, "Sky", ["Ready"])


def test_ruling_05_both_place_at_once_and_only_the_active_is_required():
    game = opening(["Meat", "Yuzu"])
    assert game.choices == ["Active: Meat", "Active: Yuzu"]
    assert game.enemy.asked == "setup"
    game.pick("Active: Yuzu")
    assert game.choices == ["Backstage: Meat", "Ready"]
    game.pick("Ready")
    place(game.enemy, "Sky")
    assert game.spots == ["Yuzu"]
    assert "Meat" in game.hand


def test_set_up_fills_at_most_five_spots():
    names = ["Meat", "Yuzu", "Sky", "Coqui", "FeFe", "Fream"]
    game = opening(names)
    place(game, *names[:5])
    assert (game.spots, game.asked) == (names[:5], None)


def test_ruling_06_vts_turn_up_on_their_owners_first_turn_and_can_be_targeted_before():
    game = opening(["Coqui"], ["Pirate Trickywi", "Sky"])
    place(game.enemy, "Pirate Trickywi", "Sky")
    assert not game.vt("Coqui").face_down
    game.lock("Coqui")
    assert game.choices == ["Enemy face-down VT (Active)", "Enemy face-down VT (Backstage 1)"]
    game.pick("Enemy face-down VT (Backstage 1)")
    assert game.discard == []
    game.end_turn()
    assert (game.discard, game.enemy.vt("Sky").decay) == ([FILLER] * 2, 1)


def test_ruling_06_a_face_down_vt_has_no_ability():
    game = opening(["Meat", "Yuzu", "White Knight"], ["CottontailVA", "Sky", "Doppelganger"])
    place(game, "Meat", "Yuzu")
    place(game.enemy, "CottontailVA", "Sky")
    game.play("White Knight")
    game.enemy.play("Doppelganger")
    assert (game.enemy.spots, game.enemy.changes) == (["Sky", "CottontailVA"], {})
    assert "Bob's face-down Active VT and Bob's face-down Backstage 1 VT swap spots." in game.log


def test_ruling_07_opening_snaps_go_in_spot_order_before_the_draw_and_chain_counts():
    game = opening(["Pirate Trickywi", "Fream", "Vei", "Tob"])
    place(game, "Pirate Trickywi", "Vei", "Backstage 2", "Fream", "Tob")
    place(game.enemy, "Sky")
    start = game.log.index("Ann turns up Pirate Trickywi, Fream, Vei and Tob.")
    assert game.log[start + 1 :] == [
        "Snap of Ann's Pirate Trickywi:",
        f"Bob's deck loses {FILLER}, {FILLER}.",
        "Snap of Ann's Vei:",
        f"Ann draws {FILLER}.",
        "Snap of Ann's Tob:",
        "Tob's Grow waits for the start of Ann's next turn.",
        f"Ann draws {FILLER}.",
    ]


def test_ruling_07_on_turn_one_only_the_active_has_jolt():
    game = opening(["Meat", "Yuzu", "CyYu", "Baby Moth"])
    place(game, "Meat", "Yuzu", "CyYu", "Backstage 2")
    place(game.enemy, "Sky")
    game.play("Baby Moth")
    assert game.changes == {}
    assert game.log[-1] == "Baby Moth does nothing (Jolt is not met)."
