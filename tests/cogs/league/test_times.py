"""Two players agree on a time, and what counts at the deadline if they do not play."""

import pytest

from bot.records.clock import DAY, HOUR, MINUTE
from tests.cogs.leagues import Event, at, until

SATURDAY, DEADLINE = at("01-03 19:00"), at("01-08 00:00")


@pytest.fixture
async def cup(hall):
    return await Event.create(hall, 2, round_length="1w", best_of=3)


async def result_at_the_deadline(cup):
    await until(cup.hall, DEADLINE)
    return (await cup["Ann"].slash("league pairings")).text.splitlines()[1].removeprefix("- ")


async def test_times_are_offered_in_ones_own_zone_and_both_are_reminded_of_the_one_accepted(hall, cup):
    ann, ben, sunday = cup["Ann"], cup["Ben"], at("01-04 09:00", "Asia/Tokyo")
    await cup.mine("Ann")
    await ann.press("Offer times")
    await ann.fill(first="sunday 9am", second="saturday 7pm UTC", zone="tokyo")
    (offer,) = cup.notices("Ann offers Ben times")
    assert f"A · <t:{SATURDAY}:F>\nB · <t:{sunday}:F>\n<@{ben.id}>" in offer.text
    assert "for your opponent" in (await ann.press("Accept B", offer)).text
    assert "not entered" in (await hall.carol.press("Accept B", offer)).text

    assert f"Agreed for <t:{sunday}:F>" in (await ben.press("Accept B", offer)).text
    assert not cup.notices("Ann offers")
    await until(hall, sunday - HOUR)
    (reminder,) = cup.notices("within the hour")
    assert all(f"<@{each.id}>" in reminder.text for each in (ann, ben))
    await ann.slash("league offer")
    assert ann.form["zone"] == "Asia/Tokyo"


@pytest.mark.parametrize(
    ("written", "cause"),
    [("soonish", "is not a date"), ("9 January 7pm", "too late"), ("saturday at 7", f"or <t:{SATURDAY}:F>")],
)
async def test_a_refused_time_goes_back_to_the_form_as_it_was_typed(cup, written, cause):
    assert cause in (await cup.offer("Ann", "friday 8pm", written)).text
    assert not cup.notices("offers")

    await cup["Ann"].press("Back to the form")
    assert cup["Ann"].form == {"first": "friday 8pm", "second": written, "third": "", "zone": "UTC"}


async def test_the_deadline_settles_which_date_is_meant(cup):
    assert f"<t:{at('01-05 19:00')}:F>" in (await cup.offer("Ann", "5/1 19:00")).text


@pytest.mark.parametrize("button", ["Play", "I'm here"])
async def test_a_no_show_loses_at_the_deadline_though_they_pressed_play_at_other_times(hall, cup, button):
    await cup.agree("Ann", "Ben", "saturday 7pm")
    await cup["Ben"].slash("league play")
    await until(hall, SATURDAY)
    await cup["Ann"].press(button, cup.notices("It is time")[0])
    await until(hall, SATURDAY + DAY)
    await cup["Ben"].slash("league play")

    assert cup.notices("Ben missed the agreed time")
    assert "You lose at the deadline" in (await cup.mine("Ben")).text
    assert await result_at_the_deadline(cup) == "Ann beats Ben 2–0 · no-show"


async def test_a_no_show_is_forgiven_by_playing_or_by_a_new_time(hall, cup):
    await cup.agree("Ann", "Ben", "saturday 7pm")
    await until(hall, SATURDAY - 10 * MINUTE)
    await cup["Ann"].press("I'm here", await cup.mine("Ann"))
    await until(hall, SATURDAY + HOUR)
    await cup.offer("Ben", "monday 7pm")
    assert "You win at the deadline" in (await cup.mine("Ann")).text

    assert "You win" not in (await cup["Ann"].press("Accept A")).text
    await cup.on_paper("Ben", "Ann", "2-1")
    assert "Ben is the champion" in cup.home.text


@pytest.mark.parametrize("stop", ["downtime", "pause"])
async def test_nobody_misses_a_time_at_which_the_league_was_stopped(hall, cup, stop):
    await cup.agree("Ann", "Ben", "saturday 7pm")
    await until(hall, SATURDAY)
    await cup["Ann"].press("I'm here", cup.notices("It is time")[0])
    if stop == "pause":
        await cup.staff("league pause")
        await hall.restart(down_for=HOUR)
        await cup.staff("league resume")
    else:
        await hall.restart(down_for=HOUR)

    assert cup.notices("play or agree a new time")
    assert not cup.notices("missed")


async def test_downtime_does_not_move_an_agreed_time(hall, cup):
    await cup.agree("Ann", "Ben", "saturday 7pm")
    await hall.restart(down_for=5 * HOUR)
    await until(hall, SATURDAY - MINUTE)
    assert not cup.notices("It is time")
    await until(hall, SATURDAY)
    assert cup.notices("It is time")


async def test_whoever_ignores_an_offer_loses(cup):
    await cup.offer("Ben", "saturday 7pm")
    assert await result_at_the_deadline(cup) == "Ben beats Ann 2–0 · no-show"


async def test_a_counter_offer_is_an_answer(cup):
    await cup.offer("Ben", "saturday 7pm")
    await cup.offer("Ann", "sunday 7pm")
    assert not cup.notices("Ben offers")
    assert await result_at_the_deadline(cup) == "Ann beats Ben 2–0 · no-show"


@pytest.mark.parametrize(("earlier", "result"), [(False, "both lose"), (True, "Ben beats Ann")])
async def test_an_offer_at_the_last_moment_wins_nothing(hall, cup, earlier, result):
    if earlier:
        await cup.offer("Ben", "saturday 7pm")
    await until(hall, DEADLINE - 2 * HOUR)
    await cup.offer("Ann", "in 1 hour")
    assert result in await result_at_the_deadline(cup)


async def test_a_late_press_of_play_does_not_answer_an_offer_and_its_player_was_warned(hall, cup):
    await cup.offer("Ben", "in 2 hours")
    await until(hall, DEADLINE - 5 * MINUTE)
    assert f"<@{cup['Ann'].id}>" in cup.notices("Ann has not answered Ben's offer")[0].text
    assert "or you lose at the deadline" in (await cup.mine("Ann")).text
    await cup["Ann"].slash("league play")

    assert await result_at_the_deadline(cup) == "Ben beats Ann 2–0 · no-show"


@pytest.mark.parametrize(("left", "result"), [(2 * DAY, "Ann and Ben draw"), (2 * HOUR, "Ben beats Ann")])
async def test_a_late_answer_cannot_turn_the_fault_round(hall, cup, left, result):
    await cup.offer("Ben", "saturday 7pm")
    await until(hall, DEADLINE - left)
    await cup.offer("Ann", "in 1 hour")
    assert result in (await result_at_the_deadline(cup)).replace("Ben and Ann", "Ann and Ben")


async def test_accepting_at_the_last_second_makes_nobody_a_no_show(hall, cup):
    await cup.offer("Ann", "saturday 7pm")
    await until(hall, SATURDAY - 5)
    await cup["Ben"].press("Accept A", await cup.mine("Ben"))
    await cup["Ben"].press("I'm here")
    assert await result_at_the_deadline(cup) == "Ann beats Ben 2–0 · no-show"


@pytest.mark.parametrize(("button", "result"), [("I'm here", "draw 0–0 · not played"), ("Play", "under way")])
async def test_whoever_kept_the_agreed_time_is_no_no_show(hall, cup, button, result):
    await cup.agree("Ann", "Ben", "saturday 7pm")
    await cup.offer("Ben", "sunday 4am")
    await until(hall, SATURDAY)
    (call,) = cup.notices("It is time")
    await cup["Ann"].press("I'm here", call)
    await cup["Ben"].press(button, call)
    assert result in await result_at_the_deadline(cup)


async def test_an_organiser_who_plays_cannot_pause_over_their_own_agreed_time(hall):
    cup = await Event.create(hall, people={"Mona": (mona := hall.manager()), "Bob": hall.bob})
    await cup.agree("Bob", "Mona", "saturday 7pm")
    assert "could favour you" in (await mona.slash("staff league pause")).text


async def test_on_a_ladder_an_offer_of_times_accepts_a_challenge(hall):
    ladder = await Event.create(hall, 2, format="ladder")
    await ladder["Ann"].slash("league challenge", opponent=ladder["Ben"])
    await ladder["Ben"].press("Accept and offer times", ladder.notices("challenges")[0])
    await ladder["Ben"].fill(first="saturday 7pm", zone="UTC")

    assert (
        f"Agreed for <t:{SATURDAY}:F>"
        in (await ladder["Ann"].press("Accept A", await ladder.mine("Ann"))).text
    )
    assert not hall.boards


async def test_a_leader_cannot_sit_on_one_game_by_ignoring_offers(cup):
    await cup.concede("Ben")
    await cup.offer("Ben", "saturday 7pm")
    assert ["1–0" in (await cup.mine(name)).text for name in ("Ann", "Ben")] == [True, False]
    assert (await result_at_the_deadline(cup)).startswith("Ben beats Ann 2–1")


async def test_offers_cannot_be_used_to_pester(cup):
    for hour in range(10, 18):
        await cup.offer("Ann", f"saturday {hour}:00")
    assert "8 offers" in (await cup.offer("Ann", "sunday 7pm")).text
    assert "Offered" in (await cup.offer("Ben", "sunday 7pm")).text


async def test_an_evening_cup_takes_no_offers(hall):
    cup = await Event.create(hall, 2, round_length="50m")
    assert "too short to plan" in (await cup["Ann"].slash("league offer")).text


async def test_play_keeps_the_time_even_if_it_only_asks_who_starts(hall, cup):
    await cup.concede("Ben")
    await cup.agree("Ann", "Ben", "saturday 7pm")
    await until(hall, SATURDAY)
    (call,) = cup.notices("It is time")
    await cup["Ann"].press("I'm here", call)
    assert "You choose who starts" in (await cup["Ben"].press("Play", call)).text
    await until(hall, SATURDAY + HOUR)
    assert not cup.notices("missed")


async def test_a_fault_that_was_made_up_for_does_not_come_back(hall, cup):
    await cup.offer("Ann", "saturday 7pm")
    await until(hall, DEADLINE - 26 * HOUR)
    await cup.offer("Ben", "in 20 hours")
    await until(hall, DEADLINE - 3 * HOUR)
    await cup.offer("Ann", "in 1 minute")
    assert "draw" in await result_at_the_deadline(cup)


@pytest.mark.parametrize("style", ["swiss", "single_elimination"])
async def test_closing_a_round_before_an_agreed_time_makes_no_no_shows(hall, style):
    cup = await Event.create(hall, 2, format=style)
    await cup.agree("Ann", "Ben", "saturday 7pm")
    await cup.staff("league advance")
    await cup.organiser.press("Yes, close it")
    assert (await hall.alice.slash("league pairings")).text.endswith("not played")
