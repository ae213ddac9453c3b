"""A decision can be made from the panel alone."""

import re

import pytest

from tests.cogs.steps import press
from tests.rules.vcard.scenario import scenario, vt
from tests.rules.waifur import scenario as waifurs


def position(**zones):
    return scenario(hurried=True, **{"own": ["Sky", "Meat"], "enemy": ["Vei", "Coqui"]} | zones)


def said(screen):
    return "\n".join([screen.text, *screen.buttons, *(f"{a} {b}" for a, b in screen.options.items())])


async def test_each_player_has_their_own_side_at_the_bottom(hall):
    await hall.arrange(position())

    for person, top, bottom in ((hall.alice, "Bob:", "Alice:"), (hall.bob, "Alice:", "Bob:")):
        board = person.screen.alt_texts[0]
        assert board.index(top) < board.index(bottom)


async def test_a_cards_text_is_beside_the_choice_to_play_it(hall):
    await hall.arrange(position(hand=["Tob", "Orca Pup", "Double Down", "Exposed"]))

    assert (
        "Give +1 PL each to 2 of your VTs."
        in hall.alice.screen.options["Play Double Down · Sky 8 → 9, Meat 8 → 9"]
    )


async def test_any_card_is_read_in_one_press_and_the_move_under_way_goes_on(hall):
    await hall.arrange(position(hand=["Orca Pup", "Reaper"], enemy_hand=["Harpoon"]))
    targets = (await hall.alice.press("Play Orca Pup")).moves

    assert "cancel it and discard it" in (await hall.alice.press("Reaper")).text
    assert "Give Decay 1 to an enemy VT" in (await hall.alice.press("Coqui PL8")).text
    assert hall.alice.screen.moves == targets
    assert "Harpoon" not in said(hall.alice.screen)


async def test_a_card_that_is_out_of_sight_cannot_be_read(hall):
    await hall.arrange(position(hand=["Tob"], enemy_hand=["Reaper"]))
    reaper = (await hall.env.bot.matches.get(1)).game.pool.titled("Reaper")

    answer = await hall.alice.press_id("peek:1:0,,0,0:0", values=[reaper.id])

    assert answer.text == "That card is no longer in view."


async def test_a_target_shows_its_pl_and_what_it_would_become(hall):
    await hall.arrange(position(own=["Sky", vt("Meat", 9)], hand=["Silvervale"]))

    assert "Meat (Backstage 1) · 9 → 10" in said(await hall.alice.press("Play Silvervale"))


async def test_a_result_that_depends_on_the_other_pick_is_not_given(hall):
    own = ["Sky", "Meat", "Tob"]
    await hall.arrange(position(own=own, mascot="Meathead", hand=["White Knight", "Double Down"]))

    assert "Meat 8 PL" in (await hall.alice.press("Play White Knight")).text
    await hall.alice.press("Back")
    assert "Meat 8 → 9" in (await hall.alice.press("Play Double Down")).text


async def test_a_response_shows_the_damage_that_is_coming(hall):
    own = [waifurs.waifur("Vesper", programs=["Pocket Edge"])]
    enemy = [waifurs.waifur("Halcyon", level=2, charge=8)]
    await hall.arrange(waifurs.scenario(hurried=True, own=own, enemy=enemy, enemy_hand=["Riposte"]))

    await hall.alice.press(next(move for move in hall.alice.screen.moves if "→ Halcyon" in move))

    assert "If you pass: Halcyon 13 → 11" in hall.bob.screen.text


async def test_a_waifur_response_names_the_opponents_card_and_keeps_the_hand_apart(hall):
    own, enemy = [waifurs.waifur("Vesper", charge=3)], [waifurs.waifur("Bastia", charge=8)]
    await hall.arrange(
        waifurs.scenario(hurried=True, own=own, enemy=enemy, hand=["Pocket Edge"], enemy_hand=["Buckler"])
    )

    await hall.alice.press(next(move for move in hall.alice.screen.moves if "Pocket Edge" in move))

    (hand,) = [*hall.bob.screen.alt_texts[1:], *re.findall("Your hand.*", hall.bob.screen.text)]
    assert ("Buckler" in hand, "Pocket Edge" in hand) == (True, False)
    assert "Pocket Edge" in hall.bob.screen.text


@pytest.mark.parametrize(("hand", "warned"), [(3, True), (4, False)])
async def test_discarding_the_whole_hand_is_warned_of(hall, hand, warned):
    await hall.arrange(position(hand=["Vei PL9"] * hand))

    assert ("Discards your whole hand, and ends your turn." in said(hall.alice.screen)) is warned


async def test_a_jolt_card_is_warned_of_once_it_would_not_be_the_first(hall):
    pool = position().sitting.match.pool
    jolt = next(
        each for each in pool.cards.values() if each.text.startswith("Snap — Jolt") and not each.level
    )
    await hall.arrange(position(hand=["Tob", jolt.name]))
    assert "No Jolt" not in said(hall.alice.screen)

    assert "No Jolt: not your first card." in said(await hall.alice.press("Play Tob"))


async def test_a_response_that_would_do_nothing_says_so(hall):
    await hall.arrange(position(own=["Coqui"], hand=["Doppelganger"], enemy_hand=["Butcher's Blade"]))

    await press(hall.alice, "Lock Coqui", "Enemy Vei (Active)")
    await hall.bob.press("Play Butcher's Blade")

    assert "Play Doppelganger: ⚠️ It would do nothing." in hall.alice.screen.text


async def test_a_response_that_would_do_something_has_no_warning(hall):
    await hall.arrange(position(hand=["Double Down"], enemy_hand=["Doppelganger"]))

    await hall.alice.press("Play Double Down")

    assert "Play Doppelganger" in hall.bob.screen.buttons


async def test_copies_in_play_are_counted(hall):
    await hall.arrange(position(own=["Sky", "Tob", "Tob"]))

    assert "(3): Sky PL8, Tob PL8 ×2" in (await hall.alice.press("All cards and piles")).text


async def test_a_term_is_explained_once_and_for_as_long_as_that_decision_lasts(hall):
    line = "After each combat, you discard down to 7 cards."
    await hall.arrange(position(hand=["Tob"] * 3 + ["Vei PL9"] * 7))
    await hall.env.bot.store.run("DELETE FROM explained_terms")
    await hall.restart()

    assert line in (await hall.alice.open_hand()).text
    await press(hall.alice, "Options", "Back to my hand")
    assert line in hall.alice.screen.text
    assert line not in (await hall.alice.press("Play Tob")).text
    await hall.restart()
    assert line not in (await hall.alice.open_hand()).text


async def test_a_cross_upgrade_and_then_cache_are_explained_when_one_is_on_offer(hall):
    game = waifurs.scenario(
        hurried=True, phase="update", own=["Vesper"], enemy=["Bastia"], hand=["Quill LV2", "Lunge"]
    )
    await hall.arrange(game)

    assert "💡 A CROSS-UPGRADE goes onto a waifur of another name" in hall.alice.screen.text
