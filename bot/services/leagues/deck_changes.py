"""Changing decks in a league that allows it.

A new deck is picked in secret and takes over when the round opens, so nobody picks one for a known opponent.
"""

from collections.abc import Iterable

from bot.records.leagues import DeckChange, League, Pairing, Phase, ReplacedDeck, Status, Style
from bot.services.leagues.state import LeagueState
from rules.core.engine.cards import Deck


def _is_ahead(league: League) -> bool:
    """Whether a round in which a new deck could be used may still come."""
    if league.phase is not Phase.RUNNING or league.deck_change is DeckChange.NEVER:
        return False
    if league.deck_change is DeckChange.CUT:
        return not league.bracket
    return league.style is not Style.SWISS or bool(league.cut) or league.round < league.swiss_rounds


def is_open(state: LeagueState, user_id: int) -> bool:
    entry = state.entries.get(user_id)
    return bool(entry and entry.deck and entry.status is Status.IN and _is_ahead(state.league))


def is_last_chance(league: League) -> bool:
    return league.deck_change is DeckChange.CUT and league.cut_is_next


def choose(state: LeagueState, user_id: int, deck: Deck) -> None:
    current = state.entries[user_id].deck
    is_same = current is not None and sorted(current.cards) == sorted(deck.cards)
    state.set_entry(user_id, next_deck=None if is_same else deck)


def apply(state: LeagueState, opened: Iterable[Pairing], *, cut_opens: bool, again: bool) -> None:
    league = state.league
    if not (league.deck_change is DeckChange.ROUNDS or (league.deck_change is DeckChange.CUT and cut_opens)):
        return
    if again and league.deck_change is DeckChange.ROUNDS:  # it may have been picked for a known opponent
        return
    # Those with a bye in the cut's first round are not paired yet, and this is their only change.
    players = league.bracket if cut_opens else [user for pairing in opened for user in pairing.players]
    for user_id in players:
        if (entry := state.entries[user_id]).deck and entry.next_deck:
            replaced = (*entry.replaced, ReplacedDeck(deck=entry.deck, last_round=league.round - 1))
            state.set_entry(user_id, deck=entry.next_deck, next_deck=None, replaced=replaced)


def undo_for_the_cut(state: LeagueState) -> None:
    """Before the cut is seeded again, as other players may make it."""
    league = state.league
    for user_id in league.bracket if league.deck_change is DeckChange.CUT else ():
        entry = state.entries[user_id]
        if entry.replaced and entry.replaced[-1].last_round == league.round - 1:
            *earlier, last = entry.replaced
            state.set_entry(user_id, deck=last.deck, next_deck=entry.deck, replaced=tuple(earlier))
