"""An organiser's choices for a league: the presets, what they mean, and which of them fit together."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.records.clock import DAY, Pace
from bot.records.dates import Reading, parse_time, time_words
from bot.records.leagues import DeckChange, League, Style
from bot.records.round_days import TypedDays, parse_round_days
from bot.records.spans import LONGEST, parse_span
from bot.services.decks.saved import tidy_name
from bot.services.leagues import schedule
from bot.services.leagues.entrants import MOST_ENTRANTS
from bot.services.leagues.state import LeagueState

SIGN_UP = 2 * DAY
USUAL_HOUR = 19
SEASON = 28 * DAY
ROUND = {Pace.LIVE: 3 * DAY, Pace.SLOW: 14 * DAY}
LONGEST_DESCRIPTION = 600
LONGEST_PRIZES = 200


@dataclass(frozen=True, slots=True)
class Options:
    """None leaves a setting as it is. Dates and lengths of time are as they were typed."""

    name: str | None = None
    description: str | None = None
    prizes: str | None = None
    style: Style | None = None
    best_of: int | None = None
    cut: int | None = None
    swiss_rounds: int | None = None
    cap: int | None = None
    automatic: bool | None = None
    check_in: bool | None = None
    drop_after: int | None = None
    deck_change: DeckChange | None = None
    repeats: bool | None = None
    allowed_sets: tuple[str, ...] | None = None
    entrant_role: int | None = None
    """0 removes the role, here and in `champion_role`."""
    champion_role: int | None = None
    pace: Pace | None = None
    house_rules: str | None = None
    starts_at: str | None = None
    starts_in: str | None = None
    round_length: str | None = None
    round_days: str | None = None

    @property
    def given(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) is not None}


class Preset(NamedTuple):
    title: str
    summary: str
    options: Options
    example: str
    """Of a start."""

    @property
    def is_ladder(self) -> bool:
        return self.options.style is Style.LADDER


PRESETS = {
    "cup": Preset(
        "Evening cup",
        "Swiss, best of 1, 50 minutes a round. Players check in during the hour before.",
        Options(round_length="50m"),
        "saturday 7pm",
    ),
    "weekly": Preset(
        "Weekly league",
        "Swiss, best of 3. A round opens each week, on the day and at the time of the start.",
        Options(round_days="weekly", best_of=3, check_in=False),
        "monday 19:00",
    ),
    "ladder": Preset(
        "Ladder",
        "Anyone joins at any time and challenges anyone. Seasons of four weeks follow by themselves.",
        Options(style=Style.LADDER),
        "monday 19:00",
    ),
}
_COPIED = (
    *("style", "best_of", "cut", "swiss_rounds", "cap", "automatic", "check_in", "drop_after"),
    *("deck_change", "repeats", "allowed_sets"),
)


def usual_round_length(league: League) -> float:
    pace = league.terms.pace
    return SEASON if league.is_ladder else ROUND[pace] * (league.wins_needed if pace is Pace.SLOW else 1)


def _paragraphs(text: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _with_plain_options(league: League, options: Options) -> League:
    given = options.given
    changes = {name: given[name] for name in _COPIED if name in given}
    changes |= {name: given[name] or None for name in ("entrant_role", "champion_role") if name in given}
    changes |= {name: _paragraphs(given[name]) for name in ("description", "prizes") if name in given}
    changes |= {"name": tidy_name(given["name"])} if "name" in given else {}
    if options.style not in (None, Style.SWISS):
        changes = {"cut": 0, "swiss_rounds": 0} | changes
    terms: dict[str, Any] = {name: given[name] for name in ("pace", "house_rules") if name in given}
    changed = league.model_copy(update=changes | {"terms": league.terms.model_copy(update=terms)})
    was_usual = league.round_days is None and league.round_length == usual_round_length(league)
    return changed.but(round_length=usual_round_length(changed)) if was_usual else changed


def _start(league: League, options: Options, now: int) -> Reading | None:
    if options.starts_at and options.starts_in:
        raise UserError("Give starts_at or starts_in, not both.")
    if options.starts_in:
        return Reading(now + round(parse_span(options.starts_in)), league.zone)
    if not options.starts_at:
        return None
    start = parse_time(options.starts_at, league.zone, now)
    if start.at > now + LONGEST:
        raise UserError(f"A league starts within a year, and I read that as {start.written}.")
    return start


def _with_days(league: League, typed: TypedDays, start: Reading) -> League:
    days = typed.from_start(start)
    return league.but(round_days=days, round_length=days.shortest_round, zone=days.zone)


def _with_rounds(league: League, options: Options, start: Reading | None, now: int) -> League:
    days = league.round_days
    if options.round_length and options.round_days:
        raise UserError("Give round_length or round_days, not both.")
    if options.round_length:
        return league.but(round_days=None, round_length=parse_span(options.round_length))
    if options.round_days:
        evening = Reading(now + SIGN_UP, league.zone).local.replace(hour=USUAL_HOUR, minute=0, second=0)
        usual = league.next_round_at or league.starts_at or int(evening.timestamp())
        return _with_days(
            league, parse_round_days(options.round_days, league.zone), start or Reading(usual, league.zone)
        )
    if not (days and start):
        return league
    if len(days.weekdays) == 1 and league.starts_at and days.next_from(league.starts_at) == league.starts_at:
        return _with_days(league, TypedDays(weeks=days.weeks), start)  # the rounds move with the start
    return _with_days(league, TypedDays(days.weekdays, days.weeks, days.since.time(), days.zone), start)


def _require_consistent(league: League, options: Options) -> None:
    dated = options.starts_at or options.starts_in or league.round_days
    refusals = (
        (not league.name, "A league needs a name."),
        (
            (league.cut or league.swiss_rounds) and league.style is not Style.SWISS and not league.round,
            "Only a Swiss league has a cut or a set number of rounds.",
        ),
        (league.cut == 1, "A cut needs at least 2 players. 0 means no cut."),
        (
            league.cap == 1 or league.cap > MOST_ENTRANTS,
            f"The most entrants can be from 2 to {MOST_ENTRANTS:,}, or 0 for no cap.",
        ),
        (dated and not league.automatic, "A league that is not automatic has no dates: you advance it."),
        (league.is_ladder and league.repeats, "A ladder opens each new season by itself already."),
        (
            league.is_ladder and league.deck_change is not DeckChange.NEVER,
            "On a ladder, players can change decks each season already.",
        ),
        (league.deck_change is DeckChange.CUT and not league.cut, "A deck change for the cut needs a cut."),
        (
            league.entrant_role and league.entrant_role == league.champion_role,
            "The entrants and the champion need different roles.",
        ),
    )
    if reason := next((reason for applies, reason in refusals if applies), None):
        raise UserError(reason)


def configured(league: League, options: Options, now: int) -> tuple[League, int | None]:
    """The league with these options, and the Unix time of its start if they give one."""
    league = _with_plain_options(league, options)
    start = _start(league, options, now)
    league = _with_rounds(league.but(zone=start.zone) if start else league, options, start, now)
    _require_consistent(league, options)
    if start is None:
        return league, None
    is_date = options.starts_at or league.round_days
    return league.but(starts_at=start.at if is_date else None), start.at


def open_sign_up(state: LeagueState, start: int | None) -> None:
    """With no start given, a ladder opens at once, and another league after the usual sign-up."""
    league = state.league
    if start is None and league.automatic and not league.is_ladder:
        start = state.timestamp + SIGN_UP
        if league.round_days:
            state.set(starts_at=(start := league.round_days.next_from(start)))
            state.set(round_days=league.round_days.starting(start))
    if start is not None:
        schedule.set_sign_up(state, start)


def start_words(state: LeagueState) -> str:
    deadline = state.league.deadline
    return "" if deadline is None else f"It starts on {time_words(state.as_timestamp(deadline))}."
