"""A call for a judge reaches a person, and decides nothing while nobody answers."""

import pytest

from bot.records.clock import DAY, MINUTE
from bot.services.matches.judging import MOST_CALLS
from tests.cogs.leagues import Event
from tests.cogs.match.steps import call, calls
from tests.rules.core.text_cards import position, text_pool


def pinged(hall):
    """The roles and the members of each ping."""
    bodies = [each.json for each in hall.env.http_requests if isinstance(each.json, dict)]
    pings = [body for body in bodies if "A judge is" in (body.get("content") or "")]
    return [(body["allowed_mentions"]["roles"], body["allowed_mentions"]["users"]) for body in pings]


async def test_with_no_staff_set_up_the_owner_is_called(hall):
    await hall.start()
    await call(hall.bob)
    await hall.restart()
    await hall.wait(MINUTE)
    assert pinged(hall) == [([], [hall.guild.owner.id])]


async def test_a_role_is_never_trusted_to_hold_anyone(hall):
    cup, role = await Event.create(hall, 2), hall.guild.create_role("Judges", mentionable=True)
    await hall.settle()
    await cup.organiser.slash("staff setup", judge_role=role)
    await cup["Ann"].slash("league judge", reason="Help")
    hall.leave(cup.organiser)
    await cup["Ben"].slash("league judge", reason="Help")
    assert pinged(hall) == [([role.id], [cup.organiser.id]), ([role.id], [hall.guild.owner.id])]


async def test_staff_who_play_or_are_blocked_are_passed_over(hall):
    mona, nia = hall.manager(), hall.manager("Nia")
    cup = await Event.create(hall, people={"Mona": mona, "Bob": hall.bob}, start=False)
    await nia.slash("staff league advance")
    await cup.organiser.slash("staff block", member=nia, why="x")
    await mona.slash("staff league publish")
    await mona.slash("league report", score="1-0")
    await hall.bob.slash("league report", score="1-0")
    assert pinged(hall) == [([], [cup.organiser.id])]


@pytest.fixture
async def drawn(hall, monkeypatch):
    """In a rated match, Alice has drawn a card by hand."""
    ann = position(text_pool(monkeypatch))
    ann.play("Memo")
    await hall.arrange(ann)
    match = await hall.env.bot.matches.get(1)
    await match.update_record(lambda record: record.but(terms=record.terms.but(rated=True)))
    await hall.alice.press("Draw")
    return match


@pytest.mark.parametrize("how", ["objection", "call"])
async def test_a_rated_match_waits_for_a_ruling_on_a_step_and_keeps_asking(hall, drawn, how):
    await (hall.bob.press("Object") if how == "objection" else call(hall.bob))
    for seconds in (15 * MINUTE, MINUTE, DAY):
        await hall.wait(seconds + 1)

    assert pinged(hall) == [([], [hall.guild.owner.id])] * 3
    assert "waits until a judge rules" in hall.board.text
    assert not hall.over
    await hall.manager().press("Undo the step", calls(hall)[0])
    assert "A judge undoes" in hall.board.text


async def test_a_call_about_no_step_of_the_opponents_only_delays_a_loss(hall, drawn):
    await call(hall.alice)
    for _ in range(3):
        await hall.wait(16 * MINUTE)
    assert (drawn.record.finished, drawn.record.winner) == (True, 1)


async def test_a_call_cannot_make_a_no_show_of_the_opponent(hall):
    cup = await Event.create(hall, 2)
    await hall.wait(3 * DAY - MINUTE)
    await cup["Ann"].slash("league play")
    await cup["Ann"].open_hand()
    await call(cup["Ann"])
    await hall.wait(2 * MINUTE)
    assert await cup.pairs()


async def test_calls_that_nobody_answered_do_not_use_up_the_right_to_object(hall, drawn):
    await drawn.update_record(lambda record: record.but(terms=record.terms.but(rated=False)))
    for _ in range(MOST_CALLS):
        await hall.bob.open_hand()
        await call(hall.bob)
        await hall.wait(15 * MINUTE + 1)
    await hall.bob.press("Object", hall.board)
    assert "Bob objects to" in calls(hall)[-1].text
