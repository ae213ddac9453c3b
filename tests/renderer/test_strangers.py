"""Cards that a server has added, which may say anything."""

from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from renderer.drawing import icons
from renderer.drawing.fonts import width_of
from renderer.drawing.text import shortened, wrapped
from renderer.drawing.theme import Tones
from renderer.painters import PAINTERS
from renderer.shared.art import prepared
from renderer.vcard import faces as vcard_faces
from renderer.vcard.card_styles import style_of
from renderer.waifur import faces as waifur_faces
from rules.games import GAMES
from rules.sets import template_csv
from rules.sets.reading import read
from tests.renderer import facts
from tests.renderer.strangers import NAMES, PASSAGES, odd_card, odd_vcard_board, odd_waifur_board, saved

ARTS = tuple(prepared(saved(Image.new("RGB", size, "white"))) for size in ((90, 120), (640, 1)))


def pool(game):
    return tuple(GAMES[game].pool.cards.values())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_odd_cards_are_drawn_within_discords_limits(game, seed, full_board):
    rng, painter = Random(seed), PAINTERS[game]
    cards = tuple(odd_card(rng, card, ARTS) for card in rng.sample(pool(game), (3, 8, 22)[seed]))
    board = (
        odd_vcard_board(rng, full_board, ARTS) if game == "vcard" else odd_waifur_board(rng, pool(game), ARTS)
    )
    full = [painter.card(card) for card in cards[:3]]
    for picture in (*full, painter.hand(cards), painter.deck(cards), painter.board(board, facts.NAMES)):
        assert len(picture.data) < 300_000
        assert 0 < len(picture.alt) <= 1024
    assert all(picture.alt.endswith(card.notice) for picture, card in zip(full, cards, strict=False))


def test_any_text_keeps_to_its_room_and_is_whole_or_ends_in_an_ellipsis():
    rng = Random(0)
    for text in (*NAMES, *PASSAGES):
        width, height = rng.randint(100, 600), rng.randint(40, 300)
        block = wrapped(text, (width, height), 24, 18)
        assert len(block.lines) * block.pitch <= height
        assert all(width_of(line, block.size) <= width for line in block.lines)
        assert width_of(shortened(text, 20, width), 20) <= width
        if block.whole:
            assert "".join("".join(block.lines).split()) == "".join(text.split())
        else:
            assert block.lines[-1].endswith("…")


@pytest.mark.parametrize(("game", "faces"), [("vcard", vcard_faces), ("waifur", waifur_faces)])
def test_a_full_face_holds_the_longest_ability_in_any_script(game, faces):
    for text in (*PASSAGES[:5], f"{PASSAGES[0]}\n{PASSAGES[0]}"):
        assert faces.full_text(replace(pool(game)[0], text=text))[0].whole
    assert faces.full_text(replace(pool(game)[0], text=PASSAGES[0]))[0].size >= 24


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("flag", "words"), [("by_hand", "by hand"), ("look_up_only", "look-up only")])
def test_a_card_that_the_engine_does_not_fully_play_says_so(game, flag, words):
    painter, card = PAINTERS[game], pool(game)[0]
    marked = replace(card, **{flag: True})
    for draw in (painter.card, lambda card: painter.hand((card,))):
        assert draw(marked).data != draw(card).data
        assert words in draw(marked).alt
        assert words not in draw(card).alt


@pytest.mark.parametrize("game", GAMES)
def test_every_card_of_the_template_has_a_face_of_its_own(game):
    painter = PAINTERS[game]
    cards = read(GAMES[game], "examples.csv", template_csv(GAMES[game]).encode()).card_set.cards
    assert len({painter.card(card).data for card in cards}) == len(cards)
    assert all(card.title in painter.deck(cards).alt for card in cards)


@pytest.mark.parametrize("game", GAMES)
def test_a_card_for_look_up_shows_its_printed_type(game):
    painter, card = PAINTERS[game], pool(game)[0]
    other = replace(card, type=type(card.type).OTHER, level=0, look_up_only=True)
    world, relic = (replace(other, type_line=printed) for printed in ("World", "Relic"))
    assert painter.card(world).data != painter.card(relic).data
    assert painter.hand((world,)).data != painter.hand((relic,)).data


def test_strangers_have_emblems_and_colours_of_their_own():
    names = ("wind", "shadow", "ice", "rune", "void", "sound", "ram", "cpu", "闇", "אור")
    assert len({icons.invented(name).layers for name in names}) == len(names)
    assert len(set(map(Tones.invented, names))) == len(names)


def test_an_element_looks_the_same_in_any_letter_case(cards):
    for element in ("divine", "wind"):
        lower, upper = (style_of(replace(cards[0], element=each)) for each in (element, element.upper()))
        assert lower == upper
