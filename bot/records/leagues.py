"""Leagues, their entrants and their matches. Times are `GameTime` seconds unless marked as Unix times."""

from collections.abc import Callable
from enum import StrEnum
from typing import Literal, NamedTuple

from bot.records.base import Record
from bot.records.challenges import Entrant, MatchSettings
from bot.records.clock import HOUR, MINUTE
from bot.records.round_days import RoundDays
from bot.records.zones import UTC
from rules.core.engine.cards import Deck

GRACE = 15 * MINUTE
"""A player who comes this long before or after an agreed time has kept it."""


class Style(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    SINGLE = "single_elimination"
    DOUBLE = "double_elimination"
    LADDER = "ladder"


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class DeckChange(StrEnum):
    NEVER = "never"
    CUT = "for the cut"
    ROUNDS = "between rounds"


class League(Record):
    id: int = 0
    guild_id: int
    channel_id: int
    """Where the league is announced and played, unless the server has set channels for those."""
    name: str
    description: str = ""
    prizes: str = ""
    terms: MatchSettings
    style: Style = Style.SWISS
    best_of: int = 1
    cut: int = 0
    swiss_rounds: int = 0
    """0 means that the number of entrants decides it at the start."""
    rounds_chosen: bool = False
    """The organiser set `swiss_rounds`, so the next season keeps it."""
    round_length: float
    """In seconds. For a ladder, the length of a season. With `round_days`, that of the shortest round."""
    round_days: RoundDays | None = None
    starts_at: int | None = None
    """A Unix time, if the organiser gave a date. Downtime before check-in does not move such a start."""
    zone: str = UTC
    automatic: bool = True
    check_in: bool = True
    drop_after: int = 2
    """How many no-shows drop a player. 0 means never."""
    allowed_sets: tuple[str, ...] = ()
    limits: dict[str, int] = {}
    cap: int = 0
    """The most entrants, after whom there is a waiting list. 0 means no cap."""
    deck_change: DeckChange = DeckChange.NEVER
    entrant_role: int | None = None
    champion_role: int | None = None
    repeats: bool = False
    """The next season opens by itself."""
    season: int = 1
    """Its place among the leagues that follow one another. A ladder counts its own seasons in `round`."""
    previous_id: int | None = None
    next_id: int | None = None
    seed: str

    sets: tuple[str, ...] = ()
    """The digests of the sets as they were at the start."""
    server_limits: dict[str, int] = {}
    """The server's ban list as it was at the start."""
    phase: Phase = Phase.SIGN_UP
    round: int = 0
    """The current round or, for a ladder, season."""
    deadline: float | None = None
    """When sign-up, the round or the season ends."""
    warning_at: float | None = None
    """When check-in opens, or the round's reminder is due."""
    next_round_at: int | None = None
    """With `round_days` or a start date, the Unix time before which the next round does not open."""
    between_rounds: bool = False
    """The round has all its results, and the next waits for its day."""
    checking_in: bool = False
    advancing: bool = False
    """The organiser has asked for the next round as soon as there can be one."""
    paused_at: float | None = None
    unreachable_at: float | None = None
    """Set while announcements cannot be posted. Deadlines have been extended for the outage up to then."""
    time_lost: float = 0
    """The total seconds by which outages have extended the deadlines."""
    clock_offset: float | None = None
    """`GameTime.offset` at the last change. It has grown since by as long as the bot was down."""
    time_untold: float = 0
    """Seconds that the players have been given back, and not yet told of."""
    time_owed: float = 0
    """Seconds by which downtime has delayed the next round, and will lengthen it."""
    bracket: tuple[int, ...] = ()
    """The players in seed order, once elimination has begun."""
    pairings_made: int = 0
    champion: int | None = None
    decided_at: int = 0
    """The Unix time at which it first finished or, for a ladder, named its latest winner."""
    undecided_seasons: tuple[int, ...] = ()
    """Seasons that have ended, but whose winner depends on an unconfirmed report."""
    ended_by_staff: bool = False
    """If set, a corrected result does not reopen the league."""
    lists_public: bool = False
    barred: tuple[int, ...] = ()
    """Disqualified players whose data was later deleted, so cannot rejoin. Emptied when the league ends."""
    message: tuple[int, int] | None = None
    """The channel id and message id of the league's public message."""

    @property
    def over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CANCELLED)

    @property
    def is_ladder(self) -> bool:
        return self.style is Style.LADDER

    @property
    def open_to_all(self) -> bool:
        return self.phase is Phase.SIGN_UP or (self.is_ladder and not self.over)

    @property
    def round_noun(self) -> str:
        return "season" if self.is_ladder else "round"

    @property
    def is_one_sitting(self) -> bool:
        """Whether its rounds are so short that the players are expected to be at hand."""
        return self.round_length <= 6 * HOUR

    @property
    def needs_planning(self) -> bool:
        return not (self.automatic and self.is_one_sitting)

    @property
    def cut_is_next(self) -> bool:
        return bool(self.cut) and self.round == self.swiss_rounds and not self.bracket

    @property
    def wins_needed(self) -> int:
        return self.best_of // 2 + 1


class Status(StrEnum):
    IN = "in"
    INVITED = "invited"
    """Added by staff. They become active when they pick a deck."""
    WAITING = "waiting"
    """On the waiting list, in the order of `Entry.number`."""
    LEFT_OUT = "left out"
    DROPPED = "dropped"
    DISQUALIFIED = "disqualified"

    @property
    def has_left(self) -> bool:
        return self in (Status.DROPPED, Status.DISQUALIFIED)


class ReplacedDeck(Record):
    deck: Deck
    last_round: int


class Entry(Record):
    player: Entrant
    number: int
    """The last tiebreaker, drawn at random at the start."""
    deck: Deck | None = None
    status: Status = Status.IN
    checked_in: bool = False
    excused: int = 0
    """No-shows from before the player was reinstated, which no longer count."""
    called_at: float | None = None
    """When they last called a judge."""
    left: int = 0
    """The player's position in the order of leaving. Players dropped together share one."""
    next_deck: Deck | None = None
    """Takes the place of `deck` when the next round or the cut opens. Until then only its owner sees it."""
    replaced: tuple[ReplacedDeck, ...] = ()
    """The decks of earlier rounds, oldest first."""

    def deck_in(self, round_number: int) -> Deck | None:
        return next((each.deck for each in self.replaced if round_number <= each.last_round), self.deck)


class How(StrEnum):
    PLAYED = "played"
    PAPER = "on paper"
    RULING = "by a ruling"
    BYE = "bye"
    CONCEDED = "by withdrawal"
    """The loser left the league partway through the match."""
    WALKOVER = "walkover"
    """The loser left the league before the match began."""
    NO_SHOW = "no-show"
    UNPLAYED = "not played"
    """Both players turned up, but no game came of it."""
    VOID = "void"


class Outcome(Record):
    """A match's result, counted in games, from the side of the pairing's first player."""

    how: How
    wins: int = 0
    losses: int = 0
    draws: int = 0
    absent: tuple[int, ...] = ()
    at: int = 0
    """A Unix time."""

    @property
    def how_words(self) -> str:
        """Staying away from a later game is rated like a withdrawal, but is not one."""
        return How.NO_SHOW if self.how is How.CONCEDED and self.absent else self.how

    @property
    def is_rated(self) -> bool:
        return self.how in (How.PLAYED, How.PAPER, How.RULING, How.CONCEDED)


class Report(Record):
    """A result that one player reported for a match on paper, which the other has yet to confirm."""

    by: int
    outcome: Outcome
    disputed: bool = False
    last_call: bool = False
    """The deadline has passed, and the opponent or the judges have been asked once more."""
    answer_by: float | None = None
    """The opponent has at least until this time to answer, even if the round closes sooner."""


class GamePlayed(Record):
    match_id: int
    winner: int | None
    """A member's id."""
    ended_at: float


class TimeOffer(Record):
    """Times at which one player could play a match. They are Unix times, as is `made_at`."""

    by: int
    times: tuple[int, ...]
    made_at: int
    answer_by: float | None = None
    """If it has no answer by then, it was ignored. None after that, or if it needs no answer."""


class Appointment(Record):
    """The time that both players agreed on."""

    at: int
    """A Unix time."""
    reminders: int = 0
    came: tuple[int, ...] = ()
    excused: int | None = None
    """The player whose offer was accepted too late for them to be expected."""

    @property
    def next_step_at(self) -> int:
        """The two reminders, and then the end of the wait for a late player."""
        return self.at + (-HOUR, 0, GRACE)[self.reminders]


class Pairing(Record):
    """One league match, of one game or several."""

    number: int
    round: int
    title: str
    players: tuple[int, ...]
    """A bye has only one. In a bracket the higher seed is first."""
    slot: str = ""
    """Its place in a bracket."""
    made_at: int
    """A Unix time."""
    deadline: float | None = None
    overtime: bool = False
    offered: bool = False
    """On a ladder, the second player has yet to accept."""
    games: tuple[GamePlayed, ...] = ()
    match_id: int | None = None
    """The id of the game being played now, if any."""
    channel_id: int | None = None
    """Where its last game was played."""
    present: tuple[int, ...] = ()
    """The players who have pressed Play for the current game, or moved in it."""
    tried: tuple[int, ...] = ()
    """Those who count as present because they kept an agreed time, or their offer was ignored."""
    offer: TimeOffer | None = None
    offers_made: tuple[int, int] = (0, 0)
    appointment: Appointment | None = None
    missed_by: int | None = None
    """The player who stayed away at the agreed time, while the other came."""
    ignored_by: int | None = None
    """The player who has left an offer of times unanswered."""
    report: Report | None = None
    outcome: Outcome | None = None
    set_aside: Outcome | None = None
    """The result that a bracket change voided, kept in case that change is undone."""

    @property
    def begun(self) -> bool:
        played_out = self.outcome is not None and self.outcome.is_rated
        return bool(self.games or self.match_id or self.report or played_out)

    @property
    def is_void(self) -> bool:
        return self.outcome is not None and self.outcome.how is How.VOID

    @property
    def both_lose(self) -> bool:
        """In a bracket, one of them still advances."""
        return self.outcome is not None and len(self.outcome.absent) > 1 and not self.slot

    @property
    def winner(self) -> int | None:
        outcome = self.outcome
        if outcome is None or outcome.wins == outcome.losses:
            return None
        return self.players[outcome.wins < outcome.losses]

    def with_answers_moved(self, moved: Callable[[float | None], float | None]) -> "Pairing":
        """Moves the times by which a report and an offer must be answered."""
        report, offer = self.report, self.offer
        return self.but(
            report=report and report.but(answer_by=moved(report.answer_by)),
            offer=offer and offer.but(answer_by=moved(offer.answer_by)),
        )

    def other(self, user_id: int) -> int:
        return self.players[self.players[0] == user_id]


class Posted(Record):
    channel_id: int
    message_id: int
    buttons: tuple[str, ...]
    """Their ids."""


class Notice(Record):
    """An announcement in the outbox. One with a match's buttons stays there until they are taken off."""

    text: str
    users: tuple[int, ...] = ()
    """The members to mention."""
    lists_users: bool = False
    """Append the members' names, because the text does not include them."""
    pairings: tuple[int, ...] = ()
    """The pairings to list. Players who have yet to play are mentioned."""
    deadline: float | None = None
    time_lost: float = 0
    """The league's `time_lost` when this was written. Any increase since has extended the deadline."""
    action: Literal[
        "", "join", "invite", "check_in", "play", "lists", "next_step", "offer", "meet", "next_season"
    ] = ""
    for_judges: bool = False
    settled: bool = False
    """It tells the judges that they are no longer needed."""
    channel_id: int | None = None
    """Set to post it somewhere other than the league's channel."""
    posted: Posted | None = None

    @property
    def asks_about_a_match(self) -> bool:
        return self.action in ("next_step", "offer", "meet")


class GivenRole(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int
