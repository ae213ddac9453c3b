import pytest

from cogs.match.screens.controls import MOST_BUTTONS, MOST_LETTERS_ON_BUTTONS
from rules.core.drafts import preview
from rules.core.engine.questions import Kind
from rules.vcard.by_hand.tools import TOOLS
from rules.vcard.turn.passives import USES_A_TURN
from tests.rules.vcard.scenario import last_turn, scenario, vt
from tests.rules.vcard.sheets import pool_of, row

POOL = pool_of(
    row("Memo", "Boost", "Do as it says."),
    row("Seed", "Boost", "Grow: Draw 1 card."),
    row("Veto", "Reinforcement", "When your opponent plays a Support, cancel it."),
    row("Aura", "Mascot", "Passive: Your Active VT has +2 PL.", element="Fire"),
    row("Imp", "VT", "Snap: Gain 1 Coin. Lock: Draw.", element="Chaos", pl=8),
)


def at_the_menu(**position):
    position = {"own": ["Sky"], "enemy": ["Vei"], "deck": ["Monarch", "Ebiko", "Sinder"], **position}
    game = scenario(pool=POOL, hand=["Memo", "Shylily"], enemy_hand=["Nyanners"], **position)
    game.play("Memo")
    return game


def press(game, *labels):
    for label in labels:
        game.pick(label)


def done(game):
    game.pick("Done")
    game.enemy.pick("Accept")


def test_the_menu_fits_a_message():
    assert len(TOOLS) <= MOST_BUTTONS
    assert sum(len(tool.label) for tool in TOOLS) <= MOST_LETTERS_ON_BUTTONS


def test_a_snap_and_a_lock_come_up_at_their_times():
    game = scenario(pool=POOL, own=["Sky"], hand=["Imp"])
    game.play("Imp")
    assert "Snap: Gain 1 Coin." in game.prompt
    press(game, "Coins", "Gain 1")
    done(game)
    game.lock("Imp")
    assert "Lock: Draw." in game.prompt
    done(game)
    assert (game.side.coins, game.can("Lock Imp")) == (1, False)


def test_a_change_of_pl_is_logged_and_respects_bolster():
    game = at_the_menu(enemy=["Vei", vt("Ebiko", bolstered=True)])
    press(game, "Change PL", "−2 PL", "All enemy VTs")
    assert game.enemy.changes == {"Vei": -2}
    assert game.enemy.log[-2:] == ["Bolster protects Bob's Ebiko.", "Bob's Vei gets −2 PL."]


def test_looking_sorts_the_top_of_the_deck_in_private():
    game = at_the_menu()
    press(game, "Look or reveal", "See your top 3", "Ebiko PL8", "Hand", "Change their order")
    press(game, "Top: Sinder PL8 over Monarch PL8", "Draw", "Draw 1")
    assert game.hand == ["Ebiko", "Shylily", "Sinder"]
    assert not any(name in line for line in game.enemy.log for name in ("Monarch", "Ebiko", "Sinder"))


@pytest.mark.parametrize(
    "labels", [["Search deck", "Search your deck"], ["Look or reveal", "See your top 2"], ["Flip a coin"]]
)
def test_a_draft_cannot_peek_and_go_back(labels):
    game = at_the_menu()
    match, path = game.sitting.match.clone(), []
    for label in labels:
        path.append((game.choices.index(label),))
        game.pick(label)
    assert preview(match, 0, path).match.sealed
    assert game.view.open_steps[0].sealed


@pytest.mark.parametrize(
    ("tool", "deed", "secret"),
    [
        ("Look or reveal", "See enemy hand", "Nyanners"),
        ("Look or reveal", "See enemy top 1", "Silvervale"),
        ("Discard or mill", "Mill enemy top 1", "Silvervale"),
        ("Discard or mill", "Opponent discards at random", "Nyanners"),
    ],
)
@pytest.mark.parametrize("answer", ["Allow", "Refuse"])
def test_the_opponent_is_asked_before_their_cards_are_shown(tool, deed, secret, answer):
    game = at_the_menu(enemy_deck=["Silvervale"])
    press(game, tool, deed)
    assert game.asked is None
    game.enemy.pick(answer)
    assert (secret in " ".join(game.log)) == game.view.open_steps[0].sealed == (answer == "Allow")


def test_cards_move_between_zones():
    game = at_the_menu(discard=["Sky PL9"])
    press(game, "Move a card", "Your discard pile", "Into play")
    press(game, "Move a card", "Your hand", "Top of deck")
    assert (game.spots, game.hand, game.discard) == (["Sky PL9"], [], [])
    assert game.enemy.log[-1] == "Ann moves 1 card from their hand on top of their deck."
    press(game, "Draw", "Draw 1")
    assert game.hand == ["Shylily"]


def test_a_response_cancels_the_support_that_it_answers():
    game = scenario(pool=POOL, own=["Sky"], hand=["Memo"], enemy_hand=["Veto"])
    game.play("Memo")
    press(game.enemy, "Play Veto", "Cancel or copy", "Cancel that Support")
    done(game.enemy)
    assert (game.asked, game.discard, game.enemy.discard) == (Kind.TURN, ["Memo"], ["Veto"])


def test_text_that_begins_with_grow_waits_for_the_next_turn():
    game = scenario(pool=POOL, own=["Sky"], hand=["Seed"])
    game.play("Seed")
    assert game.asked is Kind.TURN
    game.next_turn()
    assert game.asked is Kind.BY_HAND


def test_any_text_can_be_put_off():
    game = at_the_menu()
    press(game, "Later", "Aftershock: at the end of your next turn")
    done(game)
    game.next_turn()
    assert game.side.delayed == ("Aftershock: Memo",)
    game.end_turn()
    assert "Do as it says." in game.prompt


def test_a_passive_is_no_play_and_cannot_be_applied_for_ever():
    game = scenario(pool=POOL, own=["Sky"], mascot="Aura", hand=["Memo"] * 3)
    for _ in range(USES_A_TURN):
        press(game, "Passive: Aura", "Done")
    assert game.choices == ["Play Memo", "Discard 3, draw 2", "End turn"]


def test_a_passives_button_is_not_explained_by_its_own_word_again():
    game = scenario(pool=POOL, own=["Sky"], mascot="Aura")
    details = {choice.label: choice.detail for choice in game.decision.choices}
    assert details["Passive: Aura"] == "Your Active VT has +2 PL."


def test_each_passive_gets_one_chance_just_before_combat():
    game = last_turn(pool=POOL, own=[vt("Imp", modifier=1)], enemy=["Imp"], enemy_mascot="Aura")
    game.end_turn()
    press(game.enemy, "Passive: Aura", "Change PL", "+2 PL", "Imp")
    done(game.enemy)
    assert (game.side.points, game.enemy.side.points) == (0, 1)
