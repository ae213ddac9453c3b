"""Two matches that differ only in what a viewer cannot know must look the same to that viewer."""

import re
from itertools import islice, zip_longest
from random import Random

import pytest

from bot.clock import Clock, Pace
from bot.records import Entrant, MatchRecord, SeatRecord, Terms
from bot.services.room import Room
from cogs.ui.board import board_screen
from cogs.ui.panel import panel_screen
from cogs.ui.reading import cards_screen, shelf_of
from rules.ai import PLAYERS, Seat
from rules.core.events import story
from rules.core.questions import PASS
from rules.games import GAMES
from tests.engine.random_play import positions

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

REVEALS = re.compile(r" (reveals|turns up|deck loses|summons|leads with) ")
"""The events by which the rules make a hidden card public without its owner choosing it."""


def room_for(match):
    seats = [SeatRecord(player=Entrant(user_id=n, name=name), clock=Clock(60)) for n, name in enumerate("AB")]
    terms = Terms(game=match.game.key, pace=Pace.LIVE)
    record = MatchRecord(terms=terms, sets=(), guild_id=1, channel_id=1, seats=seats)
    return Room(store=None, uptime=None, computers=None, record=record, match=match, recent=())


@pytest.mark.parametrize("always_ask", [False, True])
def test_no_view_depends_on_a_hidden_card(game, always_ask):
    changed = 0
    for seed in range(3):
        for match, _, _ in positions(game, seed, always_ask):
            views = {viewer: match.view(viewer) for viewer in (0, 1, None)}
            for viewer in (0, 1):
                twin = match.redeal(viewer, "twin")
                assert twin.view(viewer) == views[viewer]
                assert twin.view(None) == views[None]
                changed += game.sight(twin, 1 - viewer).hand != views[1 - viewer].sight.hand
    assert changed > 500


async def test_no_text_component_id_or_image_depends_on_a_hidden_card(game):
    async def screens(match, viewer):
        room = room_for(match)
        shown = [await board_screen(room, pictures=True)]
        shown += [await cards_screen(shelf_of(room, seat), 0, "", pictures=False) for seat in (None, viewer)]
        shown += [await panel_screen(room, viewer, None, pictures=pictures) for pictures in (True, False)]
        return [
            (screen.view.to_components(), [file.fp.read() for file in screen.files()]) for screen in shown
        ]

    for match, seat, _ in islice(positions(game, 3, always_ask=True), 0, 150, 5):
        for viewer in (seat, 1 - seat):
            assert await screens(match.redeal(viewer, "twin"), viewer) == await screens(match, viewer)


def test_under_always_ask_what_happens_next_depends_on_hidden_cards_only_through_a_reveal(game):
    compared = 0
    for seed in range(10):
        for match, seat, picks in positions(game, seed, always_ask=True):
            answer = match.question(seat).answer(picks)
            # The same move must be open in both: any move of the viewer's own, or a pass of the other's.
            viewer = 1 - seat if answer == (PASS,) and match.state.turn else seat
            real, twin = match.clone(), match.redeal(viewer, "twin")
            if not twin.question(seat).accepts(answer):
                continue
            real.choose(seat, picks)
            twin.choose(seat, picks if viewer == seat else [twin.question(seat).options.index(PASS)])
            told, twin_told = story(real.events, None), story(twin.events, None)
            if told == twin_told:
                assert real.view(None).waiting == twin.view(None).waiting
                compared += 1
            elif match.state.turn:
                parting = next(pair for pair in zip_longest(told, twin_told) if pair[0] != pair[1])
                assert any(line and REVEALS.search(line.text) for line in parting), parting
    assert compared > 1000


def test_the_computer_chooses_the_same_whatever_it_cannot_see(game):
    for match, seat, _ in islice(positions(game, 4), 0, 200, 4):
        real, twin = (Seat(each, seat) for each in (match, match.redeal(seat, "twin")))
        assert PLAYERS["normal"](real, Random(1)) == PLAYERS["normal"](twin, Random(1))
