"""A set's cards, each with its printed text beside what the bot will do."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from discord import ButtonStyle

from bot.records.sets import SetRow, set_number
from cogs.sets.screens import tally
from cogs.ui.layout import OVER, SELECT_SIZE, Button, Screen, address, button, option
from cogs.ui.text import clipped, plain, quoted, sharing
from rules.core.engine.cards import Card, CardSet, Unread
from rules.core.set_format.sheet_definitions import LABELS
from rules.core.text.wording import counted, listed, sentence, shortened
from rules.lookup.catalogue.folding import words
from rules.sets.rows import Item, items_of, key_of

A_PAGE = 4
ROOM = 3700
"""For all of a screen's text."""
ALONE = 0
"""In place of a position in the review, which counts from 1: one card is shown by itself."""
UNOFFICIAL = "-# My reading of a card is unofficial, so check that it is what the card means."

_MOST_UNREAD = 3


@dataclass(frozen=True, slots=True)
class Review:
    row: SetRow
    card_set: CardSet[Any]
    browse: str
    """The filter of /cards that lists the set, if it has any cards yet."""

    @property
    def number(self) -> int:
        return set_number(self.row.game, self.card_set.name)


def title_of(item: Item) -> str:
    return item.title if isinstance(item, Card) else item.name


def suggestion_of(item: Item) -> str:
    return next((each.suggestion for each in item.unread if each.suggestion), "")


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode())


def _standing(item: Item) -> tuple[int, str, str]:
    """Its place in the order, its mark and its words."""
    if isinstance(item, Card) and item.look_up_only:
        return 3, "🔎", "for look-up only"
    if not item.by_hand:
        return 4, "✅", "enforced"
    if item.kept:
        return 2, "✋", "kept by hand"
    if not any(each.why for each in item.unread):
        return 1, "✋", "by hand"
    return 0, "✋", "partly by hand" if isinstance(item, Card) and not item.is_all_by_hand else "by hand"


def in_order(card_set: CardSet[Any]) -> list[Item]:
    """Unread first. A card with only stats has nothing to check."""
    cards = (each for each in card_set.cards if each.printed or each.ability_keys or each.look_up_only)
    return sorted((*card_set.definitions, *cards), key=lambda item: _standing(item)[0])


def never_read(card_set: CardSet[Any]) -> int:
    return sum(_standing(card)[0] == 1 for card in card_set.cards)


def _unread_line(item: Item, unread: Unread) -> str:
    is_all = words(unread.words) == words(item.printed)
    what = "" if is_all else f"“{plain(clipped(' '.join(unread.words.split()).rstrip('.'), 120))}”. "
    return f"**Not read:** {what}{plain(sentence(unread.why))}"


def _reading(item: Item) -> str:
    """Words that are by hand are not repeated, so that what is around them stands out."""
    if isinstance(item, Card) and item.look_up_only:
        return plain(item.text.splitlines()[-1] if item.printed else item.text)
    text = item.text if isinstance(item, Card) else item.meaning * (not item.by_hand)
    if not (item.printed and text):
        return plain(text)
    if text.split() == item.printed.split() and not item.by_hand:
        return "**I play it as printed.**"
    for each in sorted(item.by_hand_text, key=len, reverse=True) if isinstance(item, Card) else ():
        text = text.replace(each, f"(✋ {shortened(' '.join(each.split()))})")
    if isinstance(item, Card) and item.by_hand_text == (item.text,):
        return ""
    return "**I play it as:**" + ("\n" if "\n" in text else " ") + plain(text)


def _entry(item: Item) -> str:
    _, mark, standing = _standing(item)
    suggestion = suggestion_of(item)
    lines = (
        f"{mark} **{plain(title_of(item))}**",
        f"-# {plain(item.type_line if isinstance(item, Card) else LABELS[item.kind])} · {standing}",
        quoted(item.printed),
        _reading(item),
        *(_unread_line(item, each) for each in item.unread[:_MOST_UNREAD] if each.why),
        suggestion and f"**I can read this wording:**\n{quoted(suggestion)}",
    )
    return "\n".join(filter(None, lines)).rstrip()


def _entries(items: Sequence[Item], room: int) -> list[tuple[Item, str, bool]]:
    """Each with its text, and whether that is all of it."""
    whole = [_entry(item) for item in items]
    return [
        (item, text, text == full)
        for item, text, full in zip(items, sharing(whole, room), whole, strict=True)
    ]


def _actions(review: Review, item: Item, at: int, *, whole: bool) -> list[Button]:
    where, suggestion = (review.number, key_of(item), at), suggestion_of(item)
    buttons = [button("Edit", "set_card_edit", *where, 0)]
    if not whole and at != ALONE:
        buttons.insert(0, button("Show it all", "set_card", *where[:2]))
    elif suggestion and whole:
        accept = ("set_card_accept", *where, fingerprint(suggestion))
        buttons.insert(0, button("Use that wording", *accept, style=ButtonStyle.success))
    if isinstance(item, Card) and not item.look_up_only:
        buttons.append(button("Try it", "sb_try", review.row.game, item.id))
    if item.kept:
        buttons.append(button("Read it", "set_card_keep", *where, 0))
    elif item.printed and _standing(item)[0] != 3:
        buttons.append(button("Keep by hand", "set_card_keep", *where, 1))
    return buttons


def _add_paging(
    screen: Screen, items: Sequence[Item], start: int, end: int, action: str, number: int
) -> None:
    """Positions in ids count from 1."""
    earlier = [button("Previous", action, number, max(0, start - A_PAGE) + 1)] if start else []
    left = len(items) - end
    screen.buttons(
        [*earlier, *([button(f"Next ({left:,} more)", action, number, end + 1)] if left > 0 else [])]
    )
    if len(items) > 3 * A_PAGE:
        step = A_PAGE * -(-len(items) // (A_PAGE * SELECT_SIZE))
        options = [
            option(f"{at + 1:,}. {title_of(items[at])}", str(at + 1), _standing(items[at])[2])
            for at in range(0, len(items), step)
        ]
        screen.select(address(f"{action}_jump", number), f"Jump to one of {len(items):,}", options)


def review_screen(
    review: Review,
    at: int,
    first: str = "",
    note: str = "",
    undo_id: int | None = None,
) -> Screen:
    screen = Screen()
    heading = (note, f"### {plain(review.card_set.name)}", sentence(tally(review.card_set)))
    screen.text(*heading, *remarks(review.card_set))
    add_review(screen, review, at, first, undo_id)
    return screen


def remarks(card_set: CardSet[Any]) -> list[str]:
    waiting = never_read(card_set)
    return [
        f"I have not tried to read the text of {counted(waiting, 'card')}." * bool(waiting),
        UNOFFICIAL * any(item.printed for item in items_of(card_set).values()),
    ]


def undo_button(undo_id: int | None) -> list[Button]:
    return [button("Undo", "set_undo", undo_id)] if undo_id else []


def add_review(screen: Screen, review: Review, at: int, first: str = "", undo_id: int | None = None) -> None:
    """A page of cards, from that position. `first` is the key of one to show above them."""
    items, number = in_order(review.card_set), review.number
    start = min(max(at, 1), max(len(items), 1)) - 1
    shown = [item] if (item := items_of(review.card_set).get(first)) else []
    end = start
    while end < len(items) and len(shown) < A_PAGE:
        shown += [items[end]] * (items[end] is not item)
        end += 1
    enforce = button("Enforce what can be read", "set_enforce", number, style=ButtonStyle.primary)
    screen.buttons([*[enforce] * bool(never_read(review.card_set)), *undo_button(undo_id)])
    for each, text, whole in _entries(shown, max(ROOM - screen.characters, 200 * A_PAGE)):
        screen.divider()
        screen.text(text)
        screen.buttons(_actions(review, each, start + 1, whole=whole))
    screen.divider()
    _add_paging(screen, items, start, end, "set_review", number)
    screen.buttons([*_try_button(review), button("Add a card", "set_card_types", review.row.game, number)])
    screen.buttons(
        [
            *[button("See the cards", "cards", review.browse, 0)] * bool(review.browse),
            button("Download", "set_download", number),
            button("All sets", "sets", 0),
            button("Remove the set", "set_remove", review.row.id, 0, style=ButtonStyle.danger),
        ]
    )


def _try_button(review: Review, first: str = "") -> list[Button]:
    can_try = any(not (card.by_hand or card.look_up_only) for card in review.card_set.cards)
    return [button("Play a test match", "try_set", review.number, first, style=ButtonStyle.primary)] * can_try


def card_screen(review: Review, item: Item, note: str = "", undo_id: int | None = None) -> Screen:
    screen, number = Screen(), review.number
    screen.text(note)
    screen.buttons(undo_button(undo_id))
    ((_, text, whole),) = _entries([item], ROOM - screen.characters)
    screen.text(text, UNOFFICIAL * bool(item.printed))
    remove = button("Remove it", "set_card_remove", number, key_of(item), style=ButtonStyle.danger)
    screen.buttons([*_actions(review, item, ALONE, whole=whole), remove])
    screen.divider()
    screen.text(f"-# {plain(review.card_set.name)} has {tally(review.card_set)}.")
    screen.buttons(
        [
            button("Add a card", "set_card_types", review.row.game, number),
            *_try_button(review, key_of(item)),
            button("Open the set", "set_review", number, 1),
        ]
    )
    return screen


def enforcing_screen(old: CardSet[Any], new: CardSet[Any], held_id: int, at: int) -> Screen:
    """The cards that would play differently come first."""
    before = {card.id: card for card in old.cards}
    tried = [
        card
        for card in new.cards
        if card.id in before and before[card.id].by_hand and card.printed and not card.kept
    ]
    changed = {
        card.id
        for card in tried
        if card.by_hand_text != before[card.id].by_hand_text and not card.is_all_by_hand
    }
    items = sorted(tried, key=lambda card: (card.by_hand, card.id not in changed))
    whole = sum(not card.by_hand for card in tried)
    counts = {
        "fully enforced": whole,
        "partly enforced": len(changed) - whole,
        "still by hand": sum(card.by_hand for card in old.cards) - len(changed),
    }
    outcome = listed([f"{count:,} {kind}" for kind, count in counts.items() if count] or ["none"])
    screen = Screen(OVER)
    screen.text(
        f"### Enforce what can be read in {plain(new.name)}?",
        f"Of its cards that are played by hand, this would leave {outcome}.",
        "-# Nothing has changed yet. Matches under way and running leagues will keep the old version.",
        UNOFFICIAL,
    )
    start = min(max(at, 1), max(len(items), 1)) - 1
    for _, text, _ in _entries(items[start : start + A_PAGE], ROOM - screen.characters):
        screen.divider()
        screen.text(text)
    screen.divider()
    _add_paging(screen, items, start, start + A_PAGE, "set_enforcing", held_id)
    label = "Enforce them" if changed else "Go on to mend them"
    screen.buttons(
        [
            button(label, "set_enforced", held_id, style=ButtonStyle.primary),
            button("Cancel", "set_cancel", held_id),
        ]
    )
    return screen
