from tests.vcard.scenario import scenario


async def arrange(hall, enemy_hand, **options):
    hand = ["Double Down", "Double Down", "Double Down", "Tob"]
    await hall.arrange(
        scenario(hurried=True, own=["Sky"], enemy=["Vei"], hand=hand, enemy_hand=enemy_hand), **options
    )


async def switch(person, words):
    await person.press("Options")
    await person.press_beside(words)
    await person.press("Back to my hand")


async def test_by_default_nobody_is_asked_who_cannot_respond_and_the_option_says_what_that_reveals(hall):
    await arrange(hall, ["Tob"])
    await hall.alice.press("Play Double Down")

    assert hall.to_move() is hall.alice
    assert "a pause shows that you hold an answer" in (await hall.bob.press("Options")).text


async def test_always_ask_opens_a_window_with_nothing_to_play(hall):
    await arrange(hall, ["Tob"])
    await switch(hall.bob, "Responses")
    await hall.alice.press("Play Double Down")

    assert hall.bob.screen.moves == ["Pass"]
    assert "Bob to respond" in hall.board.text
    assert "Responses: always ask" in (await hall.bob.slash("settings")).text


async def test_a_pass_for_the_turn_ends_with_the_turn(hall):
    await arrange(hall, ["Reaper", "Tob"])
    await hall.alice.press("Play Double Down")
    await hall.bob.press("Pass for the rest of this turn")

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
