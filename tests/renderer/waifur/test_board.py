from dataclasses import replace

import pytest

from renderer.drawing.chips import arranged
from renderer.waifur import glyphs, portraits
from renderer.waifur.card_styles import FRAMES, style_of
from renderer.waifur.faces import full_text
from renderer.waifur.painter import PAINTER
from renderer.waifur.status_chips import waifur_chips
from rules.waifur.model.cards import Type
from rules.waifur.model.view import BoardView, ProgramView, SideView, WaifurView
from tests.renderer.facts import (
    BADGE_FACTS,
    NAMES,
    assert_each_is_shown,
    in_words,
    left_out,
    with_item,
    with_side,
)
from tests.renderer.waifur.views import CARDS, HERO, PLAIN, PROGRAM, SIDE, SWORD, WAIFUR

PROGRAM_FACTS = [
    ({"card": None}, "Face down"),
    ({"card": replace(SWORD, name="Axe")}, "Axe"),
    ({"card": replace(SWORD, by_hand=True)}, "by hand"),
    ({"pp": 3}, "PP 3"),
    ({"damage": 1}, "PP 3/4"),
    ({"enabled": False}, "disabled"),
    ({"attack": (5, 2)}, "CRIT 5 PWR 2"),
    *(({"tags": (tag,)}, tag) for tag in ("priority", "hidden", "remote", "reversal", "edge")),
    ({"hostile": True}, "hostile"),
    ({"links": ("Hero",)}, "linked to Hero"),
    *BADGE_FACTS,
]
ROOMY_PROGRAM_FACTS = [*PROGRAM_FACTS, ({"mb": 3}, "MB 3")]
WAIFUR_FACTS = [
    ({"card": None}, "face down"),
    ({"card": replace(HERO, level=2)}, "Hero LV2"),
    ({"card": replace(HERO, by_hand=True)}, "by hand"),
    ({"damage": 3}, "HP 7/10"),
    ({"enabled": False}, "disabled"),
    ({"mastery": ("blade", "rune")}, "Blade+Rune"),
    ({"shield": 2}, "SHIELD 2"),
    ({"mb": 6}, "MB 2/6"),
    ({"mb_used": 3}, "MB 3/4"),
    ({"charge": 2}, "CHARGE 2"),
    ({"cache": 2}, "CACHE 2"),
    ({"has_cancelled": True}, "CANCEL used"),
    ({"hp_change": 3}, "HP 13/13"),
    *BADGE_FACTS,
    *(({"programs": (PROGRAM,) * count}, f"×{count}") for count in (2, 3, 4, 6, 9, 10, 11)),
]
SIDE_FACTS = [
    ({"hand": 45}, "Hand 45"),
    ({"deck": 0}, "deck 0"),
    ({"score": 2}, "SCORE 2"),
    ({"cooldown": (3, 0, 0, 0)}, "3, 0, 0, 0"),
    ({"cooldown": (0, 0, 0, 3)}, "0, 0, 0, 3"),
    *BADGE_FACTS,
]
BOARD_FACTS = [
    ({"phase": "setup", "player": None}, "Setting up"),
    ({"phase": "charge"}, "charge phase"),
    ({"phase": "over", "player": None}, "no winner"),
    ({"phase": "over", "player": None, "winner": 0}, "Ada wins"),
    ({"phase": "over", "player": None, "winner": 1}, "Brin wins"),
    ({"turn": 3}, "Turn 3"),
    ({"last_turn": 10}, "Turn 2 of 10"),
    ({"player": 1}, "Brin's turn"),
    ({"queue": ((0, "Parry"), (1, "Strike"))}, "1) Parry (Ada); 2) Strike (Brin)"),
    ({"queue": ((1, "Parry"), (0, "Strike"))}, "1) Parry (Brin); 2) Strike (Ada)"),
    *(({"queue": ((0, "Parry"),) * depth}, f"{depth}) Parry") for depth in (5, 6, 7)),
]


def with_waifur(board, **facts):
    return with_side(board, 1, waifur=with_item(board.sides[1], "waifur", 2, **facts).waifur)


def crowded(programs):
    """Six busy waifur with so many programs each, and a QUEUE five deep."""
    installed = tuple(
        ProgramView(
            card,
            card.pp,
            0,
            card.mb,
            True,
            (card.crit, card.pwr) if card.crit else None,
            card.tags,
            False,
            (),
        )
        for card in [card for card in CARDS if card.pp][:programs]
    )
    side = replace(SIDE, waifur=(replace(WAIFUR, damage=3, charge=12, programs=installed),) * 3)
    return replace(PLAIN, sides=(side, side), queue=((0, "Hero downloads Sword"),) * 5)


@pytest.mark.parametrize("neighbours", [0, 3, 8])
def test_each_fact_of_a_program_is_drawn_and_told(neighbours):
    def beside_them(facts):
        return with_waifur(PLAIN, programs=(*(PROGRAM,) * neighbours, replace(PROGRAM, **facts)))

    known = PROGRAM_FACTS if neighbours else ROOMY_PROGRAM_FACTS
    assert_each_is_shown(PAINTER, beside_them({}), [(beside_them(facts), phrase) for facts, phrase in known])


@pytest.mark.parametrize(
    ("vary", "known"),
    [
        (with_waifur, WAIFUR_FACTS),
        (lambda board, **facts: with_side(board, 0, **facts), SIDE_FACTS),
        (replace, BOARD_FACTS),
    ],
    ids=["waifur", "side", "match"],
)
def test_each_other_fact_is_drawn_and_told(vary, known):
    assert_each_is_shown(PAINTER, PLAIN, [(vary(PLAIN, **facts), phrase) for facts, phrase in known])


def test_those_facts_cover_the_view():
    assert left_out(ProgramView, ROOMY_PROGRAM_FACTS) == left_out(WaifurView, WAIFUR_FACTS) == set()
    assert left_out(SideView, SIDE_FACTS) == {"waifur"}
    assert left_out(BoardView, BOARD_FACTS) == {"sides", "lasting"}


def test_a_usual_full_board_is_short_in_words():
    assert len(in_words(PAINTER, crowded(4))) < 1800


def test_the_fullest_board_keeps_its_queue_and_both_sides_within_discords_limits():
    picture = PAINTER.board(crowded(9), ("W" * 32, "M" * 32))
    assert len(picture.data) < 60_000
    assert "5) Hero" in picture.alt
    assert picture.alt.count("Hero LV1, HP 7/10, 9 programs") == 6
    assert picture.alt.endswith("0, 0, 0, 0.")


def test_every_chip_of_a_busy_waifur_finds_room():
    chips = waifur_chips(replace(WAIFUR, mb=8, mb_used=6, charge=3, cache=9, shield=2))
    placed = arranged(chips, portraits.CHIPS.size)
    assert [chip.icons for chip, _ in placed] == [chip.icons for chip in chips]


def test_a_long_name_leaves_the_score_alone():
    usual, long = (PAINTER.board_image(PLAIN, names) for names in (NAMES, ("W" * 32, "龍" * 32)))
    assert usual.crop((345, 0, *usual.size)) == long.crop((345, 0, *usual.size))
    assert usual.crop((212, 0, usual.width, 42)) == long.crop((212, 0, usual.width, 42))


def test_no_text_is_cut_on_a_full_face():
    assert [card.title for card in CARDS if not full_text(card)[0].whole] == []


def test_a_card_in_the_hand_shows_its_level_cost_and_type():
    changes = [{}, {"level": 3}, {"cost": 11}, {"type": Type.SUPPORT}]
    assert len({PAINTER.hand((replace(SWORD, **change),)).data for change in changes}) == len(changes)


def test_characters_masteries_and_types_differ_in_shape_as_well_as_colour():
    looks = {
        card.character: style_of(card) for card in (*CARDS, replace(HERO, character="Stranger"))
    }.values()
    masteries = {"rune", *(name for card in CARDS for name in card.mastery)}
    shapes = [
        *(style.emblem for style in looks),
        *map(glyphs.mastery, masteries),
        *(FRAMES[kind].icon for kind in Type),
    ]
    assert len({shape.layers for shape in shapes}) == len(shapes)
    assert len({style.tones for style in looks}) == len(looks)
