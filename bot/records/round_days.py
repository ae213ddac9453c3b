"""The fixed days on which a league's rounds open, by the clocks of one time zone."""

import re
from datetime import datetime, time, timedelta
from itertools import pairwise
from typing import NamedTuple

from dateutil import rrule
from pydantic import NaiveDatetime

from bot.errors import UserError
from bot.records.base import Record
from bot.records.clock import DAY
from bot.records.dates import (
    LONGEST_DATE,
    WEEKDAYS,
    Reading,
    clock_readings,
    require_one_time,
    tidied,
    weekday_of,
)
from bot.records.zones import UTC, clock_of, parse_zone, split_zone
from rules.core.text.wording import listed

MOST_WEEKS = 8

_GROUPS = {
    "daily": range(7),
    "day": range(7),
    "everyday": range(7),
    "weekdays": range(5),
    "weekday": range(5),
    "weekends": (5, 6),
    "weekend": (5, 6),
}
_INTERVAL = re.compile(r"\b(?:(\d\d?) weeks?|(other|second|2nd|two|fortnight(?:ly)?)(?: weeks?)?)\b")
_RANGE = re.compile(r"([a-z]{3,}) ?(?:-|–| to | through | thru ) ?([a-z]{3,})")
_FILLERS = {"every", "each", "and", "&", "+", "on", "once", "a", "week", "weekly"}


class RoundDays(Record):
    weekdays: tuple[int, ...]
    """Monday is 0."""
    weeks: int = 1
    """2 means every other week."""
    since: NaiveDatetime
    """By the zone's clocks. It gives the time of day, and which weeks have rounds."""
    zone: str

    def around(self, timestamp: float) -> tuple[int, int]:
        """The last time that a round opens at or before this one, and the first after. All are Unix times."""
        period = timedelta(weeks=self.weeks)
        since = self.since.replace(tzinfo=clock_of(self.zone))
        first = since + ((Reading(int(timestamp), self.zone).local - since) // period - 2) * period
        times = rrule.rrule(rrule.WEEKLY, first, interval=self.weeks, byweekday=self.weekdays)
        rounds = pairwise(int(each.timestamp()) for each in times)
        return next((opens, ends) for opens, ends in rounds if ends > timestamp)

    def next_from(self, timestamp: float) -> int:
        """The first time that a round opens, at or after this one."""
        opened, ends = self.around(timestamp)
        return opened if opened == timestamp else ends

    def starting(self, timestamp: float) -> "RoundDays":
        """The same days and time of day, with the weeks counted from this time."""
        return self.but(since=datetime.combine(Reading(int(timestamp), self.zone).local, self.since.time()))

    @property
    def shortest_round(self) -> float:
        days = (*self.weekdays, self.weekdays[0] + 7 * self.weeks)
        return min(later - earlier for earlier, later in pairwise(days)) * DAY

    @property
    def words(self) -> str:
        days = "day" if len(self.weekdays) == len(WEEKDAYS) else listed([WEEKDAYS[n] for n in self.weekdays])
        every = {1: "every", 2: "every other"}.get(self.weeks, f"every {self.weeks} weeks on")
        return f"{every} {days} ({self.zone})"


class TypedDays(NamedTuple):
    """What is left out comes from the league's start."""

    weekdays: tuple[int, ...] = ()
    weeks: int = 1
    at: time | None = None
    zone: str = ""

    def from_start(self, start: Reading) -> RoundDays:
        zone = self.zone or start.zone
        local = start._replace(zone=zone).local
        days = RoundDays(
            weekdays=self.weekdays or (local.weekday(),),
            since=datetime.combine(local, self.at or time(local.hour, local.minute)),
            zone=zone,
        )
        return days.starting(days.next_from(start.at - start.at % 60)).but(weeks=self.weeks)


def _each_day(found: re.Match[str]) -> str:
    first, last = weekday_of(found[1]), weekday_of(found[2])
    if first is None or last is None:
        return found[0]
    return " ".join(WEEKDAYS[(first + count) % 7].casefold() for count in range((last - first) % 7 + 1))


def parse_round_days(written: str, usual_zone: str = UTC) -> TypedDays:
    refusal = UserError(
        f"“{written[:40]}” does not give the days of the rounds. "
        "Write them like Monday, mon and thu 19:00, or every other Sunday."
    )
    text, zone = split_zone(tidied(written[:LONGEST_DATE]))
    require_one_time(text, written)
    interval = _INTERVAL.search(text)
    weeks = int(interval[1] or 2) if interval else 1
    words = _RANGE.sub(_each_day, _INTERVAL.sub(" ", text)).replace("/", " ").split()
    weekdays = {
        day for word in words for day in (*_GROUPS.get(word, ()), weekday_of(word)) if day is not None
    }
    rest = [word for word in words if word not in _FILLERS and word not in _GROUPS]
    fields, times = next(clock_readings(rest), (None, []))
    is_weekly = "day" not in words if interval else weekdays or "week" in text
    if fields is None or any(fields[:3]) or any(each.days for each in times) or not is_weekly:
        raise refusal
    if not 1 <= weeks <= MOST_WEEKS:
        raise UserError(f"Rounds can be from 1 to {MOST_WEEKS} weeks apart.")
    if len(times) > 1:
        raise UserError(f"“{written[:40]}” could be in the morning or the evening. Add am or pm.")
    at = time(*divmod(times[0].seconds // 60, 60)) if times else None
    return TypedDays(tuple(sorted(weekdays)), weeks, at, parse_zone(zone, usual_zone) if zone else "")
