"""The lines of a roster that are not players: titles, totals and rules across the page."""

import re

REMARK = re.compile(r"#+(?:\s.*)?|```\w*|[-=_]{3,}")

_PEOPLE = r"(?:players|entrants|participants|people|names|entries|attendees|members|rows|records)"
_TOTAL = re.compile(
    rf"(?:(?:grand |sub)?totals?|(?:head ?|player )?count|sum|number of)(?: {_PEOPLE})?"
    rf"\W*(?:\b\d+(?: {_PEOPLE})?\W*)?"
    rf"|{_PEOPLE}\W+\d+\W*|\W*\d+ (?:{_PEOPLE}(?: in)?(?: total)?|(?:in )?total|signed up|registered)\W*",
    re.IGNORECASE,
)
_LABEL = re.compile(r"\w:$|\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b")
_SURE = re.compile(
    rf"{_LABEL.pattern}|^(?:==|\*\*).+(?:==|\*\*)$"
    rf"|(?:^| )(?:{_PEOPLE}|roster|sign[- ]?ups?|tournament|attendance|registrations?|championships?"
    r"|player list|exported|generated)(?![\w-])",
    re.IGNORECASE,
)
_HINT = re.compile(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|night|cup|open|league|event|locals?|regionals?|draft|swiss"
    r"|bash|showdown|clash|brawl|rumble|gauntlet|invitational|classic|masters|fest|festival|qualifiers?"
    r"|finals|series|meetup|prerelease|tourney|challenge"
    r"|weekly|monthly|week|season|round|spring|summer|autumn|winter|club|list|report|vcard|waifur|20\d\d)\b",
    re.IGNORECASE,
)
_LONGEST_NAME = 4
"""In words."""


def is_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text))


def is_label(text: str) -> bool:
    """Such as "Waitlist:", or a line with a date."""
    return bool(_LABEL.search(text))


def title_signs(text: str) -> int:
    """How much the words suggest a title. With 1 it could be a player, such as "Night Owl"."""
    length = len(text.split())
    return 2 * bool(_SURE.search(text)) + len(_HINT.findall(text)) * (length > 1) + (length > _LONGEST_NAME)
