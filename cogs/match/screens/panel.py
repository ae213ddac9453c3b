"""A player's private panel: all that they need, on one screen."""

from bot.records import MatchRecord
from bot.services.matches.summary import MatchSummary
from cogs.match.screens import assistance, board
from cogs.match.screens.by_hand import object_buttons, objection_hint, quoted, stakes, steps_in_words
from cogs.match.screens.calls import players_buttons
from cogs.match.screens.controls import DraftCursor, abilities_on_buttons, add_controls, suggestions
from cogs.match.screens.hand import add_hand
from cogs.ui.layout import CALM, OVER, ROW_WIDTH, YOUR_MOVE, Screen, button
from cogs.ui.text import clipped, plain, told
from rules.core.drafts import Hint
from rules.core.effects import by_hand
from rules.core.engine.questions import IllegalChoiceError, Kind
from rules.core.engine.views import Decision, View

NEWS_ROWS = 7
ABILITIES_EXPLAINED = 4
TURNS_EXPLAINED = 6
"""Passing ahead is explained this long."""
OPENING_TURNS = 2
"""Until each player has had a turn, How to play is on the panel and not only under Options."""


def _asking(match: MatchSummary, seat: int, view: View, decision: Decision, cursor: DraftCursor) -> list[str]:
    if any(pick >= len(decision.choices) for pick in cursor.ticked):
        raise IllegalChoiceError("That is not one of the options.")
    ticked = ", ".join(plain(decision.choices[pick].label) for pick in cursor.ticked)
    quick = view.habits is not None and not view.habits.always_ask and not match.record.against_computer
    reveals = quick and decision.kind is Kind.RESPONSE
    explains = decision.may_pass_ahead and match.record.turn <= TURNS_EXPLAINED
    footnotes = (
        board.clock_words(match, seat, decision.kind),
        "nobody sees this until you finish it" if cursor.path else "",
        "this pause shows that you can respond (see Options)" if reveals else "",
        "pass ahead if you will not respond from your hand on their turn" if explains else "",
    )
    footnote = " · ".join(filter(None, footnotes))
    names = match.record.names
    heading, _, printed = decision.prompt.partition("\n")
    return [
        f"### {told(heading, names)}",
        quoted(printed),
        *(
            steps_in_words(view.open_steps, names, already_shown=printed)
            if decision.kind in by_hand.KINDS
            else ()
        ),
        stakes(view, names),
        *suggestions(decision),
        *(
            f"-# **{plain(choice.label)}:** {plain(clipped(' '.join(choice.detail.split()), 160))}"
            for choice in abilities_on_buttons(decision)[:ABILITIES_EXPLAINED]
        ),
        ticked and clipped(f"Picked: {ticked}", 200),
        footnote and f"-# {footnote[0].upper()}{footnote[1:]}",
    ]


async def panel_screen(
    match: MatchSummary,
    seat: int,
    cursor: DraftCursor | None = None,
    draft: View | None = None,
    *,
    pictures: bool,
    note: str = "",
    hint: Hint | None = None,
) -> Screen:
    """`draft` is the view at `cursor`, partway through an action."""
    record, committed, view = match.record, match.view, draft or match.view
    cursor = cursor or DraftCursor(match.sequence)
    decision = None if record.holds else view.decision
    happened = board.news(match, view, NEWS_ROWS)
    now = _asking(match, seat, view, decision, cursor) if decision else board.standing(match, view)
    undone = told(record.seats[seat].note, record.names) if decision and not cursor.path else ""
    happened = [line for line in happened if line != undone]
    now = [note and f"⚠️ {plain(note)}", undone, *now]
    objecting, steps = object_buttons(record, committed), []
    reviewing = decision is not None and decision.kind is Kind.REVIEW
    if not decision or decision.kind not in by_hand.KINDS:
        steps = [
            *steps_in_words(view.open_steps, record.names),
            "" if decision else stakes(view, record.names),
        ]
    (now if reviewing else steps).append(objection_hint(record, committed))
    offer, may_accept = board.offer_line(match), record.draw_offer == 1 - seat

    screen = Screen(OVER if view.result else YOUR_MOVE if decision else CALM)
    if not pictures:
        screen.text(board.headline(match, view))
    await board.add_board(screen, record.terms.game, view.visible.board, record.names, pictures=pictures)
    screen.text(*(board.score_lines(match) if view.result else happened))
    if not view.result:
        await add_hand(screen, record.terms.game, view, pictures=pictures)
    # Above the moves, so that an offer never slides Accept under a thumb that was aiming at one.
    screen.text(*steps, offer, assistance.request_line(record))
    screen.buttons(
        [
            *([] if reviewing else objecting),
            *(board.draw_buttons(record.id) if may_accept else []),
            *assistance.answer_buttons(record, seat),
        ]
    )
    screen.text(*now)
    if hint and decision:
        assistance.add_hint(screen, record.id, decision, cursor, hint)
    screen.buttons(players_buttons(record, seat))
    if decision:
        accept_all = (
            []
            if view.held_result
            else [button("Accept all this turn", "pass_turn", record.id, cursor.sequence)]
        )
        beside = [*accept_all, *objecting] if reviewing else []
        hinted = hint.path[len(cursor.path)] if hint else ()
        add_controls(screen, record.id, decision, cursor, beside, spotlight=hinted)
        screen.divider()
    _add_tools(screen, record, seat, view, cursor if decision else None)
    return screen


def _add_tools(
    screen: Screen, record: MatchRecord, seat: int, view: View, cursor: DraftCursor | None
) -> None:
    """`cursor` is the player's, if they have a decision."""
    choosing_a_play = cursor and not cursor.path and view.decision and view.decision.kind is not Kind.CHOICE
    acting = [
        *(board.onward_buttons(record) if view.result else []),
        *assistance.helping_buttons(record, seat, cursor),
    ]
    reading = [
        button("Read cards", "read", record.id, 0),
        *([button("Why can't I play this?", "why", record.id)] if choosing_a_play and view.refusals else []),
        button("Log", "log", record.id, 0),
        *([board.primer_button(record.id)] if record.turn <= OPENING_TURNS and not view.result else []),
        *([] if view.result else [button("Options", "options", record.id)]),
    ]
    # Too many for a row are split by what they do, rather than wherever the row ends.
    for row in [acting + reading] if len(acting + reading) <= ROW_WIDTH else [acting, reading]:
        screen.buttons(row)
