"""One league's public deck lists in standings order, and the text file that holds them all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.records.leagues import Entry, League
from bot.services.leagues import standings
from bot.services.leagues.entrants import deck_is_public
from bot.services.leagues.published import as_published
from bot.services.leagues.state import LeagueState
from rules import decklists
from rules.core.engine.cards import Deck
from rules.core.game import AnyGame
from rules.lookup.catalogue import catalogue


class DeckList(NamedTuple):
    rank: int
    user_id: int
    deck: Deck
    kind: tuple[str, ...]
    rounds: range
    """The rounds so far in which it was the player's deck. On a ladder, the current season."""
    when: str
    """Those rounds in words, if the player has had another deck too."""

    @property
    def key(self) -> str:
        """Names it in a component's id. A rank would come to mean another list as results arrive."""
        return f"{self.user_id}.{self.rounds[0]}"


def kind_words(kind: Sequence[str]) -> str:
    return " / ".join(kind) or "Other"


def _decks_used(league: League, entry: Entry) -> Iterator[tuple[Deck, range]]:
    first = league.round if league.is_ladder else 1
    for last in (*(each.last_round for each in entry.replaced), league.round):
        if rounds := range(first, min(last, league.round) + 1):
            if deck := entry.deck_in(first):
                yield deck, rounds
            first = rounds.stop


def _rounds_words(rounds: range) -> str:
    return f"rounds {rounds[0]}–{rounds[-1]}" if len(rounds) > 1 else f"round {rounds[0]}"


def of_league(state: LeagueState, game: AnyGame) -> list[DeckList]:
    """A player's latest deck comes before those that it replaced. `game` has the league's sets."""
    lists, cards = [], game.pool.cards
    for rank, row in enumerate(standings.ranking(state), 1):
        if not deck_is_public(state, row.player):
            continue
        used = list(_decks_used(state.league, state.entries[row.player]))
        for deck, rounds in reversed(used):
            when = _rounds_words(rounds) * (len(used) > 1)
            kind = game.deck_kind([cards[card] for card in deck.cards if card in cards])
            lists.append(
                DeckList(rank, row.player, as_published(state, row.player, deck, when), kind, rounds, when)
            )
    return lists


def notices(game: AnyGame, lists: Sequence[DeckList]) -> list[str]:
    """How unofficial their cards are."""
    held = {card for each in lists for card in each.deck.cards}
    return list(dict.fromkeys(card.notice for card in game.pool.cards.values() if card.id in held))


def _comment(text: str) -> str:
    return f"# {' '.join(text.split())}\n"


def as_text(league: League, game: AnyGame, lists: Sequence[DeckList]) -> str:
    """All but the lists themselves is in comments, which an import skips."""
    opening = (
        f"{league.name}: {game.name} deck lists, in standings order",
        "To keep one, copy it from its Deck line to its Total line, and paste that into /deck import.",
        *notices(game, lists),
    )
    sections = (
        _comment(f"===== Place {each.rank}: {kind_words(each.kind)} =====")
        + decklists.write(catalogue(game), each.deck)
        for each in lists
    )
    return "\n\n".join(("".join(map(_comment, opening)), *sections))
