"""Where a card is, when the text does not say and cards have just been looked at."""

from rules.core.reading.drafts import (
    EXACT,
    NOUN,
    PLACELESS,
    PLURAL,
    PRONOUN,
    SIDE,
    Draft,
    Steps,
    UnreadableError,
    tables,
)
from rules.core.reading.joining import blocks_in
from rules.core.reading.mentions import index_in
from rules.core.reading.moves import TO_SIDE
from rules.core.reading.notes import MANY, OF_NOUN, SAID_IN_PLAY, TARGETED, UNPLACED
from rules.core.reading.selectors import ANY, UNSAID

WHERE = ("vts", "allies", "mascots", "cards", "in", "of")
"""The keys of a selector that say where it looks."""
_SHOW_IT_IS_IN_PLAY = {
    ANY,
    TARGETED,
    SAID_IN_PLAY,
    "spot",
    "status",
    "locked",
    "attached_to",
    "food",
    "adjacent",
    "next_to",
}


def _place(step: Draft, cards: Draft, seen: Draft | None) -> None:
    """After a look, "put a VT into your hand" is of the cards seen. With none, it could be of any."""
    if seen is None:
        if cards[UNPLACED] != "returned" and step.get(TO_SIDE) == "own" and "in" not in cards:
            cards[PLACELESS] = True
        return
    might_be_from_hand = "in" in cards and "type" not in cards
    if might_be_from_hand or not seen.get(PLURAL) or cards[UNPLACED] == "returned":
        raise UnreadableError("it does not say where the card is")
    for key in (*WHERE, SIDE, UNSAID, PLACELESS, EXACT):
        cards.pop(key, None)
    cards |= {PRONOUN: "seen", MANY: True, OF_NOUN: ""} | (
        {} if cards[NOUN] == "card" else {"type": cards[NOUN]}
    )


def _doubt_what_may_be_seen(step: Draft, later: Steps) -> None:
    """After a look, "draw 1 and discard the other" and "for each VT" are likely to be of the cards seen."""
    if "draw" in step and any(each.get(PRONOUN) == "seen" for each in tables(later)):
        step[EXACT] = "it is unclear whether the card that is drawn is one of those seen"
    for table in tables(step):
        counted = table.get("count") or table.get("exists")
        if isinstance(counted, dict) and UNSAID in counted and not counted.keys() & _SHOW_IT_IS_IN_PLAY:
            counted[PLACELESS] = True


def place_cards(steps: Steps, seen: Draft | None = None) -> None:
    for step in steps:
        cards = step.get("send") or step.get("put_into_play")
        if isinstance(cards, dict) and UNPLACED in cards and not cards.keys() & _SHOW_IT_IS_IN_PLAY:
            _place(step, cards, seen)
        if seen and UNSAID in (picked := step.get("select", {})) and not picked.keys() & _SHOW_IT_IS_IN_PLAY:
            picked[PLACELESS] = True
        if seen:
            _doubt_what_may_be_seen(step, steps[index_in(steps, step) + 1 :])
        for block in blocks_in(step):
            place_cards(block, None if step.keys() & {"opponent", "each_player"} else seen)
        for each in tables(step):
            seen = each.get("look_at") or each.get("show") or seen
