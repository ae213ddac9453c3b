"""Who plays in which round: late entrants, drops, and names that look misspelt."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules.core.text.wording import did_you_mean, listed
from rules.league.paper.names import Names, TypoIndex
from rules.league.results import Played

MOST_COMPARISONS = 1_000_000
"""For all the "did you mean" hints of an event, each of which compares one name with the whole field."""


def players_of(played: Iterable[Played[str]]) -> list[str]:
    return list(dict.fromkeys(name for match in played for name in (match.player, match.opponent) if name))


def without(players: Iterable[str], others: Iterable[str]) -> list[str]:
    unwanted = set(others)
    return [player for player in players if player not in unwanted]


def _fields(played: Sequence[Played[str]]) -> dict[str, list[str]]:
    rounds = groupby(played, key=lambda match: match.round)
    return {f"round {number}": players_of(matches) for number, matches in rounds}


def typos(played: Sequence[Played[str]], roster: list[str], names: Names) -> Iterator[str]:
    """Warns when a name appears just as a similar one vanishes: a typo would split a player's results."""
    fields = _fields(played) | {"the roster": roster}
    seen_in: defaultdict[str, set[str]] = defaultdict(set)
    for where, present in fields.items():
        for player in present:
            seen_in[player].add(where)
    order = {player: place for place, player in enumerate(seen_in)}
    known: set[str] = set()
    always_present: set[str] = set()
    once_absent = TypoIndex()
    for where, present in fields.items():
        if not (new := [player for player in present if player not in known]):
            continue
        for player in always_present.difference(present):
            once_absent.add(player)
        for player in new:
            apart = (
                other for other in once_absent.near(player) if seen_in[player].isdisjoint(seen_in[other])
            )
            for other in sorted(apart, key=order.__getitem__):
                if names.look_mistyped(player, other):
                    yield (
                        f"{player!r} is new in {where}, and {other!r} is missing. If they are one "
                        "player, spell them alike. If not, add a surname or a number to one."
                    )
        known.update(new)
        always_present = always_present.intersection(present).union(new)


def changes(
    played: Sequence[Played[str]], active: list[str], dropped: list[str], *, has_roster: bool
) -> Iterator[str]:
    """Notes on the players who are dropped or enter late."""
    comparisons = 0

    def hint(player: str, among: Sequence[str], but: Sequence[str] = ()) -> str:
        nonlocal comparisons
        comparisons += len(among) + len(but)
        return (comparisons <= MOST_COMPARISONS and did_you_mean(player, without(among, but))) or "."

    known: list[str] = []
    seen: set[str] = set()
    present: list[str] = []
    for where, present in _fields(played).items():
        new = [player for player in present if player not in seen]
        for player in new if known else ():
            yield f"{player} first plays in {where}{hint(player, known, present)}"
        known += new
        seen.update(new)
    if absent := without(known, (*present, *dropped)):
        advice = "" if has_roster else " To drop players, give a --roster."
        yield f"No result in round {played[-1].round}: {listed(absent)}.{advice}"
    if dropped:
        yield f"Not on the roster, so dropped: {listed(dropped)}."
    for player in without(active, known) if known else ():
        yield f"{player} has no results, and so enters late{hint(player, dropped)}"
