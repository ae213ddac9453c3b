"""What players and judges are told around a report, and how entrants are named."""

import pytest

from bot.records.clock import DAY
from tests.cogs.leagues import Event, at, until


@pytest.mark.parametrize("settled_by", ["confirming", "a judge", "the deadline"])
async def test_a_question_loses_its_buttons_once_its_match_is_settled(hall, settled_by):
    cup = await Event.create(hall, 2)
    await cup["Ann"].slash("league report", score="1-0")
    (question,) = cup.notices("Is that right?")
    await hall.restart()
    if settled_by == "confirming":
        await cup["Ben"].press("Confirm", question)
    elif settled_by == "a judge":
        await cup.correct("Ann", "1-0")
    else:
        await hall.wait(3 * DAY)

    assert list(question.buttons) == ["My league"]


@pytest.mark.parametrize("ending", ["Confirm", "the same score", "giving way", "a judge"])
async def test_judges_are_told_when_a_dispute_ends_without_them(hall, ending):
    cup = await Event.create(hall, 2)
    await cup["Ann"].slash("league report", score="1-0")
    await cup["Ben"].press("Dispute", question := cup.notices("Is that right?")[0])
    assert list(question.buttons) == ["Confirm"]
    if ending == "Confirm":
        await cup["Ben"].press("Confirm", question)
    elif ending == "a judge":
        await cup.correct("Ann", "1-0")
    else:
        await cup["Ann" if ending == "giving way" else "Ben"].slash("league report", score="0-1")

    told = [each for each in cup.notices("no judge is needed") if f"<@{cup.organiser.id}>" in each.text]
    assert len(told) == (ending != "a judge")


async def test_the_answer_to_a_rounds_last_confirm_has_the_next_round(hall):
    cup = await Event.create(hall)
    answers = [await cup.on_paper(*pair) for pair in await cup.pairs()]
    assert ["⚔️ Round 2 against" in each.text for each in answers] == [False, True]


@pytest.mark.parametrize(
    ("options", "examples"),
    [
        ({}, "1-0 for a win, 0-1 for a loss or 0-0-1 for a draw"),
        ({"best_of": 3, "format": "single_elimination"}, "2-1 for a win or 0-2 for a loss"),
    ],
)
async def test_the_form_suggests_scores_that_it_accepts(hall, options, examples):
    cup = await Event.create(hall, 2, **options)
    await cup["Ann"].press("We played on paper", await cup.mine("Ann"))
    assert cup["Ann"].form_examples == {"score": examples}
    assert (await cup["Ann"].fill(score="3-1")).text.endswith(f"Write {examples}.")
    for score in (word for word in examples.split() if "-" in word):
        assert "reports that" in (await cup["Ann"].slash("league report", score=score)).text


async def test_both_cannot_lose_in_a_bracket(hall):
    cup = await Event.create(hall, 2, format="single_elimination")
    assert "one player must go through" in (await cup.correct("Ann", "Both lose")).text


async def test_namesakes_are_told_apart_by_their_usernames(hall):
    people = {
        each: hall.member(each, global_name=name) for each, name in (("sam.k", "Sam"), ("sam99", "sam"))
    }
    cup = await Event.create(hall, people=people)
    await cup.on_paper("sam.k", "sam99", "0-0-1")

    for command in ("league pairings", "league standings", "leaderboard"):
        text = (await hall.alice.slash(command)).text
        assert "Sam (sam.k)" in text
        assert "sam (sam99)" in text
    assert "· 1 pt ·" in (await hall.alice.slash("league standings")).text


@pytest.mark.parametrize(
    ("options", "opens"),
    [
        ({"round_days": "monday 19:00"}, f"opens <t:{at('01-05 19:00')}:F>"),
        ({}, f"by about <t:{at('01-04 00:00')}:F>"),
        ({"automatic": False}, "opens when the organiser says"),
    ],
)
async def test_a_late_entrant_is_told_when_they_start(hall, options, opens):
    cup = await Event.create(hall, **options)
    await until(hall, at("01-02 00:00"))
    await cup.staff("entrant add", member=hall.alice)

    text = (await cup.join(hall.alice, cup.notices("You have a place")[0])).text
    assert "You start in the next round" in text
    assert opens in text


async def test_a_void_match_reopens_a_round_robin_that_had_finished(hall):
    cup = await Event.create(hall, 2, format="round_robin")
    await cup.finish_round_on_paper()
    await cup.correct("Ann", "void")
    await cup.on_paper("Ben", "Ann")
    assert "Ben is the champion" in cup.home.text
