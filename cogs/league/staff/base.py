"""What every staff action on a league has in common: the check, the audit line and the answer."""

from collections.abc import Awaitable, Callable

from bot.services.leagues.conflicts import ActionScope
from bot.services.leagues.service import Edit
from bot.services.leagues.state import LeagueState
from cogs.common.access import Rank, require, require_impartial
from cogs.common.interactions import Interaction, show
from cogs.common.moderation import actor
from cogs.league.resolve import league_meant
from cogs.ui.layout import YOUR_MOVE, notice
from cogs.ui.text import plain, with_times


async def as_staff(
    interaction: Interaction, rank: Rank, league: str, member_id: int | None = None
) -> LeagueState:
    await require(interaction, rank)
    return await league_meant(interaction, league, member_id)


def always(_: LeagueState) -> bool:
    return True


def never(_: LeagueState) -> bool:
    return False


async def act(
    interaction: Interaction,
    state: LeagueState,
    why: str,
    change: Callable[[Edit], str | Awaitable[str]],
    subject_id: int | None = None,
    *,
    match: int | None = None,
    neutral: Callable[[LeagueState], bool] = never,
) -> None:
    """Applies `change`, and logs the description that it returns in the same transaction.

    Staff who play in the league are refused, unless the action is `neutral` as the league stands.
    """
    league = state.league
    async with interaction.client.leagues.editing(league.id) as edit:
        pairing = None if match is None else edit.state.pairing(match)
        players, report = (pairing.players, pairing.report) if pairing else ((), None)
        scope = ActionScope(
            edit.state,
            (subject_id,) if subject_id else players,
            neutral(edit.state),
            unanswered=bool(report and report.disputed and report.last_call),
        )
        await require_impartial(interaction, scope)
        done = change(edit)
        words = done if isinstance(done, str) else await done
        line = actor(interaction).did(
            words, why, league=edit.state.league.name, subject_id=subject_id, players=players
        )
        edit.audit.append(line)
    await show(
        interaction,
        notice(f"-# {plain(edit.state.league.name)}\n✅ {with_times(words, plain)}.", accent=YOUR_MOVE),
    )
    await interaction.client.scheduler.advance_league(league.id)
