"""Adding, replacing and removing a set: what it would do, and what it did."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records.sets import SetChange
from bot.services.sets.changes import Done, Proposal
from cogs.sets.review_screens import Review, add_review, remarks, undo_button
from cogs.sets.screens import file_name, tally
from cogs.ui.layout import OVER, YOUR_MOVE, Screen, button
from cogs.ui.text import plain
from rules.core.game import AnyGame

NOTES_SHOWN = 6
CARDS_SHOWN = 8

_KEEP_THE_OLD = "-# Matches under way and running leagues keep the old version."


def _differences(change: SetChange) -> dict[str, list[str]]:
    kept = change.kept
    found = {
        "Removed": [each.title for each in change.removed],
        "Renamed": [f"{old.title} → {new.title}" for old, new in kept if old.name != new.name],
        "Changed": [new.title for old, new in kept if (old.stats, old.text) != (new.stats, new.text)],
        "Added": [each.title for each in change.added],
        "New id": [f"{new.title} ({new.id})" for old, new in kept if old.id != new.id],
    }
    return {heading: cards for heading, cards in found.items() if cards}


def _summary(change: SetChange) -> list[str]:
    return [
        f"**{heading} ({len(cards)}):** {plain(', '.join(cards[:CARDS_SHOWN]))}"
        + (f" and {len(cards) - CARDS_SHOWN} more" if len(cards) > CARDS_SHOWN else "")
        for heading, cards in _differences(change).items()
    ]


def _note_lines(notes: Sequence[str]) -> list[str]:
    # Shown at full size, because an ignored column may have held all the cards' text.
    return [f"- {plain(note)}" for note in notes[:NOTES_SHOWN]]


def proposal_screen(proposal: Proposal, *, files: bool) -> Screen:
    change, held_id = proposal.change, proposal.held_id
    screen = Screen(OVER)
    screen.text(f"### Replace {plain(change.name)}?", "This server has a set of that name. In your file:")
    screen.text(*(_summary(change) or ["No card is different."]))
    screen.text(f"It would have {tally(change.new)}." if change.new else "", *_note_lines(proposal.notes))
    differences = _differences(change)
    if files and any(len(cards) > CARDS_SHOWN for cards in differences.values()):
        listing = "\n\n".join("\n".join([f"{heading}:", *cards]) for heading, cards in differences.items())
        screen.file("changes.txt", listing.encode())
    screen.text(
        "-# Decks, rulings, limits and art follow their cards."
        + " A deck with a removed card cannot be played until it is edited." * bool(change.removed)
    )
    replace_style = ButtonStyle.danger if change.removed else ButtonStyle.primary
    screen.buttons(
        [
            button("Replace it", "set_replace", held_id, style=replace_style),
            button("Keep both", "set_keep_both", held_id),
            button("Cancel", "set_cancel", held_id),
        ]
    )
    return screen


def removal_screen(change: SetChange, set_id: int) -> Screen:
    screen = Screen(OVER)
    screen.text(f"### Remove {plain(change.name)}?", *_summary(change))
    screen.text(
        "Decks that hold these cards cannot be played until they are back. "
        "Their art, rulings and limits come back with them.",
        _KEEP_THE_OLD,
    )
    screen.buttons(
        [
            button("Yes, remove it", "set_remove", set_id, 1, style=ButtonStyle.danger),
            button("Keep it", "set_open", set_id),
        ]
    )
    return screen


def done_screen(
    game: AnyGame, done: Done, verb: str, review: Review | None, old_file: bytes | None
) -> Screen:
    change, screen = done.change, Screen(YOUR_MOVE)
    screen.text(
        f"### ✅ {plain(change.name)} is {verb}",
        f"{tally(change.new)}. They are in /card and /deck import, for {game.name}."
        if change.new and change.new.cards
        else "",
        *(remarks(change.new) if change.new else ()),
        *_note_lines(done.notes),
        *((*_summary(change), _KEEP_THE_OLD + " Here it is:" * bool(old_file)) if change.old else ()),
    )
    if change.old and old_file:
        screen.file(file_name(change.old, "toml"), old_file)
    if review:
        add_review(screen, review, 1, undo_id=done.undo_id)
    else:
        screen.buttons([button("All sets", "sets", 0), *undo_button(done.undo_id)])
    return screen
