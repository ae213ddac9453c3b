"""Time zones as people name them. A zone is stored as its IANA name, or as an offset such as UTC+05:30."""

import re
from collections import defaultdict
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import UserError

UTC = "UTC"

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?")
_SHORT_NAMES = {
    UTC: "utc gmt z",
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "ast adt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Pacific/Auckland": "nzt nzst nzdt",
    "Europe/London": "uk bst",
    "Europe/Lisbon": "wet west",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Europe/Dublin": "ist",
    "Africa/Johannesburg": "sast",
    "Asia/Kolkata": "ist",
    "Asia/Shanghai": "cst",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht",
    "Asia/Jakarta": "wib",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Sydney": "aet aest aedt",
    "Australia/Brisbane": "aest",
}
"""People write EST all year, so these stand for places, whose clocks change, and not for offsets."""
_MOST_WORDS = 4


def _key(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").replace("−", "-").split()).removesuffix(" time")


@cache
def places() -> list[str]:
    """Etc/GMT+2 and the like are left out, as their signs are the reverse of what people mean."""
    return sorted(each for each in available_timezones() if "/" in each and not each.startswith("Etc/"))


@cache
def _by_name() -> dict[str, list[str]]:
    found = defaultdict(list)
    for zone, names in _SHORT_NAMES.items():
        for name in names.split():
            found[name].append(zone)
    for zone in places():
        found[_key(zone)].append(zone)
        found[_key(zone.rpartition("/")[2])].append(zone)
    return dict(found) | {"etc/utc": [UTC]}


def zones_named(written: str) -> list[str]:
    key = _key(written)
    if offset := _OFFSET.fullmatch(key):
        return [f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"]
    return _by_name().get(key, [])


def parse_zone(written: str) -> str:
    if not (zones := zones_named(written)):
        raise UserError(
            f"“{written[:40]}” is not a time zone that I know. Write one like Europe/Berlin, New York"
            f" or UTC+2."
        )
    year = [datetime(2026, month, 15) for month in (1, 7)]  # noqa: DTZ001 - only their seasons matter
    if len({tuple(map(clock_of(zone).utcoffset, year)) for zone in zones}) > 1:
        raise UserError(f"“{written[:40]}” could be {' or '.join(zones)}. Write which.")
    return zones[0]


def split_zone(text: str) -> tuple[str, list[str]]:
    """The text without the zone that ends or begins it, and the zones which that could mean."""
    words = text.split()
    for count in range(min(_MOST_WORDS, len(words)), 0, -1):
        for name, rest in ((words[-count:], words[:-count]), (words[:count], words[count:])):
            if zones := zones_named(" ".join(name)):
                return " ".join(rest).removesuffix(" in"), zones
    return text, []


def clock_of(zone: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(zone.casefold()):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3])))
    return ZoneInfo(zone)
