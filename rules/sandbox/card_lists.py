"""Adds the cards that somebody has typed to a sandbox."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rules.core.engine.cards import Card
from rules.core.game import AnyGame
from rules.core.layouts import BLANKS, LayoutError
from rules.core.match import AnyMatch
from rules.core.text.wording import listed, listed_briefly, shortened
from rules.decklists.counts import copies, splits
from rules.lookup.catalogue import catalogue
from rules.lookup.catalogue.folding import key
from rules.sandbox.tables import layout_of, with_blanks

MOST_CARDS = 150
"""For each player."""
MOST_NAMES = 60
"""In one list."""

_VERSUS = re.compile(r"\s(?:vs?\.?|versus|against)\s", re.IGNORECASE)
_PILE = re.compile(
    r"(?:(?P<own>my|your|mine)|(?P<other>their|enemy|opp\w*)(?:['’]s)?)?\s*(?P<pile>.*)", re.IGNORECASE
)


def _named(game: AnyGame, text: str) -> Card | None:
    own = (with_blanks(game).pool.cards[card] for card in BLANKS)
    return (
        next((card for card in own if key(card.name) == key(text)), None) or catalogue(game).find(text).card
    )


def _read(game: AnyGame, text: str) -> list[Card]:
    for split in splits(text):
        if (count := copies(split.count)) and (card := _named(game, split.name)):
            return [card] * count
    if near := [card.title for card in catalogue(game).find(text).suggestions]:
        raise LayoutError(f"“{shortened(text)}” could be {listed_briefly(near)}.")
    raise LayoutError(f"No {game.name} card is called “{shortened(text)}”.")


def _names(game: AnyGame, text: str) -> list[str]:
    lines = [line.strip(" \t-•") for line in text.splitlines()]
    names = [
        name.strip()
        for line in lines
        for name in ([line] if catalogue(game).named(line) else re.split(r"[,;，、]| \+ ", line))
    ]
    if len(names := list(filter(None, names))) > MOST_NAMES:
        raise LayoutError(f"A list may name {MOST_NAMES} cards at most.")
    return names


def sides_of(text: str) -> list[str]:
    """The cards after "vs" are the second seat's."""
    return _VERSUS.split(text, maxsplit=1)


def cards_known(game: AnyGame, text: str) -> int:
    """How well a list fits the game. An exact name counts double."""
    names = [name for side in sides_of(text) for name in _names(game, side)]
    found = ([catalogue(game).find(split.name) for split in splits(name)] for name in names)
    return sum(max((1 + (each.tier == 0) for each in tries if each.card), default=0) for tries in found)


class Adder:
    """Adds all the cards that it can, and keeps the reasons for the rest."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._layout = game, layout_of(game)
        self.problems: list[str] = []
        self.added: list[Card] = []

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except LayoutError as error:
            self.problems += [str(error)] * (str(error) not in self.problems)

    def _cards(self, table: AnyMatch, seat: int, text: str) -> list[Card]:
        cards: list[Card] = []
        for name in _names(self._game, text):
            with self._noting_problems():
                more = _read(self._game, name)
                if len(table.game.owned(table.state, seat)) + len(cards) + len(more) > MOST_CARDS:
                    raise LayoutError(f"A player may have {MOST_CARDS} cards at most.")
                cards += more
        return cards

    def announce(self, table: AnyMatch) -> None:
        table.announce(f"🛠️ Added {listed_briefly(list(dict.fromkeys(card.title for card in self.added)))}.")

    def in_play(self, table: AnyMatch, seat: int, text: str) -> None:
        last = None
        for card in self._cards(table, seat, text):
            with self._noting_problems():
                last = self._layout.put_in_play(table, seat, card, last)
                self.added.append(card)

    def at_hand(self, table: AnyMatch, text: str) -> None:
        for seat, side in enumerate(sides_of(text)):
            for card in self._cards(table, seat, side):
                with self._noting_problems():
                    self._layout.put_at_hand(table, seat, card)
                    self.added.append(card)

    def to_place(self, table: AnyMatch, seat: int, name: str, text: str) -> None:
        vocabulary, cards = table.game.language.vocabulary, self._cards(table, seat, text)
        place, pile = vocabulary.places[name], 0
        if place.zone.pile_of:
            holders = (table.state.piece(uid) for uid in table.game.figures(table))
            own: list[Any] = [each for each in holders if each and each.seat == seat]
            pile = place.zone.pile_of(
                min(own, key=lambda each: (each.kind not in vocabulary.host.kinds, each.uid))
            )
        if (room := vocabulary.room_in(table, place, seat)) is not None and room < len(cards):
            # New cards push out the bottom ones, which are blanks unless somebody chose them.
            kept = list(place.zone.get(table.state, seat, pile))[len(cards) - room :]
            cards = cards[: room + len(place.zone.get(table.state, seat, pile))]
            place.zone.set(table.state, seat, pile, kept)
        place.put(table, seat, pile, [card.id for card in cards], bool(place.zone.public))
        self.added += cards

    def to_piles(self, table: AnyMatch, seat: int, text: str) -> None:
        """Each line is a pile and its cards, as in "their discard: 12 Blank, Reaper"."""
        piles: Mapping[str, str] = {key(words): name for words, name in self._layout.piles.items()}
        for line in filter(str.strip, text.splitlines()):
            heading, _, cards = line.partition(":")
            found = _PILE.fullmatch(heading.strip())
            assert found is not None
            with self._noting_problems():
                if not (
                    name := piles.get(key(re.sub(r"(?i)\b(pile|top|of)\b|(?<=discard)s", "", found["pile"])))
                ):
                    known = listed(list(self._layout.piles), "or")
                    raise LayoutError(
                        f"Begin “{shortened(line)}” with my or their, a pile ({known}) and a colon."
                    )
                self.to_place(table, seat ^ bool(found["other"]), name, cards)
