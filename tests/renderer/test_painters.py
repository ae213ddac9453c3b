"""What every game's painter promises."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderer.painters import PAINTERS
from rules.core.engine.events import PLAYER
from rules.games import GAMES
from tests.renderer.facts import NAMES, with_side
from tests.rules.core.random_play import positions


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def painter(game):
    return PAINTERS[game.key]


@pytest.fixture
def pool(game):
    return tuple(game.pool.cards.values())


@pytest.fixture(scope="module")
def boards(game):
    """A dozen or so from one random game, from its set-up to its result."""
    seen = []
    for match, _, _ in positions(game, 0):
        seen.append(match.view(0).visible.board)
    return [*seen[:: len(seen) // 10], match.view(0).visible.board]


def size_of(picture):
    return Image.open(BytesIO(picture.data)).size


def test_every_game_has_a_painter():
    assert PAINTERS.keys() == GAMES.keys()


def test_boards_keep_within_discords_limits(painter, boards):
    for board in boards:
        picture = painter.board(board, ("W" * 32, "M" * 32))
        width, height = size_of(picture)
        assert width == 1200
        assert height <= 820
        assert len(picture.data) < 300_000
        assert len(picture.alt) <= 1024
        assert "W" * 32 in picture.alt
        assert not any(token in picture.alt for token in PLAYER)


def test_seat_0_is_at_the_bottom(painter, boards):
    before, after = (painter.draw_board(with_side(boards[3], 0, hand=hand), NAMES) for hand in (1, 2))
    _, top, _, _ = ImageChops.difference(before, after).getbbox()
    assert top > before.height / 2


def test_a_board_asked_for_again_is_not_drawn_again(painter, boards):
    first = painter.board(boards[3], NAMES)
    assert painter.board(replace(boards[3]), NAMES) is first
    assert painter.board(boards[3], ("Ada", "Cy")).data != first.data


def test_threads_draw_what_one_thread_draws(painter, boards):
    jobs = [(board, (f"糸 {index}", f"Thread {index}")) for index, board in enumerate(boards[::2])]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda job: painter.fresh_board(*job), jobs))
    assert together == [painter.fresh_board(*job) for job in jobs]


def test_a_cards_alt_text_has_all_that_it_says(painter, pool):
    for card in {card.type: card for card in pool}.values():
        alt = painter.card(card).alt
        assert all(part in alt for part in (card.title, card.id, card.type_line, card.text, card.notice))


@pytest.mark.parametrize("field", ["name", "id", "text", "notice"])
def test_the_full_face_shows(painter, pool, field):
    assert painter.card(replace(pool[0], **{field: "other"})).data != painter.card(pool[0]).data


@pytest.mark.parametrize(
    ("faces", "tallest"), [(0, 100), (1, 300), (4, 300), (8, 430), (12, 560), (20, 620), (45, 720)]
)
def test_a_hand_is_short(painter, pool, faces, tallest):
    picture = painter.hand(pool[:: -(len(pool) // 45)][:faces])
    width, height = size_of(picture)
    assert width == 1200
    assert height <= tallest
    assert 0 < len(picture.alt) <= 1024


def test_copies_share_a_face(painter, pool):
    single, doubled = painter.hand(pool[:4]), painter.hand(pool[:4] + pool[:1])
    assert size_of(doubled) == size_of(single)
    assert doubled.data != single.data
    assert f"{pool[0].title} ×2" in doubled.alt


def test_a_long_hands_alt_text_still_names_every_card(painter, pool):
    alt = painter.hand(pool[:30]).alt
    assert all(card.title in alt for card in pool[:30])


@pytest.mark.parametrize("distinct", [1, 20, 50])
def test_a_deck_shows_its_counts_and_is_no_taller_than_wide(painter, pool, distinct):
    cards = pool[:distinct]
    picture, with_a_copy = painter.deck(cards), painter.deck((*cards, cards[0]))
    width, height = size_of(picture)
    assert height <= width
    assert picture.data != with_a_copy.data
    assert f"{cards[0].title} ×2" in with_a_copy.alt


def test_every_name_in_a_deck_is_whole_and_10_px_high_at_300_px_wide(painter, pool, monkeypatch):
    written = []
    monkeypatch.setattr("renderer.shared.decks.write", lambda _image, block, *_: written.append(block))
    for start in range(0, len(pool), 25):
        width, _ = size_of(painter.deck(pool[start : start + 25]))
        assert min(block.size for block in written) * 300 / width >= 10
    assert [" ".join(block.lines) for block in written] == [card.title for card in pool]


def test_a_card_is_no_taller_than_wide(painter, pool):
    width, height = size_of(painter.card(pool[0]))
    assert height <= width
