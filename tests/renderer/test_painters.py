"""What every game's painter promises."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageDraw

from renderer.drawing import cache
from renderer.drawing.canvas import BOARD_WIDTH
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
        assert height <= width == BOARD_WIDTH
        assert len(picture.data) < 60_000
        assert len(picture.alt) <= 1024
        assert "W" * 32 in picture.alt
        assert not any(token in picture.alt for token in PLAYER)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_viewers_side_is_at_the_bottom(painter, boards, seat):
    before, after = (
        painter.board_image(with_side(boards[3], seat, hand=hand), NAMES, seat) for hand in (1, 2)
    )
    _, top, _, _ = ImageChops.difference(before, after).getbbox()
    assert top > before.height / 2


def test_pieces_are_marked_only_if_they_have_changed(painter, boards):
    plain = painter.board(boards[4], NAMES)
    assert painter.board(boards[4], NAMES, 0, boards[4]) is plain
    assert painter.board(boards[4], NAMES, 0, with_side(boards[4], 0, hand=40)) is plain
    assert painter.board(boards[4], NAMES, 0, boards[2]).data != plain.data


def test_no_word_on_a_board_or_a_hand_is_under_10_px_at_300_px_wide(painter, boards, pool, monkeypatch):
    sizes, draw = {}, ImageDraw.ImageDraw.text

    def noting(self, xy, text, *given, **named):
        sizes[text] = min(sizes.get(text, 999), (named.get("font") or given[1]).size)
        return draw(self, xy, text, *given, **named)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", noting)
    for each in (cache.tiles, cache.sprites, cache.pictures, cache.hands):
        each.entries.clear()
    for board in boards:
        painter.board(board, NAMES)
    for size in (5, 20):
        painter.hand(pool[:size])

    small = {text for text, size in sizes.items() if size * 300 / BOARD_WIDTH < 10}
    assert len(sizes) > 50
    assert [text for text in small if "nofficial" not in text] == []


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


@pytest.mark.parametrize(("faces", "tallest"), [(0, 50), (3, 70), (9, 205), (12, 205), (20, 310), (45, 310)])
def test_a_hand_is_short(painter, pool, faces, tallest):
    picture = painter.hand(pool[:: -(len(pool) // 45)][:faces])
    width, height = size_of(picture)
    assert width == BOARD_WIDTH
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
