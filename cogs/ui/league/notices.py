"""A league's announcements."""

from bot.records.leagues import How, Notice, Pairing
from bot.services.leagues.book import Book
from cogs.ui.layout import CALM, OVER, YOUR_MOVE, Button, Screen
from cogs.ui.league import words
from cogs.ui.text import bold_name, clipped, plain, relative


def pairings_in(book: Book, notice: Notice) -> list[Pairing]:
    return [book.pairings[number] for number in notice.pairings if number in book.pairings]


def _called(notice: Notice, pairing: Pairing) -> tuple[int, ...]:
    """Those of its players whom the notice is for."""
    if notice.for_judges or (pairing.outcome and pairing.outcome.how not in (How.BYE, How.VOID)):
        return ()
    if pairing.report:
        return (pairing.other(pairing.report.by),)
    return pairing.players[1:] if pairing.offered else pairing.players


def mentioned(book: Book, notice: Notice) -> list[int]:
    return [*notice.users, *(user for each in pairings_in(book, notice) for user in _called(notice, each))]


def _line(book: Book, pairing: Pairing, *, titled: bool) -> str:
    people = " vs ".join(bold_name(book.name(user)) for user in pairing.players)
    return f"- {f'{pairing.title}: ' * titled}{people}{' has a bye' * (len(pairing.players) == 1)}"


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


def notice_screen(book: Book, notice: Notice, stamp: words.Timestamper) -> Screen:
    """Everyone is named in plain text, since Discord may show a mention as an unknown user."""
    pairings = pairings_in(book, notice)
    listed = [user for user in notice.users if notice.lists_users and user in book.entries]
    pings = " ".join(f"<@{user}>" for user in mentioned(book, notice))
    lists_pairings = notice.action != "next_step" and not notice.for_judges
    titled = len({pairing.title for pairing in pairings}) > 1
    screen = Screen(OVER if notice.for_judges or book.league.over else YOUR_MOVE if notice.action else CALM)
    screen.text(
        f"-# {plain(book.league.name)}",
        clipped(plain(notice.text), 2000)
        + (f" Deadline: {relative(stamp(notice.deadline))}." if notice.deadline else ""),
        *(_line(book, pairing, titled=titled) for pairing in pairings if lists_pairings),
        ", ".join(bold_name(book.name(user)) for user in listed),
        f"-# {pings}" * bool(pings),
    )
    screen.buttons(_buttons(book, notice))
    return screen
