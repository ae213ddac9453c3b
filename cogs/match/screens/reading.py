"""Screens for reading: cards, piles, the log and the rules in short."""

from dataclasses import dataclass
from itertools import groupby

from bot.errors import UserError
from bot.services.matches.summary import MatchSummary
from cogs.lookup.answer_screens import add_card_in_brief
from cogs.match.screens.board import lasting_lines
from cogs.ui.layout import SELECT_SIZE, Button, Screen, address, button, in_runs, option
from cogs.ui.paging import page_of
from cogs.ui.text import pages, paragraphs, plain, sharing, told
from renderer.shared.alt_text import LASTING, times
from rules.core.engine.events import Line, with_names
from rules.core.engine.views import Pile, View
from rules.core.game import AnyGame

MENUS_A_PAGE = 6
PILES_IN_WORDS = 2600
READING_IN_WORDS = 3800


def prefix_of(match: MatchSummary) -> str:
    """Of its controls' actions, which sends a sandbox's to handlers of its own."""
    return "sb_" if match.game.is_sandbox else ""


def way_back(match: MatchSummary) -> list[Button]:
    label = "Back" if match.game.is_sandbox else "Back to my hand"
    return [] if match.view.seat is None else [button(label, f"{prefix_of(match)}hand", match.record.id)]


def _readable(view: View) -> list[Pile]:
    piles = (Pile("To choose from", view.offered), Pile("Your hand", view.visible.hand), *view.visible.piles)
    return [pile for pile in piles if pile.cards]


def _listing(pile: Pile, names: tuple[str, ...]) -> str:
    ordered = sorted(pile.cards, key=pile.cards.index) if pile.in_play else pile.cards
    runs = [(card, len(list(copies))) for card, copies in groupby(ordered)]
    cards = ", ".join(plain(card.title) + times(count) for card, count in runs)
    return f"__{told(pile.title, names)}__ ({len(pile.cards)}): {cards}"


@dataclass(frozen=True, slots=True)
class CardsInView:
    """The cards that one reader can see, in a match or a lesson."""

    game: AnyGame
    view: View
    names: tuple[str, ...]
    way_back: list[Button]
    subject: tuple[int | str, ...]
    """What the controls' ids name: a match's id, unless a `prefix` sends them to other handlers."""
    prefix: str = ""


def cards_in_view(match: MatchSummary) -> CardsInView:
    record = match.record
    return CardsInView(match.game, match.view, record.names, way_back(match), (record.id,), prefix_of(match))


async def cards_screen(in_view: CardsInView, page: int, card_id: str, *, pictures: bool) -> Screen:
    piles = _readable(in_view.view)
    screen = Screen()
    if card_id:
        card = next((card for pile in piles for card in pile.cards if card.id == card_id), None)
        if card is None:
            raise UserError("That card is no longer in view.")
        await add_card_in_brief(screen, in_view.game, card, pictures=pictures)
    else:
        listings = sharing([_listing(pile, in_view.names) for pile in piles], PILES_IN_WORDS)
        screen.text("### Cards in view", *(listings or ["None yet."]))
        if lasting := lasting_lines(in_view.game.key, in_view.view.visible.board, in_view.names):
            room = READING_IN_WORDS - sum(map(len, listings)) - len(lasting)
            screen.text(f"### {LASTING}", *sharing(lasting, room))
    menus = [
        (pile.title, cards)
        for pile in piles
        for _, cards in in_runs(list(dict.fromkeys(pile.cards)), SELECT_SIZE)
    ]
    shown, page, page_count = page_of(list(enumerate(menus)), page, MENUS_A_PAGE, wrap=True)
    for number, (title, cards) in shown:
        options = [option(card.title, card.id, card.text) for card in cards]
        where = address(f"{in_view.prefix}card", *in_view.subject, page, number)
        screen.select(where, with_names(title, in_view.names), options)
    more = (
        [button("More cards", f"{in_view.prefix}read", *in_view.subject, page + 1)] if page_count > 1 else []
    )
    screen.buttons([*in_view.way_back, *more])
    return screen


def log_screen(match: MatchSummary, log: list[Line], pages_back: int) -> Screen:
    record, action = match.record, f"{prefix_of(match)}log"
    texts = pages(paragraphs(log, record.names), 22, 3500, from_the_end=True) or ["Nothing yet."]
    pages_back = min(pages_back, len(texts) - 1)
    screen = Screen()
    screen.text(f"### Log, page {len(texts) - pages_back} of {len(texts)}", texts[-1 - pages_back])
    earlier = [button("Earlier", action, record.id, pages_back + 1)] if pages_back + 1 < len(texts) else []
    later = [button("Later", action, record.id, pages_back - 1)] if pages_back else []
    screen.buttons([*way_back(match), *earlier, *later])
    return screen


def primer_screen(game: AnyGame, way_out: list[Button]) -> Screen:
    points = [f"- {plain(line)}" for line in game.primer.splitlines()]
    screen = Screen()
    screen.text(f"### {game.name} in short", *points)
    screen.text("-# An unofficial summary.")
    screen.buttons([*way_out, button("Learn by playing", "learn", game.key)])
    return screen
