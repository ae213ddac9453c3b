"""A league's announcements."""

from bot.records.leagues import How, Notice, Pairing
from bot.records.privacy import is_stand_in
from bot.services.leagues.state import Book
from cogs.league.screens import words
from cogs.ui.layout import Button
from cogs.ui.ping import Ping
from cogs.ui.text import roughly, sharing, unmarked

LONGEST_TEXT = 1200
"""What a message has room for beside its league's name, its deadline and its mentions."""


def pairings_in(book: Book, notice: Notice) -> list[Pairing]:
    return [book.pairings[number] for number in notice.pairings if number in book.pairings]


def _called(notice: Notice, pairing: Pairing) -> tuple[int, ...]:
    """Those of its players whom the notice is for."""
    if notice.for_judges or (pairing.outcome and pairing.outcome.how not in (How.BYE, How.VOID)):
        return ()
    if pairing.report:
        return (pairing.other(pairing.report.by),)
    return pairing.players[1:] if pairing.offered else pairing.players


def _mentioned(book: Book, notice: Notice) -> list[int]:
    return [*notice.users, *(user for each in pairings_in(book, notice) for user in _called(notice, each))]


def _line(book: Book, pairing: Pairing, *, titled: bool) -> str:
    people = unmarked(book.versus(pairing))
    return f"• {f'{pairing.title}: ' * titled}{people}{' has a bye' * (len(pairing.players) == 1)}"


def _buttons(book: Book, notice: Notice) -> list[Button]:
    league = book.league
    match notice.action:
        case "join":
            return [words.join_button(league, "Pick my deck")]
        case "check_in":
            return [words.check_in_button(league), words.me_button(league)]
        case "play":
            return [words.play_button(league), *words.table_buttons(league)] if league.round else []
        case "next_step":
            return [
                each
                for pairing in pairings_in(book, notice)
                for each in words.next_step_buttons(book, pairing)
            ]
    return words.table_buttons(league)[:1] if league.over and league.round else []


def notice_ping(book: Book, notice: Notice, now: float, stamp: words.Timestamper) -> Ping:
    """Everyone is named in plain text, since Discord may show a mention as an unknown user."""
    league, pairings = book.league, pairings_in(book, notice)
    listed = [book.name(user) for user in notice.users if notice.lists_users and user in book.entries]
    lists_pairings = notice.action != "next_step" and not notice.for_judges
    titled = len({pairing.title for pairing in pairings}) > 1
    lines = [
        unmarked(notice.text),
        *(_line(book, pairing, titled=titled) for pairing in pairings if lists_pairings),
        *([f"• {unmarked(', '.join(listed))}"] if listed else []),
    ]
    first, *rest = sharing(lines, LONGEST_TEXT)
    if notice.deadline:
        deadline = notice.deadline + league.time_lost - notice.time_lost
        first += f" Deadline: in {roughly(deadline - now)}."
        rest.append(f"Ends <t:{stamp(deadline)}:f>")
    return Ping(
        "\n".join((f"📣 {unmarked(league.name)} · {first}", *rest)),
        _buttons(book, notice) or [words.me_button(league)],
        [user for user in _mentioned(book, notice) if not is_stand_in(user)],
    )
