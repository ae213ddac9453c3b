"""Two matches that differ only in what a viewer cannot know must look the same to that viewer."""

from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest

from bot.records import Entrant, MatchRecord, MatchSettings, SeatRecord
from bot.records.clock import Clock, Pace
from bot.records.delivery import Delivery
from bot.services.matches.live_match import LiveMatch
from bot.services.pictures import Pictures
from cogs.match.screens.board import board_screen
from cogs.match.screens.panel import panel_screen
from cogs.match.screens.reading import cards_in_view, cards_screen
from rules.ai import PLAYERS, Seat
from rules.games import GAMES
from tests.rules.core.random_play import positions

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def live_match_of(match):
    seats = [SeatRecord(player=Entrant(user_id=n, name=name), clock=Clock(60)) for n, name in enumerate("AB")]
    terms = MatchSettings(game=match.game.key, pace=Pace.LIVE)
    record = MatchRecord(terms=terms, sets=(), guild_id=1, delivery=Delivery(channel_id=1), seats=seats)
    return LiveMatch(
        store=None,
        game_time=SimpleNamespace(now=lambda: 0),
        computers=None,
        record=record,
        match=match,
        recent=(),
    )


@pytest.mark.parametrize("always_ask", [False, True])
def test_no_view_depends_on_a_hidden_card(game, always_ask):
    changed = 0
    for seed in range(3):
        for match, _, _ in positions(game, seed, always_ask):
            views = {viewer: match.view(viewer) for viewer in (0, 1, None)}
            for viewer in (0, 1):
                twin = match.resample_hidden(viewer, "twin")
                assert twin.view(viewer) == views[viewer]
                assert twin.view(None) == views[None]
                changed += game.visible(twin, 1 - viewer).hand != views[1 - viewer].visible.hand
    assert changed > 500


async def test_no_text_component_id_or_image_depends_on_a_hidden_card(game):
    async def screens(match, viewer):
        live = live_match_of(match)
        shown = [await board_screen(await live.summary(None), pictures=Pictures(None))]
        shown += [
            await cards_screen(cards_in_view(await live.summary(seat)), 0, "", pictures=False)
            for seat in (None, viewer)
        ]
        shown += [
            await panel_screen(await live.summary(viewer), viewer, pictures=pictures)
            for pictures in (Pictures(None), None)
        ]
        return [
            (screen.view.to_components(), [file.fp.read() for file in screen.files()]) for screen in shown
        ]

    for match, seat, _ in islice(positions(game, 3, always_ask=True), 0, 150, 5):
        for viewer in (seat, 1 - seat):
            assert await screens(match.resample_hidden(viewer, "twin"), viewer) == await screens(
                match, viewer
            )


def test_the_computer_chooses_the_same_whatever_it_cannot_see(game):
    for match, seat, _ in islice(positions(game, 4), 0, 200, 4):
        real, twin = (Seat(each, seat) for each in (match, match.resample_hidden(seat, "twin")))
        assert PLAYERS["normal"](real, Random(1)) == PLAYERS["normal"](twin, Random(1))
