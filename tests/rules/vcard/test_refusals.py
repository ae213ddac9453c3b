import pytest

from tests.rules.vcard.scenario import FILLER, opening, scenario, vt

FULL = ["Sky", "Vei", "Meat", "Yuzu", "Coqui"]


@pytest.mark.parametrize(
    ("name", "own", "rule"),
    [
        ("FeFe PL8", FULL, "Your Active spot and all four Backstage spots are taken."),
        (
            "Dyante PL10",
            [],
            "It is played only as an evolution, and you have no PL9 of the Dya Rikku line in play.",
        ),
        ("Reaper", [], "A Reinforcement is played only in response. You will be asked when it fits."),
        ("Battle Cry", [], "It needs a VT of yours that is not Submerged."),
        ("Electric Shield", ["Vei"], "It needs an Electric VT of yours that is not Submerged."),
        ("Work-Life Balance", [], "You cannot pay its cost: discard a card from your hand."),
    ],
)
def test_why_a_card_cannot_be_played(name, own, rule):
    game = scenario(hand=[name], own=own)
    assert (game.refusals[name], game.choices[0].startswith("Play")) == (rule, False)


@pytest.mark.parametrize(
    ("piece", "rule"),
    [
        (vt("Dya Rikku", locked=True), "It is locked, and cards unlock after combat."),
        (vt("Camila"), "It works only if this VT is Backstage."),
        (vt("University Numi"), "It works only if your discard pile has 20 or more cards."),
        (vt("Fream"), "You cannot pay its cost: pay 1 Coin."),
        (vt("Coqui"), "Its effect has nothing to work on now."),
    ],
)
def test_why_a_card_cannot_be_locked(piece, rule):
    assert scenario(own=[piece]).refusals[f"Locking {piece['name']} (Active)"] == rule


def test_the_limits_of_a_turn():
    game = scenario(own=["Vei"], hand=["Vei PL9", "Vei PL10", "Mimi", "Mimi", *["Harpoon"] * 3], deck=["Sky"])
    for name in ("Vei PL9", "Mimi", "Harpoon", "Harpoon"):
        game.play(name)
    assert game.refusals == {
        "Vei PL10": "Each VT evolves once a turn.",
        "Mimi": "You may play one Mascot a turn.",
        "Harpoon": "You may play only 2 Supports this turn.",
        "Discard 3, draw 2": "It needs three cards in hand, and must be your only action.",
    }


def test_outside_a_turns_own_decision():
    game = scenario(own=FULL, hand=["Double Down", "FeFe"], enemy_hand=["Reaper", "Snack Cat"])
    game.play("Double Down")
    assert game.refusals == {
        "FeFe PL8": "It is not your decision. You will be asked if a Reinforcement fits."
    }
    assert game.enemy.refusals == {"Snack Cat": "Only a Reinforcement that names this action can answer it."}
    game.enemy.pick("Pass")
    assert game.refusals == {"FeFe PL8": "The effect under way has to finish first."}


def test_at_set_up():
    assert opening(["Sky", "Vei"]).refusals == {
        FILLER: "Only PL8 VTs are placed during set-up, one to a spot."
    }


def test_a_reinforcement_that_shoto_brought_back_says_why_it_cannot_answer():
    game = scenario(own=["Shoto"], hand=["Doppelganger", "Sky"], discard=["Reaper"], enemy_hand=["Exposed"])
    game.lock("Shoto", "Sky")
    game.end_turn()
    game.enemy.play("Exposed")
    assert game.choices == ["Play Doppelganger", "Pass"]
    assert "until after combat" in game.refusals["Reaper"]


@pytest.mark.parametrize("shuffled_away", ["Meat", "Sky"])
def test_a_pause_does_not_tell_whether_a_barred_card_was_shuffled_away(shuffled_away):
    game = scenario(
        own=["Shoto", "Shoto"], hand=["Vei", "Meat"], discard=["Sky", "Tob"], enemy_hand=["Exposed"]
    )
    game.set_habits(always_ask=True)
    game.lock("Shoto (Active)", "Vei", "Sky")
    game.lock("Shoto", shuffled_away)
    game.end_turn()
    game.enemy.play("Exposed")
    assert game.choices == ["Pass"]
