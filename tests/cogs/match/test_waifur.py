"""What PROJECT:WAIFUR asks of the panel that VCard does not."""

import re

from rules.waifur.game import WAIFUR
from tests.rules.waifur.scenario import scenario, waifur

TEAM = ["Vesper", "Halcyon", "Bastia"]
PROGRAMS = [card.title for card in WAIFUR.pool.cards.values() if not card.hp and card.level < 3]


def starting(screen, words):
    return next(label for label in screen.moves if label.startswith(words))


async def test_the_whole_charge_phase_is_one_screen_and_private_until_done(hall):
    hand = ["Pocket Edge", "Lunge", "Lunge", "Buckler"]
    await hall.arrange(scenario(hurried=True, phase="charge", own=TEAM, enemy=TEAM, hand=hand))
    alice, before = hall.alice, hall.board.text
    assert [menu["placeholder"] for menu in alice.screen.move_menus] == [
        f"Charge {name} (has 0)" for name in TEAM
    ]
    assert alice.screen.moves == ["Charge as suggested", "Skip"]

    await alice.select(alice.menu("Vesper"), ["Lunge", "Lunge"])
    await alice.select(alice.menu("Bastia"), ["Pocket Edge"])
    await alice.press("Back")
    await alice.select(alice.menu("Bastia"), ["Buckler"])
    assert alice.menu("Vesper")["placeholder"] == "Charge Vesper (has 2)"
    assert hall.board.text == before
    await alice.press("Done")

    assert "Alice charges Vesper with 2 cards. Alice charges Bastia with 1 card." in hall.board.text
    assert "Lunge" not in hall.board.text + hall.bob.screen.text
    assert starting(alice.screen, "Download Pocket Edge")


async def test_the_suggested_charge_says_what_it_is_and_is_one_press(hall):
    hand = ["Pocket Edge", "Bastia LV1", "Bastia LV1", "Bastia LV1"]
    await hall.arrange(scenario(hurried=True, phase="charge", own=["Vesper"], enemy=TEAM, hand=hand))
    assert "Suggested: Vesper gets Bastia LV1, Bastia LV1" in hall.alice.screen.text

    await hall.alice.press("Charge as suggested")

    assert starting(hall.alice.screen, "Download Pocket Edge")


async def test_a_hand_of_45_is_charged_read_and_played_from(hall):
    hand = (PROGRAMS * 2)[:45]
    team = [waifur(name, level=2, charge=6) for name in TEAM]
    await hall.arrange(scenario(hurried=True, phase="charge", own=team, enemy=TEAM, hand=hand))
    alice = hall.alice

    offered = [
        option["label"]
        for menu in alice.screen.move_menus
        if "Bastia" in menu["placeholder"]
        for option in menu["options"]
    ]
    assert sorted(offered) == sorted(hand)
    last = alice.screen.move_menus[-1]
    await alice.select(last, [option["label"] for option in last["options"][-3:]])
    await alice.press("Done")

    downloads = [
        option
        for menu in alice.screen.move_menus
        for option in menu["options"]
        if "Download" in option["label"]
    ]
    assert len(downloads) > 25
    assert "Your hand__ (42)" in (await alice.press("All cards and piles")).text


async def test_charging_more_cards_than_a_draft_can_carry_commits_them(hall):
    await hall.arrange(scenario(hurried=True, phase="charge", own=TEAM, enemy=TEAM, hand=PROGRAMS[:30]))
    menu = hall.alice.screen.move_menus[0]

    await hall.alice.select(menu, [option["label"] for option in menu["options"]])

    assert "charges Vesper with 25 cards" in hall.board.text
    assert hall.alice.menu("Vesper (has 25)")


async def test_paying_takes_no_press_unless_the_player_asks_to_pick(hall):
    own = [waifur("Vesper", charge=["Lunge", "Buckler", "Riposte", "Intercept", "Firewall"])]
    await hall.arrange(scenario(hurried=True, own=own, enemy=TEAM, hand=["Pocket Edge", "Pocket Edge"]))
    alice = hall.alice

    await alice.press(starting(alice.screen, "Download Pocket Edge"))
    assert "downloads Pocket Edge" in hall.board.text

    for label in ("Options", "Let me pick", "Back to my hand"):
        await alice.press(label)
    assert "DISCHARGE" in (await alice.press(starting(alice.screen, "Download Pocket Edge"))).text


async def test_two_out_of_three_are_picked_with_one_button(hall):
    program = next(card for card in WAIFUR.pool.cards.values() if card.cost == 2 and card.pp and card.mb)
    ((mastery, _),) = program.extra_cost
    name = next(
        card.name for card in WAIFUR.pool.cards.values() if card.level == 1 and mastery in card.mastery
    )
    own = [waifur(name, level=3, charge=["Lunge", "Buckler", "Riposte"])]
    await hall.arrange(scenario(hurried=True, own=own, enemy=TEAM, hand=[program.title]))
    alice = hall.alice
    for label in ("Options", "Let me pick", "Back to my hand"):
        await alice.press(label)

    paying = await alice.press(starting(alice.screen, "Download"))

    assert sorted(sorted(label.split(" + ")) for label in paying.moves) == [
        ["Buckler", "Lunge"],
        ["Buckler", "Riposte"],
        ["Lunge", "Riposte"],
    ]
    await alice.press(paying.moves[0])
    assert f"downloads {program.name}" in hall.board.text


async def test_a_button_that_uses_an_effect_is_explained(hall):
    own, enemy = [waifur("Halcyon", charge=1)], [waifur("Vesper", programs=["Buckler"])]
    await hall.arrange(scenario(hurried=True, own=own, enemy=enemy))

    assert "Use Halcyon" in hall.alice.screen.moves
    assert re.search(r"Use Halcyon: .*PDMG", hall.alice.screen.text)


async def test_an_attack_is_one_press_and_does_what_its_button_says(hall):
    own, enemy = [waifur("Halcyon", programs=["Pocket Edge"])], [waifur("Vesper", programs=["Buckler"])]
    await hall.arrange(scenario(hurried=True, own=own, enemy=enemy))
    label = starting(hall.alice.screen, "Pocket Edge → Vesper")
    cdmg, pdmg = re.search(r"(\d+) CDMG, (\d+) PDMG", label).groups()

    await hall.alice.press(label)

    assert re.search(rf"Vesper takes {cdmg} CDMG.* Buckler.* {pdmg} PDMG", hall.board.text)


async def test_a_restart_in_the_middle_of_a_three_deep_queue_loses_nothing(hall):
    own = [waifur("Vesper", level=2, charge=8, programs=["Pocket Edge"])]
    enemy = [waifur("Bastia", level=2, charge=8)]
    await hall.arrange(scenario(hurried=True, own=own, enemy=enemy, enemy_hand=["Riposte", "Firewall"]))
    alice, bob = hall.alice, hall.bob
    await alice.press(starting(alice.screen, "Pocket Edge → Bastia"))
    await bob.press(starting(bob.screen, "Download Riposte"))
    await alice.press(starting(alice.screen, "CANCEL Riposte"))
    queue = r"CANCELs Riposte.*downloads Riposte.*Pocket Edge attacks"
    assert re.search(queue, hall.board.alt_texts[0], re.DOTALL)

    await hall.restart()
    await bob.press("Pass all this turn")

    assert re.search(
        r"Riposte is cancelled.*Bastia takes \d+ CDMG", (await alice.press("Log", hall.board)).text, re.DOTALL
    )
