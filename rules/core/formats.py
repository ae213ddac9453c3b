"""What a server or a league allows in a deck, on top of the game's own rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.core.engine.cards import DeckProblem, Pool
from rules.core.text.wording import counted, listed


@dataclass(frozen=True, slots=True)
class Format:
    limits: Mapping[str, int] = field(default_factory=dict)
    """The most copies, by card id. 0 bans a card."""
    sets: tuple[str, ...] = ()
    """The names of the sets that may be used. With none, all may."""
    by_hand: bool = True
    """Whether cards with text-only abilities may be used."""

    def check_deck(self, pool: Pool[Any], deck: Sequence[str]) -> list[DeckProblem]:
        allowed = {card.id for each in pool.sets if each.name in self.sets for card in each.cards}
        found = []
        for card_id, copies in Counter(deck).items():
            card, most = pool.cards.get(card_id), self.limits.get(card_id, copies)
            if card is None:
                continue
            if most == 0:
                text = f"{card.title} is banned here."
            elif copies > most:
                limit = counted(most, "copy", "copies")
                text = f"{card.title} is limited to {limit} here, and this has {copies}."
            elif self.sets and card_id not in allowed:
                text = f"{card.title} is not from {listed(self.sets, 'or')}."
            elif card.by_hand and not self.by_hand:
                text = f"{card.title} is played by hand, which is not allowed here."
            else:
                continue
            found.append(DeckProblem(text, card_id))
        return found


def limit_words(copies: int) -> str:
    return f"limited to {counted(copies, 'copy', 'copies')}" if copies else "banned"
