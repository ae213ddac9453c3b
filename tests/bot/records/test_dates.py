"""Dates, zones and round days as people type them."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.errors import UserError
from bot.records.dates import AmbiguousTimeError, Reading, parse_time
from bot.records.round_days import parse_round_days
from bot.records.zones import parse_zone, places

BERLIN = "Europe/Berlin"
NOW = datetime(2027, 3, 3, 14, tzinfo=UTC).timestamp()
"""A Wednesday, at 15:00 in Berlin."""
SATURDAY = "2027-03-06 19:00 Europe/Berlin"


def read(written):
    return parse_time(written, BERLIN, NOW).written


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2027-03-06 19:00",
            "saturday 7pm",
            "6 March 19:00 Europe/Berlin",
            "<t:1804356000:F>",
            "<t:1804356000>",
        ),
        *("March 6th, 7 p.m.", "Sat., Mar. 6, 7PM", "this sat at 7 pm", "SAT 19h", "sat 1900", "sat 19.00"),
        *("7pm on the 6th", "7pm 6 March", "saturday evening at 7", "2027/03/06 7pm", "2027-03-06T19:00"),
        *("sat 7pm berlin time", "sat 7pm (CET)", "  saturday   7pm ", "Saturday 6 March 2027 at 19:00"),
    ],
)
def test_spellings_of_one_time(written):
    assert read(written) == SATURDAY


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("wednesday 7pm", "2027-03-03 19:00 Europe/Berlin"),
        ("wed 9am", "2027-03-10 09:00 Europe/Berlin"),
        ("next wed 7pm", "2027-03-10 19:00 Europe/Berlin"),
        ("tonight at 10:30", "2027-03-03 22:30 Europe/Berlin"),
        ("friday night 1am", "2027-03-06 01:00 Europe/Berlin"),
        ("friday night at 12", "2027-03-06 00:00 Europe/Berlin"),
        ("in 3 days at 7pm", SATURDAY),
        ("saterday - 7pm", SATURDAY),
        ("1804356000", SATURDAY),
        ("day after tomorrow 6pm", "2027-03-05 18:00 Europe/Berlin"),
        ("8pm PST saturday", "2027-03-06 20:00 America/Los_Angeles"),
        ("sat 7pm São Paulo", "2027-03-06 19:00 America/Sao_Paulo"),
        ("sat 7pm India", "2027-03-06 19:00 Asia/Kolkata"),
        ("in 2h30", "2027-03-03 17:30 Europe/Berlin"),
        ("saturday around 7pm server time", SATURDAY),
        ("March 6 - 7pm", SATURDAY),
        ("tonight 8", "2027-03-03 20:00 Europe/Berlin"),
        ("tomorrow noon", "2027-03-04 12:00 Europe/Berlin"),
        ("friday midnight", "2027-03-05 23:59 Europe/Berlin"),
        ("in 3 hours", "2027-03-03 18:00 Europe/Berlin"),
        ("13/4/27 19:00", "2027-04-13 19:00 Europe/Berlin"),
        ("16.3. 19:00", "2027-03-16 19:00 Europe/Berlin"),
        ("2027-04-03 19:00", "2027-04-03 19:00 Europe/Berlin"),
        ("may 5 7pm EST", "2027-05-05 19:00 America/New_York"),
        ("sat 7pm in new york", "2027-03-06 19:00 America/New_York"),
        ("sat 7pm GMT-5", "2027-03-06 19:00 UTC-05:00"),
        ("2027-03-06T19:00:00+05:30", "2027-03-06 19:00 UTC+05:30"),
        ("tomorrow 9am Auckland", "2027-03-05 09:00 Pacific/Auckland"),
    ],
)
def test_what_a_date_means(written, meant):
    assert read(written) == meant


@pytest.mark.parametrize(
    ("written", "readings"),
    [
        ("3/4 19:00", ["03-04 18:00", "04-03 17:00"]),
        ("saturday at 7", ["03-06 06:00", "03-06 18:00"]),
        ("03-20 7:30", ["03-20 06:30", "03-20 18:30"]),
        ("sat 7:30", ["03-06 06:30", "03-06 18:30"]),
        ("next saturday 7pm", ["03-06 18:00", "03-13 18:00"]),
        ("2027-10-31 02:30", ["10-31 00:30", "10-31 01:30"]),
        ("thurs 8pm CST", ["03-04 12:00", "03-05 02:00"]),
    ],
)
def test_an_ambiguous_date_gives_each_reading(written, readings):
    with pytest.raises(AmbiguousTimeError) as raised:
        read(written)
    assert [
        f"{datetime.fromtimestamp(each.at, UTC):%m-%d %H:%M}" for each in raised.value.readings
    ] == readings


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("6 March", "no time of day"),
        ("6 March 2027", "no time of day"),
        ("1 March 19:00", "has passed"),
        ("today 10pm Tokyo", "has passed"),
        *(
            (each, "more than one time")
            for each in ("sat 7pm - 9pm", "sat 7pm, 8pm", "sat 7 to 9pm", "sat 19:00-21:00")
        ),
        ("saturday 7 - 9pm", "weekday"),
        ("2nd saturday 7pm", "weekday"),
        ("7 15 pm", "not a date"),
        ("2h", "not a date"),
        ("3/1 7pm", "has passed"),
        ("2/3 7pm", "has passed"),
        ("friday 6 march 7pm", "weekday"),
        ("2027-03-28 02:30", "clocks in Europe/Berlin skip"),
        ("x" * 81, "80 characters"),
        *((each, "not a date") for each in ("", "march", "31 feb 19:00", "25:00", "sat 7pm XYZ")),
    ],
)
def test_a_refusal_names_the_cause(written, cause):
    with pytest.raises(UserError, match=cause):
        read(written)


def test_any_jumble_is_read_or_refused_and_a_reading_is_read_back():
    rng, read_back = Random(0), 0
    pieces = (
        "sat next 7 7pm 19:00 3/4 march 31 2027 99999999999 - . : T Z +2 UTC in at 1e9 nan ² <t:9> h noon 0"
    )
    for _ in range(3000):
        written = rng.choice(("", " ", " ", " ")).join(rng.choices(pieces.split(), k=rng.randint(1, 4)))
        for parse in (parse_round_days, parse_zone, read):
            try:
                result = parse(written)
            except UserError:
                continue
            if parse is read:
                read_back += 1
                assert read(result) == result, written
    assert read_back > 50


@pytest.mark.parametrize(
    ("name", "zone"), [("PST", "Asia/Manila"), ("GMT", "Europe/London"), ("CST", "Asia/Taipei")]
)
def test_a_short_name_of_the_servers_own_zone_means_that_zone(name, zone):
    assert parse_time(f"10 april 7pm {name}", zone, NOW).written == f"2027-04-10 19:00 {zone}"


@pytest.mark.parametrize(
    "written", ["mon 7pm, thu 8pm", "every other day", "monthly", "monday 7", "tomorrow"]
)
def test_round_days_that_cannot_be_kept_are_refused(written):
    with pytest.raises(UserError, match=written):
        parse_round_days(written)


@pytest.mark.parametrize(
    ("written", "meant"), [("tonight 1am", "01:00"), ("wed night 1am", "01:00"), ("tonight 9pm", "21:00")]
)
def test_a_night_goes_on_past_midnight(written, meant):
    half_past_midnight = datetime(2027, 3, 4, 0, 30, tzinfo=UTC).timestamp()
    assert parse_time(written, "UTC", half_past_midnight).written == f"2027-03-04 {meant} UTC"


def test_a_slip_in_the_day_is_not_taken_for_another_month():
    with pytest.raises(UserError, match="month's name"):
        parse_time("10/12 7pm", "UTC", datetime(2027, 10, 13, tzinfo=UTC).timestamp())


def test_every_zone_is_found_by_its_name():
    assert [zone for zone in places() if parse_zone(zone.lower()) != zone] == []


@pytest.mark.parametrize(
    ("written", "words", "first_two"),
    [
        ("Mondays", "every Monday (Europe/Berlin)", ["03-08 19:00", "03-15 19:00"]),
        ("fri - sun", "every Friday, Saturday and Sunday (Europe/Berlin)", ["03-06 19:00", "03-07 19:00"]),
        ("weekly", "every Saturday (Europe/Berlin)", ["03-06 19:00", "03-13 19:00"]),
        ("thu, mon at 8pm", "every Monday and Thursday (Europe/Berlin)", ["03-08 20:00", "03-11 20:00"]),
        ("every other Sunday 18:00 Tokyo", "every other Sunday (Asia/Tokyo)", ["03-07 18:00", "03-21 18:00"]),
        ("every 4 weeks", "every 4 weeks on Saturday (Europe/Berlin)", ["03-06 19:00", "04-03 19:00"]),
    ],
)
def test_round_days(written, words, first_two):
    days = parse_round_days(written).from_start(start := parse_time(SATURDAY, BERLIN, NOW))
    times = (first := days.next_from(start.at), days.next_from(first + 1))
    assert (days.words, [f"{Reading(each, days.zone).local:%m-%d %H:%M}" for each in times]) == (
        words,
        first_two,
    )


@pytest.mark.parametrize("zone", [BERLIN, "America/New_York", "Australia/Lord_Howe", "Asia/Kolkata"])
def test_rounds_keep_their_hour_all_year(zone):
    start = parse_time("8 March 19:00", zone, NOW)
    days, time = parse_round_days("monday").from_start(start), start.at
    for week in range(1, 53):
        time = days.next_from(time + 1)
        assert Reading(time, zone).local == start.local + timedelta(weeks=week)
