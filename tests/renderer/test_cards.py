from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from renderer.hands import grid_for
from renderer.painters import PAINTERS
from renderer.vcard.faces import HAND_GRIDS, full_text, hand_text
from renderer.vcard.looks import look_of
from rules.games import GAMES

PAINTER = PAINTERS["vcard"]


def size_of(picture):
    return Image.open(BytesIO(picture.data)).size


def test_every_game_has_a_painter():
    assert PAINTERS.keys() == GAMES.keys()


def test_all_of_every_cards_text_fits_its_full_face(cards):
    for card in cards:
        block = full_text(card)
        assert " ".join(block.lines).split() == card.text.split()
        assert block.size >= 30


@pytest.mark.parametrize("faces", [4, 8])
def test_no_text_is_cut_in_a_usual_hand(cards, faces):
    size = grid_for(faces, HAND_GRIDS).face
    assert [card.title for card in cards if not hand_text(card, size).whole] == []


def test_a_cards_alt_text_has_all_that_it_says(cards):
    for card in {card.type: card for card in cards}.values():
        alt = PAINTER.card(card).alt
        assert all(part in alt for part in (card.title, card.id, card.type_line, card.text, card.notice))


@pytest.mark.parametrize("field", ["name", "id", "text", "notice", "type_line", "element"])
def test_the_full_face_shows(cards, field):
    assert PAINTER.card(replace(cards[0], **{field: "other"})).data != PAINTER.card(cards[0]).data


@pytest.mark.parametrize(
    ("faces", "tallest"), [(0, 100), (1, 300), (4, 300), (8, 430), (12, 560), (20, 620), (45, 720)]
)
def test_a_hand_is_short(cards, faces, tallest):
    picture = PAINTER.hand(cards[::-4][:faces])
    width, height = size_of(picture)
    assert width == 1200
    assert height <= tallest
    assert 0 < len(picture.alt) <= 1024


def test_copies_share_a_face(cards):
    single, doubled = PAINTER.hand(cards[:4]), PAINTER.hand(cards[:4] + cards[:1])
    assert size_of(doubled) == size_of(single)
    assert doubled.data != single.data
    assert f"{cards[0].title} ×2" in doubled.alt


def test_a_long_hands_alt_text_still_names_every_card(cards):
    alt = PAINTER.hand(cards[:30]).alt
    assert all(card.title in alt for card in cards[:30])


def test_elements_and_supports_differ_in_emblem_as_well_as_colour(cards):
    invented = [replace(cards[0], element=element) for element in ("shadow", "wind")]
    looks = {card.element or card.type: look_of(card) for card in (*cards, *invented)}.values()
    assert len({look.emblem.layers for look in looks}) == len({look.tones for look in looks}) == len(looks)
