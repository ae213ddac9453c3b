"""A league's data in memory: its record, entries and pairings. A change edits a copy."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from bot.errors import UserError
from bot.records.base import FieldOf
from bot.records.leagues import Entry, League, Notice, Pairing, Phase, Status
from bot.records.names import distinct_names

MOST_MENTIONS = 30
"""In one notice. Discord allows 100, and the message has to hold their names too."""


@dataclass(slots=True)
class LeagueState:
    league: League
    entries: dict[int, Entry] = field(default_factory=dict)
    pairings: dict[int, Pairing] = field(default_factory=dict)
    """By number, in order."""
    notices: list[Notice] = field(default_factory=list)
    """The announcements that the current edit has added."""
    now: float = 0
    offset: float = 0
    """How far `now` is behind Unix time."""
    _names: dict[int, str] = field(default_factory=dict, init=False, compare=False)

    def copy(self, now: float, offset: float) -> Self:
        entries, pairings = dict(self.entries), dict(self.pairings)
        return replace(self, entries=entries, pairings=pairings, notices=[], now=now, offset=offset)

    @property
    def timestamp(self) -> int:
        return self.as_timestamp(self.now)

    def as_timestamp(self, moment: float) -> int:
        return round(moment + self.offset)

    def as_moment(self, timestamp: float) -> float:
        return timestamp - self.offset

    def has_come(self, moment: float | None) -> bool:
        return moment is not None and moment <= self.now

    def set(self, **changes: FieldOf[League]) -> None:
        self.league = self.league.but(**changes)

    def set_entry(self, user_id: int, **changes: FieldOf[Entry]) -> None:
        self.entries[user_id] = self.entries[user_id].but(**changes)
        if "player" in changes:
            self._names = {}

    def set_pairing(self, number: int, **changes: FieldOf[Pairing]) -> Pairing:
        self.pairings[number] = self.pairings[number].but(**changes)
        return self.pairings[number]

    def add_pairing(self, title: str, players: Iterable[int], **more: FieldOf[Pairing]) -> Pairing:
        self.set(pairings_made=self.league.pairings_made + 1)
        number, current = self.league.pairings_made, self.league.round
        self.pairings[number] = Pairing(
            number=number, round=current, title=title, players=tuple(players), made_at=self.timestamp, **more
        )
        return self.pairings[number]

    def announce(
        self, text: str, users: Iterable[int] = (), pairings: Iterable[Pairing] = (), **more: FieldOf[Notice]
    ) -> None:
        """Adds an announcement, split into several notices if it has too many mentions."""
        people, numbers = tuple(users), tuple(pairing.number for pairing in pairings)
        tables = MOST_MENTIONS // 2
        for part in range(max(1, -(-len(people) // MOST_MENTIONS), -(-len(numbers) // tables))):
            self.notices.append(
                Notice(
                    text=text,
                    time_lost=self.league.time_lost,
                    users=people[part * MOST_MENTIONS :][:MOST_MENTIONS],
                    pairings=numbers[part * tables :][:tables],
                    **more,
                )
            )

    def name(self, user_id: int) -> str:
        """It is unlike every other entrant's."""
        if len(self._names) != len(self.entries):
            self._names = distinct_names({user: entry.player for user, entry in self.entries.items()})
        return self._names[user_id]

    def versus(self, pairing: Pairing) -> str:
        return " vs ".join(map(self.name, pairing.players))

    def with_status(self, *statuses: Status) -> list[int]:
        """The ids of the entrants with these statuses, ordered by `Entry.number`."""
        entries = sorted(self.entries.values(), key=lambda entry: entry.number)
        return [entry.player.user_id for entry in entries if entry.status in statuses]

    @property
    def active(self) -> list[int]:
        return self.with_status(Status.IN)

    @property
    def open_pairings(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings.values() if pairing.outcome is None]

    def open_for(self, user_id: int) -> list[Pairing]:
        return [pairing for pairing in self.open_pairings if user_id in pairing.players]

    def has_been_paired(self, user_id: int) -> bool:
        return any(user_id in pairing.players for pairing in self.pairings.values())

    def in_round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings.values() if pairing.round == number]

    def entry(self, user_id: int, *, own: bool = True) -> Entry:
        if user_id not in self.entries:
            raise UserError(f"{'You have' if own else 'That member has'} not entered {self.league.name}.")
        return self.entries[user_id]

    def pairing(self, number: int) -> Pairing:
        if number not in self.pairings:
            raise UserError("That match is no longer in the league. /league show has yours.")
        return self.pairings[number]

    def own_pairing(self, user_id: int, number: int = 0) -> Pairing:
        """The player's undecided match with that number, or with 0 their only one."""
        self.entry(user_id)
        if number:
            pairing = self.pairing(number)
            if user_id not in pairing.players:
                raise UserError("That is not your match.")
            if pairing.outcome:
                raise UserError("That match already has its result.")
            return pairing
        found = self.open_for(user_id)
        if len(found) != 1:
            many = "You have several matches to play. /league show lists them."
            raise UserError(many if found else f"You have no match to play in {self.league.name} just now.")
        return found[0]

    def require_not_over(self) -> None:
        if self.league.over:
            raise UserError(f"{self.league.name} is over.")

    def require_in_play(self) -> None:
        self.require_not_over()
        if self.league.phase is Phase.SIGN_UP:
            raise UserError(f"{self.league.name} has not started.")
        self.require_not_paused()

    def require_not_paused(self) -> None:
        if self.league.paused_at is not None:
            raise UserError(f"{self.league.name} is paused.")

    @property
    def due_at(self) -> float | None:
        """When the next deadline or warning is. Overdue ones are skipped: they wait for a game or a judge."""
        if self.league.over or self.league.paused_at is not None:
            return None
        pairings, league = self.open_pairings, self.league
        dates = [each.appointment.next_step_at for each in pairings if each.appointment]
        dates += [league.next_round_at] if league.between_rounds and league.next_round_at else []
        times = (
            league.deadline,
            league.warning_at,
            *(each.deadline for each in pairings),
            *(each.offer.answer_by for each in pairings if each.offer),
            *map(self.as_moment, dates),
        )
        return min((at for at in times if at is not None and at > self.now), default=None)
