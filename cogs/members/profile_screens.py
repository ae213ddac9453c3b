"""A member's rating and history, and the leaderboard."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.records.names import distinct_names
from bot.records.ratings import MATCHES_TO_RANK, Career, LeaderboardRow, PastMatch, record_words
from cogs.ui.layout import Button, Screen, button
from cogs.ui.paging import page_buttons
from cogs.ui.text import bold_name, clipped, plain
from rules.core.game import AnyGame
from rules.core.text.wording import counted
from rules.games import GAMES

MATCHES_A_PAGE = 8
TOP = 15
_RESULTS = {1: "🟢 Beat", 0.5: "⚪ Drew with", 0: "🔴 Lost to"}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_HOW_TO_START = "League matches are rated, and so is /play with `rated:True` if both players agree."


def _rating(career: Career) -> str:
    return f"**{career.rating:.0f}** ± {career.deviation:.0f}"


def _to_rank(career: Career) -> str:
    return f"ranked after {counted(MATCHES_TO_RANK - career.played, 'more match', 'more matches')}"


def _past(match: PastMatch) -> str:
    games = f" {record_words(*match.games)}" if match.games else ""
    change = f"{match.change:+}".replace("-", "−")
    event = plain(clipped(" ".join(match.words.split()), 100)) or "Casual match"
    result = f"{_RESULTS[match.score]} {bold_name(match.opponent)}{games}"
    return f"{result} · **{change}**\n-# {event} · <t:{match.at}:d>"


def _add_footer(screen: Screen, shown_by: str | None, share: Button | None, *rows: list[Button]) -> Screen:
    """Adds the buttons, or only the sharer's name if the screen is posted to the channel."""
    if shown_by is not None:
        screen.text(f"-# Shown by {bold_name(shown_by)}")
    else:
        screen.buttons([*([share] if share else []), *(each for row in rows for each in row)])
    return screen


def _share(action: str, *arguments: int | str) -> Button:
    return button("Show the channel", action, *arguments, style=ButtonStyle.primary)


def history_pages(career: Career) -> int:
    return -(-career.played // MATCHES_A_PAGE)


def unrated_screen(user_id: int, game: AnyGame) -> Screen:
    screen = Screen()
    screen.text(f"<@{user_id}> has played no rated {game.name} match on this server.", f"-# {_HOW_TO_START}")
    screen.buttons(_other_profiles(user_id, game))
    return screen


def _other_profiles(user_id: int, game: AnyGame) -> list[Button]:
    return [button(each.name, "profile", user_id, key, 0) for key, each in GAMES.items() if key != game.key]


def profile_screen(
    game: AnyGame, row: LeaderboardRow, history: Sequence[PastMatch], page: int, shown_by: str | None
) -> Screen:
    career, where = row.career, (row.user_id, game.key)
    rank = f"Rank **{row.rank}**" if row.rank else _to_rank(career).capitalize()
    screen = Screen()
    screen.text(
        f"### {bold_name(row.name)} · {game.name}",
        f"Rating {_rating(career)}{' (provisional)' * career.provisional}",
        f"{rank} · {career.wins} won, {career.losses} lost, {career.draws} drawn",
    )
    screen.divider()
    screen.text(*map(_past, history))
    pages = page_buttons(page, history_pages(career), "profile", *where)
    share = _share("show_profile", *where, page)
    return _add_footer(screen, shown_by, share, pages, _other_profiles(row.user_id, game))


def _standing(row: LeaderboardRow, name: str, *, own: bool) -> str:
    career = row.career
    rank = _MEDALS.get(row.rank, f"`{row.rank:>2}`") if row.rank else "` –`"
    record = record_words(career.wins, career.losses, career.draws)
    return f"{rank} {bold_name(name)} · {_rating(career)} · {record}{' ◀ you' * own}"


def leaderboard_screen(
    game: AnyGame, top: Sequence[LeaderboardRow], own: LeaderboardRow | None, shown_by: str | None
) -> Screen:
    own_id = own.user_id if own and shown_by is None else None
    names = distinct_names({row.user_id: row for row in (*top, *filter(None, [own]))})
    screen = Screen()
    screen.text(
        f"### {game.name} leaderboard",
        *(_standing(row, names[row.user_id], own=row.user_id == own_id) for row in top),
    )
    if own and all(row.user_id != own.user_id for row in top):
        screen.divider()
        screen.text(_standing(own, names[own.user_id], own=own_id is not None))
    if top:
        screen.text(
            f"-# A rank takes {MATCHES_TO_RANK} matches. Players are ranked by rating minus twice the ±, "
            "which shrinks as you play."
        )
    else:
        screen.text("Nobody has played a rated match here yet.", f"-# {_HOW_TO_START}")
    others = [button(each.name, "leaderboard", key) for key, each in GAMES.items() if key != game.key]
    return _add_footer(screen, shown_by, _share("show_leaderboard", game.key) if top else None, others)
