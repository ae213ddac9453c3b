"""Dates and times as people type them. dateutil reads them, and this finds where it would have to guess."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from dateutil import parser, tz
from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from bot.errors import UserError
from bot.records.clock import DAY
from bot.records.spans import parse_span
from bot.records.zones import clock_of, split_zone, zones_named

LONGEST_DATE = 80
MOST_READINGS = 4
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
TIME_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"

_TIME_WORDS = re.compile(r"“[^”]*”|(20\d\d-\d\d-\d\d \d\d:\d\d) UTC")
_EXAMPLES = "Write one like saturday 7pm, 6 March 19:00 or 2027-03-06 19:00 Europe/Berlin."
_JUST_PASSED = timedelta(days=60)
"""A date with no year that was this recent is a slip, and does not mean next year."""
_STAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>|(\d{10})")
_RESPELLINGS = (
    (r"(?<=\d)t(?=\d\d:)|[,()@]|o'?clock|\bhrs?\b|(?<=[a-z])\.(?= |$)", " "),
    (r"\b(?:the )?day after tomorrow\b", "in 2 days"),
    (r"^(in \d+ ?h) ?(\d\d)$", r"\1 \2m"),
    (r"\bserver time\b", " "),
    (r"\bin (?:an?|one) (?=hour|day|week)", "in 1 "),
    (r"(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)", r"\1/\2"),
    (r"(:\d\d|[ap]m)(?:\.\d+)?(z|utc|gmt|[+-]\d\d:?\d\d)", r"\1 \2"),
    (r"(?<=\d) ?([ap])(?:\.? ?m)?\b", r"\1m"),
    (r"\b(?:12 ?)?(?:noon|midday)\b", "12:00"),
    (r"\b(?:12 ?)?midnight\b|\b24:00\b", "23:59"),
    (r"(?<![\d.])(\d\d?)\.?(\d\d)(?=[ap]m)", r"\1:\2"),
)
_BARE_CLOCK = re.compile(r"(?:^|(?<= ))(?:at )?(\d\d?)(?:\.?([0-5]\d))?$")
_PARTS_OF_DAY = {"morning": 0, "afternoon": 12, "evening": 12, "night": 12, "tonight": 12}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1, "yesterday": -1}
_FILLERS = {"this", "coming", "next", "the", "on", "in", "-", "around", "about", "please", "pls"}
_CLOCK = re.compile(r"(?<![\d:])\d\d?(?:(?::\d\d){1,2}(?:[ap]m)?|[ap]m|h\d*)\b")
_YEAR_FIRST = re.compile(r"\b\d{4}[-/.]")
_FROM_NOW = re.compile(r"\bin (\d{1,3}) (day|week)s?\b")
_SPELT_OUT = [*(each.casefold() for each in (*WEEKDAYS, *calendar.month_name[1:])), "tomorrow", "tonight"]
_DEFAULTS = (datetime(1904, 1, 1, 0), datetime(1908, 3, 2, 1))  # noqa: DTZ001 - they differ in each field


class Reading(NamedTuple):
    at: int
    """A Unix time."""
    zone: str

    @property
    def local(self) -> datetime:
        return datetime.fromtimestamp(self.at, clock_of(self.zone))

    @property
    def written(self) -> str:
        """In a form that `parse_time` reads back."""
        return f"{self.local:%Y-%m-%d %H:%M} {self.zone}"


class AmbiguousTimeError(UserError):
    def __init__(self, written: str, readings: list[Reading]) -> None:
        either = " or ".join(time_words(each.at) for each in readings)
        advice = "Write the month's name, am or pm, or a city for the time zone."
        super().__init__(f"“{written}” could mean {either}. {advice}")
        self.written, self.readings = written, readings


class _Fields(NamedTuple):
    """What a text gives. The rest is None."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    hour: int | None = None
    minute: int = 0


def time_words(timestamp: float) -> str:
    """For a notice, an error or the audit log. Screens show it as a Discord timestamp."""
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%d %H:%M} UTC"


def without_times(text: str) -> tuple[str, list[int]]:
    """Puts `TIME_MARK` in place of each time that `time_words` wrote, and lists them. Quotations stay."""
    times = []

    def marked(found: re.Match[str]) -> str:
        try:
            times.append(int(datetime.fromisoformat(f"{found[1]}Z").timestamp()))
        except ValueError:
            return found[0]
        return TIME_MARK

    return _TIME_WORDS.sub(marked, text.replace(TIME_MARK, "")), times


def weekday_of(word: str) -> int | None:
    for number, name in enumerate(WEEKDAYS):
        if len(word) >= 3 and name.casefold().startswith(word.removesuffix("s")):
            return number
    return None


def tidied(written: str) -> str:
    text = " ".join(written.casefold().split())
    for pattern, instead in _RESPELLINGS:
        text = re.sub(pattern, instead, text)
    return " ".join(map(_corrected, text.split()))


def _corrected(word: str) -> str:
    """Mends a slip in the name of a day or a month. A short word could be too many things."""
    if len(word) < 6 or not word.isalpha() or zones_named(word) or weekday_of(word) is not None:
        return word
    most = 1 + (len(word) > 6)
    found = process.extract(word, _SPELT_OUT, scorer=DamerauLevenshtein.distance, score_cutoff=most, limit=2)
    return found[0][0] if len(found) == 1 or (found and found[0][1] < found[1][1]) else word


def require_one_time(text: str, written: str) -> None:
    """dateutil would take the last."""
    if len(_CLOCK.findall(text)) > 1 or re.search(r"(?<![\w/.:-])\d\d? (?:to|or) \d", text):
        raise UserError(f"“{written[:LONGEST_DATE]}” has more than one time of day. Give just one.")


def _fields(text: str) -> list[_Fields]:
    """One for each order of day and month that makes a date."""
    found = []
    for day_first in (False,) if _YEAR_FIRST.search(text) else (True, False):
        with suppress(ValueError, ArithmeticError):
            one, other = (
                parser.parse(text, default=each, dayfirst=day_first, tzinfos=_refuse_zone)
                for each in _DEFAULTS
            )
            pairs = zip(one.timetuple()[:4], other.timetuple(), strict=False)
            year, month, day, hour = (a if a == b else None for a, b in pairs)
            found.append(_Fields(year, month, day, hour, one.minute))
    return found


def _refuse_zone(name: str | None, offset: int | None) -> None:
    """Any real zone has been taken out by now. dateutil would read the range 19:00-21:00 as one."""
    if name or offset is not None:
        raise ValueError(name)


def _with_clock(text: str) -> tuple[str, bool]:
    """Writes out a last number that can only be the time of day. Says whether it could be am or pm."""
    if re.search(r"\d:\d|\d[ap]m|\dh", text):
        return text, bool(re.search(r"(?<![\d:])[1-9]:\d\d(?![:\d]*[ap]m)", text)) and not _YEAR_FIRST.search(
            text
        )
    text = re.sub(r"^(at [\d.]+) (.+)", r"\2 \1", text)
    if bare := _BARE_CLOCK.search(text):
        before, (hour, minute) = text[: bare.start()], bare.groups()
        is_year = before and re.fullmatch(r"20[2-9][1-46-9]|20[3-9][05]", bare[0])
        if not is_year and (not before or all(each.day for each in _fields(before))):
            unsure = not hour.startswith("0") and int(hour) < (10 if minute else 12)
            return f"{before} {hour}:{minute or '00'}", unsure
    return text, False


def _hours(hour: int, part_of_day: str, *, unsure: bool, has_am_or_pm: bool) -> list[int]:
    """Counted from the start of the named day, so one o'clock on Friday night is 25."""
    if part_of_day.endswith("night") and (hour < 5 or (hour == 12 and not has_am_or_pm)):
        return [24 + hour % 12]
    if has_am_or_pm or hour >= 12:
        return [hour]
    if part_of_day:
        return [hour + _PARTS_OF_DAY[part_of_day]]
    return [hour, hour + 12] if unsure else [hour]


def clock_readings(words: list[str]) -> Iterator[tuple[_Fields, list[timedelta]]]:
    """Each way to read the words as a date, with the times after its midnight that they could mean."""
    part = next((word for word in words if word in _PARTS_OF_DAY), "")
    skipped = {*_PARTS_OF_DAY, *_DAYS_AHEAD, *_FILLERS}
    text, unsure = _with_clock(" ".join(w for w in words if w not in skipped and weekday_of(w) is None))
    has_am_or_pm = bool(re.search(r"\d[ap]m", text))
    for fields in _fields(text) if text else [_Fields()]:
        hours = (
            [] if fields.hour is None else _hours(fields.hour, part, unsure=unsure, has_am_or_pm=has_am_or_pm)
        )
        yield fields, [timedelta(hours=hour, minutes=fields.minute) for hour in hours]


def _dates(fields: _Fields, today: date) -> Iterator[date]:
    """The dates that fit, from a little before today."""
    if fields.year and fields.month and fields.day:
        yield date(fields.year, fields.month, fields.day)
    elif fields.day and not fields.year:
        first = today - _JUST_PASSED if fields.month else today
        days = (first + timedelta(days=count) for count in range(365 if fields.month else 32))
        yield from (each for each in days if each.day == fields.day and fields.month in (None, each.month))
    elif not (fields.year or fields.month):
        yield from (today + timedelta(days=count) for count in range(-1, 8))  # last night may not be over


def _choices(words: list[str], fields: _Fields, today: date, ahead: set[int]) -> list[list[date]]:
    """For each meaning, the dates on which it could fall. The first that is still to come is meant."""
    weekdays = {weekday_of(word) for word in words} - {None}
    dates = list(_dates(fields, today))
    if ahead and not fields.day:
        dates = [today + timedelta(days=min(ahead))]
    dates = [each for each in dates if weekdays <= {each.weekday()} and ahead <= {(each - today).days}]
    if "tonight" in words and dates:
        return [[dates[0] - timedelta(days=1), dates[0]]]
    if "next" not in words:
        return [dates]
    if not weekdays or not dates:
        return []
    # On a Monday, "next Saturday" is this week's to some people, and the week after to others.
    coming = dates[-1]
    is_this_week = coming.weekday() > today.weekday() and not fields.day
    return [[coming], *([[coming + timedelta(days=7)]] if is_this_week else [])]


def _readings(text: str, zone: str, now: float, written: str) -> Iterator[Reading]:
    clock, words = clock_of(zone), _FROM_NOW.sub("", text).split()
    ahead = {int(count) * (7 if unit == "week" else 1) for count, unit in _FROM_NOW.findall(text)}
    ahead |= {_DAYS_AHEAD[word] for word in words if word in _DAYS_AHEAD}
    today = datetime.fromtimestamp(now, clock).date()
    names_a_day = re.search(r"\d(st|nd|rd|th)\b", text) or any(weekday_of(word) is not None for word in words)
    for fields, times in clock_readings(words):
        if fields.day and not (fields.month or names_a_day):  # as in "7 15 pm"
            continue
        choices = [each for each in _choices(words, fields, today, ahead) if each]
        if choices and not times:
            raise UserError(f"“{written}” has no time of day. Add one, as in 7pm or 19:00.")
        for dates, at in ((dates, at) for dates in choices for at in times):
            moments = [datetime.combine(each, time(), clock) + at for each in dates]
            moment = next((each for each in moments if each.timestamp() > now), moments[-1])
            if not tz.datetime_exists(moment):
                raise UserError(f"The clocks in {zone} skip “{written}”, as they go forward that night.")
            yield from (Reading(int(moment.replace(fold=fold).timestamp()), zone) for fold in (0, 1))


def parse_time(written: str, zone: str, now: float) -> Reading:
    """A time that is still to come. It is in `zone`, unless it names another."""
    if len(written) > LONGEST_DATE:
        raise UserError(f"A date can have {LONGEST_DATE} characters. {_EXAMPLES}")
    written = " ".join(written.split())
    text, named = split_zone(tidied(written))
    zones = zones_named(named, zone) if named else [zone]
    if not text or re.fullmatch(r"\dh\d*", text):  # more likely a length of time
        readings = []
    elif stamp := _STAMP.fullmatch(text.strip("`")):
        readings = [Reading(int(stamp[1] or stamp[2]), zones[0])]
    elif re.fullmatch(r"in \d[^:]*[a-z]", text) and not re.search(r"\d[ap]m", text):
        readings = [Reading(round(now + parse_span(text.removeprefix("in "))), zones[0])]
    else:
        require_one_time(text, written)
        try:
            readings = [each for name in zones for each in _readings(text, name, now, written)]
        except (OverflowError, ValueError):  # a year such as 1 or 9999
            readings = []
    if not readings:
        wrong_day = any(weekday_of(word) is not None for word in text.split()) and any(
            fields.day for fields, _ in clock_readings(text.split())
        )
        why = "names a weekday that is not that date's" if wrong_day else "is not a date that I can read"
        raise UserError(f"“{written}” {why}. {_EXAMPLES}")
    coming = sorted({each.at: each for each in reversed(readings) if each.at > now}.values())
    if not coming:
        raise UserError(f"“{written}” has passed. I read it as {time_words(max(readings).at)}.")
    slip = next((each for each in readings if now - 7 * DAY < each.at <= now), None)
    if slip and coming[0].at > now + 8 * DAY:
        raise UserError(
            f"“{written}” could be {time_words(slip.at)}, which has passed, or {time_words(coming[0].at)}. "
            "Write the month's name."
        )
    if len(coming) > MOST_READINGS:
        raise UserError(f"“{written}” could mean many times. {_EXAMPLES}")
    if len(coming) > 1:
        raise AmbiguousTimeError(written, coming)
    return coming[0]
