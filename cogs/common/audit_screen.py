"""The audit log's screen."""

from collections.abc import Sequence
from functools import partial

from bot.records import AuditLine
from cogs.ui.layout import Screen, button
from cogs.ui.text import bold_name, clipped, plain, with_times

LINES_A_PAGE = 8


def _one_line(text: str, most: int) -> str:
    return plain(clipped(" ".join(text.split()), most))


def _entry(line: AuditLine) -> str:
    subject = f" · <@{line.subject_id}>" if line.subject_id else ""
    league = f" · {_one_line(line.league, 60)}" if line.league else ""
    why = f"\n> {_one_line(line.why, 1000)}" if line.why.strip() else ""
    signature = f"-# {bold_name(line.actor_name)} · <t:{line.at}:f>{league}"
    # Who and when come first, because a page that is too long is cut from the end.
    return f"{signature}\n{with_times(line.action, partial(_one_line, most=400))}{subject}{why}"


def audit_screen(
    lines: Sequence[AuditLine], page: int, member_id: int, league: str, league_number: int
) -> Screen:
    """Pass one line more than a page holds to show that there is another page."""
    about = [f"<@{member_id}>" if member_id else "", _one_line(league, 60)]
    screen = Screen()
    screen.text(" · ".join(filter(None, ("### Audit log", *about))), "" if lines else "Nothing is logged.")
    for line in lines[:LINES_A_PAGE]:
        screen.text(_entry(line))
    newer = [button("Newer", "audit", member_id, league_number, page - 1)] if page else []
    older = [button("Older", "audit", member_id, league_number, page + 1)] if lines[LINES_A_PAGE:] else []
    screen.buttons([*newer, *older])
    return screen
