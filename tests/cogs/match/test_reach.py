"""Nobody loses on time, or as a no-show, without having been told."""

from random import Random

import pytest

from bot.records.clock import DAY, HOUR, MINUTE
from rules.core.engine.questions import PASS, Kind
from tests.cogs.harness import at_random
from tests.cogs.leagues import Event
from tests.cogs.match.steps import arrange, call, said_to, seconds_left


async def waits(hall, *spans):
    for seconds in spans:
        await hall.wait(seconds)


async def play_to_a_window_before_its_players_decision(hall):
    think, found = at_random(Random(0)), []

    async def look(match, seat):
        question = match.question(seat)
        if question.kind is Kind.RESPONSE:
            (passed := match.clone()).choose(seat, [question.options.index(PASS)])
            if seat in passed.questions and passed.questions[seat].kind is not Kind.RESPONSE:
                found.append(seat)
        return await think(match, seat)

    async def move(live):
        (seat, _), *_ = live.runner.view(None).waiting
        hint = await live.runner.hint(seat, live.runner.sequence(seat), (), look)
        if not found:
            await live.runner.choose(seat, live.runner.sequence(seat), hint.path)

    await hall.play_out(move=move, until=lambda _: found)
    return found[0]


async def test_a_window_that_times_out_is_not_its_players_move(hall):
    await hall.start()
    seat = await play_to_a_window_before_its_players_decision(hall)
    person = (hall.alice, hall.bob)[seat]
    await person.open_hand()

    await waits(hall, MINUTE, 35)

    (text,) = said_to(hall, person)
    assert text.startswith("⏳ It is your decision")


async def test_a_server_outage_stops_the_clocks_and_ends_with_a_ping(hall):
    await arrange(hall)
    await hall.wait(5 * MINUTE)
    async with hall.outage():
        await waits(hall, 20 * MINUTE, 20 * MINUTE)
    await hall.wait(30)

    assert seconds_left(hall) == 10 * MINUTE
    assert said_to(hall, hall.alice) == [
        "⏳ It is your decision in your VCard match against Bob. You have 10 minutes."
    ]


async def test_the_clocks_stand_still_while_the_bot_may_not_post(hall):
    await arrange(hall)
    await hall.wait(5 * MINUTE)
    async with hall.without(send_messages=True, send_messages_in_threads=True):
        assert "clocks stopped" in hall.board.text
        await waits(hall, HOUR, HOUR)

    assert seconds_left(hall) == 10 * MINUTE


async def test_a_call_for_a_judge_does_not_lapse_in_an_outage(hall):
    await arrange(hall)
    await call(hall.bob)
    async with hall.outage():
        await hall.wait(HOUR)
    await waits(hall, 30, 14 * MINUTE)
    assert "On hold" in hall.board.text

    await hall.wait(2 * MINUTE)
    assert seconds_left(hall) == 15 * MINUTE


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50013)])
async def test_the_grace_starts_when_the_warning_lands(hall, status, code):
    await arrange(hall)
    async with hall.failing("POST", "/channels/*/messages", status, code):
        await waits(hall, 15 * MINUTE, 2 * MINUTE, 2 * MINUTE)
        await hall.restart()
        await hall.wait(HOUR)
    await hall.wait(30 * MINUTE)

    assert "Move within 1 minute or forfeit" in said_to(hall, hall.alice)[0]
    assert seconds_left(hall) == MINUTE
    await hall.wait(MINUTE)
    assert "Alice ran out of time" in hall.board.text


async def test_a_window_stays_open_while_its_ping_fails(hall):
    await arrange(hall)
    await hall.alice.press("Play Double Down")
    async with hall.failing("POST", "/channels/*/messages", 503):
        await waits(hall, 30, 5 * MINUTE, 5 * MINUTE)
    await hall.wait(30)

    assert said_to(hall, hall.bob)[0].startswith("⏳ You may respond")
    assert seconds_left(hall) == MINUTE


async def test_a_match_whose_channel_is_lost_for_good_is_void_and_nobodys_loss(hall):
    await arrange(hall)
    async with hall.failing("*", "/channels/*", 403, 50001):
        await hall.alice.press("End turn")
        assert "Clocks stopped" in hall.bob.screen.text
        await waits(hall, DAY, DAY)
        assert (await hall.bob.open_hand()).has_decision
        await hall.wait(5 * DAY)

    assert "so the match is void" in (await hall.bob.press_id("hand:1")).text


async def test_a_leagues_deadline_waits_out_an_outage(hall):
    cup = await Event.create(hall, 2)
    await hall.wait(DAY)
    async with hall.outage():
        await waits(hall, 2 * DAY, 2 * DAY)
    await waits(hall, 30, 2 * DAY - HOUR)
    assert await cup.pairs()
    assert "Deadline: in 60 minutes" in cup.notices("no result yet")[0].text

    await hall.wait(HOUR)
    assert not await cup.pairs()
    assert all("both lose (no-show)" in hall.mentions(each)[-1].text for each in cup.people.values())


async def test_a_round_does_not_run_until_its_pairings_are_posted(hall):
    cup = await Event.create(hall, 2, start=False)
    async with hall.failing("POST", "/channels/*/messages", 403, 50013):
        await cup.staff("league advance")
        await waits(hall, 2 * DAY, 2 * DAY)
    await hall.wait(HOUR)

    assert await cup.pairs()
    assert "Deadline: in 3 days" in cup.notices("Round 1 is open")[0].text


async def test_players_who_are_never_there_together_are_warned_and_then_get_a_day_a_turn(hall):
    cup = await Event.create(hall, 2, round_length="1w")
    for name in ("Ann", "Ben"):
        await cup[name].slash("league play")
        await hall.wait(12 * HOUR)
    await hall.wait(5 * DAY)
    (reminder,) = cup.notices("Agree a time to finish your game")
    assert "Deadline: in 24 hours" in reminder.text
    assert all(f"<@{person.id}>" in reminder.raw_text for person in cup.people.values())

    await hall.wait(DAY)
    for person in cup.people.values():
        assert any(
            "the clocks now run" in text and "24 hours a turn" in text for text in said_to(hall, person)
        )
    await waits(hall, 15 * MINUTE, MINUTE, 12 * HOUR, MINUTE)
    assert not hall.over
