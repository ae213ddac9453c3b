"""A sandbox's own screens, and what it adds to a match's panel."""

from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle, ui

from bot.records import Ruling
from bot.records.sandboxes import NAMES, SandboxRecord
from bot.services.lookup.answers import Lookup
from bot.services.pictures import Pictures
from bot.services.sandboxes.sandbox import MOST_STEPS, Sandbox
from bot.services.sandboxes.service import DAYS_OPEN, MOST_OPEN
from cogs.match.screens.board import add_board
from cogs.match.screens.panel import Extras
from cogs.ui.forms import Field, form
from cogs.ui.layout import SELECT_SIZE, Button, Screen, address, button, option
from cogs.ui.text import bold_name, clipped, pages, paragraphs, plain, relative, told
from renderer.shared.alt_text import times
from rules.core.engine.events import story
from rules.core.engine.state import SEATS
from rules.core.engine.views import View
from rules.games import GAMES, LAYOUTS

LONGEST_LIST = 1000
MOVES_SHOWN = 14
UNOFFICIAL = "-# Played by Duelhall's engine, whose rulings and card texts are unofficial."


def start_screen(own: Sequence[SandboxRecord]) -> Screen:
    screen = Screen()
    screen.text(
        "### Sandbox",
        "A private table where you lay out any position and play both seats, under the real rules.",
        "-# Give /sandbox some cards or two decks to start from those. A replay and /card have a"
        " button for it too.",
    )
    if own:
        options = [option(each.title, str(each.id), GAMES[each.game].name) for each in own]
        screen.select("sb_continue", "Go on with one of yours…", options)
    screen.buttons(
        button(f"Empty {game.name} board", "sb_empty", key, style=ButtonStyle.primary)
        for key, game in GAMES.items()
    )
    return screen


def _hand_words(view: View) -> str:
    cards = Counter(view.visible.hand)
    return clipped(", ".join(plain(card.title) + times(count) for card, count in cards.items()), 300)


def _enabled_if(possible: bool, control: Button) -> Button:
    control.disabled = not possible
    return control


def _who_is_who(sandbox: Sandbox) -> str:
    pairs = [f"{NAMES[seat]} was {bold_name(name)}" for seat, name in enumerate(sandbox.players)]
    return f"-# In match {sandbox.record.match_id}, {' and '.join(pairs)}." if pairs else ""


def _tools(sandbox: Sandbox) -> list[list[Button]]:
    record = sandbox.record
    undo = _enabled_if(len(sandbox.log) > 1, button("Undo", "sb_undo", record.id, record.revision, 0))
    more = button("More", "sb_more", record.id)
    if not sandbox.is_editing:
        edit = _enabled_if(sandbox.can_edit, button("Edit", "sb_edit", record.id, 1))
        flip = button(f"Play as {NAMES[1 - sandbox.seat]}", "sb_flip", record.id, style=ButtonStyle.primary)
        return [
            *[[flip]] * sandbox.waits_for_the_other_seat,
            [button("Why?", "sb_why", record.id, 0), undo, edit, more],
        ]
    return [
        [
            button("Add cards", "sb_add", record.id, record.game, style=ButtonStyle.primary),
            button("Play", "sb_edit", record.id, 0, style=ButtonStyle.success),
        ],
        [button("Flip seats", "sb_flip", record.id), undo, more],
    ]


def extras_of(sandbox: Sandbox, note: str = "", reading: str = "") -> Extras:
    record, other = sandbox.record, 1 - sandbox.seat
    held = _hand_words(sandbox.view(other))
    opponent = "The computer" if record.computer == other else NAMES[other]
    seats = f"-# 🧪 You are **{NAMES[sandbox.seat]}**." + f" {opponent} holds {held}." * bool(
        held and record.computer != other
    )
    opening = record.note and not record.revision and f"-# {plain(record.note)}"
    return Extras(
        note, reading=reading, remarks=(seats, _who_is_who(sandbox), opening or ""), tools=_tools(sandbox)
    )


def cards_form(sandbox_id: int, game: str) -> ui.Modal:
    layout = LAYOUTS[game]
    pile = list(layout.piles)[2]
    boxes = (
        ("own_play", "In play on your side", layout.example),
        ("own_hand", "In your hand", "Names, with commas between. 3 Blank adds cards that do nothing."),
        ("other_play", "In play on their side", ""),
        ("other_hand", "In their hand", ""),
        (
            "piles",
            "Other piles, a line each",
            f"my deck: {layout.example.split(', ')[-1]}\ntheir {pile}: 3 Blank",
        ),
    )
    fields = (
        Field(name, label, LONGEST_LIST, example=example, required=False) for name, label, example in boxes
    )
    return form("Add cards", address("sb_added", sandbox_id), *fields)


def more_screen(sandbox: Sandbox, *, may_attach: bool, note: str = "") -> Screen:
    record, screen, other = sandbox.record, Screen(), 1 - sandbox.seat
    screen.text(
        f"### {plain(record.title)}",
        note,
        f"-# Step {len(sandbox.log)} of at most {MOST_STEPS}. It is never rated, and expires "
        f"{relative(record.expires_at or 0)}. You keep your latest {MOST_OPEN}, for {DAYS_OPEN} days"
        f" after a change.",
        "-# It can be edited or shown once the set-up or action under way is over."
        * (not sandbox.can_be_shown),
    )
    computer = (
        button(f"Computer plays {NAMES[other]}", "sb_computer", record.id, other + 1)
        if record.computer is None
        else button("Play both seats", "sb_computer", record.id, 0)
    )
    details = sandbox.picks_details
    screen.buttons(
        [
            button("Flip seats", "sb_flip", record.id),
            button("Log", "sb_log", record.id, 0),
            _enabled_if(len(sandbox.log) > 1, button("Undo all", "sb_undo", record.id, record.revision, 1)),
        ]
    )
    screen.buttons(
        [computer, _enabled_if(sandbox.can_edit, button("Deal over the blanks", "sb_deal", record.id))]
    )
    screen.buttons(
        [
            button(
                "Make small choices for me" if details else "Ask me the small choices",
                "sb_details",
                record.id,
                int(not details),
            ),
            *[_enabled_if(sandbox.can_be_shown, button("Attach to a ruling", "sb_attach", record.id))]
            * may_attach,
        ]
    )
    screen.buttons(
        [
            button("Back", "sb_hand", record.id),
            _enabled_if(
                sandbox.can_be_shown,
                button("Show the channel", "sb_show", record.id, style=ButtonStyle.primary),
            ),
        ]
    )
    return screen


def rulings_screen(sandbox: Sandbox, lookup: Lookup, rulings: Sequence[Ruling]) -> Screen:
    screen = Screen()
    screen.text(
        "### Attach this sandbox to a ruling",
        "Whoever reads the ruling can then open their own copy. It takes the place of any that the"
        " ruling has."
        if rulings
        else "This server has no ruling for this game yet. Write one with /staff ruling, and come back.",
    )
    if rulings:
        options = [
            option(lookup.subject_of(each), str(each.id), each.text) for each in rulings[::-1][:SELECT_SIZE]
        ]
        screen.select(address("sb_attached", sandbox.record.id), "Which ruling?", options)
    screen.buttons([button("Back", "sb_more", sandbox.record.id)])
    return screen


def first_move(sandbox: Sandbox) -> int:
    """The number of the first step that is a move. Any later edit is told among the moves."""
    moves = (at for at, step in enumerate(sandbox.log) if at and step.events and not step.is_edit)
    return next(moves, len(sandbox.log))


def _moves(sandbox: Sandbox) -> list[str]:
    if sandbox.record.summary:
        return [told(line, NAMES) for line in sandbox.record.summary]
    count = sum(len(step.events) for step in sandbox.log[first_move(sandbox) :])
    events = sandbox.events()
    return paragraphs(story(events[len(events) - count :], None), NAMES)


async def outcome_screen(
    sandbox: Sandbox, start: Sequence[View], pictures: Pictures | None, shown_by: str = ""
) -> Screen:
    """`start` is each seat's view of the position that the moves began from."""
    record, screen, moves = sandbox.record, Screen(), _moves(sandbox)
    before, after = start[0].visible.board, sandbox.view(0).visible.board
    screen.text(
        f"### 🧪 {plain(record.title)}",
        f"-# {GAMES[record.game].name} · {plain(start[0].visible.status)}",
        _who_is_who(sandbox),
    )
    await add_board(screen, record.game, before, NAMES, pictures=pictures)
    screen.text(
        *(
            f"-# {NAMES[seat]} holds {held}."
            for seat in SEATS
            if record.is_shown and (held := _hand_words(start[seat]))
        )
    )
    shown = pages(moves, MOVES_SHOWN, 1500, from_the_end=True)
    screen.text("-# Earlier moves are in the sandbox's log." * (len(shown) > 1), *shown[-1:])
    screen.text(record.verdict and f"-# {told(clipped(record.verdict, 500), NAMES)}")
    if record.is_shown and moves and after != before and pictures:
        screen.picture("outcome", await pictures.board(record.game, after, NAMES, 0, before))
    if record.is_shown:
        screen.text(
            f"-# Now: {plain(sandbox.view(0).visible.status)}" * bool(moves),
            UNOFFICIAL + f" Shown by {bold_name(shown_by)}." * bool(shown_by),
        )
        screen.buttons([button("Open my own copy", "sb_copy", record.id, style=ButtonStyle.primary)])
    else:
        screen.text(UNOFFICIAL)
        screen.buttons(
            [
                button("Open it", "sb_hand", record.id),
                button("Show the channel", "sb_show", record.id, style=ButtonStyle.primary),
            ]
        )
    return screen
