import json
from importlib.resources import files

import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from renderer.drawing.cache import Cache
from renderer.drawing.canvas import Box
from renderer.drawing.chips import Chip, arranged
from renderer.drawing.fonts import font_for, lettering, width_of
from renderer.drawing.patterns import art
from renderer.drawing.text import fitted, tidy_name, wrapped
from renderer.drawing.theme import GOLD, Tones
from renderer.shared.headlines import TOWARDS, draw_headline


@pytest.mark.parametrize(
    "pair",
    ["ëø", "жы", "λΩ", "さ龍", "髙𠮷", "们这", "們說", "한국", "😀🌸", "🥺🫶", "שם", "عب", "ไท", "हन", "★→"],
)
def test_characters_of_many_scripts_have_glyphs_of_their_own(pair):
    assert all(map(font_for, pair))
    first, second = (lettering(character, 30) for character in pair)
    assert first.getbbox()
    assert first.tobytes() != second.tobytes()


def test_a_character_that_no_font_has_is_drawn_as_a_replacement_mark():
    assert lettering("a\N{EGYPTIAN HIEROGLYPH A001}", 30) == lettering("a\ufffd", 30) != lettering("a", 30)


def test_every_font_has_the_characters_that_are_listed_for_it():
    folder = files("renderer") / "drawing" / "font_files"
    listed = json.loads((folder / "coverage.json").read_bytes())
    listed["NotoSans-Medium.ttf"] = listed["NotoSans-Bold.ttf"]
    for name, characters in listed.items():
        with TTFont(folder / name, lazy=True) as font:
            font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])  # Names are slow.
            assert set(map(chr, font.getBestCmap())) == set(characters), name


def test_fancy_letters_that_no_font_has_are_drawn_plain():
    assert lettering("\N{MATHEMATICAL BOLD SCRIPT CAPITAL F}", 30) == lettering("F", 30)


@pytest.mark.parametrize(
    ("name", "tidy"),
    [
        (" two\nlines ", "two lines"),
        ("\u202eback\ue000\0", "back"),
        ("x" + "\u0316" * 9, "x\u0316\u0316"),
        ("हिन्दी", "हिन्दी"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("\u3164\u200b\u200d", "Player 2"),
    ],
)
def test_names_are_tidied(name, tidy):
    assert tidy_name(name, seat=1) == tidy


def test_a_line_shrinks_before_it_is_cut():
    assert fitted("Multiverse Monarch", width_of("Multiverse Monarch", 30), 40, 20) == lettering(
        "Multiverse Monarch", 30
    )
    assert fitted("Multiverse Monarch", 90, 40, 20).width <= 92


def test_text_that_cannot_fit_ends_in_an_ellipsis():
    block = wrapped("many words " * 40, (200, 60), 30, 20)
    assert not block.whole
    assert block.lines[-1].endswith("…")
    assert len(block.lines) * block.pitch <= 60
    assert all(width_of(line, block.size) <= 200 for line in block.lines)


def test_chips_abbreviate_from_the_last_and_then_count_what_is_left_out():
    def labels(count):
        return [chip.label for chip, _ in arranged((Chip("Submerged", "S"),) * count, (200, 28))]

    assert labels(1) == ["Submerged"]
    assert labels(2) == ["Submerged", "S"]
    *shown, rest = labels(20)
    assert rest == f"…{20 - len(shown)}"


def test_art_depends_on_its_seed():
    first, again, other = (art(seed, Tones.of(GOLD), (80, 80), (40, 40), 20) for seed in "aab")
    assert first == again != other


def test_a_cache_forgets_the_least_recently_used_to_keep_within_its_budget():
    cache, made = Cache(25_000), []

    @cache
    def tile(name):
        made.append(name)
        return Image.new("L", (100, 100))

    for name in "abacab":
        tile(name)
    assert made == list("abcb")
    assert cache.entries.currsize <= 25_000


@pytest.mark.parametrize(("width", "tag_is_dropped"), [(300, True), (900, False)])
def test_a_headline_drops_a_tag_before_it_cuts_a_name(width, tag_is_dropped):
    def drawn(name):
        image = Image.new("RGB", (width, 34))
        draw_headline(image, Box(0, 0, width, 34), TOWARDS[0], name, "’s turn", GOLD)
        return image.tobytes()

    assert (drawn("Computer (easy)") == drawn("Computer")) is tag_is_dropped
