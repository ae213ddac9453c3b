"""Leagues, their entrants and their matches. Times are in the bot's own clock."""

from enum import StrEnum
from typing import Literal

from bot.records.base import Record
from bot.records.challenges import Entrant, MatchSettings
from rules.core.engine.cards import Deck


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


class League(Record):
    id: int = 0
    guild_id: int
    channel_id: int
    """Where it is announced and played, unless the server has channels for those."""
    name: str
    terms: MatchSettings
    style: Style = Style.SWISS
    best_of: int = 1
    cut: int = 0
    swiss_rounds: int = 0
    """0 until the start, if the field's size is to decide."""
    round_length: float
    """For a ladder, a season's."""
    automatic: bool = True
    check_in: bool = True
    drop_after: int = 2
    """How many no-shows drop a player. 0 for no number."""
    allowed_sets: tuple[str, ...] = ()
    limits: dict[str, int] = {}
    seed: str

    sets: tuple[str, ...] = ()
    """The digests of the sets as they were at the start."""
    server_limits: dict[str, int] = {}
    """The server's ban list as it was at the start."""
    phase: Phase = Phase.SIGN_UP
    round: int = 0
    """For a ladder, the season."""
    deadline: float | None = None
    """Of sign-up, the round or the season."""
    warning_at: float | None = None
    """When check-in opens, or the round's reminder is due."""
    checking_in: bool = False
    advancing: bool = False
    """The organiser has asked for the next round as soon as there can be one."""
    paused_at: float | None = None
    unreachable_at: float | None = None
    """Set while its notices cannot be posted. Its deadlines have been put off for that up to this time."""
    time_lost: float = 0
    """By how much, in all."""
    bracket: tuple[int, ...] = ()
    """The seeds, once elimination has begun."""
    pairings_made: int = 0
    champion: int | None = None
    undecided_seasons: tuple[int, ...] = ()
    """Those that have ended, and whose winner waits on a report."""
    ended_by_staff: bool = False
    """So no correction opens it again."""
    lists_public: bool = False
    barred: tuple[int, ...] = ()
    """Who was disqualified and has since had their data deleted. Emptied when the league ends."""
    message: tuple[int, int] | None = None
    """The channel and id of the message that shows it."""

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
    def wins_needed(self) -> int:
        return self.best_of // 2 + 1


class Status(StrEnum):
    IN = "in"
    INVITED = "invited"
    """In as soon as they have picked a deck."""
    LEFT_OUT = "left out"
    DROPPED = "dropped"
    DISQUALIFIED = "disqualified"

    @property
    def has_left(self) -> bool:
        return self in (Status.DROPPED, Status.DISQUALIFIED)


class Entry(Record):
    player: Entrant
    number: int
    """Breaks the ties that nothing else does. Drawn by lot at the start."""
    deck: Deck | None = None
    status: Status = Status.IN
    checked_in: bool = False
    excused: int = 0
    """No-shows from before they were reinstated."""
    called_at: float | None = None
    """When they last called a judge."""
    left: int = 0
    """Their place in the order of leaving. Those who were dropped together share one."""


class How(StrEnum):
    PLAYED = "played"
    PAPER = "on paper"
    RULING = "by a ruling"
    BYE = "bye"
    CONCEDED = "by withdrawal"
    """The loser left the league partway through the match."""
    WALKOVER = "walkover"
    """The loser left before it."""
    NO_SHOW = "no-show"
    VOID = "void"


class Outcome(Record):
    """In games, from the side of the pairing's first player."""

    how: How
    wins: int = 0
    losses: int = 0
    draws: int = 0
    absent: tuple[int, ...] = ()
    at: int = 0
    """A Unix time."""

    @property
    def is_rated(self) -> bool:
        return self.how in (How.PLAYED, How.PAPER, How.RULING, How.CONCEDED)


class Report(Record):
    """A result on paper, which the other player has yet to confirm."""

    by: int
    outcome: Outcome
    disputed: bool = False
    last_call: bool = False
    """The deadline has passed, and the opponent or the judges have been asked once more."""
    answer_by: float | None = None
    """It cannot stand unanswered before this, whatever closes the round."""


class GamePlayed(Record):
    match_id: int
    winner: int | None
    """A member's id."""
    ended_at: float


class Pairing(Record):
    """One league match, of one game or several."""

    number: int
    round: int
    title: str
    players: tuple[int, ...]
    """One, for a bye. In a bracket the higher seed is first."""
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
    """The game under way."""
    channel_id: int | None = None
    """Where its last game was played."""
    present: tuple[int, ...] = ()
    """Who has pressed Play for the game under way, or moved in it."""
    report: Report | None = None
    outcome: Outcome | None = None
    set_aside: Outcome | None = None
    """The result that a change to the bracket made void, kept in case that change is taken back."""

    @property
    def begun(self) -> bool:
        played_out = self.outcome is not None and self.outcome.is_rated
        return bool(self.games or self.match_id or self.report or played_out)

    @property
    def is_void(self) -> bool:
        return self.outcome is not None and self.outcome.how is How.VOID

    @property
    def both_lose(self) -> bool:
        """In a bracket one of them goes on all the same."""
        return self.outcome is not None and len(self.outcome.absent) > 1 and not self.slot

    @property
    def winner(self) -> int | None:
        outcome = self.outcome
        if outcome is None or outcome.wins == outcome.losses:
            return None
        return self.players[outcome.wins < outcome.losses]

    def other(self, user_id: int) -> int:
        return self.players[self.players[0] == user_id]


class Notice(Record):
    """An announcement that waits to be posted."""

    text: str
    users: tuple[int, ...] = ()
    """To mention."""
    lists_users: bool = False
    """The text does not name them, so their names follow it."""
    pairings: tuple[int, ...] = ()
    """To list, with a mention for those who have yet to play."""
    deadline: float | None = None
    time_lost: float = 0
    """The league's, when this was written. Any more has put the deadline off."""
    action: Literal["", "join", "check_in", "play", "next_step"] = ""
    for_judges: bool = False
    channel_id: int | None = None
    """If not the usual one."""
