import pytest

from tests.rules.vcard.scenario import scenario


async def arrange(hall, enemy_hand, hand=("Double Down", "Double Down", "Double Down", "Tob"), **options):
    """With the settings that two people get by default."""
    position = scenario(hurried=True, own=["Sky"], enemy=["Vei"], hand=list(hand), enemy_hand=enemy_hand)
    for player in (position, position.enemy):
        player.set_habits(always_ask=True)
    await hall.arrange(position, **options)


async def switch(person, words):
    await person.press("Options")
    await person.press_beside(words)
    await person.press("Back to my hand")


@pytest.mark.parametrize(("held", "moves"), [("Tob", ["Pass"]), ("Reaper", ["Play Reaper", "Pass"])])
async def test_the_channel_sees_the_same_pause_whatever_the_hand_holds(hall, held, moves):
    await arrange(hall, [held])
    await hall.alice.press("Play Double Down")

    assert hall.bob.screen.moves == moves
    assert "Bob to respond" in hall.board.text


async def test_people_start_on_always_ask_and_a_game_against_the_computer_in_quick_mode(hall):
    await hall.start()
    assert "Responses: always ask" in (await hall.bob.press("Options")).text

    await hall.carol.slash("play", game="vcard", computer="easy", deck="Undertow")
    await hall.carol.open_hand()
    assert "Responses: quick mode" in (await hall.carol.press("Options")).text


async def test_quick_mode_asks_nobody_who_cannot_respond_and_says_what_that_reveals(hall):
    await arrange(hall, ["Tob"])
    await switch(hall.bob, "Responses")
    await hall.alice.press("Play Double Down")

    assert hall.to_move() is hall.alice
    assert "a pause shows that you hold an answer" in (await hall.bob.slash("settings")).text


async def test_passing_ahead_spares_the_windows_of_one_turn(hall):
    await arrange(hall, ["Double Down", "Double Down", "Tob"], hand=["Reaper", "Tob"])
    await hall.alice.press("End turn, pass ahead")
    await hall.bob.press("Play Double Down")
    assert hall.to_move() is hall.bob

    await hall.bob.press("End turn")
    await hall.alice.press("End turn")
    await hall.bob.press("Play Double Down")
    assert hall.alice.screen.moves == ["Play Reaper", "Pass"]


async def test_a_pass_ahead_can_be_undone(hall):
    await arrange(hall, ["Double Down", "Tob"], hand=["Reaper", "Tob"])
    await hall.alice.press("End turn, pass ahead")
    await switch(hall.alice, "You passed ahead")
    await hall.bob.press("Play Double Down")

    assert hall.alice.screen.moves == ["Play Reaper", "Pass"]


async def test_a_pass_ahead_lapses_when_the_hand_gains_a_card(hall):
    await arrange(hall, ["Akumi", "Double Down", "Tob"], hand=["Reaper", "Tob"])
    await hall.alice.press("End turn, pass ahead")
    await hall.bob.press("Play Akumi")
    await hall.bob.press(hall.bob.screen.moves[0])
    await hall.bob.press("Play Double Down")

    assert hall.alice.screen.moves == ["Play Reaper", "Pass"]


async def test_a_pass_for_the_turn_ends_with_the_turn(hall):
    await arrange(hall, ["Reaper", "Tob"])
    await hall.alice.press("Play Double Down")
    await hall.bob.press("Pass all this turn")

    await hall.alice.press("Play Double Down")
    await hall.alice.press("End turn")
    await hall.bob.press("End turn")
    await hall.alice.press("Play Double Down")

    assert hall.bob.screen.moves == ["Play Reaper", "Pass"]


async def test_a_standing_pass_answers_the_open_window_and_all_later_ones(hall):
    await arrange(hall, ["Reaper", "Tob"], pace="slow")
    await hall.alice.press("Play Double Down")
    await switch(hall.bob, "Standing pass")

    await hall.alice.press("End turn")
    await hall.bob.press("End turn")
    await hall.alice.press("Play Double Down")

    assert hall.to_move() is hall.alice
