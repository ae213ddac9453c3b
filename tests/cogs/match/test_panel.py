import re

import pytest

from rules.vcard.game import VCARD
from tests.rules.vcard.scenario import last_turn, scenario, vt


def position(**zones):
    return scenario(hurried=True, **{"own": ["Sky", "Meat"], "enemy": ["Vei", "Coqui"]} | zones)


def everything_public(hall):
    return [(seen.raw_text, seen.buttons, seen.alt_texts) for seen in hall.public]


async def test_the_panel_holds_the_board_the_hand_and_only_legal_choices(hall):
    await hall.arrange(position(hand=["Sky PL9", "Sky PL10", "Reaper", "Tob"]))
    panel = hall.alice.screen

    assert panel.moves == ["Play Tob", "Evolve Sky PL9", "Discard 3, draw 2", "End turn"]
    board, hand = panel.alt_texts
    assert "Vei" in board
    assert "Reaper" in hand
    assert not hall.bob.screen.has_decision
    assert "Alice to play · time runs out <t:" in hall.board.text


async def test_a_simple_play_is_one_press_and_everyone_sees_it_at_once(hall):
    await hall.arrange(position(hand=["Sky PL9", "Tob"], deck=["Harpoon"]))

    await hall.alice.press("Evolve Sky PL9")

    assert "Alice evolves Sky into PL9 and draws Harpoon." in hall.alice.screen.text
    for seen in (hall.board, hall.bob.screen):
        assert re.search("Alice evolves Sky into PL9.* draws 1 card.", seen.text)
        assert "Harpoon" not in seen.text + "".join(seen.alt_texts)


async def test_a_targeted_play_is_two_presses_with_back_between_and_nothing_public(hall):
    await hall.arrange(position(hand=["Orca Pup", "Tob"]))
    before, moves, bobs = everything_public(hall), hall.alice.screen.moves, hall.bob.screen.text

    draft = await hall.alice.press("Play Orca Pup")
    assert draft.moves == ["Enemy Vei (Active)", "Enemy Coqui (Backstage 1)"]
    assert (everything_public(hall), hall.bob.screen.text) == (before, bobs)
    assert (await hall.alice.press("Back")).moves == moves

    await hall.alice.press("Play Orca Pup")
    await hall.restart()
    await hall.alice.press("Enemy Coqui (Backstage 1)")
    assert "Bob's Coqui is Submerged" in hall.board.text


@pytest.mark.parametrize("enemy_hand", [["Reaper"], ["Tob"]])
async def test_a_draft_does_not_show_whether_the_opponent_can_respond(hall, enemy_hand):
    await hall.arrange(position(own=["Sky", "Meat", "Tob"], hand=["Double Down"], enemy_hand=enemy_hand))

    draft = await hall.alice.press("Play Double Down")

    assert "Back" in draft.buttons
    assert len(draft.moves) == 3
    assert not hall.bob.screen.has_decision


async def test_targets_picked_before_a_response_window_are_kept_across_it_and_a_restart(hall):
    await hall.arrange(
        position(own=["Sky", "Meat", "Tob"], hand=["Double Down", "Tob"], enemy_hand=["Reaper"])
    )
    await hall.alice.press("Play Double Down")
    await hall.alice.press("Sky + Tob")

    assert hall.bob.screen.moves == ["Play Reaper", "Pass"]
    assert "this pause shows that you can respond" in hall.bob.screen.text
    assert "get +1 PL" not in hall.bob.screen.text
    await hall.restart()
    await hall.bob.press("Pass")

    assert "Sky and Tob get +1 PL" in hall.board.text


async def test_there_is_no_way_back_once_a_hidden_card_is_seen(hall):
    await hall.arrange(position(own=["Nyanners"], deck=["Harpoon", "Exposed"]))

    look = await hall.alice.press("Lock Nyanners")

    assert look.moves == ["Harpoon", "Exposed"]
    assert "Back" not in look.buttons
    assert "Give −3 PL" in look.text + str(look.options)
    assert "Harpoon" not in hall.board.text + hall.bob.screen.text


async def test_both_players_set_up_at_the_same_time(hall):
    await hall.start()
    alice, bob = hall.alice, hall.bob

    await alice.press(alice.screen.moves[0])
    await bob.press(bob.screen.moves[0])
    await bob.press("Ready")
    assert "Back" in alice.screen.buttons
    assert "Alice to set up" in hall.board.text
    assert "Bob to set up" not in hall.board.text
    await alice.press("Ready")

    assert "Round 1, turn 1 of 6" in hall.board.text


async def test_of_two_racing_presses_the_first_wins(hall):
    await hall.arrange(position(hand=["Sky PL9", "Tob", "Tob"]))
    buttons = hall.alice.screen.buttons

    presses = [
        hall.alice.send_press(buttons[label]) for label in ("Evolve Sky PL9", "Play Tob", "Evolve Sky PL9")
    ]
    await hall.settle()

    assert all(press.acknowledged for press in presses)
    assert hall.board.text.count("evolves") == 1
    assert "plays Tob" not in hall.board.text
    assert "already made, so the press changed nothing" in hall.alice.screen.text
    assert "Play Tob" in hall.alice.screen.moves


async def test_someone_without_the_seat_changes_nothing(hall):
    await hall.arrange(position(hand=["Tob"]))
    before, play = everything_public(hall), hall.alice.screen.move_ids["Play Tob"]

    assert "no seat in this match" in (await hall.carol.open_hand()).text
    assert "no seat in this match" in (await hall.carol.press_id(play)).text
    assert "changed nothing" in (await hall.bob.press_id(play)).text
    assert everything_public(hall) == before


@pytest.mark.parametrize(
    ("custom_id", "values", "why"),
    [
        ("pick:1:0,/99,0,0", None, "not one of the options"),
        ("pick:1:0,/0.0,0,0", None, "Pick 1, not 2"),
        ("pick:1:0,/0/0,0,0", None, "already complete"),
        ("pick:1:nonsense", None, "damaged"),
        ("draft:1:0,,f0,0", None, "not one of the options"),
        ("menu:1:0,,0,0:0", ["-1"], "not one of the options"),
        ("card:1:0:0", ["RS-190"], "no longer in view"),
        ("hand:7", None, "no longer exists"),
        ("hand:99999999999999999999", None, "do not know that button"),
        ("teleport:1", None, "do not know that button"),
    ],
)
async def test_a_control_that_was_never_offered_is_explained(hall, custom_id, values, why):
    await hall.arrange(position(hand=["Tob"], enemy_hand=["Reaper"]))
    before = everything_public(hall)

    assert why in (await hall.alice.press_id(custom_id, values=values)).text
    assert everything_public(hall) == before


async def test_why_not_names_the_rule(hall):
    await hall.arrange(position(hand=["Vei PL9", "Reaper", "Tob"]))

    why = await hall.alice.press("Why can't I play this?")

    assert "Vei PL9\nIt is played only as an evolution" in why.text
    assert "Reaper\nA Reinforcement is played only in response" in why.text
    assert (await hall.alice.press("Back to my hand")).has_decision


async def test_cards_and_piles_can_be_read_and_a_spectator_gets_only_the_public_ones(hall):
    await hall.arrange(position(hand=["Harpoon"], enemy_discard=["Exposed", "Tob"]))

    piles = await hall.alice.press("All cards and piles")
    assert "Bob's discard pile, top first__ (2): Exposed, Tob PL8" in piles.text
    card = await hall.alice.select(piles.menus[0], ["Harpoon"])
    assert "Give −3 PL" in card.text
    assert "Unofficial" in card.text

    watched = await hall.carol.press("Read cards", hall.board)
    assert "Exposed" in watched.text
    assert "Harpoon" not in watched.text + str(watched.menus)


async def test_the_log_is_paged_and_tells_each_reader_only_their_own_draws(hall):
    await hall.arrange(position(hand=["Tob"], enemy_hand=["Tob"], deck=["Harpoon"], turn=1))
    for _ in range(11):
        await hall.to_move().press("End turn")

    async def whole_log(person):
        page = await person.press("Log", hall.board)
        assert "page 2 of 2" in page.text
        text = page.text
        return (await person.press("Earlier")).text + text

    assert "Alice draws Harpoon" in await whole_log(hall.alice)
    assert "Harpoon" not in await whole_log(hall.bob) + await whole_log(hall.carol)


async def test_reading_is_interrupted_only_by_a_decision(hall):
    await hall.arrange(position(hand=["Tob", "Tob"], enemy_hand=["Tob"]))
    await hall.bob.press("Log")

    await hall.alice.press("Play Tob")
    assert "Log, page" in hall.bob.screen.text
    await hall.alice.press("End turn")
    assert "Play Tob" in hall.bob.screen.moves


async def test_a_hand_too_big_for_one_menu_is_picked_from_several(hall):
    hand = [card.title for card in VCARD.pool.cards.values() if card.level == 9][:32]
    await hall.arrange(last_turn(hurried=True, own=[vt("Sky", 10)], enemy=["Vei"], hand=hand))
    alice = hall.alice
    await alice.press("End turn")

    for count in (20, 5):
        menu = max(alice.screen.move_menus, key=lambda menu: len(menu["options"]))
        await alice.select(menu, [option["label"] for option in menu["options"][:count]])

    assert "Your hand__ (8)" in (await alice.press("All cards and piles")).text


async def test_text_only_is_a_players_own_setting(hall):
    await hall.arrange(position(hand=["Harpoon", "Tob"], own=[vt("Sky", 9, decay=1)]))
    await hall.alice.press("Options")
    await hall.alice.press("Text only")

    panel = await hall.alice.press("Back to my hand")

    assert panel.alt_texts == []
    assert all(words in panel.text for words in ("Sky", "Decay 1", "Coqui", "Harpoon"))
    assert "Give −3 PL" in panel.options["Harpoon · in hand"]
    assert hall.bob.screen.alt_texts
    assert hall.board.alt_texts


async def test_a_player_can_ask_to_pick_spots(hall):
    await hall.arrange(position(hand=["Tob", "Tob"]))
    await hall.alice.press("Options")
    await hall.alice.press("Let me pick")
    await hall.alice.press("Back to my hand")

    await hall.alice.press("Play Tob")
    await hall.alice.press("Backstage 4")

    assert "plays Tob to Backstage 4" in hall.board.text


async def test_why_not_is_offered_only_while_choosing_what_to_play(hall):
    await hall.arrange(position(hand=["Orca Pup", "Reaper"], enemy_hand=["Vei PL10"]))
    why = "Why can't I play this?"

    assert why in hall.alice.screen.options
    assert why not in hall.bob.screen.options
    assert why not in (await hall.alice.press("Play Orca Pup")).options


async def test_how_to_play_is_at_hand_from_the_deck_picker_until_each_has_had_a_turn(hall):
    await hall.alice.slash("play", game="vcard", opponent=hall.computer)
    assert "VCard in short" in (await hall.alice.press("How to play")).text
    await hall.alice.press("Back to the decks")
    await hall.alice.press("Undertow")
    await hall.alice.open_hand()

    assert "VCard in short" in (await hall.alice.press("How to play")).text
    assert (await hall.alice.press("Back to my hand")).has_decision


async def test_later_on_how_to_play_is_under_options(hall):
    await hall.arrange(position(hand=["Tob"]))

    assert "How to play" not in hall.alice.screen.options
    assert "How to play" in (await hall.alice.press("Options")).buttons


async def test_reading_from_the_board_leaves_the_panel_updating(hall):
    await hall.arrange(position(hand=["Tob"], enemy_hand=["Tob"]))
    panel = hall.bob.screen
    await hall.bob.press("Log", hall.board)

    await hall.alice.press("End turn")

    assert "Play Tob" in panel.moves


async def test_a_combats_result_outlasts_a_busy_turn_after_it(hall):
    hand = ["Tob", "Tob", "Tob", "Meat PL9", "Meat PL10", "Tob PL9", "Happiness-Chan"]
    await hall.arrange(
        last_turn(hurried=True, own=[vt("Sky", 10), "Meat"], enemy=["Vei", "Coqui"], hand=hand)
    )
    await hall.alice.press("End turn")

    while hall.alice.screen.has_decision:
        await hall.alice.press(hall.alice.screen.moves[0])

    for seen in (hall.board, hall.bob.screen):
        assert "against Bob's Vei" in seen.text
        assert "Alice wins the combat, and leads 1–0." in seen.text
        assert len(seen.text.splitlines()) <= 11
    assert re.search("leads 1–0.\n-# … ", hall.bob.screen.text)


async def test_a_crowded_match_in_text_between_awkward_names_fits_a_message(hall):
    hall.alice, hall.bob = (
        hall.member("Alice", global_name="*" * 32),
        hall.member("Bob", global_name="🃏" * 32),
    )
    hall.deny(attach_files=True)
    allies = ["Happiness-Chan", "Cyanide-Chan", "Fire Shield"]
    side = [vt(name, 10, allies, decay=1) for name in ("Sky", "Meat", "Tob", "Vei", "Coqui")]
    hand = ["Double Down", "Harpoon", "Orca Pup", "Reaper", "Exposed", "Doppelganger", "Fire Guardian"]
    await hall.arrange(last_turn(hurried=True, own=side, enemy=side, hand=hand, enemy_hand=hand))

    await hall.alice.press("End turn")

    panel = hall.to_move().screen
    assert len(panel.raw_text.encode("utf-16-le")) // 2 <= 4000


async def test_a_draw_offer_does_not_move_the_buttons_that_a_player_is_aiming_at(hall):
    await hall.arrange(position(hand=["Tob"]))
    before = list(hall.alice.screen.buttons)

    await hall.bob.press("Options")
    await hall.bob.press("Offer a draw")

    assert list(hall.alice.screen.buttons) == ["Accept draw", "No draw", *before]
