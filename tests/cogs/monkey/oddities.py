"""What the monkey types, uploads and forges."""

import io
import zipfile

from PIL import Image

from rules.games import GAMES
from tests.cogs.own_sets import sheet

NAMES = (
    "@everyone",
    "**b** __u__ ||s|| `c` ~~x~~ \\",
    "\u202eمرحبا שלום\u200f",
    "👩‍👩‍👧‍👦🏳️‍🌈🃏" * 2,
    "W" * 32,
    "[x](https://a.bc) # {0} %s",
    "\u3164",
    "=1+1,\"';--\ue001",
    "Z" + "\u0351\u036b\u0343" * 10,
    "```@here",
)
TEXTS = (
    *NAMES,
    *("", " ", "\n", "\u200b", "\u0301", "\x00", "a\x00b", "\x1b[31m", "\ufeff", "\ufffd", "\U0010ffff"),
    *(
        "x" * 6000,
        "🃏" * 6000,
        "*_" * 3000,
        "a " * 3000,
        "@" * 6000,
        "ß" * 6000,
        "\ufdfa" * 6000,
        "a\n" * 3000,
    ),
    *(":", "a:b:c", ",", ",,=", "=", "#", "#1", "#0", "#-1", "#²", "#" + "9" * 30, "/", "../..", "%", "%3A"),
    *('"', "'", "NEAR(", "a OR", "*", "(?", "[[", "[[]] [[@everyone]] [[a]]", "# big\n- list\n> quote"),
    *("0", "-1", "1", "²", "٣", "1e999", "nan", "inf", "9" * 19, "9" * 5000, "1:1", "1:²", "1:" + "9" * 30),
    *("0-0", "9-9", "1-0-0-0", "²-¹", "٢-١", "9" * 17 + "-0", "0m", "-1d", "99999999999d", "1.5h", "²h"),
    *(
        "<t:0:F>",
        "<t:99999999999>",
        "9999-12-31 23:59 UTC-14",
        "0001-01-01 0:00",
        "2026-01-02 03:04 UTC",
        "31/2 7pm",
    ),
)
NUMBERS = (0, 1, 2, 3, -1, 7, 25, 1000, 2**31, 2**53 - 1, 1 - 2**53)
ARGUMENTS = (
    *("", "0", "1", "2", "3", "9", "99", "-1", " 1", "1_0", "1.5", "٣", "²", "é", "🃏", "\x00", "@everyone"),
    *(str(2**31), str(2**63 - 1), str(2**63), "9" * 60, "x" * 70, "#1", "#2", "#²", "#" + "9" * 30, *GAMES),
    *("0,,0,0", "1,/-1,0,0", "1,/0.0,0,0", "1,//,-1,-1", "1,/99,ffff,99", f"{2**64},,0,{2**64}"),
)


def text(rng, mentions):
    return rng.choice(mentions if rng.random() < 0.12 else TEXTS)


def mutated(rng, written):
    """With a piece changed, dropped or doubled."""
    start = rng.randint(0, len(written))
    end = min(len(written), start + rng.choice((0, 1, 1, 1, 3)))
    piece = rng.choice(
        (*"0123456789", "", "-", "-1", "/", "/0", ".0", ",", "²", "9" * 25, written[start:end] * 2)
    )
    return written[:start] + piece + written[end:]


def _picture(size, kind, mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size).save(file, kind)
    return file.getvalue()


def _workbook(xml):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", xml)
    return file.getvalue()


def deck_list(rng):
    """Half have a line that is no card."""
    cards = rng.choice(rng.choice(list(GAMES.values())).starters).cards
    return "\n".join((*cards, rng.choice(("", f"2 {rng.choice(TEXTS)[:200]}"))))


def _spoilt_sheet(rng, game, mentions):
    rows = [row.split(",") for row in sheet(game).decode().split("\r\n")]
    for _ in range(rng.randint(1, 2)):
        row = rng.choice(rows)
        odd = text(rng, mentions)[: rng.choice((30, 60, 6000))]
        row[rng.choice((0, 1, rng.randrange(len(row)))) % len(row)] = '"' + odd.replace('"', '""') + '"'
    return "\r\n".join(map(",".join, rows)).encode()


def file(rng, wanted, game, mentions):
    """Half are of the kind that the command wants, so that they get past its first check."""
    kinds = {
        "deck": lambda: ("deck.txt", f"{deck_list(rng)}\n{text(rng, mentions)}".encode()),
        "sets": lambda: (f"{rng.choice(NAMES)}.csv", _spoilt_sheet(rng, game, mentions)),
        "picture": lambda: (
            rng.choice(("art.png", "@everyone.jpg")),
            rng.choice(
                (_picture((1, 1), "PNG", "P"), _picture((900, 2), "JPEG"), _picture((300, 300), "GIF"))
            ),
        ),
    }
    if wanted in kinds and rng.random() < 0.5:
        return kinds[wanted]()
    content = rng.choice(
        (
            b"",
            b"\x00" * 64,
            rng.randbytes(400),
            b"a" * (11 << 20),
            b"[" * 5000,
            b"\xff\xfe1\x00 \x00\x00\xd8a\x00",  # a lone surrogate in UTF-16
            b"1 \xed\xa0\x80",
            b'{"name": "\\ud800", "cards": ["\\ud800"]}',
            b'name = "\\u0000"',
            _picture((40, 40), "PNG")[:50],
            _workbook("<a>"),
            text(rng, mentions).encode(),
        )
    )
    return rng.choice(("a", "@everyone", "")) + rng.choice(
        (".txt", ".csv", ".toml", ".xlsx", ".png", ".")
    ), content
