"""/learn, played by what is on screen."""

import re

import pytest

from bot.records import Server
from rules.games import LESSONS
from tests.cogs.harness import Person

POINTER = "👉"
NOT_A_LESSON = "not part of a lesson"
TOPICS = {
    "vcard": ("Placing", "Evolving", "Mascots", "Locking", "Reinforcements", "Combat"),
    "waifur": ("Charging", "Downloading", "Attacking", "COOLDOWN", "CANCEL", "Upgrading", "SCORE"),
}


def moves(screen):
    return [label for label, custom_id in screen.buttons.items() if custom_id.startswith("learn_pick:")]


def task(screen):
    return re.search(r"🎯 .*", screen.text)[0]


def progress(screen):
    return re.search(r"### (\d+) of (\d+) · (.*)", screen.text).groups()


async def follow_the_pointer(person):
    screen = person.screen
    if pointed := [button for button in screen.all_buttons if button["label"].startswith(POINTER)]:
        coloured = [button for button in screen.all_buttons if button["style"] != 2]
        assert coloured == pointed
        return await person.press(pointed[0]["label"])
    menu = person.menu(POINTER)
    return await person.select(menu, [each["label"] for each in menu["options"] if POINTER in each["label"]])


async def text_only(hall, person):
    await hall.env.bot.store.players.change(person.id, text_only=True)


def last_step(game):
    return f"learn_step:{game}:{len(LESSONS[game].script.steps)}"


@pytest.mark.parametrize("game", LESSONS)
async def test_someone_who_only_guesses_is_led_to_a_win(hall, game):
    alice = hall.alice
    await text_only(hall, alice)
    screen = await alice.slash("learn", game=game)
    seen, misses = [], 0
    while "🏆" not in screen.text:
        assert not screen.alt_texts
        seen.append(progress(screen))
        asked = task(screen)
        screen = await alice.press(moves(screen)[-1])
        if "💡" in screen.text:
            misses += 1
            assert task(screen) == asked
            screen = await follow_the_pointer(alice)
        assert "💡" not in screen.text
        if len(seen) == 6:
            await hall.restart()

    assert 15 <= len(seen) <= 25
    assert misses >= 10
    assert list(dict.fromkeys(int(number) for number, _, _ in seen)) == list(range(1, int(seen[0][1]) + 1))
    assert all(any(topic in title for _, _, title in seen) for topic in TOPICS[game])
    assert re.search(r"🏆 .*Alice wins", screen.text)
    assert not hall.public


@pytest.mark.parametrize("game", LESSONS)
def test_every_other_move_can_be_tried_and_changes_nothing(game):
    lesson = LESSONS[game]
    for number in range(len(lesson.script.steps)):
        before = lesson.scene(number)
        others = [(at,) for at in range(len(before.view.decision.choices)) if (at,) != before.wanted]
        assert others
        for picks in others:
            assert lesson.reached_by(number, picks) != number + 1
            lesson.what_if(number, picks)
        assert lesson.scene(number) == before


def test_the_scores_that_the_vcard_lesson_quotes_are_the_engines():
    lesson = LESSONS["vcard"]
    end = lesson.scene(len(lesson.script.steps))
    told = " ".join(line.text for line in end.news)
    assert re.findall(r"(?:Meat|Totless) (\d+) \(", told) == re.findall(r"\d+", end.recap) == ["17", "16"]


async def test_another_move_is_explained_and_a_step_can_be_taken_back(hall):
    alice = hall.alice
    first = await alice.slash("learn", game="vcard")
    opening = first.text
    assert len(first.alt_texts) == 2
    assert "Previous step" not in first.buttons
    assert "Alice plays Buffpup to Active" in (await alice.press("Play Buffpup")).text
    assert "Meat is your Active VT" in (await follow_the_pointer(alice)).text
    assert (await alice.press("Previous step")).text == opening


async def test_cards_are_charged_in_any_order_and_passing_for_the_turn_derails_nothing(hall):
    alice = hall.alice
    await text_only(hall, alice)
    await alice.slash("learn", game="waifur")
    screen = await alice.select(alice.menu("Charge Vesper"), ["Pocket Edge"])
    assert "Alice charges Vesper with Pocket Edge" in screen.text
    spares = [f"{POINTER} {name} LV1" for name in ("Rondo", "Miasma", "Quill")]
    assert "Vesper has 3 CHARGE" in (await alice.select(alice.menu("Charge Vesper"), spares)).text
    assert moves(alice.screen) == ["Done"]
    await alice.select(alice.menu("Charge Vesper"), ["Twin Fangs"])
    assert moves(alice.screen) == [f"{POINTER} Done"]
    await alice.press_id("learn_step:waifur:5")
    await alice.press("Pass all this turn")
    assert "Pin Pistol is cancelled" in (await follow_the_pointer(alice)).text


async def test_a_shortcut_that_does_what_the_lesson_asks_is_accepted(hall):
    await text_only(hall, hall.alice)
    await hall.alice.slash("learn", game="waifur")

    screen = await hall.alice.press("Charge as suggested")

    assert "💡" not in screen.text
    assert progress(screen)[2] == "Downloading"


async def test_a_hand_in_words_has_the_figures_that_a_task_asks_about(hall):
    await text_only(hall, hall.alice)
    await hall.alice.slash("learn", game="waifur")

    screen = await hall.alice.press_id("learn_step:waifur:8")

    assert "CRIT 4" in task(screen)
    assert re.search(r"- Arc Sabre \(.*CRIT 4", screen.text)


@pytest.mark.parametrize("game", LESSONS)
async def test_the_last_screen_starts_a_match_with_the_easy_computer(hall, game):
    alice = hall.alice
    await text_only(hall, alice)
    await alice.slash("learn", game=game)
    named = re.search(r"starter deck ([^.]+)\.", (await alice.press_id(last_step(game))).text)[1]

    await alice.press("Play the easy computer")

    assert (await hall.env.bot.store.matches.decks(1))[0].name == named
    assert "Alice vs Computer (easy)" in hall.board.text
    assert LESSONS[game].game.name in hall.board.text
    panel = await alice.open_hand()
    assert panel.has_decision
    assert "Hint" in panel.buttons


async def test_only_cards_in_view_can_be_read(hall):
    alice = hall.alice
    await text_only(hall, alice)
    opening = (await alice.slash("learn", game="vcard")).text
    listing = await alice.press("Read cards")
    assert "Totless" in listing.text
    assert "Double Down" not in [each["label"] for menu in listing.menus for each in menu["options"]]
    menu = alice.menu("Your hand")
    reading = await alice.select(menu, ["Silvervale PL8"])
    assert "Give +1 PL to any VT" in reading.text
    assert "no longer in view" in (await alice.press_id(menu["custom_id"], values=["RS-188"])).text
    assert (await alice.press("Back to the lesson", reading)).text == opening


async def test_the_game_is_the_servers_default_or_else_a_choice(hall):
    alice = hall.alice
    await text_only(hall, alice)
    assert list((await alice.slash("learn")).buttons) == ["VCard", "PROJECT:WAIFUR"]
    assert "Learn VCard" in (await alice.press("VCard")).text
    await hall.env.bot.store.servers.change(hall.guild.id, lambda _: Server(default_game="waifur"))
    assert "Learn PROJECT:WAIFUR" in (await alice.slash("learn")).text


async def test_a_lesson_in_a_dm_ends_by_saying_where_to_play(hall):
    alice = Person(hall, hall.users[hall.alice.id])
    await text_only(hall, alice)
    screen = await alice.slash_in_dm("learn", game="vcard")
    for step in LESSONS["vcard"].script.steps:
        label = next(label for label in moves(screen) if label.startswith(step.move[0]))
        screen = await alice.press(label)
    assert "/play on a server" in screen.text
    assert "Play the easy computer" not in screen.buttons


async def test_forged_controls_are_refused_and_leave_the_lesson_alone(hall):
    alice = hall.alice
    await text_only(hall, alice)
    lesson = await alice.slash("learn", game="vcard")
    opening = lesson.text
    for custom_id, values, why in (
        ("learn:chess", None, NOT_A_LESSON),
        ("learn_step:vcard:99", None, NOT_A_LESSON),
        ("learn_read:vcard:99:0", None, NOT_A_LESSON),
        ("learn_pick:vcard:nonsense", None, NOT_A_LESSON),
        ("learn_pick:vcard:-1,/0,0,0", None, NOT_A_LESSON),
        ("learn_pick:vcard:0,,0,0", None, NOT_A_LESSON),
        ("learn_pick:vcard:0,/99,0,0", None, "not one of the options"),
        ("learn_pick:vcard:0,/,0,0", None, "Pick 1"),
        ("learn_menu:waifur:0,,0,0:0", ["x"], NOT_A_LESSON),
        ("learn_menu:waifur:0,,0,0:0", ["-1"], "not one of the options"),
        (last_step("vcard").replace("step", "pass_turn"), None, "The match is over"),
    ):
        assert why in (await alice.press_id(custom_id, lesson, values)).text, custom_id
    assert lesson.text == opening


async def test_the_coachs_turn_is_told_like_the_computers(hall):
    await text_only(hall, hall.alice)
    await hall.alice.slash("learn", game="vcard")

    screen = await hall.alice.press_id("learn_step:vcard:5")

    assert "• Evolves Totless into PL10 and draws 2 cards.\n• Plays the Mascot Mimi.\n" in screen.text


async def test_another_move_that_ends_the_turn_is_told_with_no_stray_markup(hall):
    await hall.alice.slash("learn", game="vcard")
    await hall.alice.press_id("learn_step:vcard:5")

    note = re.search("💡.*", (await hall.alice.press("Discard 3, draw 2")).text)[0]

    assert "That is allowed too" in note
    assert "#" not in note
