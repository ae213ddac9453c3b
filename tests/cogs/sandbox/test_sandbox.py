import json
import re
import zlib

import pytest

from bot.records.clock import DAY
from bot.services.sandboxes import sandbox as sandbox_module
from bot.services.sandboxes.service import DAYS_OPEN, MOST_OPEN
from tests.cogs.own_sets import VCARD, each_game, own_cards, upload
from tests.cogs.steps import add_ruling, press


async def text_only(person):
    await person.hall.env.bot.preferences.switch(person.id, "text_only", on=True)


async def laid_out(person, game="vcard", **boxes):
    await text_only(person)
    await person.slash("sandbox", game=game)
    await person.press("Add cards")
    return await person.fill(**boxes)


def is_disabled(screen, label):
    return next(each for each in screen.all_buttons if each["label"] == label).get("disabled")


async def stored(hall):
    rows = await hall.env.bot.store.run("SELECT snapshot FROM sandbox_steps ORDER BY rowid")
    return [zlib.decompress(snapshot).decode() for (snapshot,) in rows]


async def test_a_position_is_laid_out_and_both_seats_are_played_under_the_real_rules(hall):
    alice = hall.alice
    screen = await laid_out(
        alice, own_play="dya rikku 9, battle cry", other_play="Meat", other_hand="butchers blade"
    )
    assert "Dya Rikku" in screen.text
    assert "Battle Cry" in screen.text
    assert "Player 2 holds Butcher's Blade" in screen.text

    screen = await press(alice, "Status", "Bolster", "Dya Rikku (Active) · 9 PL", "Play", "Lock Dya Rikku")
    assert "You are Player 2" in screen.text
    screen = await alice.press("Play Butcher's Blade")
    assert "Bolster protects Player 1's Dya Rikku." in screen.text
    assert "You are Player 1" in screen.text

    screen = await alice.press("Why?")
    assert "Bolster (rulebook)" in screen.text
    assert "Butcher's Blade (unofficial card text)" in screen.text
    assert "(unofficial Duelhall ruling)" in (await alice.press("What Bolster does not stop")).text
    assert not hall.public


async def test_undo_goes_back_through_moves_and_edits_to_the_start(hall):
    alice = hall.alice
    await laid_out(alice, own_hand="Sinder")
    screen = await press(alice, "Play", "Play Sinder")
    assert "Sinder gets +1 PL" in screen.text

    assert "Play Sinder" in (await alice.press("Undo")).buttons
    screen = await alice.press("Undo")
    assert "Sinder" not in screen.text
    assert is_disabled(screen, "Undo")


@pytest.mark.parametrize(
    ("game", "presses", "shown"),
    [
        ("vcard", ("Turn or points", "Their points", "2"), "0–2"),
        ("vcard", ("Turn or points", "Their turn", "Turn 5"), "turn 5 of 6 · High Tide"),
        ("waifur", ("Turn or SCORE", "Your SCORE", "1"), "SCORE 1–5"),
        ("waifur", ("Turn or SCORE", "Their turn", "UPDATE-PHASE"), "update phase"),
    ],
)
async def test_the_turn_and_the_points_can_be_set(hall, game, presses, shown):
    await hall.alice.slash("sandbox", game=game)
    await press(hall.alice, *presses, "More", "Show the channel")
    assert shown in hall.public[-1].text


async def test_the_last_turn_leads_to_combat_and_a_third_point_can_be_undone(hall):
    alice = hall.alice
    await laid_out(alice, own_play="Meat 10", other_play="Tob")
    await press(
        alice, "Turn or points", "Your points", "2", "Turn or points", "Your turn", "The last before combat"
    )
    screen = await press(alice, "Play", "End turn")
    assert "Player 1 wins the combat and the match, 3–0." in screen.text
    assert is_disabled(screen, "Edit")
    assert "End turn" in (await alice.press("Undo")).buttons


async def test_cards_go_to_any_pile_and_bad_names_are_told_apart_from_the_rest(hall):
    alice = hall.alice
    piles = "Their discard pile: 2x Reaper\nmy deck: Harpoon\nattic: Pup"
    screen = await laid_out(alice, own_play="Double Down, Zzyzx, Tob", piles=piles)
    for words in (
        "Double Down never stays in play",
        "No VCard card is called “Zzyzx”",
        "Write “attic: Pup” as",
    ):
        assert words in screen.text
    assert "Player 1 draws Harpoon" in (await press(alice, "Draw", "Draw 1")).text
    assert "Reaper ×2" in (await alice.press("All cards and piles")).text


async def test_waifur_cards_go_on_the_waifur_named_before_them(hall):
    piles = "my charge: 2 Blank\ntheir score: Lunge\ntheir cooldown 1: Echo"
    await laid_out(
        hall.alice, "waifur", own_play="Vesper 2, Arc Sabre", other_play="Bastia, Buckler", piles=piles
    )
    screen = await hall.alice.press("Play")
    attack = next(
        label for label in (*screen.buttons, *screen.options) if label.startswith("Arc Sabre → Bastia")
    )
    screen = await hall.alice.press(attack)
    assert "Bastia takes 3 CDMG, and Buckler takes" in screen.text
    screen = await hall.alice.press("Why?")
    for words in (
        "CRIT 4 − SHIELD 1 = 3 CDMG",
        "Her only program is Buckler",
        "Which program takes the PDMG",
    ):
        assert words in screen.text
    assert "Vesper LV2" in (await press(hall.alice, "Back", "All cards and piles")).text
    screen = await press(hall.alice, "Back", "Why?", "Player 2's Bastia")
    assert "1 SHIELD is printed on Buckler" in screen.text
    assert "Bastia takes 3 CDMG" in screen.text


async def test_a_list_of_cards_picks_its_game_and_makes_each_playable(hall):
    screen = await hall.alice.slash("sandbox", cards="duskfall vs riposte")
    assert any(label.startswith("Download Duskfall") for label in (*screen.buttons, *screen.options))
    screen = await hall.alice.slash("sandbox", cards="Shylily 10, fire shield")
    labels = " ".join((*screen.buttons, *screen.options))
    assert "Evolve Shylily PL10" in labels
    assert "Play Fire Shield" in labels
    assert (
        "No VCard card is called “qqq”" in (await hall.alice.slash("sandbox", cards="qqq", game="vcard")).text
    )


async def test_the_computer_takes_a_seat_and_one_undo_takes_back_its_answer_too(hall):
    alice = hall.alice
    await laid_out(alice, own_play="Tob", other_play="Meat", other_hand="Meat 9")
    screen = await press(alice, "More", "Computer plays Player 2", "End turn")
    assert "evolves Meat into PL9" in screen.text
    assert "You are Player 1" in screen.text
    await alice.press("Undo")
    assert "evolves" not in (await press(alice, "More", "Log")).text


@each_game
async def test_two_decks_are_dealt_and_a_shown_copy_holds_neither_list(hall, game):
    alice, names = hall.alice, [deck.name for deck in game.starters[:2]]
    screen = await alice.slash("sandbox", deck=names[0], against=names[1])
    assert "Choose your" in screen.text
    assert is_disabled(screen, "Edit")
    assert is_disabled(await alice.press("More"), "Show the channel")
    await alice.slash("sandbox")
    await alice.press("Two decks")
    for _ in range(8):
        if menus := [each for each in alice.screen.menus if each["custom_id"].startswith("sb_menu")]:
            await alice.select(
                menus[0], [each["label"] for each in menus[0]["options"][: menus[0]["min_values"]]]
            )
        else:
            await alice.press(next(iter(alice.screen.buttons)))
        if "End turn" in alice.screen.buttons or "Skip" in alice.screen.buttons:
            break
    own = json.loads((await stored(hall))[-1].partition("\n")[2])["sides"][1]["deck"]
    await press(alice, "More", "Show the channel")
    await hall.bob.press("Open my own copy", hall.public[-1])
    copied = json.loads((await stored(hall))[-1].partition("\n")[2])["sides"][1]["deck"]
    assert set(own) <= set(game.starters[1].cards)
    assert copied == ["sandbox-blank"] * len(own)


async def test_anyone_opens_their_own_copy_of_what_was_shown(hall):
    alice, bob = hall.alice, hall.bob
    await laid_out(alice, own_play="Coqui", other_play="Meat")
    await press(alice, "Play", "Lock Coqui", "More", "Show the channel")
    (post,) = hall.public
    assert "Player 1 locks Coqui. Player 2's Meat gets Decay 1." in post.text
    assert "Shown by Alice" in post.text
    assert "already shown" in (await alice.press("Show the channel")).text

    await bob.press("Open my own copy", post)
    assert "Lock Coqui" in (await bob.press("Undo")).buttons
    await alice.press("Open my own copy", post)
    assert "locks Coqui" in (await press(alice, "More", "Log")).text


async def test_only_its_owner_can_use_a_sandbox_and_an_old_panel_changes_nothing(hall):
    alice = hall.alice
    await laid_out(alice, own_play="Tob", other_play="Meat")
    screen = await alice.press("Play")
    end_turn = screen.buttons["End turn"]
    assert "That sandbox is gone" in (await hall.bob.press_id(end_turn, screen)).text
    await alice.press("End turn")
    screen = await alice.press_id(end_turn)
    assert "The sandbox has changed since" in screen.text
    assert "You are Player 2" in screen.text


async def test_sandboxes_outlive_a_restart_and_are_limited_and_expire(hall, monkeypatch):
    alice = hall.alice
    await alice.slash("sandbox", cards="Tob")
    first = alice.screen
    await hall.restart()
    assert "Player 1 plays Tob" in (await alice.press("Play Tob")).text
    monkeypatch.setattr(sandbox_module, "MOST_STEPS", 2)
    assert "A sandbox holds 2 steps" in (await alice.press("End turn")).text

    await hall.wait(60)
    for _ in range(MOST_OPEN):
        await alice.slash("sandbox", game="waifur")
    assert len((await alice.slash("sandbox")).menus[0]["options"]) == MOST_OPEN
    assert "That sandbox is gone" in (await alice.press("More", first)).text
    await hall.wait(DAYS_OPEN * DAY + 1)
    assert not (await alice.slash("sandbox")).menus
    assert not await stored(hall)


async def test_it_works_in_a_dm_and_is_exported_and_deleted_with_the_member(hall):
    assert "Play Tob" in (await hall.alice.slash_in_dm("sandbox", cards="Tob")).buttons
    _, content = await hall.env.bot.privacy.export(hall.alice.id, 10**6)
    assert [each["title"] for each in json.loads(content)["sandboxes"]] == ["Tob"]
    await hall.env.bot.privacy.delete(hall.alice.id)
    assert not await stored(hall)


async def test_a_servers_card_is_tried_from_its_review_and_stays_on_that_server(hall):
    mona = hall.manager()
    await upload(mona, VCARD)
    card = next(each for each in await own_cards(hall, VCARD) if each.by_hand)
    screen = await mona.press_id(f"sb_try:vcard:{card.id}")
    assert any(card.name in label for label in (*screen.buttons, *screen.options))
    visitor, channel = hall.visit(mona)
    assert not (await visitor.slash("sandbox", channel)).menus


async def test_try_it_on_a_card_opens_a_position_in_which_it_works(hall):
    await hall.alice.slash("card", name="Tad & Cannoli")
    screen = await press(hall.alice, "Try it", "Play Tad & Cannoli")
    assert "draws Blank" in screen.text


async def test_a_question_about_a_card_and_a_keyword_is_played_out(hall):
    await hall.alice.slash("rule", question="bolster vs butchers blade")
    screen = await hall.alice.press("Play it out")
    assert "responds with Butcher's Blade. Bolster protects" in screen.text
    assert "If Bolster did nothing, the same moves would give" in screen.text
    assert "Bolster protects" in (await press(hall.alice, "Open it", "More", "Log")).text


async def test_a_card_is_played_out_against_itself_and_undo_returns_to_the_response(hall):
    screen = await hall.alice.slash("rule", question="can reaper cancel reaper")
    assert not [each for each in screen.buttons if "WAIFUR" in each]
    assert "Reaper is cancelled" in (await hall.alice.press("Play it out")).text
    screen = await press(hall.alice, "Open it", "Undo")
    assert any(each.startswith("Play Reaper") for each in screen.buttons)


async def test_cards_that_it_cannot_play_out_are_put_at_hand(hall):
    await upload(hall.manager(), VCARD)
    card = next(each for each in await own_cards(hall, VCARD) if each.by_hand)
    await hall.alice.slash("rule", question=f"{card.name} vs double down")
    screen = await hall.alice.press("Play it out")
    assert f"I cannot play the text of {card.title}" in screen.text
    assert {f"{card.title} · in hand", "Double Down · in hand"} <= screen.options.keys()


async def test_a_judge_attaches_one_to_a_ruling_and_it_lasts_as_long_as_that(hall, staff):
    judy, bob = staff[2], hall.bob
    await add_ruling(judy, "Decay waits for combat.", card="Coqui PL8")
    await laid_out(judy, own_play="Coqui", other_play="Meat")
    await press(judy, "Play", "Lock Coqui", "More", "Attach to a ruling", "Coqui PL8")
    await bob.slash("sandbox", game="vcard")
    assert "Attach to a ruling" not in (await bob.press("More")).buttons

    await hall.wait(200 * DAY)
    await bob.slash("card", name="Coqui")
    assert "Meat gets Decay 1" in (await bob.press("See it played")).text
    assert "Lock Coqui" in (await press(bob, "Open my own copy", "Undo")).buttons
    assert "A sandbox is attached" in (await judy.slash("staff rulings")).text
    assert "Meat gets Decay 1" in (await judy.press("View or detach")).text
    assert "A sandbox is attached" not in (await judy.press("Detach it")).text
    await bob.slash("card", name="Coqui")
    assert "See it played" not in bob.screen.buttons
    await laid_out(judy, own_play="Coqui")
    await press(judy, "More", "Attach to a ruling", "Coqui PL8")
    await judy.slash("staff rulings")
    await press(judy, "Remove", "Yes, remove it")
    assert await hall.env.bot.store.run("SELECT count(*) FROM sandboxes WHERE is_shown") == [(0,)]


async def test_a_late_edit_keeps_the_moves_in_a_post_that_is_named_for_its_cards(hall):
    alice = hall.alice
    await laid_out(alice, own_play="Coqui", other_play="Meat")
    await press(alice, "Play", "Lock Coqui", "Edit", "Add cards")
    await alice.fill(own_hand="Tob")
    await press(alice, "More", "Show the channel")
    for words in ("Coqui, Tob vs Meat", "Player 1 locks Coqui.", "Added Tob"):
        assert words in hall.public[-1].text
    await press(alice, "Back", "Undo")
    assert "Coqui vs Meat" in (await alice.slash("sandbox")).options


@each_game
async def test_the_tools_and_the_blanks_speak_of_no_card_text_or_missing_rules(hall, game):
    alice = hall.alice
    screen = await laid_out(alice, game.key, own_play="stand-in", own_hand="2 blanks")
    assert "More" not in screen.options
    stand_in = next(each for each in screen.options if "Stand-in" in each and "in play" in each)
    assert not re.search("Blank VT|PL8, Blank", (await alice.press(stand_in)).text)
    text = (await alice.press("Blank · in hand ×2")).text
    assert "It does nothing" in text
    assert "look-up" not in text.lower()
    assert "no rules" not in text
    assert "what should happen?" in (await alice.press("Draw")).text


async def test_why_opens_on_a_combat_and_no_line_is_left_open(hall):
    alice = hall.alice
    await laid_out(alice, own_play="Meat 10", other_play="Tob, Pup")
    await press(alice, "Turn or points", "Your turn", "The last before combat", "Play", "End turn")
    screen = await alice.press("Why?")
    assert "Meat 10" in screen.text
    assert "Adding up PL for combat" in screen.text
    log = (await press(alice, "Back", "More", "Log")).text
    assert not [line for line in log.splitlines() if line.endswith(":")]


async def test_why_cites_the_keyword_that_an_effect_states(hall):
    await laid_out(hall.alice, own_play="Coqui", other_play="Meat")
    assert "Decay (rulebook)" in (await press(hall.alice, "Play", "Lock Coqui", "Why?")).text
