"""Time zones as people name them. A zone is stored as its IANA name, or as an offset such as UTC+05:30."""

import re
import unicodedata
from collections import defaultdict
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from bot.errors import UserError

UTC = "UTC"

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(0?\d|1[0-4])(?::?([0-5]\d))?")
_SHORT_NAMES = {
    UTC: "utc gmt z",
    "America/New_York": "et est edt eastern nyc boston miami atlanta",
    "America/Chicago": "ct cst cdt central dallas houston texas",
    "America/Denver": "mt mst mdt mountain",
    "America/Phoenix": "mst arizona",
    "America/Los_Angeles": "pt pst pdt pacific california seattle la sf",
    "America/Anchorage": "akst akdt",
    "America/Halifax": "ast adt",
    "America/Sao_Paulo": "brt",
    "Pacific/Honolulu": "hst",
    "Pacific/Auckland": "nz nzt nzst nzdt",
    "Europe/London": "uk bst england scotland wales",
    "Europe/Lisbon": "wet west",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Europe/Dublin": "ist",
    "Africa/Johannesburg": "sast",
    "Asia/Riyadh": "ast",
    "Asia/Kolkata": "ist",
    "Asia/Shanghai": "cst",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht",
    "Asia/Jakarta": "wib",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst korea",
    "Australia/Perth": "awst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Sydney": "aet aest aedt",
    "Australia/Brisbane": "aest",
}
"""People write EST all year, so these stand for places, whose clocks change, and not for offsets."""
_MOST_WORDS = 4


def _key(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = " ".join(letters.casefold().replace("_", " ").replace("−", "-").split())
    return re.sub(r"( (standard|daylight))? time( zone)?$", "", words)


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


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
    countries = {code: _key(name) for code, name in _table("iso3166.tab") if _key(name) not in found}
    del countries["GE"]  # Georgia is also a US state
    for code, _, zone, *_ in _table("zone.tab"):
        if code in countries:
            found[countries[code]].append(zone)
    return dict(found) | {"etc/utc": [UTC]}


def _seasons(zone: str) -> list[datetime]:
    return [datetime(2026, month, 15, tzinfo=clock_of(zone)) for month in (1, 7)]


def zones_named(written: str, usual: str = UTC) -> list[str]:
    """One for each clock that the name could mean. If it fits the `usual` zone, that is meant."""
    key = _key(written)
    if offset := _OFFSET.fullmatch(key):
        return [f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"]
    zones = _by_name().get(key, [])
    if zones and (usual in zones or any(key == _key(each.tzname() or "") for each in _seasons(usual))):
        return [usual]
    kinds: dict[object, str] = {}
    for zone in zones:
        kinds.setdefault(tuple(each.utcoffset() for each in _seasons(zone)), zone)
    return list(kinds.values())


def parse_zone(written: str, usual: str = UTC) -> str:
    if not (zones := zones_named(written, usual)):
        raise UserError(
            f"“{written[:40]}” is not a time zone that I know. Write one like Europe/Berlin, New York"
            f" or UTC+2."
        )
    if len(zones) > 1:
        raise UserError(f"“{written[:40]}” could be {' or '.join(zones[:3])}. Write the city.")
    return zones[0]


def split_zone(text: str) -> tuple[str, str]:
    """The text without the name of a zone, and that name, which is empty if it has none."""
    words = text.split()
    for count in range(min(_MOST_WORDS, len(words)), 0, -1):
        for start in reversed(range(len(words) - count + 1)):
            name = " ".join(words[start : start + count])
            if not name.startswith("- ") and zones_named(name):  # that dash joins a range of times
                before = " ".join(words[:start]).removesuffix(" in")
                return " ".join([before, *words[start + count :]]).strip(), name
    return text, ""


def clock_of(zone: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(zone.casefold()):
        return timezone(int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3])))
    return ZoneInfo(zone)
