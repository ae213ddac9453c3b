"""Conflicts of interest: what staff may not do to a match or a league that they play in."""

from dataclasses import dataclass

from bot.errors import UserError
from bot.records.leagues import Phase, Status
from bot.services.leagues.state import LeagueState


@dataclass(frozen=True, slots=True)
class ActionScope:
    """What a staff action affects. By default, staff with a stake in it may not act."""

    state: LeagueState | None = None
    """The league, if there is one."""
    parties: tuple[int, ...] = ()
    """The players of the match, or the entrant."""
    neutral: bool = False
    """The action cannot favour whoever takes it."""
    unanswered: bool = False
    """The match is stuck, and no impartial judge has come."""

    def concerns(self, user_id: int) -> bool:
        return user_id in self.parties or (self.state is not None and has_stake(self.state, user_id))


def has_stake(state: LeagueState, user_id: int) -> bool:
    """Leaving keeps the stake: a dropped player can finish first, and a disqualified one can come back."""
    entry = state.entries.get(user_id)
    return (
        entry is not None and entry.status is not Status.LEFT_OUT and state.league.phase is not Phase.SIGN_UP
    )


def is_mid_match(state: LeagueState, user_id: int) -> bool:
    return any(each.begun or each.appointment or each.tried for each in state.open_for(user_id))


def require_no_conflict(scope: ActionScope, user_id: int, *, is_organiser: bool) -> None:
    if user_id in scope.parties:
        raise UserError(
            "You cannot rule on your own match or entry. Ask other staff, or name some with /staff setup."
        )
    if scope.state and scope.concerns(user_id) and not (scope.neutral or (scope.unanswered and is_organiser)):
        raise UserError(
            f"You play in {scope.state.league.name}, and that could favour you. "
            "Ask staff who do not play in it, or name some with /staff setup."
        )
