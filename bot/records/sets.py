"""A change to a server's sets, and how it maps old card ids to new ones."""

import zlib
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any, NamedTuple, Self

from bot.records.decks import SavedDeck
from rules.core.engine.cards import CardSet, Deck
from rules.core.game import AnyGame
from rules.sets.comparing import Pair, Profile, matched, profiles


class SetRow(NamedTuple):
    id: int
    game: str
    digest: str


def set_number(game: str, name: str) -> int:
    """Names a set in a button's id. Unlike its row's id, it stays the same when the set is edited."""
    return zlib.crc32(f"{game} {name.casefold()}".encode()) + 1


def lost_id(title: str, taken: Container[str] = ()) -> str:
    """A placeholder id for a removed card. No set can use such an id, and it reads as a title."""
    ids = chain([f"{title} (removed)"], (f"{title} (removed, {number})" for number in count(2)))
    return next(each for each in ids if each not in taken)


def deck_after(deck: Deck, moves: Mapping[str, str]) -> Deck:
    return replace(deck, cards=tuple(moves.get(card, card) for card in deck.cards))


def limits_after(limits: Mapping[str, int], moves: Mapping[str, str]) -> dict[str, int]:
    return {moves.get(card, card): copies for card, copies in limits.items()}


def saved_after(saved: SavedDeck, moves: Mapping[str, str]) -> SavedDeck:
    home = saved.home
    home = home and home.but(titles={moves.get(card, card): title for card, title in home.titles.items()})
    return saved.but(deck=deck_after(saved.deck, moves), home=home)


@dataclass(frozen=True, slots=True)
class SetChange:
    game: str
    old: CardSet[Any] | None
    new: CardSet[Any] | None
    kept: list[Pair]
    added: list[Profile]
    """Includes cards that were removed earlier and now return."""
    removed: list[Profile]
    moves: dict[str, str]
    """Old id to new id, for each id that changes."""
    in_use: frozenset[str]
    """The ids that meant a card before the change, including placeholders for removed cards."""

    @classmethod
    def of(
        cls,
        game: AnyGame,
        old: CardSet[Any] | None,
        new: CardSet[Any] | None,
        lost: Mapping[str, Profile],
        known: Mapping[str, str],
    ) -> Self:
        """`known` maps the new version's ids to today's, if the server has had that version before."""
        after = profiles(game, new)
        before = {each.id: each for each in profiles(game, old)}
        gone = {card: replace(each, id=card) for card, each in lost.items()}
        sources = before | gone
        pairs = {sources[known[each.id]]: each for each in after if known.get(each.id) in sources}
        placed = set(pairs.values())
        pairs |= matched(
            [each for each in before.values() if each not in pairs],
            [each for each in after if each not in placed],
            [each for each in gone.values() if each not in pairs],
        )
        kept = [(each, pairs[each]) for each in before.values() if each in pairs]
        stayed = {each for _, each in kept}
        removed = [each for each in before.values() if each not in pairs]
        moves = {first.id: second.id for first, second in pairs.items() if first.id != second.id}
        in_use = frozenset([*game.pool.cards, *lost])
        taken = set(lost)
        for each in removed:
            taken.add(moves.setdefault(each.id, lost_id(each.title, taken)))
        # A stale reference to an unused id must not start to mean the card that now moves to that id.
        moves |= {
            each: lost_id(each, taken) for each in moves.values() if each not in in_use and each not in taken
        }
        added = [each for each in after if each not in stayed]
        return cls(game.key, old, new, kept, added, removed, moves, in_use)

    @property
    def name(self) -> str:
        return next(each.name for each in (self.new, self.old) if each)

    def of_saved(self, saved: SavedDeck) -> SavedDeck:
        """The deck after the change. A removed card with no record is matched by the title in the deck."""
        assert saved.home is not None
        cards = self.new.cards if self.new else ()
        strays = {
            card: next((each.id for each in cards if each.title == title), lost_id(title))
            for card, title in saved.home.titles.items()
            if card not in self.in_use
        }
        moved = saved_after(saved, self.moves | strays)
        assert moved.home is not None
        titles = moved.home.titles | {each.id: each.title for each in cards if each.id in moved.home.titles}
        return moved.but(home=moved.home.but(titles=titles))
