"""Uploads, from the file that a moderator sends to the faces that players see."""

from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageOps

from renderer.painters import PAINTERS
from renderer.shared.art import BACKDROP, KEPT_BYTES, MOST_BYTES, ArtError, prepared
from rules.games import GAMES
from tests.renderer.facts import NAMES, with_side
from tests.renderer.strangers import saved
from tests.renderer.vcard.views import with_vt
from tests.renderer.waifur.views import HERO, PLAIN, PROGRAM, SWORD, WAIFUR

pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")

RED, BLUE, GREEN = (200, 30, 30), (30, 30, 200), (0, 255, 0)


def kept(upload):
    return Image.open(BytesIO(prepared(upload)))


def near(colour, wanted):
    return all(abs(a - b) < 12 for a, b in zip(colour, wanted, strict=True))


def plain(colour, mode="RGB", size=(40, 40)):
    return Image.new(mode, size, colour)


def noise(side):
    return Image.frombytes("RGB", (side, side), Random(0).randbytes(side * side * 3))


UPLOADS = {
    "png": (saved(plain(RED)), RED),
    "webp": (saved(plain(RED), "WEBP"), RED),
    "cmyk": (saved(plain(RED).convert("CMYK"), "JPEG"), RED),
    "animated": (saved(plain(RED), "GIF", save_all=True, append_images=[plain(BLUE)]), RED),
    "palette": (saved(plain(RED).quantize()), RED),
    "16-bit": (saved(plain(0x8000, "I;16")), (128, 128, 128)),
    "1-bit": (saved(plain(1, "1")), (255, 255, 255)),
    "clear": (saved(plain((*RED, 0), "RGBA")), BACKDROP),
    "clear palette": (saved(plain(RED).quantize(), transparency=0), BACKDROP),
    "tiny": (saved(plain(RED, size=(1, 1))), RED),
    "thin": (saved(plain(RED, size=(30_000, 1))), RED),
    "tall": (saved(plain(RED, size=(1, 9_000)), "JPEG"), RED),
}


@pytest.mark.parametrize("kind", UPLOADS)
def test_pictures_of_every_kind_keep_their_colour_and_can_be_drawn(kind):
    upload, colour = UPLOADS[kind]
    assert near(kept(upload).getpixel((0, 0)), colour)
    face = PAINTERS["waifur"].full_face(replace(HERO, art=lambda: prepared(upload)))
    assert near(face.getpixel((360, 260)), colour)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_art_is_turned_as_a_viewer_would_turn_it(orientation):
    picture, exif = plain(RED, size=(64, 32)), Image.Exif()
    picture.paste(BLUE, (0, 0, 32, 16))
    exif[0x0112] = orientation
    upload = saved(picture, exif=exif)
    got, wanted = kept(upload), ImageOps.exif_transpose(Image.open(BytesIO(upload)))
    assert got.size == wanted.size
    assert all(near(got.getpixel(at), wanted.getpixel(at)) for at in ((2, 2), (-2, 2), (2, -2), (-2, -2)))


def test_a_tag_of_the_wrong_type_does_not_spoil_a_picture():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "An artist"})
    words_for_a_resolution = exif.tobytes().replace(b"\x01\x3b", b"\x01\x1a")
    assert kept(saved(plain(RED, size=(64, 32)), "WEBP", exif=words_for_a_resolution)).size == (32, 64)


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    sideways, exif = plain(RED, size=(80, 40)), Image.Exif()
    sideways.paste(BLUE, (0, 0, 40, 40))
    exif.update({0x0112: 6, 0x013B: "secret"})
    upload = saved(sideways, "JPEG", exif=exif, comment="secret", icc_profile=b"secret")
    assert kept(upload).size == (40, 80)
    assert near(kept(upload).getpixel((20, 10)), BLUE)
    assert b"secret" not in prepared(upload)


@pytest.mark.parametrize("side", [640, 1000])
def test_even_noise_is_kept_small(side):
    upload = saved(noise(side), "JPEG")
    assert len(prepared(upload)) <= KEPT_BYTES
    assert max(kept(upload).size) <= 640


def gif_claiming(side):
    gif = saved(plain(RED), "GIF")
    return gif[:6] + side.to_bytes(2, "little") * 2 + gif[10:]


REFUSALS = {
    "heavy": (bytes(MOST_BYTES + 1), "4 MB"),
    **{f"{side} square": (gif_claiming(side), "16 million pixels") for side in (4001, 10_000, 60_000)},
    "empty": (b"", "not a PNG, JPEG, WebP or GIF"),
    "bitmap": (saved(plain(RED), "BMP"), "not a PNG, JPEG, WebP or GIF"),
    **{
        f"half a {kind}": (saved(noise(60), kind)[:1200], "cut short")
        for kind in ("PNG", "JPEG", "GIF", "WEBP")
    },
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_a_refusal_names_its_cause(kind):
    upload, cause = REFUSALS[kind]
    with pytest.raises(ArtError, match=cause):
        prepared(upload)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_damaged_file_is_kept_or_refused(kind):
    rng, exif, outcomes = Random(kind), Image.Exif(), set()
    exif.update({0x0112: 6, 0x011A: 72.0, 0x013B: "An artist"})
    for _ in range(150):
        upload = bytearray(saved(noise(12), kind, exif=exif))
        upload[rng.randrange(len(upload))] = rng.randrange(256)
        try:
            outcomes.add(kept(bytes(upload)).format)
        except ArtError:
            outcomes.add("refused")
    assert outcomes == {"JPEG", "refused"}


def greenness(picture):
    pixels = Image.open(BytesIO(picture.data)).reduce(4).getcolors(1 << 24)
    return sum(count for count, colour in pixels if near(colour, GREEN))


def faces(game, card, plain_board):
    painter = PAINTERS[game]
    if game == "vcard":
        boards = [with_vt(plain_board, 0, spot, card=card) for spot in (0, 1)]
    else:
        facts = {"card": card} if card.hp else {"programs": (replace(PROGRAM, card=card),)}
        boards = [with_side(PLAIN, 0, waifur=(replace(WAIFUR, **facts),))]
    pictures = [painter.card(card), painter.hand((card,)), painter.deck((card,))]
    return pictures + [painter.board(board, NAMES) for board in boards]


CARDS = [("vcard", GAMES["vcard"].pool.titled("Monarch PL8")), ("waifur", HERO), ("waifur", SWORD)]


@pytest.mark.parametrize(("game", "card"), CARDS, ids=["vt", "waifur", "program"])
def test_art_shows_on_every_face_and_is_read_once(game, card, plain_board):
    reads = []

    def read():
        reads.append(card)
        return prepared(saved(plain(GREEN)))

    *clear, on_the_board = faces(game, replace(card, art=read), plain_board)
    assert min(map(greenness, clear)) > 50
    assert on_the_board != faces(game, card, plain_board)[-1]  # a program's is behind its words, and dim
    assert len(reads) == 1


@pytest.mark.parametrize(("game", "card"), CARDS, ids=["vt", "waifur", "program"])
def test_a_card_whose_art_was_removed_looks_as_it_did_before(game, card, plain_board):
    assert faces(game, replace(card, art=lambda: b""), plain_board) == faces(game, card, plain_board)


@pytest.mark.parametrize(("game", "card"), CARDS, ids=["vt", "waifur", "program"])
def test_white_art_is_dark_behind_the_words(game, card):
    painter, white = PAINTERS[game], prepared(saved(plain("white")))
    hand = Image.open(BytesIO(painter.hand((replace(card, name="", art=lambda: white),)).data))
    assert hand.convert("L").crop((60, 10, 220, 30)).getextrema()[1] < 90
