"""Joining, checking in to and leaving a league."""

from collections import Counter
from functools import partial

from bot.errors import UserError
from bot.records import Entrant
from bot.records.leagues import Entry, How, Outcome, Pairing, Phase, Status, Style
from bot.services.leagues import deck_changes, knockout, results, standings
from bot.services.leagues.state import LeagueState
from rules.core.engine.cards import Deck
from rules.core.text.wording import counted

MOST_ENTRANTS = 1024


def deck_is_locked(state: LeagueState, user_id: int) -> bool:
    """Decks lock at the start or, on a ladder, at the player's first match of the season."""
    entry, league = state.entries.get(user_id), state.league
    if entry is None or entry.deck is None or league.phase is Phase.SIGN_UP:
        return False
    if league.is_ladder and not league.over:
        return any(_has_begun_for(user_id, each) for each in state.in_round(league.round))
    return True


def may_pick_deck(state: LeagueState, user_id: int) -> bool:
    """For now or, if their deck is locked, for a later round."""
    return not deck_is_locked(state, user_id) or deck_changes.is_open(state, user_id)


def _has_begun_for(user_id: int, pairing: Pairing) -> bool:
    """A rival's report of a match that was never accepted must not lock a deck, and so reveal it."""
    is_only_claimed = pairing.offered and pairing.report is not None and pairing.report.by != user_id
    return user_id in pairing.players and pairing.begun and not is_only_claimed


def deck_is_public(state: LeagueState, user_id: int) -> bool:
    """Only locked decks are shown, or players could pick theirs after seeing the others.

    One that never got into the league stays private.
    """
    if not (state.league.lists_public and deck_is_locked(state, user_id)):
        return False
    return state.entries[user_id].status is Status.IN or state.has_been_paired(user_id)


def require_may_join(state: LeagueState, user_id: int) -> None:
    state.require_not_over()
    entry, league = state.entries.get(user_id), state.league
    if user_id in league.barred or (entry and entry.status is Status.DISQUALIFIED):
        raise UserError(f"You were disqualified from {league.name}.")
    if entry and entry.status is Status.INVITED:
        _require_a_place(state, user_id)
    elif entry and deck_changes.is_open(state, user_id):
        return
    elif deck_is_locked(state, user_id) and entry and entry.status is Status.IN:
        raise UserError(f"Your deck is locked for {'this season' if league.is_ladder else league.name}.")
    elif not league.open_to_all:
        raise UserError(f"{league.name} has started. An organiser can still add you.")
    if entry is None:
        _require_not_full(state)


def _require_not_full(state: LeagueState) -> None:
    if len(state.entries) >= MOST_ENTRANTS:
        raise UserError(f"{state.league.name} is full, with {MOST_ENTRANTS:,} entrants.")


def _require_a_place(state: LeagueState, user_id: int) -> None:
    if not knockout.can_add(state, user_id):
        raise UserError(f"The bracket of {state.league.name} is too far along to add a player.")


def join(state: LeagueState, player: Entrant, deck: Deck) -> None:
    """Enters the player, or replaces their deck. The caller has checked the deck."""
    user_id = player.user_id
    require_may_join(state, user_id)
    if deck_changes.is_open(state, user_id):
        deck_changes.choose(state, user_id, deck)
        return
    if deck_is_locked(state, user_id):
        raise UserError("Your deck is locked for this season. Press Join to come back with it.")
    must_wait = _must_wait(state, user_id)
    _enter(state, player)
    state.set_entry(user_id, deck=deck, checked_in=state.league.checking_in)
    (_wait if must_wait else _admit)(state, user_id)


def rejoin(state: LeagueState, user_id: int) -> None:
    """Come back to a ladder, with the deck that is locked for the season."""
    require_may_join(state, user_id)
    if not deck_is_locked(state, user_id):
        raise UserError("Press Join to pick a deck.")
    (_wait if _must_wait(state, user_id) else _admit)(state, user_id)


def places_taken(state: LeagueState) -> int:
    return len(state.with_status(Status.IN, Status.INVITED))


def is_full(state: LeagueState) -> bool:
    return bool(state.with_status(Status.WAITING)) or 0 < state.league.cap <= places_taken(state)


def _must_wait(state: LeagueState, user_id: int) -> bool:
    entry = state.entries.get(user_id)
    return not (entry and entry.status in (Status.IN, Status.INVITED)) and is_full(state)


def _wait(state: LeagueState, user_id: int) -> None:
    if state.entries[user_id].status is not Status.WAITING:
        state.set_entry(user_id, status=Status.WAITING, number=_next_number(state))


def next_in_line(state: LeagueState) -> list[int]:
    """Those who have waited longest, as many as there are free places."""
    league = state.league
    if not (league.open_to_all and (waiting := state.with_status(Status.WAITING))):
        return []
    return waiting[: max(0, league.cap - places_taken(state))] if league.cap else waiting


def move_up(state: LeagueState, users: list[int]) -> None:
    for user_id in users:
        _admit(state, user_id)
    if users:
        text = "A place came free, so you are off the waiting list and in the league."
        state.announce(text, users, lists_users=True, action="check_in" if state.league.checking_in else "")


def _next_number(state: LeagueState) -> int:
    return max((entry.number for entry in state.entries.values()), default=0) + 1


def _enter(state: LeagueState, player: Entrant) -> None:
    state.entries.setdefault(player.user_id, Entry(player=player, number=_next_number(state)))
    state.set_entry(player.user_id, player=player)


def _admit(state: LeagueState, user_id: int) -> None:
    state.set_entry(user_id, status=Status.IN)
    if state.league.bracket:
        knockout.seat(state, user_id)
    elif state.league.style is Style.ROUND_ROBIN and not state.league.over:
        # Otherwise one opponent would keep a free win over a player whom the others have to beat.
        for pairing in filter(partial(_lost_by_walkover, user_id), list(state.pairings.values())):
            results.record_result(state, pairing, Outcome(how=How.VOID))


def _lost_by_walkover(user_id: int, pairing: Pairing) -> bool:
    walkover = pairing.outcome is not None and pairing.outcome.how is How.WALKOVER
    return walkover and user_id in pairing.players and pairing.winner != user_id


def check_in(state: LeagueState, user_id: int) -> None:
    state.entry(user_id)
    if not state.league.checking_in:
        raise UserError(f"Check-in for {state.league.name} is not open.")
    state.set_entry(user_id, checked_in=True)


def invite(state: LeagueState, player: Entrant) -> None:
    """A late entrant picks their own deck, which staff never see."""
    state.require_not_over()
    entry = state.entries.get(player.user_id)
    if entry and entry.status not in (Status.LEFT_OUT, Status.WAITING):
        raise UserError(f"{player.name} has already entered, and is {entry.status}.")
    if entry:
        reinstate(state, player.user_id)
        return
    _require_not_full(state)
    state.set(barred=tuple(user for user in state.league.barred if user != player.user_id))
    _enter(state, player)
    _require_a_place(state, player.user_id)
    _ask_for_a_deck(state, player.user_id, "You have a place. Pick your deck to take it.")


def _ask_for_a_deck(state: LeagueState, user_id: int, text: str) -> None:
    state.set_entry(user_id, status=Status.INVITED, deck=None)
    state.announce(text, [user_id], lists_users=True, action="join")


def reinstate(state: LeagueState, user_id: int) -> None:
    entry = state.entry(user_id, own=False)
    if entry.status in (Status.IN, Status.INVITED):
        raise UserError(f"{entry.player.name} is still in {state.league.name}.")
    missed = entry.deck is None or any(_lost_by_walkover(user_id, each) for each in standings.counted(state))
    fits = knockout.can_add(state, user_id) and not (state.league.over and missed)
    if entry.status is Status.DISQUALIFIED and not fits:
        state.set_entry(user_id, status=Status.DROPPED)
        state.announce(f"{state.name(user_id)} is back in the standings, with no more to play.", [user_id])
        return
    _require_a_place(state, user_id)
    state.set_entry(user_id, excused=_no_shows(state)[user_id], checked_in=True)
    if entry.deck is None and not state.league.is_ladder:
        _ask_for_a_deck(state, user_id, "You have your place back. Pick your deck to take it.")
        return
    state.announce(f"{state.name(user_id)} is {'back ' * entry.status.has_left}in the league.", [user_id])
    _admit(state, user_id)


def leave(state: LeagueState, user_id: int, status: Status = Status.DROPPED) -> None:
    """Forfeits the player's open matches. After a drop, a reported result can still be confirmed."""
    entry = state.entry(user_id)
    if entry.status in (status, Status.DISQUALIFIED):
        raise UserError(f"{entry.player.name} is already {entry.status}.")
    _take_out(state, [user_id], status)


def _take_out(state: LeagueState, users: list[int], status: Status) -> None:
    """Removes the players together, so that none of them wins a match because another left."""
    place = max(entry.left for entry in state.entries.values()) + 1
    for user_id in users:
        if state.league.phase is Phase.SIGN_UP and status is Status.DROPPED:
            del state.entries[user_id]
        else:
            entry = state.entries[user_id]
            state.set_entry(user_id, status=status, left=entry.left if entry.status.has_left else place)
    leaving = set(users)
    for pairing in state.open_pairings:
        gone = [user for user in pairing.players if user in leaving]
        if gone and not (pairing.report and status is Status.DROPPED):
            _abandon(state, pairing, gone)


def _abandon(state: LeagueState, pairing: Pairing, gone: list[int]) -> None:
    leaver, other = gone[0], pairing.other(gone[0])
    score = results.tally(pairing)
    if pairing.offered:
        results.call_off(state, pairing, f"{state.name(leaver)} has left the ladder", gone)
    elif other not in gone:
        admitted = pairing.report and pairing.but(outcome=pairing.report.outcome).winner == other
        came = pairing.games or admitted or leaver in pairing.present
        results.forfeit(state, pairing, leaver, How.CONCEDED if came else How.WALKOVER)
        state.announce(f"{state.name(leaver)} is out, so {state.name(other)} wins their match.", [other])
    elif score.wins != score.losses:
        results.record_result(state, pairing, score)
    elif pairing.slot or state.league.is_ladder:
        results.record_result(state, pairing, Outcome(how=How.VOID))
    else:
        results.record_result(state, pairing, Outcome(how=How.WALKOVER, absent=pairing.players))


def _no_shows(state: LeagueState) -> Counter[int]:
    return Counter(user for each in state.pairings.values() if each.outcome for user in each.outcome.absent)


def no_shows_to_drop(state: LeagueState, after: int) -> list[int]:
    """A bracket eliminates such players anyway, and a ladder keeps them."""
    if not after or state.league.bracket or state.league.is_ladder:
        return []
    missed = _no_shows(state)
    return [user for user in state.active if missed[user] - state.entries[user].excused >= after]


def drop_no_shows(state: LeagueState) -> None:
    after = state.league.drop_after
    drop_all(state, no_shows_to_drop(state, after), f"Dropped after {counted(after, 'no-show')}")


def drop_all(state: LeagueState, users: list[int], why: str) -> None:
    if users:
        state.announce(f"{why}: {', '.join(map(state.name, users))}.")
        _take_out(state, users, Status.DROPPED)
