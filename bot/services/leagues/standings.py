"""Standings, brackets and ratings, recomputed from a league's results each time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from bot.records.clock import DAY
from bot.records.leagues import How, Outcome, Pairing, Status, Style
from bot.records.ratings import RatedMatch
from bot.services.leagues.state import LeagueState
from rules.league import brackets
from rules.league.results import Played
from rules.league.standings import Standing, standings

COUNTED_A_DAY = 2
"""How many ladder matches between the same two players count in a day."""


def _meeting(pairing: Pairing) -> tuple[frozenset[int], int]:
    return frozenset(pairing.players), pairing.made_at // DAY


def _walkovers(state: LeagueState, decided: list[Pairing]) -> Iterator[Pairing]:
    """A round robin's matches that will never be paired, each lost by whoever left first.

    They are not stored, so that a reinstatement takes them back. Their rounds follow those that were played.
    """
    took_part = {user for each in decided for user in each.players}
    gone = [user for user in state.with_status(Status.DROPPED, Status.DISQUALIFIED) if user in took_part]
    gone.sort(key=lambda user: state.entries[user].left)
    met = {frozenset(each.players) for each in (*decided, *state.open_pairings)}
    busy: defaultdict[int, set[int]] = defaultdict(set)
    stayed = state.active
    for place, loser in enumerate(gone, 1):
        for other in (*gone[place:], *stayed):
            if frozenset(players := (other, loser)) in met:
                continue
            together = other in gone and state.entries[other].left == state.entries[loser].left
            outcome = Outcome(how=How.WALKOVER, wins=state.league.wins_needed)
            if together:
                outcome = outcome.but(wins=0, absent=players)
            free = next(each for each in count(state.league.round + 1) if busy[each].isdisjoint(players))
            busy[free].update(players)
            yield Pairing(number=0, round=free, title="Unplayed", players=players, made_at=0, outcome=outcome)


def counted(state: LeagueState) -> list[Pairing]:
    """The decided matches that count."""
    decided = [each for each in state.pairings.values() if each.outcome and not each.is_void]
    if state.league.style is Style.ROUND_ROBIN:
        return [*decided, *_walkovers(state, decided)]
    if not state.league.is_ladder:
        return decided
    met: Counter[tuple[frozenset[int], int]] = Counter()
    result = []
    for pairing in decided:
        met[_meeting(pairing)] += 1
        if met[_meeting(pairing)] <= COUNTED_A_DAY:
            result.append(pairing)
    return result


def will_count(state: LeagueState, pairing: Pairing) -> bool:
    if not state.league.is_ladder:
        return True
    one, other = pairing.players
    earlier = [
        each
        for each in state.pairings.values()
        if one in each.players and other in each.players and each.number < pairing.number
        if each.outcome and not each.is_void and _meeting(each) == _meeting(pairing)
    ]
    return len(earlier) < COUNTED_A_DAY


def _as_played(pairings: Iterable[Pairing]) -> list[Played[int]]:
    return [
        Played(
            each.round,
            each.players[0],
            each.players[1] if len(each.players) > 1 else None,
            each.outcome.wins,
            each.outcome.losses,
            each.outcome.draws,
            both_lose=each.both_lose,
        )
        for each in pairings
        if each.outcome
    ]


def played(state: LeagueState, season: int = 0) -> list[Played[int]]:
    """The results behind the standings: no elimination matches, and on a ladder only one season."""
    season, whole = season or state.league.round, not state.league.is_ladder
    return _as_played(each for each in counted(state) if not each.slot and (whole or each.round == season))


def table(state: LeagueState, season: int = 0) -> list[Standing[int]]:
    """The standings. Disqualified players are left out, but their opponents keep their results."""
    results = played(state, season)
    took_part = {user for each in results for user in (each.player, each.opponent)}
    players = [
        user
        for user in state.with_status(*Status)
        if user in took_part or state.entries[user].status is Status.IN
    ]
    return [
        row
        for row in standings(players, results)
        if state.entries[row.player].status is not Status.DISQUALIFIED
    ]


def bouts(state: LeagueState) -> list[brackets.Bout[int]]:
    winners = {
        (each.slot, frozenset(each.players)): each.winner
        for each in state.pairings.values()
        if each.slot and each.winner is not None
    }
    league = state.league
    gone = {user for user in league.bracket if state.entries[user].status is not Status.IN}
    return brackets.bouts(league.bracket, winners, double=league.style is Style.DOUBLE, withdrawn=gone)


def ranking(state: LeagueState, season: int = 0) -> list[Standing[int]]:
    """The bracket's players by how far they have got, and then the rest of the table."""
    league = state.league
    if not league.bracket:
        return table(state, season)
    is_cut = league.style is Style.SWISS
    records = table(state) if is_cut else standings(league.bracket, _as_played(counted(state)))
    rows = {row.player: row for row in records}
    placed = [user for user in brackets.placings(league.bracket, bouts(state)) if user in rows]
    order = dict.fromkeys((*placed, *rows))
    return [rows[user] for user in order if state.entries[user].status is not Status.DISQUALIFIED]


def rated_matches(state: LeagueState, changed: Iterable[Pairing]) -> list[RatedMatch]:
    """A change to one ladder match can change whether the same day's others count."""
    meetings = {
        _meeting(each) for each in changed if each.outcome and len(each.players) > 1 and not each.offered
    }
    if not meetings:
        return []
    counting, league = {each.number for each in counted(state)}, state.league
    return [
        RatedMatch(
            source=f"league:{league.id}:{each.number}",
            guild_id=league.guild_id,
            game=league.terms.game,
            players=(state.entries[each.players[0]].player, state.entries[each.players[1]].player),
            score=_score(each) if each.number in counting and outcome.is_rated else None,
            words=f"{league.name} · {each.title}",
            games=(outcome.wins, outcome.losses, outcome.draws),
            at=outcome.at,
        )
        for each in state.pairings.values()
        if (outcome := each.outcome) and not each.offered and _meeting(each) in meetings
    ]


def _score(pairing: Pairing) -> float:
    return 0.5 if pairing.winner is None else float(pairing.winner == pairing.players[0])
