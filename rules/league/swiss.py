"""Swiss rounds, by a matching that weighs the whole field at once."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from rules.league import matching
from rules.league.results import P, Played, Round, meetings
from rules.league.standings import Standing, standings

SMALL_FIELD = 16
"""Up to this many players are paired in a moment, with no library."""

_LARGEST_FIELDS = (32, 64, 128, 226, 409)
"""The most players for five rounds before a cut, then for six, and so on."""


def rounds_for(players: int, *, cut: bool) -> int:
    if cut and players > 8:
        return 5 + bisect_left(_LARGEST_FIELDS, players)
    return (max(players, 2) - 1).bit_length()


def pair(active: Sequence[P], played: Sequence[Played[P]]) -> Round[P]:
    """The next round, best table first. `active` is in seed order; `played` may name others too."""
    if not played or len(active) < 2:
        return _opening(active)
    table = standings(active, played)
    places = len(table) + len(table) % 2
    match = matching.by_search if len(table) <= SMALL_FIELD else matching.by_blossoms
    pairs = match(matching.weighed(_costs(table, played), places), places)
    return Round(
        tuple((table[high].player, table[low].player) for high, low in pairs if low < len(table)),
        next((table[high].player for high, low in pairs if low == len(table)), None),
    )


def _opening(seeds: Sequence[P]) -> Round[P]:
    """The top half meets the bottom half."""
    half = len(seeds) // 2
    return Round(tuple(zip(seeds[:half], seeds[half:], strict=False)), seeds[-1] if len(seeds) % 2 else None)


def _costs(table: Sequence[Standing[P]], played: Sequence[Played[P]]) -> dict[matching.Pair, tuple[int, ...]]:
    """By places in the table, where the place after the last is the bye.

    Worst first: a rematch, a second bye, a third meeting, a bye high in the table, a gap in points, and a
    gap in places.

    Distant places are left out, and that loses nothing. If two paired players have a third between them,
    they can swap partners with that player's pair, which narrows the gap in places and widens none in points.
    Only a rematch prevents it, and each past opponent of the two shields at most one player between them.
    So a best pairing spans no more players than the two have had opponents, plus one who has the bye.
    """
    met = meetings(played)
    opponents = Counter(player for player, _ in met)
    reach = 2 * max(opponents[row.player] for row in table) + 2
    costs: dict[matching.Pair, tuple[int, ...]] = {}
    for high, first in enumerate(table):
        for low, second in enumerate(table[high + 1 : high + reach + 1], high + 1):
            times = met[first.player, second.player]
            costs[high, low] = (
                min(times, 1),
                0,
                times,
                0,
                (first.points - second.points) ** 2,
                (low - high) ** 2,
            )
    if len(table) % 2:
        byes = Counter(match.player for match in played if match.opponent is None)
        for place, row in enumerate(table):
            costs[place, len(table)] = (0, byes[row.player], 0, len(table) - place, 0, 0)
    return costs
