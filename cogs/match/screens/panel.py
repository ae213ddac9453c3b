"""A player's private panel. A chat keeps its bottom edge in view, so what matters least is at the top."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.records import MatchRecord
from bot.services.matches.summary import MatchSummary
from bot.services.pictures import Pictures
from cogs.match.screens import assistance, board, heights
from cogs.match.screens.by_hand import object_buttons, objection_hint, quoted, stakes, steps_in_words
from cogs.match.screens.calls import players_buttons
from cogs.match.screens.card_menu import add_card_menu, card_lines
from cogs.match.screens.controls import DraftCursor, add_controls, suggestions
from cogs.match.screens.hand import hand_line, hand_note
from cogs.match.screens.reading import prefix_of
from cogs.match.screens.recap import in_a_few_rows
from cogs.ui.layout import CALM, OVER, YOUR_MOVE, Button, Screen, button
from cogs.ui.text import SCORE_MARK, clipped, plain, told
from rules.core.drafts import Hint
from rules.core.effects import by_hand
from rules.core.engine.events import LogKind
from rules.core.engine.questions import IllegalChoiceError, Kind
from rules.core.engine.views import Decision, View

FEWEST_NEWS_ROWS, MOST_NEWS_ROWS = 3, 7
LONGEST_NEWS = 400
TURNS_EXPLAINED = 4
"""The phases, drafts and passing ahead are explained this long."""
OPENING_TURNS = 2
"""Until each player has had a turn, How to play is on the panel and not only under Options."""


@dataclass(frozen=True, slots=True)
class Extras:
    """What one press adds to the panel."""

    note: str = ""
    hint: Hint | None = None
    tip: str = ""
    reading: str = ""
    """The id of a card to show in the hand's place."""
    remarks: Sequence[str] = ()
    """Lines for above the prompt, already formatted."""
    tools: Sequence[Sequence[Button]] = ()
    """Rows in the place of a match's own."""


NO_EXTRAS = Extras()


def _footnote(match: MatchSummary, seat: int, view: View, decision: Decision, cursor: DraftCursor) -> str:
    if match.game.is_sandbox:
        return ""
    quick = view.habits is not None and not view.habits.always_ask and not match.record.against_computer
    early = match.record.turn <= TURNS_EXPLAINED
    footnotes = (
        board.clock_words(match, seat, decision.kind),
        "private until you finish" if early and cursor.path else "",
        "this pause shows that you can respond" if quick and decision.kind is Kind.RESPONSE else "",
        "passing ahead skips your responses" if early and decision.may_pass_ahead else "",
    )
    footnote = " · ".join(filter(None, footnotes))
    return footnote and f"-# {footnote[0].upper()}{footnote[1:]}"


def _at_stake(view: View, decision: Decision) -> list[str]:
    """For a response: what the card does, and what comes of letting it."""
    card = view.visible.answering
    coming = next((each.result for each in decision.choices if each.passes), "")
    return [
        f"-# {plain(clipped(' '.join(card.text.split()), 200))}" if card and card.text else "",
        f"If you pass: **{plain(coming)}**" if coming else "",
    ]


def _asking(match: MatchSummary, seat: int, view: View, decision: Decision, cursor: DraftCursor) -> list[str]:
    if any(pick >= len(decision.choices) for pick in cursor.ticked):
        raise IllegalChoiceError("That is not one of the options.")
    ticked = ", ".join(plain(decision.choices[pick].label) for pick in cursor.ticked)
    names = match.record.names
    heading, _, printed = decision.prompt.partition("\n")
    advice = ""
    if decision.kind in (Kind.TURN, Kind.BATCH):
        heading, _, advice = heading.partition(". ")
    manual = decision.kind in by_hand.KINDS
    return [
        f"### {told(heading, names)}",
        f"-# {told(advice, names)}" if advice and match.record.turn <= TURNS_EXPLAINED else "",
        quoted(printed),
        *(steps_in_words(view.open_steps, names, already_shown=printed) if manual else ()),
        stakes(view, names),
        *(_at_stake(view, decision) if decision.kind is Kind.RESPONSE else ()),
        *(f"-# {line}" for line in suggestions(decision)),
        ticked and clipped(f"Picked: {ticked}", 200),
        _footnote(match, seat, view, decision, cursor),
    ]


def _lower_half(match: MatchSummary, seat: int, view: View, cursor: DraftCursor, extras: Extras) -> Screen:
    """All that is under the hand: the prompt, the controls and the tools."""
    record, screen = match.record, Screen()
    decision = None if record.holds else view.decision
    now = _asking(match, seat, view, decision, cursor) if decision else board.standing(match, view)
    undone = told(record.seats[seat].note, record.names) if decision and not cursor.path else ""
    now = [
        *extras.remarks,
        extras.note and f"⚠️ {plain(extras.note)}",
        undone,
        extras.tip and f"-# 💡 {extras.tip}",
        *now,
    ]
    objecting, steps = object_buttons(record, match.view), []
    reviewing = decision is not None and decision.kind is Kind.REVIEW
    if not decision or decision.kind not in by_hand.KINDS:
        steps = [
            *steps_in_words(view.open_steps, record.names),
            "" if decision else stakes(view, record.names),
        ]
    (now if reviewing else steps).append(objection_hint(record, match.view))
    # Above the moves, so that an offer never slides Accept under a thumb that was aiming at one.
    screen.text(*steps, board.offer_line(match), assistance.request_line(record))
    screen.buttons(
        [
            *([] if reviewing else objecting),
            *(board.draw_buttons(record.id) if record.draw_offer == 1 - seat else []),
            *assistance.answer_buttons(record, seat),
        ]
    )
    screen.text(*now)
    if extras.hint and decision:
        assistance.add_hint(screen, record.id, decision, cursor, extras.hint)
    screen.buttons(players_buttons(record, seat))
    if decision:
        accept_all = [button("Accept all this turn", "pass_turn", record.id, cursor.sequence)]
        beside = [*([] if view.held_result else accept_all), *objecting] if reviewing else []
        hinted = extras.hint.path[len(cursor.path)] if extras.hint else ()
        add_controls(
            screen,
            record.id,
            decision,
            cursor,
            beside,
            prefix=prefix_of(match),
            spotlight=hinted,
            compact=True,
        )
    _add_tools(screen, match, view, cursor, extras.tools or [_tools(record, seat, view, cursor)])
    return screen


def _tools(record: MatchRecord, seat: int, view: View, cursor: DraftCursor) -> list[Button]:
    return [
        *([*board.onward_buttons(record), board.review_button(record.id)] if view.result else []),
        *assistance.helping_buttons(record, seat, cursor if view.decision and not record.holds else None),
        board.why_button(record.id),
        button("Log", "log", record.id, 0),
        *([] if view.result else [button("Options", "options", record.id)]),
    ]


def _add_tools(
    screen: Screen, match: MatchSummary, view: View, cursor: DraftCursor, rows: Sequence[Sequence[Button]]
) -> None:
    decision = None if match.record.holds else view.decision
    choosing_a_play = decision is not None and not cursor.path and decision.kind is not Kind.CHOICE
    primer = match.record.turn <= OPENING_TURNS and not view.result
    add_card_menu(
        screen, match, view, cursor, refusals=choosing_a_play and bool(view.refusals), primer=primer
    )
    for row in rows:
        screen.buttons(row)


def _news(match: MatchSummary, seat: int, view: View, spare: int) -> list[str]:
    names, note = match.record.names, match.record.seats[seat].note
    # An undone step is told beside the prompt, and so is what is being responded to.
    lines = [line for line in board.news(match, view) if not (view.decision and line.text == note)]
    if view.visible.answering and lines and view.visible.answering.name in lines[-1].text:
        lines.pop()
    rows = max(FEWEST_NEWS_ROWS, min(MOST_NEWS_ROWS, spare // heights.SMALL_ROW_HEIGHT))
    return [
        f"-# {SCORE_MARK * (kind is LogKind.SCORE)}{told(clipped(text, LONGEST_NEWS), names)}"
        for kind, text in in_a_few_rows(lines, names, rows, heights.SMALL_ROW)
    ]


async def panel_screen(
    match: MatchSummary,
    seat: int,
    cursor: DraftCursor | None = None,
    draft: View | None = None,
    *,
    pictures: Pictures | None,
    extras: Extras = NO_EXTRAS,
) -> Screen:
    """`draft` is the view at `cursor`, partway through an action."""
    record, view, cursor = match.record, draft or match.view, cursor or DraftCursor(match.sequence)
    game, names, table, hand = record.terms.game, record.names, view.visible.board, view.visible.hand
    lower, middle = _lower_half(match, seat, view, cursor, extras), Screen()
    spare = heights.CHAT - heights.of_screen(lower) - heights.of_text([hand_note(view)])
    shows_hand = not (extras.reading or view.result)
    if pictures:
        before = match.view.visible.board if cursor.path else match.earlier_board
        drawing = [pictures.hand(game, hand)] if hand and shows_hand else []
        picture, *cards = await asyncio.gather(pictures.board(game, table, names, seat, before), *drawing)
        middle.picture("board", picture)
        spare -= heights.of_picture(picture)
    else:
        middle.text(*board.board_lines(game, table, names, seat))
        cards = []
    # The menu of cards has the hand too, so here it gives way to the board and the controls.
    if extras.reading:
        middle.text(*card_lines(game, view, extras.reading, names))
    elif cards and heights.of_picture(cards[0]) <= spare:
        middle.picture("hand", cards[0])
        spare -= heights.of_picture(cards[0])
    elif shows_hand and (not cards or heights.of_text([hand_line(hand)]) <= spare):
        middle.text(hand_line(hand))
    middle.text("" if view.result else hand_note(view))

    lasting = board.newest_lasting(game, table, names)
    spare -= heights.of_text(lasting) + heights.of_screen(middle)
    screen = Screen(OVER if view.result else YOUR_MOVE if view.decision and not record.holds else CALM)
    if view.result:
        screen.text(*(f"-# {line.removeprefix('-# ')}" for line in board.score_lines(match)))
    else:
        # Partway through an action, the news has been read.
        screen.text(*lasting, *([] if cursor.path else _news(match, seat, view, spare if pictures else 0)))
    screen.extend(middle)
    screen.extend(lower)
    return screen
