from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from renderer.chips import arranged
from renderer.vcard import words
from renderer.vcard.board import draw_board
from renderer.vcard.marks import vt_chips
from renderer.vcard.painter import PAINTER
from renderer.vcard.spots import ACTIVE, BACKSTAGE
from rules.core.events import PLAYER, with_names
from rules.games import GAMES
from rules.vcard.state import POINTS_TO_WIN, TURNS_EACH
from rules.vcard.view import BoardView, PieceView, SideView, VTView

NAMES = ("Ada", "Brin")
card = GAMES["vcard"].pool.titled

VT_FACTS = [
    ({"card": card("Monarch PL9")}, "Monarch PL9"),
    ({"card": card("Sinder PL8")}, "Sinder PL8, Fire"),
    ({"card": replace(card("Monarch PL8"), element="shadow")}, "Shadow"),
    ({"card": None, "face_down": True}, ": face down"),
    ({"face_down": True}, "Monarch PL8, Water, face down"),
    ({"pl": -12}, "PL −12"),
    ({"parts": (("base", 8), ("Food", 2), ("effects", -2))}, "+2 Food, −2 effects"),
    ({"locked": True}, "locked"),
    ({"decay": 2}, "Decay 2"),
    ({"submerged": True}, "Submerged"),
    ({"bolstered": True}, "Bolstered"),
    ({"allies": (PieceView(card("Battle Cry"), False),) * 2}, "Battle Cry ×2"),
    ({"allies": (PieceView(card("Battle Cry"), True),) * 2}, "Battle Cry (locked) ×2"),
]
SIDE_FACTS = [
    ({"spots": (None,) * 5}, "Active: empty"),
    ({"burned": (1,)}, "Backstage 1 (Burned)"),
    ({"burned": (3,)}, "3 (Burned)"),
    ({"mascot": PieceView(card("Dragoons"), False)}, "Mascot: Dragoons, Grass"),
    ({"mascot": PieceView(card("Dragoons"), True)}, "Dragoons (locked)"),
    ({"points": 2}, "2 of 3 points"),
    ({"coins": 4}, "4 Coins"),
    ({"hand": 11}, "Hand 11"),
    ({"deck": 0}, "deck 0"),
    ({"discard": 23}, "discard 23"),
    ({"delayed": ("Grow: Tob",)}, "Grow: Tob"),
]
BOARD_FACTS = [
    ({"phase": "setup", "player": None}, "Setting up"),
    ({"phase": "combat", "player": None}, "Combat"),
    ({"phase": "over", "player": None}, "no winner"),
    ({"phase": "over", "player": None, "winner": 0}, "Ada wins"),
    ({"phase": "over", "player": None, "winner": 1}, "Brin wins"),
    ({"round": 4}, "Round 4"),
    ({"turn": 3}, "turn 3 of 6"),
    ({"high_tide": True}, "High Tide"),
    ({"player": 1}, "Brin's turn"),
    ({"resolving": ((0, card("Double Down")),)}, "Double Down (Ada)"),
    ({"resolving": ((1, card("Double Down")),)}, "Double Down (Brin)"),
]


def in_words(board):
    lines = (line for section in PAINTER.board_in_words(board) for line in (section.heading, *section.lines))
    return with_names("\n".join(lines), NAMES)


def with_side(board, seat, **facts):
    sides = list(board.sides)
    sides[seat] = replace(sides[seat], **facts)
    return replace(board, sides=tuple(sides))


def with_vt(board, seat, spot, **facts):
    spots = list(board.sides[seat].spots)
    spots[spot] = replace(spots[spot], **facts)
    return with_side(board, seat, spots=tuple(spots))


def assert_each_is_shown(plain, variants):
    drawn = {PAINTER.fresh_board(plain, NAMES).data}
    for board, phrase in variants:
        picture = PAINTER.fresh_board(board, NAMES)
        assert picture.data not in drawn, phrase
        assert phrase not in in_words(plain)
        assert phrase in in_words(board)
        assert phrase in picture.alt
        drawn.add(picture.data)


@pytest.mark.parametrize(("seat", "spot"), [(0, 0), (1, 1)])
def test_each_fact_of_a_vt_is_drawn_and_told(plain_board, seat, spot):
    variants = [(with_vt(plain_board, seat, spot, **facts), phrase) for facts, phrase in VT_FACTS]
    assert_each_is_shown(plain_board, variants)


@pytest.mark.parametrize("seat", [0, 1])
def test_each_fact_of_a_side_is_drawn_and_told(plain_board, seat):
    variants = [(with_side(plain_board, seat, **facts), phrase) for facts, phrase in SIDE_FACTS]
    assert_each_is_shown(plain_board, variants)


def test_each_fact_of_the_match_is_drawn_and_told(plain_board):
    assert_each_is_shown(
        plain_board, [(replace(plain_board, **facts), phrase) for facts, phrase in BOARD_FACTS]
    )


def test_no_field_of_the_view_is_left_out_of_those_facts():
    for view, variants in ((VTView, VT_FACTS), (SideView, SIDE_FACTS), (BoardView, BOARD_FACTS)):
        varied = {name for facts, _ in variants for name in facts}
        assert varied == {field.name for field in fields(view)} - {"sides"}


def test_the_counts_of_turns_and_points_are_the_rules():
    assert (words.TURNS, words.POINTS) == (TURNS_EACH, POINTS_TO_WIN)


def test_seat_0_is_at_the_bottom(plain_board):
    before, after = (draw_board(board, NAMES) for board in (plain_board, with_side(plain_board, 0, points=1)))
    _, top, _, _ = ImageChops.difference(before, after).getbbox()
    assert top > before.height / 2


def test_boards_keep_within_discords_limits(played_boards, full_board):
    for board in (*played_boards[::8], played_boards[-1], full_board):
        picture = PAINTER.fresh_board(board, ("W" * 32, "M" * 32))
        assert Image.open(BytesIO(picture.data)).size == (1200, 780)
        assert len(picture.data) < 300_000
        assert len(picture.alt) <= 1024
        assert "W" * 32 in picture.alt
        assert not any(token in picture.alt for token in PLAYER)


def test_a_full_board_is_short_in_words_and_its_alt_text_names_every_vt(full_board):
    assert len(in_words(full_board)) < 1600
    alt = PAINTER.fresh_board(full_board, NAMES).alt
    assert all(vt.card.name in alt for side in full_board.sides for vt in side.spots)


def test_every_chip_of_a_full_board_finds_room(full_board):
    for side in full_board.sides:
        for spot, vt in enumerate(side.spots):
            layout, chips = BACKSTAGE if spot else ACTIVE, vt_chips(vt)
            placed = arranged(chips, layout.chips.size, layout.chip_heights).placed
            assert [chip.icons for chip, _ in placed] == [chip.icons for chip in chips]


@pytest.mark.parametrize(
    "name",
    [
        "",
        "W" * 32,
        "龍" * 32,
        "😀" * 32,
        "مرحبا بالعالم " * 3,
        "a\nb\0\u202e\ud800",
        "Z" + "\u0301\u0316" * 60,
        "ﷺ" * 32,
    ],
    ids=["empty", "wide", "cjk", "emoji", "arabic", "controls", "zalgo", "ligatures"],
)
def test_a_name_stays_in_its_place(plain_board, name):
    usual, awkward = (
        draw_board(plain_board, ("Ada", "Brin")),
        PAINTER.fresh_board(plain_board, ("Ada", name)),
    )
    changed = ImageChops.difference(usual, Image.open(BytesIO(awkward.data))).convert("L")
    left, _, right, bottom = changed.point(lambda difference: 255 * (difference > 90)).getbbox()
    assert left > 380
    assert right < 756
    assert bottom < 68
    assert awkward.alt.encode().count(b"\n") == 2


def test_a_board_asked_for_again_is_not_drawn_again(plain_board):
    first = PAINTER.board(plain_board, NAMES)
    assert PAINTER.board(replace(plain_board), NAMES) is first
    assert PAINTER.board(plain_board, ("Ada", "Cy")).data != first.data


def test_threads_draw_what_one_thread_draws(played_boards):
    jobs = [(board, (f"糸 {index}", f"Thread {index}")) for index, board in enumerate(played_boards[3::12])]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda job: PAINTER.fresh_board(*job), jobs))
    assert together == [PAINTER.fresh_board(*job) for job in jobs]
