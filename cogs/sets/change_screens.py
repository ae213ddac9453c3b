"""Adding, replacing and removing a set: what it would do, and what it did."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records.sets import SetChange
from bot.services.sets.changes import Done, Proposal
from cogs.sets.screens import tally, toml_name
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


def _add_notes(screen: Screen, notes: Sequence[str]) -> None:
    # Shown at full size, because an ignored column may have held all the cards' text.
    screen.text(*(f"- {plain(note)}" for note in notes[:NOTES_SHOWN]))


def proposal_screen(proposal: Proposal, *, files: bool) -> Screen:
    change, held_id = proposal.change, proposal.held_id
    screen = Screen(OVER)
    screen.text(f"### Replace {plain(change.name)}?", "This server has a set of that name. In your file:")
    screen.text(*(_summary(change) or ["No card is different."]))
    _add_notes(screen, proposal.notes)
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


def done_screen(game: AnyGame, done: Done, verb: str, browse: str | None, old_file: bytes | None) -> Screen:
    change, buttons = done.change, [button("All sets", "sets", 0)]
    screen = Screen(YOUR_MOVE)
    screen.text(f"### ✅ {plain(change.name)} is {verb}")
    if change.new and browse is not None:
        screen.text(
            f"{tally(change.new)}.",
            f"They are now in /card and /deck import, for {game.name} on this server.",
        )
        buttons.insert(0, button("See the cards", "cards", browse, 0, style=ButtonStyle.primary))
    _add_notes(screen, done.notes)
    if change.old and done.undo_id:
        screen.text(*_summary(change), _KEEP_THE_OLD + " Here it is:" * bool(old_file))
        if old_file:
            screen.file(toml_name(change.old), old_file)
        buttons.append(button("Undo", "set_undo", done.undo_id))
    screen.buttons(buttons)
    return screen
