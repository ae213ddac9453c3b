"""Changing a league's settings after it is made."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from bot.errors import UserError
from bot.records.dates import time_words
from bot.records.leagues import DeckChange, League, Phase, Style
from bot.records.spans import span_words
from bot.services.leagues import entrants, schedule, settings
from bot.services.leagues.state import LeagueState
from rules.core.text.wording import counted, listed

_NEWS: dict[str, Callable[[League], str]] = {
    "name": lambda league: f"it is now called {league.name}",
    "description": lambda league: f"its description is {'new' if league.description else 'removed'}",
    "prizes": lambda league: f"the prizes are {' '.join(league.prizes.split()) or 'removed'}",
    "style": lambda league: f"the format is {league.style.replace('_', ' ').replace('swiss', 'Swiss')}",
    "best_of": lambda league: f"matches are best of {league.best_of}",
    "terms.pace": lambda league: f"the pace is {league.terms.pace}",
    "terms.house_rules": lambda league: f"the house rules are {league.terms.house_rules or 'none'}",
    "allowed_sets": lambda league: (
        f"it allows {listed(league.allowed_sets) if league.allowed_sets else 'every set'}"
    ),
    "swiss_rounds": lambda league: f"the number of Swiss rounds is {league.swiss_rounds or 'automatic'}",
    "cut": lambda league: f"the top {league.cut} play a cut" if league.cut else "there is no cut",
    "cap": lambda league: f"it has {league.cap} places" if league.cap else "it has no cap",
    "check_in": lambda league: "players must check in" if league.check_in else "there is no check-in",
    "drop_after": lambda league: (
        f"a player is dropped after {counted(league.drop_after, 'no-show')}"
        if league.drop_after
        else "no-shows drop nobody"
    ),
    "deck_change": lambda league: (
        "decks cannot change"
        if league.deck_change is DeckChange.NEVER
        else f"decks may change {league.deck_change}"
    ),
    "repeats": lambda league: f"the next season {'opens' if league.repeats else 'does not open'} by itself",
    "entrant_role": lambda league: f"entrants get {'a new' if league.entrant_role else 'no'} role",
    "champion_role": lambda league: f"the champion gets {'a new' if league.champion_role else 'no'} role",
}
_FIXED_AT_THE_START = {
    "style": "format",
    "best_of": "best of",
    "terms.pace": "pace",
    "terms.house_rules": "house rules",
    "allowed_sets": "sets",
    "check_in": "check-in",
}
_NEUTRAL = {"name", "description", "repeats", "entrant_role"}


def _changed(before: League, after: League) -> list[str]:
    return [name for name in _NEWS if attrgetter(name)(before) != attrgetter(name)(after)]


def _timing(league: League) -> object:
    return league.round_days, league.round_length


def is_neutral(state: LeagueState, options: settings.Options) -> bool:
    """Whether the edit cannot favour staff who play."""
    after, start = settings.configured(state.league, options, state.timestamp)
    same_dates = start is None and _timing(after) == _timing(state.league)
    return same_dates and set(_changed(state.league, after)) <= _NEUTRAL


def _refusals(state: LeagueState, after: League, start: int | None) -> Iterator[str]:
    before, changed = state.league, _changed(state.league, after)
    if before.is_ladder != after.is_ladder:
        yield "A ladder cannot become another format, nor another format a ladder. Make a new league."
    if "cap" in changed and 0 < after.cap < (taken := entrants.places_taken(state)):
        yield f"{before.name} already has {counted(taken, 'entrant')}, so its cap cannot be {after.cap}."
    if before.phase is Phase.SIGN_UP:
        if start is not None and before.paused_at is not None:
            yield f"{before.name} is paused. Resume it before you move its start."
        return
    fixed = [words for name, words in _FIXED_AT_THE_START.items() if name in changed]
    if fixed := fixed + ["start"] * (start is not None):
        yield f"{before.name} has started, so its {listed(fixed)} can no longer change."
    if {"cut", "swiss_rounds"} & set(changed) and (before.bracket or before.style is not Style.SWISS):
        yield "Only a Swiss league that has not reached its cut can change that, or its number of rounds."
    if "swiss_rounds" in changed and after.swiss_rounds < before.round:
        yield f"Round {before.round} has opened, so there must be at least {before.round}."
    if "drop_after" in changed and (gone := entrants.no_shows_to_drop(state, after.drop_after)):
        names = listed([state.name(user) for user in gone[:5]])
        yield f"That would drop {names} for no-shows from before the change."


def _keep_schedule(state: LeagueState, before: League, start: int | None) -> Iterator[str]:
    """Yields what the players need to know. The round that is open keeps its deadline."""
    league = state.league
    if league.check_in != before.check_in:
        state.set(checking_in=False)
    if start is not None and (before.deadline is None or start != state.as_timestamp(before.deadline)):
        schedule.set_sign_up(state, start)
        yield f"it starts on {time_words(start)}"
    elif league.check_in and not before.check_in and league.deadline is not None:
        schedule.set_sign_up(state, state.as_timestamp(league.deadline))
    if _timing(league) == _timing(before):
        return
    noun, days = league.round_noun, league.round_days
    after_this = " after this one" * (league.phase is Phase.RUNNING and not league.between_rounds)
    if days is None:
        state.set(next_round_at=None if league.round else state.league.next_round_at, between_rounds=False)
        yield f"each {noun}{after_this} lasts {span_words(league.round_length)}"
        return
    ends = state.as_timestamp(state.league.deadline or state.now)
    if league.phase is Phase.RUNNING:
        due = league.next_round_at or ends
        nearest = min(days.around(due), key=lambda each: abs(each - due))
        state.set(next_round_at=(day := days.next_from(max(nearest, state.timestamp))))
    else:
        day = schedule.round_end(league, ends)
        if state.league.deadline is not None:
            state.set(starts_at=ends, next_round_at=ends)
    yield f"{noun}s{after_this} open {days.words}" + f", as on {time_words(day)}" * (not league.is_ladder)


def edit(state: LeagueState, options: settings.Options) -> str:
    """Announces the changes, and returns them for the audit log."""
    state.require_not_over()
    before = state.league
    after, start = settings.configured(before, options, state.timestamp)
    if refusal := next(_refusals(state, after, start), None):
        raise UserError(refusal)
    changed = _changed(before, after)
    state.league = after.but(rounds_chosen=after.rounds_chosen or "swiss_rounds" in changed)
    news = [*(_NEWS[name](after) for name in changed), *_keep_schedule(state, before, start)]
    if not news:
        raise UserError(f"{before.name} has those settings already.")
    if "deck_change" in changed:
        for user_id in [user for user, entry in state.entries.items() if entry.next_deck]:
            state.set_entry(user_id, next_deck=None)
    is_minor = len(news) == len(changed) and set(changed) <= {*_NEUTRAL, "champion_role", "cap", "prizes"}
    advice = " If that rules your deck out, pick another." * bool(
        {"allowed_sets", "terms.house_rules"} & set(changed)
    )
    state.announce(f"The league has changed: {'; '.join(news)}.{advice}", () if is_minor else state.active)
    return f"Edited {before.name}: {'; '.join(news)}"
