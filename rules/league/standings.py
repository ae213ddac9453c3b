"""The table, with the tiebreakers that most card games use."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Generic

from rules.league.results import P, Played

WIN = 3
"""Points, for a match or a game. A draw is worth one."""
FLOOR = Fraction(33, 100)


@dataclass(frozen=True, slots=True)
class Standing(Generic[P]):
    player: P
    points: int
    wins: int
    losses: int
    draws: int
    omw: Fraction
    """The opponents' mean share of match points. Like `ogw`, it is the floor until there is an opponent."""
    gw: Fraction
    ogw: Fraction


@dataclass(slots=True)
class _Tally:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def add(self, wins: int, losses: int, draws: int) -> None:
        self.wins += wins
        self.losses += losses
        self.draws += draws

    @property
    def points(self) -> int:
        return WIN * self.wins + self.draws

    @property
    def share(self) -> Fraction:
        return max(FLOOR, Fraction(self.points, WIN * (self.wins + self.losses + self.draws) or 1))


@dataclass(slots=True)
class _Record(Generic[P]):
    matches: _Tally = field(default_factory=_Tally)
    games: _Tally = field(default_factory=_Tally)
    opponents: list[P] = field(default_factory=list)

    def add(self, wins: int, losses: int, draws: int, *, forfeit: bool = False) -> None:
        self.games.add(wins, losses, draws)
        self.matches.add(*((0, 1, 0) if forfeit else (wins > losses, wins < losses, wins == losses)))


def _mean(shares: Sequence[Fraction]) -> Fraction:
    common = lcm(*{share.denominator for share in shares})  # adding fractions would reduce each partial sum
    total = sum(share.numerator * (common // share.denominator) for share in shares)
    return Fraction(total, common * len(shares)) if shares else FLOOR


def standings(players: Sequence[P], played: Sequence[Played[P]]) -> list[Standing[P]]:
    """In rank order; full ties keep the order of `players`. Others in `played` count only as opponents."""
    records: defaultdict[P, _Record[P]] = defaultdict(_Record, {player: _Record() for player in players})
    for match in played:
        if match.opponent is None:
            records[match.player].add(2, 0, 0)
            continue
        for player, opponent, won, lost in (
            (match.player, match.opponent, match.wins, match.losses),
            (match.opponent, match.player, match.losses, match.wins),
        ):
            records[player].add(won, lost, match.draws, forfeit=match.both_lose)
            records[player].opponents.append(opponent)
    match_wins = {player: record.matches.share for player, record in records.items()}
    game_wins = {player: record.games.share for player, record in records.items()}

    def standing(player: P) -> Standing[P]:
        matches, opponents = records[player].matches, records[player].opponents
        omw, ogw = (_mean([shares[each] for each in opponents]) for shares in (match_wins, game_wins))
        return Standing(
            player, matches.points, matches.wins, matches.losses, matches.draws, omw, game_wins[player], ogw
        )

    return sorted(
        map(standing, players), key=lambda row: (row.points, row.omw, row.gw, row.ogw), reverse=True
    )
