"""Single and double elimination, derived afresh from the seeds and the results."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Generic, Literal

from rules.league.results import P

Side = Literal["winners", "losers", "final"]

_LAST_ROUNDS = {1: "Final", 2: "Semi-final", 4: "Quarter-final"}


@dataclass(frozen=True, slots=True)
class Bout(Generic[P]):
    slot: str
    """Stable, such as "W2.1", "L3.2" or "G1"."""
    side: Side
    depth: int
    """Its column on that side, from 1."""
    name: str
    players: tuple[P | None, P | None]
    winner: P | None
    feeds: str
    """The slot that its winner goes to, or ""."""
    ready: bool
    """Both players are known and there is no winner yet."""
    walkover: bool
    """Settled with no match: a bye, or a player who has withdrawn. There may be no winner."""


class _Gap(Enum):
    NOBODY = auto()
    UNDECIDED = auto()


@dataclass(frozen=True, slots=True)
class _Entrant(Generic[P]):
    who: P | _Gap
    won: str = ""
    """The slot that it comes from, if as the winner."""

    @property
    def player(self) -> P | None:
        return None if isinstance(self.who, _Gap) else self.who


@dataclass(slots=True)
class _Bracket(Generic[P]):
    results: Mapping[tuple[str, frozenset[P]], P]
    withdrawn: Collection[P]
    bouts: dict[str, Bout[P]] = field(default_factory=dict)

    def column(
        self, side: Side, depth: int, name: str, entrants: Sequence[_Entrant[P]]
    ) -> tuple[list[_Entrant[P]], list[_Entrant[P]]]:
        """Neighbours meet. Returns the winners and the losers."""
        winners: list[_Entrant[P]] = []
        losers: list[_Entrant[P]] = []
        for number, pair in enumerate(zip(entrants[::2], entrants[1::2], strict=True), 1):
            slot = f"G{depth}" if side == "final" else f"{side[0].upper()}{depth}.{number}"
            for source in (entrant.won for entrant in pair if entrant.won):
                self.bouts[source] = replace(self.bouts[source], feeds=slot)
            players = (pair[0].player, pair[1].player)
            waiting = any(entrant.who is _Gap.UNDECIDED for entrant in pair)
            winner, walkover = (None, False) if waiting else self._outcome(slot, players)
            ready = not (waiting or walkover) and winner is None
            self.bouts[slot] = Bout(slot, side, depth, name, players, winner, "", ready, walkover)
            gap = _Gap.NOBODY if walkover else _Gap.UNDECIDED
            winners.append(_Entrant(gap if winner is None else winner, slot))
            losers.append(_Entrant(gap if winner is None else pair[players[0] == winner].who))
        return winners, losers

    def _outcome(self, slot: str, players: Sequence[P | None]) -> tuple[P | None, bool]:
        """The winner, and whether it is a walkover."""
        present = [player for player in players if player is not None]
        if (winner := self.results.get((slot, frozenset(present)))) is not None:
            return winner, False
        staying = [player for player in present if player not in self.withdrawn]
        if len(staying) == 2:
            return None, False
        # One who had a walkover here, played on and only then withdrew must not take those matches with them.
        return next(iter(staying or filter(self._plays_later, present)), None), True

    def _plays_later(self, player: P) -> bool:
        return any(player in players and slot not in self.bouts for slot, players in self.results)


def bouts(
    seeds: Sequence[P],
    winners: Mapping[tuple[str, frozenset[P]], P],
    *,
    double: bool,
    withdrawn: Collection[P] = (),
) -> list[Bout[P]]:
    """The winners' side, the losers' side and the grand final, with its reset only once that is needed.

    A result counts only while its slot has those two players, so a correction leaves later ones unused.
    """
    bracket = _Bracket(winners, withdrawn)
    upper: list[_Entrant[P]] = [
        _Entrant(seeds[seed] if seed < len(seeds) else _Gap.NOBODY) for seed in _draw(len(seeds))
    ]
    fallen: list[list[_Entrant[P]]] = []
    while len(upper) > 1:
        name = _LAST_ROUNDS.get(len(upper) // 2, f"Round of {len(upper)}")
        name = f"Winners' {name.lower()}" if double else name
        upper, losers = bracket.column("winners", len(fallen) + 1, name, upper)
        fallen.append(losers)
    if double:
        won, lost = bracket.column("final", 1, "Grand final", upper + _losers_side(bracket, fallen))
        final = bracket.bouts["G1"]
        if final.winner is not None and final.winner == final.players[1] and not final.walkover:
            bracket.column("final", 2, "Grand final reset", lost + won)
    return list(bracket.bouts.values())


def _draw(players: int) -> list[int]:
    """Seeds from 0, top to bottom, placed so that the best meet last and get the byes."""
    order = [0, 1]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def _losers_side(bracket: _Bracket[P], fallen: Sequence[list[_Entrant[P]]]) -> list[_Entrant[P]]:
    """The losers' side: its players meet each other, and then the next losers from the winners' side."""
    lower = fallen[0]
    for wave, newcomers in enumerate(fallen[1:], 1):
        depth = 2 * wave
        lower, _ = bracket.column("losers", depth - 1, f"Losers' round {depth - 1}", lower)
        name = "Losers' final" if len(lower) == 1 else f"Losers' round {depth}"
        entrants = [each for pair in zip(_crossed(newcomers, wave), lower, strict=True) for each in pair]
        lower, _ = bracket.column("losers", depth, name, entrants)
    return lower


def _crossed(entrants: list[_Entrant[P]], wave: int) -> list[_Entrant[P]]:
    """Each round's losers join in a different order, to keep them from players whom they have met."""
    half = len(entrants) // 2
    swapped = entrants[half:] + entrants[:half]
    return (entrants, entrants[::-1], swapped[::-1], swapped)[wave % 4]


def champion(bouts: Sequence[Bout[P]]) -> P | None:
    return bouts[-1].winner if bouts else None


def placings(seeds: Sequence[P], bouts: Sequence[Bout[P]]) -> list[P]:
    """Those still in and then those who are out, each by how far they have got and then by seed."""
    latest = {player: bout for bout in bouts for player in bout.players}

    def progress(player: P) -> tuple[bool, bool, int, bool]:
        bout = latest[player]
        still_in = bout.winner == player or (bout.winner is None and not bout.walkover)
        # A place on the winners' side is worth a little more than the losers' round that it falls to.
        depth = max(1, 2 * bout.depth - 2) if bout.side == "winners" else bout.depth
        return still_in, bout.side == "final", depth, bout.side == "winners"

    return sorted(seeds, key=progress, reverse=True)
