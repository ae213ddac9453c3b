"""Replaces a member's id and name in stored records when their data is deleted."""

import re
import secrets
from collections.abc import Iterable

from bot.records.challenges import Entrant
from bot.records.leagues import Entry, League, Notice, Outcome, Pairing
from bot.records.matches import MatchRecord
from bot.records.servers import Ruling
from rules.core.engine.cards import Deck

ANONYMOUS_IDS = range(2**40, 2**41)
"""No real member has one of these: Discord's ids passed this range in the first ten minutes of 2015."""
DELETED = "(deleted)"


def is_anonymised(user_id: int) -> bool:
    return user_id in ANONYMOUS_IDS


class Anonymiser:
    """Anonymises one member on one server. The new id is random, and no link to the old one is stored."""

    def __init__(self, guild_id: int, user_id: int, names: Iterable[str]) -> None:
        self.guild_id, self.old_id = guild_id, user_id
        self.id = secrets.choice(ANONYMOUS_IDS)
        self.name = f"Deleted member {self.id % 10_000:04}"
        self._entrant = Entrant(user_id=self.id, name=self.name)
        either = "|".join(map(re.escape, sorted({*names, str(user_id)}, key=len, reverse=True)))
        self._names = re.compile(rf"(?<!\w)(?:{either})(?!\w)")

    def in_text(self, text: str) -> str:
        return self._names.sub(self.name, text)

    def _swap(self, user_id: int) -> int:
        return self.id if user_id == self.old_id else user_id

    def _all(self, users: Iterable[int]) -> tuple[int, ...]:
        return tuple(map(self._swap, users))

    def in_match(self, record: MatchRecord) -> MatchRecord:
        if (seat := record.seat_of(self.old_id)) is None:
            return record
        calls = tuple(
            call.but(reason=DELETED if call.seat == seat else self.in_text(call.reason))
            for call in record.calls
        )
        return record.with_seat(seat, player=self._entrant).but(calls=calls)

    def in_league(self, league: League) -> League:
        champion = league.champion and self._swap(league.champion)
        return league.but(bracket=self._all(league.bracket), champion=champion)

    def in_entry(self, entry: Entry) -> Entry:
        """Keeps the deck list, as part of the league's record, but removes the deck's name."""
        return entry.but(
            player=self._entrant,
            deck=entry.deck and Deck(DELETED, entry.deck.cards),
            next_deck=None,
            replaced=tuple(each.but(deck=Deck(DELETED, each.deck.cards)) for each in entry.replaced),
        )

    def _in_outcome(self, outcome: Outcome) -> Outcome:
        return outcome.but(absent=self._all(outcome.absent))

    def in_pairing(self, pairing: Pairing) -> Pairing:
        report, outcome, appointment = pairing.report, pairing.outcome, pairing.appointment
        return pairing.but(
            players=self._all(pairing.players),
            present=self._all(pairing.present),
            tried=self._all(pairing.tried),
            offer=pairing.offer and pairing.offer.but(by=self._swap(pairing.offer.by)),
            ignored_by=pairing.ignored_by and self._swap(pairing.ignored_by),
            appointment=appointment
            and appointment.but(
                came=self._all(appointment.came),
                excused=appointment.excused and self._swap(appointment.excused),
            ),
            missed_by=pairing.missed_by and self._swap(pairing.missed_by),
            games=tuple(game.but(winner=game.winner and self._swap(game.winner)) for game in pairing.games),
            report=report and report.but(by=self._swap(report.by), outcome=self._in_outcome(report.outcome)),
            outcome=outcome and self._in_outcome(outcome),
        )

    def in_notice(self, notice: Notice) -> Notice:
        users = tuple(user for user in notice.users if user != self.old_id)
        return notice.but(text=self.in_text(notice.text), users=users)

    def in_ruling(self, ruling: Ruling) -> Ruling:
        return ruling.but(author_id=self.id, author_name=self.name)
