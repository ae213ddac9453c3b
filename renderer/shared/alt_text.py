"""Alt text and text-only boards: the parts that every game shares."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from renderer.drawing.encoding import ALT_LIMIT
from renderer.drawing.text import clipped
from renderer.shared.unenforced_badges import badge_in_words
from rules.core.engine.cards import Card
from rules.core.engine.events import PLAYER, with_names

NO_WINNER = "Game over, with no winner"
LASTING = "Lasting effects"


@dataclass(frozen=True, slots=True)
class Section:
    """Part of a board in words. Plain text, in which the players are `rules.core.engine.events.PLAYER`."""

    heading: str
    lines: tuple[str, ...]


def times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def tallied(items: Iterable[str]) -> list[str]:
    return [item + times(count) for item, count in Counter(items).items()]


def result(winner: int | None) -> str:
    return NO_WINNER if winner is None else f"{PLAYER[winner]} wins"


def from_the_top(sections: Sequence[Section], seat: int) -> list[Section]:
    """The state of play, and then the sides in the picture's order."""
    state, *sides = sections
    return [state, sides[1 - seat], sides[seat]]


def board_alt(versions: Iterable[Sequence[Section]], names: tuple[str, ...]) -> str:
    """The first version that fits in alt text, or else the last."""
    alt = ""
    for sections in versions:
        alt = with_names("\n".join(". ".join((each.heading, *each.lines)) + "." for each in sections), names)
        if len(alt) <= ALT_LIMIT:
            break
    return alt


def card_alt(card: Card) -> str:
    """A long text is cut before the notice is."""
    facts = f"{card.title} ({card.id}). {card.type_line}{badge_in_words(card)}.\n{card.text}"
    notice = clipped(card.notice, ALT_LIMIT // 4)
    return f"{clipped(facts, ALT_LIMIT - len(notice) - 1)}\n{notice}"
