"""Adds the cards that somebody has typed to a sandbox."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from rules.core.engine.cards import Card
from rules.core.engine.events import PLAYER
from rules.core.engine.state import SEATS
from rules.core.game import AnyGame
from rules.core.layouts import LayoutError
from rules.core.match import AnyMatch
from rules.core.text.wording import counted, listed, listed_briefly, shortened
from rules.sandbox.card_names import names_in, read, sides_of
from rules.sandbox.tables import layout_of

MOST_CARDS = 150
"""For each player."""
LONGEST_REPORT = 900
_NAMES_A_SENTENCE = 10

_OWNER = r"(?:my|your|mine|(?P<other>their|enemy|opp\w*)(?:['’]s)?)?\s*"
_FILLERS = re.compile(r"(?i)\b(pile|top|of|the)\b")


def _with_counts(cards: Sequence[Card]) -> str:
    return listed([card.title + f" ×{n}" * (n > 1) for card, n in Counter(cards).items()])


class Adder:
    """Adds all the cards that it can, and keeps the reasons for the rest."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._layout = game, layout_of(game)
        self._problems: list[str] = []
        self._unknown: list[str] = []
        self.added: list[tuple[int, Card]] = []
        """Each with its seat."""
        self.side_effects: list[str] = []
        """What came or went, though nobody named it."""

    def report(self) -> str:
        """Why any were left out."""
        names = [f"“{shortened(name)}”" for name in dict.fromkeys(self._unknown)]
        runs = (names[at : at + _NAMES_A_SENTENCE] for at in range(0, len(names), _NAMES_A_SENTENCE))
        problems = [*dict.fromkeys(self._problems)]
        problems += [f"No {self._game.name} card is called {listed(run, 'or')}." for run in runs]
        fitting = sum(length <= LONGEST_REPORT for length in accumulate(map(len, problems)))
        if fitting < len(problems):
            return " ".join([*problems[:fitting], "More were left out than I have room to list."])
        return " ".join(problems + ["The rest are added."] * bool(problems and self.added))

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except LayoutError as error:
            self._problems.append(str(error))

    @contextmanager
    def _adding(self, table: AnyMatch, seat: int, *cards: Card) -> Iterator[None]:
        """Compares the seat's cards before and after, so that none comes or goes unsaid."""
        before = Counter(table.game.owned(table.state, seat)) + Counter(card.id for card in cards)
        with self._noting_problems():
            yield
            self.added += [(seat, card) for card in cards]
            after = Counter(table.game.owned(table.state, seat))
            if gained := [table.cards[each] for each in (after - before).elements()]:
                self.side_effects.append(f"{_with_counts(cards)} comes with {_with_counts(gained)}.")
            lost = (table.cards[each] for each in (before - after).elements())
            if real := [card for card in lost if not card.is_placeholder]:
                self.side_effects.append(f"To make room, I took out {_with_counts(real)}.")

    def _cards(self, table: AnyMatch, seat: int, text: str) -> list[Card]:
        cards: list[Card] = []
        for name in names_in(self._game, text):
            with self._noting_problems():
                more = read(self._game, name)
                self._unknown += [name] * (not more)
                if more and len(table.game.owned(table.state, seat)) + len(cards) + len(more) > MOST_CARDS:
                    raise LayoutError(f"“{shortened(name)}” would give a player over {MOST_CARDS} cards.")
                cards += more
        return cards

    def announce(self, table: AnyMatch) -> None:
        table.announce(
            f"🛠️ Added {listed_briefly(list(dict.fromkeys(card.title for _, card in self.added)))}."
        )
        for line in dict.fromkeys(self.side_effects):
            table.say(line)

    def in_play(self, table: AnyMatch, seat: int, text: str) -> None:
        """Hosts go first, so that none is made up for a card whose host is named after it."""
        cards, pieces = self._cards(table, seat, text), dict[int, Any]()
        hosts = [at for at, card in enumerate(cards) if self._layout.is_host(card)]
        for at in sorted(range(len(cards)), key=lambda at: at not in hosts):
            placed = [each for each in hosts if each in pieces]
            host = max((each for each in placed if each < at), default=min(placed, default=at))
            with self._adding(table, seat, cards[at]):
                pieces[at] = self._layout.put_in_play(table, seat, cards[at], pieces.get(host))

    def at_hand(self, table: AnyMatch, text: str) -> None:
        for seat, side in zip(SEATS, (*sides_of(text), ""), strict=False):
            cards = self._cards(table, seat, side)
            self._open_side(table, seat, sorted(cards, key=lambda card: not self._layout.is_host(card)))

    def _open_side(self, table: AnyMatch, seat: int, cards: list[Card]) -> None:
        first = self._layout.starts_in_play(table, seat, cards)
        if first in cards:
            cards.remove(first)
            with self._adding(table, seat, first):
                self._layout.put_in_play(table, seat, first, None)
        elif first:
            self._layout.put_in_play(table, seat, first, None)
            self.side_effects.append(f"{PLAYER[seat]} gets a {first.name} to play with.")
        for card in cards:
            with self._adding(table, seat, card):
                self._layout.put_at_hand(table, seat, card)

    def to_place(self, table: AnyMatch, seat: int, name: str, text: str) -> None:
        vocabulary, cards = table.game.language.vocabulary, self._cards(table, seat, text)
        place, pile = vocabulary.places[name], 0
        if place.zone.pile_of:
            holders = (table.state.piece(uid) for uid in table.game.figures(table))
            own: list[Any] = [each for each in holders if each and each.seat == seat]
            pile = place.zone.pile_of(
                min(own, key=lambda each: (each.kind not in vocabulary.host.kinds, each.uid))
            )
        held, room = list(place.zone.get(table.state, seat, pile)), vocabulary.room_in(table, place, seat)
        if room is not None and len(cards) > (most := room + len(held)):
            left_out, cards = _with_counts(cards[most:]), cards[:most]
            self._problems.append(f"That pile holds {counted(most, 'card')}, so {left_out} did not fit.")
        with self._adding(table, seat, *cards):
            if room is not None and room < len(cards):  # new cards push out the bottom ones
                place.zone.set(table.state, seat, pile, held[len(cards) - room :])
            place.put(table, seat, pile, [card.id for card in cards], bool(place.zone.public))

    def _pile_line(self, line: str) -> tuple[bool, str, str]:
        """Whether it is the other seat's, the place, and the cards. The colon may be left out."""
        heading, colon, cards = line.strip().partition(":")
        heading = _FILLERS.sub("", heading).strip() if colon else heading
        places = {**self._layout.piles, **self._layout.other_pile_names, "hand": "hand"}
        for words in sorted(places, key=len, reverse=True):
            pile = words.replace(" ", r"\s*")
            found = re.fullmatch(rf"(?i){_OWNER}{pile}s?\b(?: pile\b)?(?P<cards>.*)", heading)
            if found and bool(cards if colon else found["cards"]) and not (colon and found["cards"]):
                return bool(found["other"]), places[words], found["cards"] + cards
        known = listed(list(self._layout.piles), "or")
        raise LayoutError(f"Write “{shortened(line)}” as my or their, a pile ({known}), a colon and cards.")

    def to_piles(self, table: AnyMatch, seat: int, text: str) -> None:
        """Each line is a pile and its cards, as in "their discard: 12 Blank, Reaper"."""
        for line in filter(str.strip, text.splitlines()):
            with self._noting_problems():
                is_theirs, place, cards = self._pile_line(line)
                self.to_place(table, seat ^ is_theirs, place, cards)


def title_of(sides: Sequence[Sequence[Card]]) -> str:
    """As in "Coqui, Pup vs Ollie"."""
    names = (list(dict.fromkeys(card.name for card in side if not card.is_placeholder)) for side in sides)
    parts = (", ".join(map(shortened, each[:2])) + f" +{len(each) - 2}" * (len(each) > 2) for each in names)
    return " vs ".join(filter(None, parts)) or "Empty board"
