from itertools import count
from random import Random

import pytest

from rules.games import GAMES


@pytest.fixture
def board_pictures():
    """The real ones, as every board of a match must draw."""


def by_pressing(hall, people, rng, restart_every):
    presses = count(1)

    async def move(_):
        await hall.to_move(*people).move_at_random(rng)
        if next(presses) % restart_every == 0 and not hall.over:
            await hall.restart()
            # The new process holds no tokens. One player presses on, and the other opens their hand again.
            for person in people:
                if not person.screen.has_decision:
                    await person.open_hand()

    return move


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_two_members_play_from_challenge_to_victory_across_restarts(hall, game):
    await hall.start(game.key, [deck.name for deck in game.starters[:2]])
    board = hall.board.id

    await hall.play_out(move=by_pressing(hall, (hall.alice, hall.bob), Random(1), restart_every=23))

    assert hall.over
    assert "🏆" in hall.board.text
    assert [seen.id for seen in hall.boards] == [board]
    (result,) = hall.mentions(hall.alice) + hall.mentions(hall.bob)
    assert "is over" in result.text
    assert "no match under way" in (await hall.alice.slash("matches")).text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_member_plays_the_computer_to_the_end_in_text_alone(hall, game):
    hall.deny(attach_files=True, create_public_threads=True)
    await hall.alice.slash("play", game=game.key, opponent=hall.computer)
    await hall.alice.press(game.starters[-1].name)

    await hall.play_out(move=by_pressing(hall, (hall.alice,), Random(2), restart_every=31))

    assert hall.over
    assert "🏆" in hall.alice.screen.text
    assert not any(
        request.json.get("attachments")
        for request in hall.env.http_requests
        if isinstance(request.json, dict)
    )
    assert hall.pings(hall.alice) == 0
