from dataclasses import replace

from renderer.painters import PAINTERS
from renderer.vcard.card_styles import style_of
from renderer.vcard.faces import full_text

PAINTER = PAINTERS["vcard"]


def test_all_of_every_cards_text_fits_its_full_face(cards):
    for card in cards:
        block, _ = full_text(card)
        assert " ".join(block.lines).split() == card.text.split()
        assert block.size >= 30


def test_the_full_face_shows_the_type_line_and_the_element(cards):
    variants = (cards[0], replace(cards[0], type_line="other"), replace(cards[0], element="other"))
    assert len({PAINTER.card(card).data for card in variants}) == len(variants)


def test_elements_and_supports_differ_in_emblem_as_well_as_colour(cards):
    invented = [replace(cards[0], element=element) for element in ("divine", "chaos", "shadow", "wind")]
    looks = {card.element or card.type: style_of(card) for card in (*cards, *invented)}.values()
    assert (
        len({style.emblem.layers for style in looks}) == len({style.tones for style in looks}) == len(looks)
    )
