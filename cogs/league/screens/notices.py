"""A league's announcements."""

import re

from discord import ButtonStyle

from bot.records.leagues import How, Notice, Pairing, Phase
from bot.records.privacy import is_anonymised
from bot.services.leagues import reports
from bot.services.leagues.state import LeagueState
from cogs.league.screens import times, words
from cogs.ui.layout import Button, button
from cogs.ui.ping import Ping
from cogs.ui.text import roughly, sharing, unmarked, with_times

LONGEST_TEXT = 1200
"""Leaves space in the message for the league's name, the deadline and the mentions."""
_FIRST_TIME = re.compile(r"(?<=[.:]) (?=(?:(?![.:] ).)*<t:)")
"""A lock screen shows a timestamp as raw text, so the sentence that has one starts a new line."""


def pairings_in(state: LeagueState, notice: Notice) -> list[Pairing]:
    return [state.pairings[number] for number in notice.pairings if number in state.pairings]


def _called(notice: Notice, pairing: Pairing) -> tuple[int, ...]:
    """The pairing's players whom the notice should mention."""
    if (
        notice.for_judges
        or notice.action in ("offer", "meet")
        or (pairing.outcome and pairing.outcome.how not in (How.BYE, How.VOID))
    ):
        return ()
    if pairing.report:
        return (pairing.other(pairing.report.by),)
    return pairing.players[1:] if pairing.offered else pairing.players


def _mentioned(state: LeagueState, notice: Notice) -> list[int]:
    return [*notice.users, *(user for each in pairings_in(state, notice) for user in _called(notice, each))]


def _line(state: LeagueState, pairing: Pairing, *, titled: bool) -> str:
    people, outcome = unmarked(state.versus(pairing)), pairing.outcome
    if outcome and outcome.how not in (How.BYE, How.VOID):
        return f"• {unmarked(reports.result_words(state, pairing, outcome))} ({outcome.how_words})"
    return f"• {f'{pairing.title}: ' * titled}{people}{' has a bye' * (len(pairing.players) == 1)}"


def notice_buttons(state: LeagueState, notice: Notice) -> list[Button]:
    league = state.league
    match notice.action:
        case "join":
            return [words.join_button(league, "Pick my deck")]
        case "invite":
            return [
                button("Play with the same deck", "lg_again", league.id, style=ButtonStyle.success),
                button("Pick another deck", "lg_join", league.id),
            ]
        case "lists":
            return [words.lists_button(league)]
        case "offer" | "meet":
            row = times.offer_buttons if notice.action == "offer" else times.meet_buttons
            return [each for pairing in pairings_in(state, notice) for each in row(state, pairing)]
        case "check_in":
            return [words.check_in_button(league), words.me_button(league)]
        case "play":
            return [*words.match_buttons(league), *words.table_buttons(league)] if league.round else []
        case "next_step":
            return [
                each
                for pairing in pairings_in(state, notice)
                for each in words.next_step_buttons(state, pairing)
            ]
    if not (league.over and league.round):
        return []
    following = [words.next_season_button(league)] if notice.action == "next_season" else []
    return [words.table_buttons(league)[0], *following]


def notice_ping(state: LeagueState, notice: Notice) -> Ping:
    """Everyone is named in plain text, since Discord may show a mention as an unknown user."""
    league, pairings = state.league, pairings_in(state, notice)
    listed = [state.name(user) for user in notice.users if notice.lists_users and user in state.entries]
    lists_pairings = not (notice.asks_about_a_match or notice.for_judges)
    titled = len({pairing.title for pairing in pairings}) > 1
    lines = [
        *_FIRST_TIME.split(with_times(notice.text, unmarked), maxsplit=1),
        *(line for each in pairings if notice.action == "offer" for line in times.offered_lines(state, each)),
        *(_line(state, pairing, titled=titled) for pairing in pairings if lists_pairings),
        *([f"• {unmarked(', '.join(listed))}"] if listed else []),
    ]
    first, *rest = sharing(lines, LONGEST_TEXT)
    if notice.deadline:
        deadline = notice.deadline + league.time_lost - notice.time_lost
        first += f" Deadline: in {roughly(deadline - state.now)}."
        rest.append(
            f"{'Starts' if league.phase is Phase.SIGN_UP else 'Ends'} <t:{state.as_timestamp(deadline)}:F>"
        )
    return Ping(
        "\n".join((f"📣 {unmarked(league.name)} · {first}", *rest)),
        notice_buttons(state, notice) or [words.me_button(league)],
        [user for user in _mentioned(state, notice) if not is_anonymised(user)],
    )


def spent_ping(state: LeagueState, notice: Notice) -> Ping:
    """What a question turns into once it needs no answer."""
    text = f"📣 {unmarked(state.league.name)} · {unmarked(notice.text)}\n✔️ Nothing more to do here."
    return Ping(text, [words.me_button(state.league)])
