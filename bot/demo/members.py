"""What the demo's other members do in a league, so that one person can try a whole season."""

from collections.abc import Sequence
from random import Random

from bot.client import Duelhall
from bot.errors import UserError
from bot.records import Entrant
from bot.records.leagues import Pairing, Phase, Status
from bot.services.leagues import entrants, reports, results
from bot.services.leagues.state import LeagueState
from rules.core.engine.cards import Deck

_random = Random()


def to_join(state: LeagueState, others: Sequence[Entrant]) -> list[Entrant]:
    """Those who have yet to enter, or to take a place that staff gave them."""
    invited, is_open = state.with_status(Status.INVITED), state.league.open_to_all
    return [
        member
        for member in others
        if member.user_id in invited or (is_open and member.user_id not in state.entries)
    ]


def to_check_in(state: LeagueState, viewer: int) -> list[int]:
    asked = state.active if state.league.phase is Phase.SIGN_UP and state.league.checking_in else []
    return [user for user in asked if user != viewer and not state.entries[user].checked_in]


def to_finish(state: LeagueState, viewer: int) -> list[Pairing]:
    """Of the viewer's matches, only one that they reported. Games under way and disputes are left."""
    return [
        pairing
        for pairing in (state.open_pairings if state.league.paused_at is None else ())
        if not (pairing.match_id or (pairing.report and pairing.report.disputed))
        and (viewer not in pairing.players or (pairing.report and pairing.report.by == viewer))
    ]


def to_challenge(state: LeagueState, viewer: int) -> list[tuple[int, int]]:
    """A ladder pairs nobody, so its idle players find each other."""
    league = state.league
    if not league.is_ladder or league.phase is not Phase.RUNNING or league.paused_at is not None:
        return []
    idle = [
        user
        for user in state.active
        if user != viewer and state.entries[user].deck and not state.open_for(user)
    ]
    _random.shuffle(idle)
    return list(zip(idle[::2], idle[1::2], strict=False))


def next_action(state: LeagueState, viewer: int, others: Sequence[Entrant]) -> str:
    """What `act` would do, as a verb, or nothing."""
    if to_join(state, others):
        return "join"
    if to_check_in(state, viewer):
        return "check in"
    return "play" if to_finish(state, viewer) or to_challenge(state, viewer) else ""


async def act(bot: Duelhall, league_id: int, viewer: int, others: Sequence[Entrant]) -> None:
    async with bot.leagues.editing(league_id) as edit:
        state = edit.state
        if joining := to_join(state, others):
            decks = await _starters(bot, state)
            for member in joining:
                entrants.join(state, member, _random.choice(decks))
        else:
            for challenger, opponent in to_challenge(state, viewer):
                reports.pairing_against(state, challenger, opponent)
            for pairing in to_finish(state, viewer):
                _finish(state, pairing)
    await bot.scheduler.advance_league(league_id)
    await check_in(bot, league_id, viewer)


async def check_in(bot: Duelhall, league_id: int, viewer: int) -> None:
    if to_check_in(await bot.leagues.state(league_id), viewer):
        async with bot.leagues.editing(league_id) as edit:
            for user in to_check_in(edit.state, viewer):
                entrants.check_in(edit.state, user)
        await bot.scheduler.advance_league(league_id)


async def _starters(bot: Duelhall, state: LeagueState) -> list[Deck]:
    game, allowed = await bot.leagues.rules_of(state.league)
    if decks := [deck for deck in game.starters if game.allows(deck.cards, allowed)]:
        return decks
    raise UserError(f"No starter deck is legal in {state.league.name}, so the others cannot join it.")


def _finish(state: LeagueState, pairing: Pairing) -> None:
    if pairing.report is None:
        notices = list(state.notices)
        reports.report(state, pairing.players[0], pairing.number, _random_score(state, pairing))
        state.notices = notices  # nobody need be asked to confirm it
    if report := state.pairings[pairing.number].report:
        reports.confirm(state, pairing.other(report.by), pairing.number, reports.score_words(report.outcome))


def _random_score(state: LeagueState, pairing: Pairing) -> str:
    """It includes the games that were played in the chat."""
    so_far = results.tally(pairing)
    wins = [so_far.wins, so_far.losses]
    while max(wins) < state.league.wins_needed:
        wins[_random.randrange(2)] += 1
    return f"{wins[0]}-{wins[1]}-{so_far.draws}"
