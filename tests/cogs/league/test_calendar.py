"""Start dates, rounds on fixed days, downtime and scheduled events."""

import re

import pytest

from bot.records.clock import DAY, HOUR, MINUTE
from tests.cogs.leagues import Event, at, now, scheduled, until, without

BERLIN = "Europe/Berlin"
MONDAYS = [at(f"{day} 19:00", BERLIN) for day in ("03-23", "03-30", "04-06", "04-13")]
"""The clocks go forward between the first two."""


async def weekly(hall, players=4, **options):
    options = {"starts_at": "23 March 19:00 Berlin", "round_days": "monday", "check_in": False} | options
    return await Event.create(hall, players, start=False, **options)


async def in_round_one(hall):
    event = await weekly(hall, rounds=3)
    await until(hall, MONDAYS[0])
    return event


async def test_a_date_is_read_in_the_servers_zone_and_shown_as_a_timestamp(hall):
    mona = hall.manager()
    guessed = await mona.slash("staff league create", name="A", starts_at="saturday 7pm")
    assert await mona.suggestions("staff setup", "time_zone", "new y") == ["America/New_York"]
    assert "Time zone: America/New_York" in (await mona.slash("staff setup", time_zone="new york")).text
    local = await mona.slash("staff league create", name="B", starts_at="saturday 7pm")
    named = await mona.slash("staff league create", name="C", starts_at="saturday 7pm Europe/Berlin")

    for screen, zone in ((guessed, "UTC"), (local, "America/New_York"), (named, BERLIN)):
        assert f"starts <t:{at('01-03 19:00', zone)}:F>" in screen.text
        assert ("read in UTC" in screen.text) == (screen is guessed)


async def test_an_ambiguous_date_is_asked_about_and_no_option_is_lost(hall):
    mona = hall.manager()
    asked = await mona.slash("staff league create", name="Cup", starts_at="3/4 19:00 Tokyo", prizes="A mat")
    april, (_, button) = at("04-03 19:00", "Asia/Tokyo"), asked.all_buttons
    assert f"<t:{at('03-04 19:00', 'Asia/Tokyo')}:F>" in asked.text
    assert not hall.public

    made = await mona.press_beside("3 April")

    assert f"starts <t:{april}:F>" in made.text
    assert "A mat" in hall.public[0].text
    assert "has been answered" in (await mona.press_id(button["custom_id"])).text


async def test_rounds_wait_for_their_day_through_a_clock_change_but_the_champion_does_not(hall):
    league = await in_round_one(hall)
    for number, monday in enumerate(MONDAYS[1:3], 1):
        assert f"Round {number} of 3 · ends <t:{monday}:F>" in league.home.text
        await league.finish_round_on_paper()
        assert f"the next opens <t:{monday}:F>" in league.home.text
        await until(hall, monday - MINUTE)
        assert not await league.pairs()
        await until(hall, monday)
    assert MONDAYS[1] - MONDAYS[0] == 7 * DAY - HOUR

    await league.finish_round_on_paper()
    assert "Ann is the champion" in league.home.text


@pytest.mark.parametrize(("late", "ends"), [(2 * DAY, MONDAYS[2]), (5 * DAY, MONDAYS[3])])
async def test_a_round_that_opens_late_still_ends_on_its_day(hall, late, ends):
    league = await in_round_one(hall)
    await league.staff("league extend", by="6d")
    await until(hall, MONDAYS[1] + late)
    await league.finish_round_on_paper()

    assert f"Round 2 of 3 · ends <t:{ends}:F>" in league.home.text


async def test_an_organiser_can_put_off_or_open_the_round_that_waits(hall):
    league = await in_round_one(hall)
    await league.finish_round_on_paper()
    await league.staff("league extend", by="1d")
    assert f"the next opens <t:{MONDAYS[1] + DAY}:F>" in league.home.text

    assert "Opened round 2 early" in (await league.staff("league advance")).text
    assert await league.pairs()


@pytest.mark.parametrize(("days", "opens"), [("monday 18:00", "03-30 18:00"), ("wednesday", "04-01 19:00")])
async def test_new_days_begin_with_the_nearest(hall, days, opens):
    league = await in_round_one(hall)
    assert f"<t:{at(opens, BERLIN)}:F>" in (await league.staff("league edit", round_days=days)).text
    await league.finish_round_on_paper()
    await until(hall, at(opens, BERLIN))
    assert await league.pairs()


async def test_the_rounds_move_with_the_start_each_time_and_an_early_start_has_a_usual_round(hall):
    league = await weekly(hall, cap=24)
    for start in ("25 March 8pm", "27 March 6pm"):
        await league.staff("league edit", starts_at=start)
    assert f"With 24 players: 5 rounds, until <t:{at('05-01 18:00', BERLIN)}:D>" in league.home.text

    await league.staff("league advance")
    assert f"ends <t:{at('01-09 18:00', BERLIN)}:F>" in league.home.text


async def test_a_pause_long_before_the_start_leaves_its_date(hall):
    league = await weekly(hall)
    await league.staff("league pause")
    await hall.restart(down_for=5 * DAY)
    await league.staff("league resume")
    assert f"starts <t:{MONDAYS[0]}:F>" in league.home.text


async def test_a_league_with_no_round_left_to_wait_for_ends(hall):
    league = await in_round_one(hall)
    await league.finish_round_on_paper()
    await league.staff("league edit", rounds=1)
    assert "is the champion" in league.home.text


async def test_downtime_is_given_back_and_the_next_round_is_on_its_day_again(hall):
    league = await in_round_one(hall)
    await hall.restart(down_for=3 * HOUR)

    (told,) = league.notices("An outage cost you 3 hours")
    assert f"<t:{MONDAYS[1] + 3 * HOUR}:F>" in told.text
    assert all(f"<@{each.id}>" in told.text for each in league.people.values())
    await until(hall, MONDAYS[1] + 2 * HOUR)
    await league.finish_round_on_paper()
    assert f"Round 2 of 3 · ends <t:{MONDAYS[2]}:F>" in league.home.text


async def test_a_quick_restart_moves_no_round_and_tells_nobody(hall):
    league = await in_round_one(hall)
    await hall.restart(down_for=2 * MINUTE)

    assert f"ends <t:{MONDAYS[1]}:F>" in league.home.text
    assert not league.notices("outage")


async def test_a_servers_outage_is_given_back_too(hall):
    cup = await Event.create(hall)
    ends = round(now() + 3 * DAY)
    async with hall.outage():
        await hall.wait(2 * HOUR)
    await until(hall, now() + MINUTE)

    (told,) = cup.notices("An outage cost you 2 hours")
    assert 0 <= int(re.search(r"<t:(\d+)", told.text)[1]) - (ends + 2 * HOUR) < MINUTE


async def test_a_round_that_downtime_delays_gets_its_full_week(hall):
    league = await in_round_one(hall)
    await league.finish_round_on_paper()
    await until(hall, MONDAYS[1] - DAY)
    await hall.restart(down_for=DAY + 5 * HOUR)

    assert f"Round 2 of 3 · ends <t:{MONDAYS[2] + 5 * HOUR}:F>" in league.home.text
    assert league.notices("An outage cost you 5 hours")


async def test_downtime_moves_a_start_date_only_by_the_check_in_that_it_took(hall):
    cup = await Event.create(hall, start=False, starts_at="saturday 7pm", round_length="50m")
    start = at("01-03 19:00")
    await hall.restart(down_for=DAY)
    assert f"starts <t:{start}:F>" in cup.home.text
    assert not cup.notices("outage")

    await until(hall, start - 2 * HOUR)
    await hall.restart(down_for=HOUR + 20 * MINUTE)

    assert f"Check-in is open · starts <t:{start + 20 * MINUTE}:F>" in cup.home.text
    assert cup.notices("An outage cost you 20 minutes")


@pytest.mark.parametrize("options", [{"round_days": "monday"}, {"round_length": "50m", "repeat": True}])
async def test_with_too_few_players_the_start_moves_on_a_week_at_a_time_for_a_month(hall, options):
    league = await Event.create(hall, 1, start=False, starts_at="23 March 19:00 Berlin", **options)
    await until(hall, MONDAYS[0])
    assert f"starts <t:{MONDAYS[1]}:F>" in league.home.text

    await until(hall, MONDAYS[0] + 60 * DAY)
    assert len(league.notices("The start moves")) == 4
    assert "starts when the organiser says" in league.home.text


async def test_a_ladder_can_have_a_start_date(hall):
    ladder = await Event.create(
        hall, 2, format="ladder", starts_at="saturday 7pm", round_days="every 4 weeks"
    )
    assert "has not started" in (await ladder["Ann"].slash("league challenge", opponent=ladder["Ben"])).text

    await until(hall, at("01-03 19:00"))
    assert f"Season 1 · ends <t:{at('01-31 19:00')}:F>" in ladder.home.text


async def test_each_round_is_one_scheduled_event_that_follows_the_league(hall):
    league = await weekly(hall, rounds=2)
    assert scheduled(hall) == {"Cup · Round 1": (MONDAYS[0], MONDAYS[1])}

    await until(hall, MONDAYS[0])
    await league.staff("league extend", by="1h")
    await league.staff("league edit", name="Plate")
    await hall.restart()
    await hall.wait(MINUTE)
    league.name = "Plate"
    assert scheduled(hall) == {
        "Plate · Round 1": (MONDAYS[0], MONDAYS[1] + HOUR),
        "Plate · Round 2": (MONDAYS[1] + HOUR, MONDAYS[2]),
    }

    await league.finish_round_on_paper()
    assert list(scheduled(hall)) == ["Plate · Round 2"]
    await league.staff("league end", why="Enough")
    assert scheduled(hall) == {}


async def test_without_the_permission_no_event_is_asked_for(hall):
    async with without(hall, create_events=True, manage_events=True):
        cup = await Event.create(hall)
        assert await cup.pairs()
        assert "With Create Events" in (await cup.organiser.slash("staff setup")).text
    assert not [each for each in hall.env.http_requests if "scheduled-events" in each.path]


@pytest.mark.parametrize(("status", "code", "events"), [(400, 30038, 0), (503, 0, 1)])
async def test_a_failing_event_holds_up_no_round(hall, status, code, events):
    async with hall.failing("POST", "/guilds/*/scheduled-events", status, code):
        cup = await Event.create(hall)
        ends = round(now() + 3 * DAY)
        await until(hall, now() + 2 * MINUTE)
    await until(hall, now() + 2 * MINUTE)

    assert f"Round 1 of 2 · ends <t:{ends}:F>" in cup.home.text
    assert len(scheduled(hall)) == events


async def test_drops_between_rounds_do_not_delay_the_champion(hall):
    league = await in_round_one(hall)
    await league.finish_round_on_paper()
    for name in ("Ben", "Cy", "Dee"):
        await league.staff("entrant drop", member=league[name], why="Away")
    assert "is the champion" in league.home.text
