"""The form for one card or definition, and the screens before and after it."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle, ui

from cogs.ui.forms import LONGEST_TEXT, Field, form
from cogs.ui.layout import OVER, Button, Screen, button
from cogs.ui.text import clipped, pages, plain, quoted
from rules.core.game import AnyGame
from rules.core.set_format.sheet_definitions import LABELS
from rules.core.text.fields import LONGEST_NAME
from rules.core.text.wording import capitalised, one
from rules.sets.card_form import CardForm

_LONGEST_STATS = 1000
_MOST_OWN_TYPES = 10


def types_screen(game: AnyGame, number: int) -> Screen:
    def buttons(kinds: Iterable[str], style: ButtonStyle) -> list[Button]:
        return [button(kind, "set_card_new", game.key, number, kind, 0, style=style) for kind in kinds]

    own = dict.fromkeys(
        word.name for each in game.pool.sets for word in each.definitions if word.kind == "type"
    )
    screen = Screen()
    screen.text(f"### A new {game.name} card", "Which type is it?")
    screen.buttons(buttons([*game.sheet.types, *list(own)[-_MOST_OWN_TYPES:]], ButtonStyle.primary))
    screen.text("Or define a word for your cards to use:")
    screen.buttons(buttons(LABELS.values(), ButtonStyle.secondary))
    return screen


def _example(game: AnyGame, kind: str) -> str:
    text, type_column = game.sheet.heading("text"), game.sheet.heading("type")
    rows = (row for row in game.sheet.examples if row[type_column].casefold() == kind.casefold())
    return next(
        (
            f"Such as: {row[text].splitlines()[0]}"
            for row in rows
            if text in row and game.sheet.heading("timing") not in row
        ),
        "",
    )


def card_form(game: AnyGame, custom_id: str, typed: CardForm, set_name: str | None = None) -> ui.Modal:
    """A new card has a box for its set's name, and none for the type that was just picked."""
    label = "What it means" if typed.type in LABELS.values() else "Text, as printed"
    name = Field("name", "Name", LONGEST_NAME, typed.name)
    text = Field("text", label, LONGEST_TEXT, typed.text, _example(game, typed.type), required=False)
    stats = typed.stats and Field(
        "stats", "Stats (skip any that it lacks)", _LONGEST_STATS, typed.stats, required=False
    )
    timing = typed.timing and Field(
        "timing", "Timing", max(100, len(typed.timing)), typed.timing, required=False
    )
    is_new = set_name is not None
    fields = (
        (name, stats, text, Field("set", "Set (a new name makes a new set)", LONGEST_NAME, set_name or ""))
        if is_new
        else (text, timing, name, stats, Field("type", "Type", LONGEST_NAME, typed.type))
    )
    title = f"Add {one(typed.type)}" if is_new else f"Edit {typed.name}"
    return form(title, custom_id, *(field for field in fields if isinstance(field, Field)))


def refused_screen(problems: Sequence[str], typed: CardForm, retry: Button, back: Button) -> Screen:
    screen, own = Screen(OVER), f"{typed.name}, "
    screen.text(
        f"### {plain(typed.name)} is not saved yet",
        pages([f"- {plain(capitalised(each.removeprefix(own)))}" for each in problems], 8, 1500)[0],
    )
    if typed.text:  # so that it can be copied, should a restart empty the form
        screen.text(quoted(clipped(typed.text, 1000)).rstrip())
    screen.buttons([retry, back])
    return screen
