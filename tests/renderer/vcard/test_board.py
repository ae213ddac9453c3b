from dataclasses import replace

import pytest
from PIL import ImageChops

from renderer.drawing.chips import arranged
from renderer.vcard import words
from renderer.vcard.painter import PAINTER
from renderer.vcard.spots import layout_of
from renderer.vcard.status_chips import vt_chips
from rules.games import GAMES
from rules.vcard.model.cards import Type, TypeRules
from rules.vcard.model.state import POINTS_TO_WIN, TURNS_EACH
from rules.vcard.model.view import BoardView, PieceView, SideView, VTView
from tests.renderer.facts import (
    BADGE_FACTS,
    DAZED,
    NAMES,
    assert_each_is_shown,
    in_words,
    left_out,
    with_side,
)
from tests.renderer.vcard.views import with_vt

card = GAMES["vcard"].pool.titled
WORLD = replace(
    card("Battle Cry"),
    name="Moon",
    type=Type.OTHER,
    type_line="World",
    rules=TypeRules("side", True, None, 2),
)

VT_FACTS = [
    ({"card": card("Monarch PL9")}, "Monarch PL9"),
    ({"card": card("Sinder PL8")}, "Sinder PL8, Fire"),
    ({"card": replace(card("Monarch PL8"), element="shadow")}, "Shadow"),
    ({"card": replace(card("Monarch PL8"), by_hand=True)}, "by hand"),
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
    ({"allies": (PieceView(card("Battle Cry"), False, (DAZED,)),)}, "Battle Cry (Dazed)"),
    ({"others": (PieceView(WORLD, False),)}, "with Moon"),
    *BADGE_FACTS,
]
SIDE_FACTS = [
    ({"spots": (None,) * 5}, "Active: empty"),
    ({"burned": (1,)}, "Backstage 1 (Burned)"),
    ({"burned": (3,)}, "3 (Burned)"),
    ({"mascot": PieceView(card("Dragoons"), False)}, "Mascot: Dragoons, Grass"),
    ({"mascot": PieceView(card("Dragoons"), True)}, "Dragoons (locked)"),
    ({"mascot": PieceView(replace(card("Dragoons"), by_hand=True), False)}, "Dragoons (by hand)"),
    ({"points": 2}, "2 of 3 points"),
    ({"coins": 4}, "4 Coins"),
    ({"hand": 11}, "Hand 11"),
    ({"deck": 0}, "deck 0"),
    ({"discard": 23}, "discard 23"),
    ({"delayed": ("Grow: Tob",)}, "Grow: Tob"),
    ({"mascot": PieceView(card("Dragoons"), False, (DAZED,))}, "Dragoons (Dazed)"),
    ({"others": (PieceView(WORLD, False),)}, "World: Moon"),
    ({"others": (PieceView(WORLD, True),)}, "World: Moon (locked)"),
    ({"removed": 2}, "removed 2"),
    *BADGE_FACTS,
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


@pytest.mark.parametrize(("seat", "spot"), [(0, 0), (1, 1)])
def test_each_fact_of_a_vt_is_drawn_and_told(plain_board, seat, spot):
    variants = [(with_vt(plain_board, seat, spot, **facts), phrase) for facts, phrase in VT_FACTS]
    assert_each_is_shown(PAINTER, plain_board, variants)


@pytest.mark.parametrize("seat", [0, 1])
def test_each_fact_of_a_side_is_drawn_and_told(plain_board, seat):
    variants = [(with_side(plain_board, seat, **facts), phrase) for facts, phrase in SIDE_FACTS]
    assert_each_is_shown(PAINTER, plain_board, variants)


def test_each_fact_of_the_match_is_drawn_and_told(plain_board):
    assert_each_is_shown(
        PAINTER, plain_board, [(replace(plain_board, **facts), phrase) for facts, phrase in BOARD_FACTS]
    )


def test_no_field_of_the_view_is_left_out_of_those_facts():
    for view, variants in ((VTView, VT_FACTS), (SideView, SIDE_FACTS), (BoardView, BOARD_FACTS)):
        assert left_out(view, variants) <= {"sides", "lasting", "tie_goes_to"}


def test_who_would_win_combat_now_is_drawn_and_told(plain_board):
    level = with_vt(with_vt(plain_board, 0, 0, pl=9), 1, 0, pl=9)
    variants = [
        (with_vt(level, 1, 0, pl=11), "Brin would win combat by 2"),
        (replace(level, tie_goes_to=0), "Ada would win"),
        (replace(level, tie_goes_to=1), "Brin would win"),
    ]
    assert_each_is_shown(PAINTER, level, variants)


def test_the_counts_of_turns_and_points_are_the_rules():
    assert (words.TURNS, words.POINTS) == (TURNS_EACH, POINTS_TO_WIN)


def test_a_full_board_keeps_within_discords_limits(full_board):
    assert len(PAINTER.fresh_board(full_board, NAMES).data) < 60_000


def test_a_full_board_is_short_in_words_and_its_alt_text_names_every_vt(full_board):
    assert len(in_words(PAINTER, full_board)) < 1600
    alt = PAINTER.fresh_board(full_board, NAMES).alt
    assert all(vt.card.name in alt for side in full_board.sides for vt in side.spots)


def test_on_a_full_board_every_status_has_room_and_what_has_none_is_counted(full_board):
    for side in full_board.sides:
        for spot, vt in enumerate(side.spots):
            chips = vt_chips(vt)
            placed = arranged(chips, layout_of(spot, chips).chips.size)
            needed = len(vt_chips(replace(vt, allies=(), parts=())))
            assert [chip.icons for chip, _ in placed[:needed]] == [chip.icons for chip in chips[:needed]]
            assert len(placed) == len(chips) or placed[-1][0].label == f"…{len(chips) - len(placed) + 1}"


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
        PAINTER.board_image(plain_board, ("Ada", "Brin")),
        PAINTER.fresh_board(plain_board, ("Ada", name)),
    )
    changed = ImageChops.difference(usual, PAINTER.board_image(plain_board, ("Ada", name))).convert("L")
    left, _, right, bottom = changed.point(lambda difference: 255 * (difference > 90)).getbbox()
    assert left > 10
    assert right < 270
    assert bottom < 42
    assert awkward.alt.encode().count(b"\n") == 2
