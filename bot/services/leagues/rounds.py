"""Starting a league, opening each round, and naming the champion."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from bot.errors import UserError
from bot.records.leagues import How, Outcome, Pairing, Phase, Status, Style
from bot.records.sets import deck_after
from bot.services.leagues import deck_changes, knockout, schedule, standings
from bot.services.leagues.state import LeagueState
from rules.core.engine.cards import Deck
from rules.league import brackets, round_robin
from rules.league.results import Played, Round

FEWEST_ENTRANTS = 2

SwissPairer = Callable[[Sequence[int], Sequence[Played[int]]], Awaitable[Round[int]]]


class AllowedCards(NamedTuple):
    """The server's cards and ban list, which a league pins when it starts."""

    sets: tuple[str, ...]
    limits: dict[str, int]
    allows: Callable[[Deck], bool]
    ids_now: Mapping[str, str] = MappingProxyType({})
    """Maps the card ids from the start of a ladder's season to today's."""


def ready_to_start(state: LeagueState, allowed_cards: AllowedCards) -> Iterator[int]:
    """Yields the players who can start. It is lazy, as checking many decks takes a while."""
    league, places_taken = state.league, 0
    for user in (*state.active, *state.with_status(Status.WAITING)):
        entry = state.entries[user]
        if entry.status is Status.WAITING and 0 < league.cap <= places_taken:
            return
        if entry.deck and allowed_cards.allows(entry.deck) and (entry.checked_in or not league.checking_in):
            places_taken += 1
            yield user


def _settle_places(state: LeagueState, allowed_cards: AllowedCards, players: Collection[int]) -> None:
    missing, waiting = (
        [user for user in state.active if user not in players],
        state.with_status(Status.WAITING),
    )
    moved_up, still_waiting = ([user for user in waiting if (user in players) is up] for up in (True, False))
    for user in moved_up:
        state.set_entry(user, status=Status.IN)
    for user in (*missing, *still_waiting):
        deck = state.entries[user].deck
        state.set_entry(
            user, status=Status.LEFT_OUT, deck=deck if deck and allowed_cards.allows(deck) else None
        )
    for users, text in (
        (
            [user for user in missing if state.entries[user].deck],
            "Left out, for not checking in. An organiser can add you.",
        ),
        (
            [user for user in missing if not state.entries[user].deck],
            "Left out, for a deck that is no longer legal. An organiser can add you.",
        ),
        (moved_up, "A place came free, so you are off the waiting list and in the league."),
        (still_waiting, "The league has started, and its waiting list is closed. An organiser can add you."),
    ):
        if users:
            state.announce(text, users, lists_users=True)


def start(state: LeagueState, allowed_cards: AllowedCards, players: Collection[int]) -> None:
    _settle_places(state, allowed_cards, players)
    drawn = state.with_status(*Status)
    Random(state.league.seed).shuffle(drawn)
    for number, user in enumerate(drawn, 1):
        state.set_entry(user, number=number)
    state.set(
        phase=Phase.RUNNING,
        checking_in=False,
        sets=allowed_cards.sets,
        server_limits=allowed_cards.limits,
        swiss_rounds=schedule.usual_rounds(state.league, len(players)),
        rounds_chosen=bool(state.league.swiss_rounds),
    )


async def open_next(state: LeagueState, pair: SwissPairer, *, again: bool = False) -> None:
    """Opens the next round, or finishes the league if none is left."""
    had_bracket = bool(state.league.bracket)
    state.set(round=state.league.round + 1, advancing=False)
    schedule.begin_round(state)
    made = await _pairings(state, pair)
    if not made:
        state.set(round=state.league.round - 1)
        finish(state)
        return
    deck_changes.apply(state, made, cut_opens=bool(state.league.bracket) and not had_bracket, again=again)
    titles = list(dict.fromkeys(pairing.title for pairing in made))
    title = titles[0] if len(titles) == 1 else f"Round {state.league.round}"
    text = f"{title} is paired again." if again else f"{title} is open."
    text += " Any agreed times are off." * (again and state.league.needs_planning)
    text += " Pick any new deck for the cut before this round ends." * deck_changes.is_last_chance(
        state.league
    )
    resting = set(state.active).difference(*(pairing.players for pairing in made))
    if state.league.style is Style.ROUND_ROBIN and len(resting) == 1:
        text += f" {state.name(*resting)} sits it out."
    state.announce(text, pairings=made, deadline=state.league.deadline, action="play")


async def has_another_round(state: LeagueState, pair: SwissPairer) -> bool:
    league = state.league
    if league.style is Style.SWISS and league.round < league.swiss_rounds:
        return len(state.active) >= FEWEST_ENTRANTS
    trial = state.copy(state.now, state.offset)
    trial.set(round=league.round + 1)
    return bool(await _pairings(trial, pair))


async def _pairings(state: LeagueState, pair: SwissPairer) -> list[Pairing]:
    league, active = state.league, state.active
    title = f"Round {league.round}"
    if league.style is Style.ROUND_ROBIN:
        seats = state.with_status(Status.IN, Status.DROPPED, Status.DISQUALIFIED)
        found = await asyncio.to_thread(
            round_robin.pair, seats, set(active), standings.played(state), league.round
        )
        pairs, _ = found or ((), ())
        return [state.add_pairing(title, players, deadline=league.deadline) for players in pairs]
    if league.style is Style.SWISS and league.round <= league.swiss_rounds:
        if len(active) < FEWEST_ENTRANTS:
            return []
        pairs, bye = await pair(active, standings.played(state))
        made = [state.add_pairing(title, players, deadline=league.deadline) for players in pairs]
        free_win = Outcome(how=How.BYE, wins=2, at=state.timestamp)
        return made if bye is None else [*made, state.add_pairing(title, [bye], outcome=free_win)]
    if not league.bracket:
        state.set(bracket=await asyncio.to_thread(_seeds, state))
    return knockout.pair_ready(state, league.deadline) if state.league.bracket else []


def _seeds(state: LeagueState) -> tuple[int, ...]:
    seeds = state.active
    if state.league.style is Style.SWISS:
        seeds = [row.player for row in standings.table(state) if row.player in seeds][: state.league.cut]
    return tuple(seeds) if len(seeds) >= FEWEST_ENTRANTS else ()


def undo_round(state: LeagueState) -> None:
    """Undoes the current round, so that it can be paired again."""
    state.require_in_play()
    league, current = state.league, state.in_round(state.league.round)
    if league.is_ladder:
        raise UserError("A ladder has no rounds to pair.")
    if begun := next((pairing for pairing in current if pairing.begun), None):
        raise UserError(
            f"Round {league.round} has begun, with {state.versus(begun)}. Correct results instead."
        )
    for pairing in current:
        del state.pairings[pairing.number]
    reseed = not any(pairing.slot for pairing in state.pairings.values())
    if reseed and league.bracket:
        deck_changes.undo_for_the_cut(state)
    state.set(round=league.round - 1, bracket=() if reseed else league.bracket)


def winner(state: LeagueState, season: int = 0) -> int | None:
    if state.league.bracket:
        bouts = standings.bouts(state)
        if any(bout.ready for bout in bouts) or brackets.champion(bouts) is None:
            return None
    return next(
        (row.player for row in standings.ranking(state, season)[:1] if row.points or state.league.bracket),
        None,
    )


def finish(state: LeagueState) -> None:
    name_season_winners(state)
    state.set(phase=Phase.FINISHED, deadline=None, warning_at=None, paused_at=None, champion=winner(state))
    state.set(between_rounds=False, decided_at=state.league.decided_at or state.timestamp)
    if (champion := state.league.champion) is None:
        state.announce("The league is over, with no champion.", action="next_season")
    else:
        prizes = f" Prizes: {state.league.prizes}" * bool(state.league.prizes)
        state.announce(
            f"🏆 {state.name(champion)} is the champion!{prizes}", [champion], action="next_season"
        )


def _has_a_match_to_replay(state: LeagueState) -> bool:
    if state.league.bracket:
        return any(bout.ready for bout in standings.bouts(state))
    if state.league.style is not Style.ROUND_ROBIN:
        return False
    active, pairings = set(state.active), state.pairings.values()
    met = {frozenset(each.players) for each in pairings if not each.is_void}
    return any(active.issuperset(each.players) and frozenset(each.players) not in met for each in pairings)


def reconsider(state: LeagueState) -> None:
    """Updates the bracket and the champion after a correction or a disqualification."""
    if state.league.bracket:
        knockout.fit(state)
    if state.league.phase is not Phase.FINISHED:
        return
    if not state.league.ended_by_staff and _has_a_match_to_replay(state):
        state.set(phase=Phase.RUNNING, champion=None, advancing=True)
    elif winner(state) != state.league.champion:
        finish(state)


def next_season(state: LeagueState, allowed_cards: AllowedCards) -> None:
    """Unfinished matches move to the new season, and reported ones stay in the old. Decks unlock."""
    if season := state.league.round:
        state.set(undecided_seasons=(*state.league.undecided_seasons, season))
    state.set(
        phase=Phase.RUNNING,
        round=season + 1,
        advancing=False,
        sets=allowed_cards.sets,
        server_limits=allowed_cards.limits,
    )
    schedule.begin_round(state)
    state.set(warning_at=None)
    for pairing in state.open_pairings:
        if not pairing.report:
            state.set_pairing(pairing.number, round=season + 1, title=f"Season {season + 1}")
    name_season_winners(state)
    for user, entry in list(state.entries.items()):
        if entry.deck and allowed_cards.ids_now:
            state.set_entry(user, deck=deck_after(entry.deck, allowed_cards.ids_now))
    remove_outdated_decks(state, allowed_cards)
    if season or state.league.starts_at:
        state.announce(f"Season {season + 1} is open.", deadline=state.league.deadline, action="join")


def name_season_winners(state: LeagueState) -> None:
    """Waits for a season's reports, or a loser could keep the title by being slow to confirm."""
    waiting, ended = {pairing.round for pairing in state.open_pairings}, state.league.undecided_seasons
    for season in ended:
        if season not in waiting and (best := winner(state, season)) is not None:
            state.announce(f"🏆 {state.name(best)} wins season {season}!", [best])
            state.set(decided_at=state.timestamp)
    state.set(undecided_seasons=tuple(season for season in ended if season in waiting))


def remove_outdated_decks(state: LeagueState, allowed_cards: AllowedCards) -> None:
    """Removes decks that are no longer legal. Their players are not named, which would reveal cards."""
    for user, entry in list(state.entries.items()):
        if entry.deck and not allowed_cards.allows(entry.deck):
            state.set_entry(user, deck=None)
