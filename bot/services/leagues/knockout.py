"""Keeping a bracket's matches in step with its seeds and results."""

from bot.records.leagues import How, Outcome, Pairing, Status, Style
from bot.services.leagues import results, standings
from bot.services.leagues.state import LeagueState


def pair_ready(state: LeagueState, deadline: float | None) -> list[Pairing]:
    """Pairs every bracket match that is ready, unless one of its players already plays in this round."""
    seed = {user: number for number, user in enumerate(state.league.bracket)}
    busy = {user for each in state.in_round(state.league.round) if not each.is_void for user in each.players}
    return [
        state.add_pairing(
            bout.name,
            sorted(filter(None, bout.players), key=seed.__getitem__),
            slot=bout.slot,
            deadline=deadline,
        )
        for bout in standings.bouts(state)
        if bout.ready and busy.isdisjoint(bout.players)
    ]


def _stale(state: LeagueState) -> list[Pairing]:
    wanted = {(bout.slot, frozenset(bout.players)) for bout in standings.bouts(state)}
    return [
        each
        for each in state.pairings.values()
        if each.slot and not each.is_void and (each.slot, frozenset(each.players)) not in wanted
    ]


def fit(state: LeagueState) -> None:
    """Void the matches that the bracket no longer has, and restore those that it has again."""
    while back := _wanted_again(state):
        for pairing in back:
            state.set_pairing(pairing.number, outcome=pairing.set_aside, set_aside=None)
        state.announce(f"These results count again: {', '.join(map(state.versus, back))}.")
    if stale := _stale(state):
        for pairing in stale:
            results.record_result(state, pairing, Outcome(how=How.VOID))
            if pairing.outcome and pairing.outcome.is_rated:
                state.set_pairing(pairing.number, set_aside=pairing.outcome.but(absent=()))
        state.announce("The bracket has changed, so these matches are void.", pairings=stale)


def _wanted_again(state: LeagueState) -> list[Pairing]:
    latest = {(each.slot, frozenset(each.players)): each for each in state.pairings.values()}
    ready = (
        latest.get((bout.slot, frozenset(filter(None, bout.players))))
        for bout in standings.bouts(state)
        if bout.ready
    )
    return [pairing for pairing in ready if pairing and pairing.set_aside]


def can_add(state: LeagueState, user_id: int) -> bool:
    """Whether the player can be added to the bracket without undoing a match that has begun."""
    league = state.league
    if not league.bracket:
        return True
    if user_id not in league.bracket and (league.style is Style.SWISS or league.round > 1 or league.over):
        return False
    trial = state.copy(state.now, state.offset)
    trial.set(bracket=tuple(dict.fromkeys((*league.bracket, user_id))))
    trial.set_entry(user_id, status=Status.IN)
    if league.over:
        return standings.bouts(trial) == standings.bouts(state)
    return not any(pairing.begun for pairing in _stale(trial))


def seat(state: LeagueState, user_id: int) -> None:
    """A late entrant is the last seed, and plays in this round if it is still open."""
    league = state.league
    state.set(bracket=tuple(dict.fromkeys((*league.bracket, user_id))))
    fit(state)
    if user_id in league.bracket or (league.automatic and league.deadline is None):
        return
    deadline = league.deadline and max(league.deadline, state.now + results.OVERTIME[league.terms.pace])
    if made := pair_ready(state, deadline):
        text = f"{state.name(user_id)} joins the bracket."
        state.announce(text, pairings=made, deadline=deadline, action="play")
