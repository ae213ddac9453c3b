"""The public message of a match, and the parts that a panel shares with it."""

from collections.abc import Hashable, Sequence

from discord import ButtonStyle

from bot.records import MatchRecord
from bot.records.clock import Alert
from bot.services.matches.summary import MatchSummary
from bot.services.pictures import Pictures
from cogs.match.screens.assistance import answer_buttons, request_line
from cogs.match.screens.by_hand import object_buttons, stakes, steps_in_words, without_open_steps
from cogs.match.screens.calls import hold_lines
from cogs.match.screens.news import digest
from cogs.match.screens.recap import without_workings
from cogs.ui.layout import CALM, OVER, Button, Screen, button
from cogs.ui.text import SCORE_MARK, bold_name, pages, paragraphs, plain, relative, sharing, terms_line, told
from renderer.painters import PAINTERS
from renderer.shared.alt_text import from_the_top
from rules.core.engine.events import Line
from rules.core.engine.questions import Kind
from rules.core.engine.views import View
from rules.runner.replays import highlights

BOARD_IN_WORDS = 2300
LASTING_IN_WORDS = 700
LASTING_ROWS = 6
LASTING_MARK = "⌛"
NEWS_ROWS = 5
SCORES_SHOWN = 10

_DOING = {
    Kind.SETUP: "to set up",
    Kind.TURN: "to play",
    Kind.CHOICE: "to choose",
    Kind.RESPONSE: "to respond",
    Kind.BY_HAND: "to carry out a card's text by hand",
    Kind.REVIEW: "to accept or object",
}


def hand_button(match_id: int) -> Button:
    return button("My hand", "hand", match_id, style=ButtonStyle.primary)


def why_button(match_id: int) -> Button:
    return button("Why?", "why", match_id, 0)


def primer_button(match_id: int) -> Button:
    return button("How to play", "primer", match_id)


def draw_buttons(match_id: int) -> list[Button]:
    return [
        button("Accept draw", "draw_accept", match_id, style=ButtonStyle.success),
        button("No draw", "draw_refuse", match_id),
    ]


def replay_button(match_id: int) -> Button:
    return button("Replay", "replay", match_id, 0, 0)


def review_button(match_id: int) -> Button:
    return button("Review", "review", match_id)


def onward_buttons(record: MatchRecord) -> list[Button]:
    again = ("My league", "lg_me", record.league.id) if record.league else ("Rematch", "rematch", record.id)
    return [button(*again, style=ButtonStyle.success), replay_button(record.id)]


def _dated(when: str, words: str) -> str:
    return ": ".join(filter(None, (when, words.strip())))


def score_lines(match: MatchSummary) -> list[str]:
    """Each combat or deletion. The result has a line of its own, but what led to it is here."""
    scores = highlights(match.final_log)
    result = scores.pop() if scores else None
    lines = [_dated(each.when, f"{without_workings(each.cause)} {each.score}") for each in scores]
    if result and result.cause and match.record.played_out:
        lines.append(_dated(result.when, result.cause))
    shown = [f"{SCORE_MARK}{told(line, match.record.names)}" for line in lines[-SCORES_SHOWN:]]
    return sharing(["-# Earlier scores are in the log."] * (len(lines) > SCORES_SHOWN) + shown, 1500)


def headline(match: MatchSummary, view: View) -> str:
    return f"{' vs '.join(map(bold_name, match.record.names))} · {view.visible.status}"


def clock_words(match: MatchSummary, seat: int, kind: Kind) -> str:
    deadline, clock = match.deadlines[seat], match.record.seats[seat].clock
    if match.record.unreachable_since is not None:
        return "clocks stopped until I can reach you"
    if deadline is None:
        return "clocks start once both players are here" if match.record.untimed else ""
    unanswered = "passes" if kind is not Kind.REVIEW else "on the clock" if match.record.counts else "accepts"
    what = (
        unanswered if clock.responding else "⚠️ forfeits" if clock.alert is Alert.WARNED else "time runs out"
    )
    return f"{what} {relative(deadline)}"


def result_mark(record: MatchRecord) -> str:
    return "🚫" if record.void else "🤝" if record.winner is None else "🏆"


def standing(match: MatchSummary, view: View) -> list[str]:
    """The result, the hold, or whose decision it is and how long they have."""
    names = match.record.names
    if view.result:
        return [f"### {result_mark(match.record)} {told(view.result.reason, names)}"]
    if match.record.holds:
        return hold_lines(match)
    return [
        " · ".join(
            filter(None, (f"⏳ {bold_name(names[seat])} {_DOING[kind]}", clock_words(match, seat, kind)))
        )
        for seat, kind in view.waiting
    ]


def offer_line(match: MatchSummary) -> str:
    offer = match.record.draw_offer
    return "" if offer is None else f"🤝 {bold_name(match.record.names[offer])} offers a draw."


def news(match: MatchSummary, view: View) -> list[Line]:
    # The last event of a finished match is its result, which has a line of its own.
    return without_open_steps(match.news[: -1 if view.result else None], view.open_steps)


def lasting_lines(game: str, board: Hashable, names: Sequence[str]) -> list[str]:
    return [f"-# {LASTING_MARK} {told(line, names)}" for line in PAINTERS[game].lasting_in_words(board)]


def newest_lasting(game: str, board: Hashable, names: Sequence[str]) -> list[str]:
    lines = lasting_lines(game, board, names)
    shown = pages(lines, LASTING_ROWS, LASTING_IN_WORDS, from_the_end=True)[-1:]
    left_out = len(lines) - sum(page.count("\n") + 1 for page in shown)
    return shown + [f"-# {LASTING_MARK} And {left_out} more, listed with the cards."] * bool(left_out)


def board_lines(game: str, board: Hashable, names: Sequence[str], seat: int) -> list[str]:
    sections = [
        "\n".join(
            (f"__{told(section.heading, names)}__", *(f"-# {told(line, names)}" for line in section.lines))
        )
        for section in from_the_top(PAINTERS[game].board_in_words(board), seat)
    ]
    return sharing(sections, BOARD_IN_WORDS)


async def add_board(
    screen: Screen,
    game: str,
    board: Hashable,
    names: tuple[str, ...],
    *,
    pictures: Pictures | None,
    seat: int = 0,
    before: Hashable = None,
) -> None:
    """`seat` is at the bottom."""
    if pictures:
        screen.picture("board", await pictures.board(game, board, names, seat, before))
    screen.text(
        *(() if pictures else board_lines(game, board, names, seat)), *newest_lasting(game, board, names)
    )


async def board_screen(match: MatchSummary, *, pictures: Pictures | None) -> Screen:
    record, view = match.record, match.view
    now = [*standing(match, view), offer_line(match), request_line(record)]
    happened = (
        score_lines(match) if view.result else digest(paragraphs(news(match, view), record.names), NEWS_ROWS)
    )
    screen = Screen(OVER if view.result else CALM)
    screen.text(f"-# {plain(record.league.words)}" if record.league else "", headline(match, view))
    table, before = view.visible.board, match.earlier_board
    await add_board(screen, record.terms.game, table, record.names, pictures=pictures, before=before)
    screen.text(*happened)
    screen.text(*steps_in_words(view.open_steps, record.names), stakes(view, record.names))
    screen.text(*now, f"-# {terms_line(record.terms)} · Unofficial fan project")
    screen.buttons(
        [
            hand_button(record.id),
            *(onward_buttons(record) if view.result else []),
            button("Read cards", "read", record.id, 0),
            why_button(record.id),
            button("Log", "log", record.id, 0),
            *([] if view.result else [primer_button(record.id)]),
        ]
    )
    draw = draw_buttons(record.id) if record.draw_offer is not None else []
    screen.buttons([*object_buttons(record, view), *draw, *answer_buttons(record, None)])
    return screen
