import pytest

from cogs.common.gate import KEYS_A_PRESS

CALLBACK = "/interactions/*"


async def limit(hall, **limits):
    hall.settings = hall.settings.model_copy(update=limits)
    await hall.restart()


async def test_a_member_over_the_limit_is_told_when_to_try_again_and_holds_nobody_else_up(hall):
    await hall.start()
    await limit(hall, user_limit=2, server_limit=3)
    await hall.alice.slash("matches")
    await hall.alice.open_hand()
    await hall.wait(20)

    for refused in (await hall.alice.slash("matches"), await hall.alice.open_hand()):
        assert refused.text.startswith("You have reached the limit of 2 commands and presses a minute.")
        assert "Try again in 40 s." in refused.text
    assert "My hand" in (await hall.bob.slash("matches")).buttons
    await hall.wait(41)
    assert "My hand" in (await hall.alice.slash("matches")).buttons


async def test_a_server_over_its_limit_holds_no_other_up(hall):
    await limit(hall, server_limit=2)
    await hall.alice.slash("matches")
    await hall.bob.slash("matches")
    visitor, channel = hall.visit(hall.carol)

    assert "This server has reached its limit of 2" in (await hall.carol.slash("matches")).text
    assert "no match under way" in (await visitor.slash("matches", channel)).text


async def test_typing_has_an_allowance_of_its_own(hall):
    await limit(hall, user_limit=1)

    offered = [await hall.alice.suggestions("play", "deck", "") for _ in range(KEYS_A_PRESS + 1)]

    assert [bool(each) for each in offered] == [True] * KEYS_A_PRESS + [False]
    assert "no match under way" in (await hall.alice.slash("matches")).text


async def test_an_interaction_that_is_delivered_twice_is_answered_once(hall):
    await hall.start()
    events = []
    hall.env.backend.subscribers.append(lambda *event: events.append(event))
    await hall.alice.open_hand()
    requests = len(hall.env.http_requests)

    hall.env.backend.emit(*next(event for event in events if event[0] == "INTERACTION_CREATE"))
    await hall.settle()

    assert len(hall.env.http_requests) == requests


@pytest.mark.parametrize(("status", "code", "moved"), [(503, 0, True), (404, 10062, False)])
async def test_a_press_is_carried_out_only_if_it_can_be_acknowledged(hall, status, code, moved):
    await hall.start()
    mover = hall.to_move()
    before = mover.screen.buttons
    hall.fail_next("POST", CALLBACK, status, code)

    press = mover.send_press(mover.screen.move_ids[mover.screen.moves[0]])
    await hall.settle()

    assert press.acknowledged == moved
    assert (mover.screen.buttons != before) == moved


async def test_a_command_whose_acknowledgement_fails_once_is_still_carried_out(hall):
    hall.fail_next("POST", CALLBACK, 503)

    assert "no match under way" in (await hall.alice.slash("matches")).text


async def test_half_a_character_is_refused(hall):
    assert "broken character" in (await hall.alice.slash("card", name="a\ud800")).text
