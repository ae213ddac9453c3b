"""What a league's public lists add up to: how each kind of deck did, and which cards were played most."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.records.leagues import How, Outcome
from bot.services.leagues import results, standings
from bot.services.leagues.deck_lists import DeckList
from bot.services.leagues.state import LeagueState
from rules.core.game import AnyGame
from rules.lookup.catalogue import catalogue

Kind = tuple[str, ...]

_SCORED = (How.PLAYED, How.PAPER, How.RULING)
"""Any other score is made up, but for the games that were played here before a forfeit."""


@dataclass(slots=True)
class KindRecord:
    """Its games are those against other kinds. A mirror would only pull the rate towards a half."""

    kind: Kind
    decks: int
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float | None:
        return (self.wins + self.draws / 2) / self.games if self.games else None

    def add(self, wins: int, losses: int, draws: int) -> None:
        self.wins += wins
        self.losses += losses
        self.draws += draws


class CardUse(NamedTuple):
    name: str
    decks: int
    copies: int


class Metagame(NamedTuple):
    decks: int
    games: int
    kinds: list[KindRecord]
    cards: list[CardUse]
    """Like `kinds`, those in the most decks first."""


def _scores(state: LeagueState, lists: Sequence[DeckList]) -> Iterator[tuple[Kind, Kind, Outcome]]:
    """For each match that counts and was between two of these lists: their kinds, and its real games."""
    by_player: defaultdict[int, list[DeckList]] = defaultdict(list)
    for each in lists:
        by_player[each.user_id].append(each)
    for pairing in standings.counted(state):
        kinds = [
            each.kind for user in pairing.players for each in by_player[user] if pairing.round in each.rounds
        ]
        if len(kinds) == 2 and (outcome := pairing.outcome):
            yield kinds[0], kinds[1], outcome if outcome.how in _SCORED else results.tally(pairing)


def _card_uses(game: AnyGame, lists: Sequence[DeckList]) -> list[CardUse]:
    decks = Counter(card for each in lists for card in set(each.deck.cards))
    copies = Counter(card for each in lists for card in each.deck.cards)
    cards, label = game.pool.cards, catalogue(game).label
    uses = (CardUse(label(cards[card]), decks[card], copies[card]) for card in decks if card in cards)
    return sorted(uses, key=lambda use: (-use.decks, -use.copies, use.name))


def of_lists(state: LeagueState, game: AnyGame, lists: Sequence[DeckList]) -> Metagame:
    records = {kind: KindRecord(kind, decks) for kind, decks in Counter(each.kind for each in lists).items()}
    for one, other, score in _scores(state, lists):
        if one != other:
            records[one].add(score.wins, score.losses, score.draws)
            records[other].add(score.losses, score.wins, score.draws)
    kinds = sorted(records.values(), key=lambda each: (-each.decks, -(each.win_rate or 0), each.kind))
    return Metagame(len(lists), sum(each.games for each in kinds) // 2, kinds, _card_uses(game, lists))
